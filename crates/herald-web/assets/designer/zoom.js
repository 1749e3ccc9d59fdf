// How large the preview and the canvas are drawn. Until it is zoomed, each shrinks to fit its pane.

import { findAll } from "../dom.js";
import { define } from "./commands.js";
import { clamp, numberOr } from "./draft.js";
import { editor } from "./editor.js";

/** @typedef {"preview" | "canvas"} Pane */

const STEPS = [0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3];
/** What surrounds the banner in each pane, in points. */
const MARGINS = { preview: 32, canvas: 84 };

/** @type {Partial<Record<Pane, number>>} */
const chosen = {};
/** @type {Partial<Record<Pane, number>>} Kept, so that an edit need not lay the page out to ask. */
const widths = {};
const changes = new EventTarget();

export const bannerWidth = () => clamp(numberOr(editor.draft.grid.width, 400), 160, 800);

/** @param {Pane} pane */
export function zoomOf(pane) {
  const fit = (widths[pane] ?? Infinity) / (bannerWidth() + MARGINS[pane]);
  return chosen[pane] ?? clamp(Math.floor(fit * 20) / 20, STEPS[0], 1);
}

/** @param {() => unknown} listener */
export function onZoom(listener) {
  changes.addEventListener("change", listener);
}

define({
  zoom(/** @type {[Pane, number]} */ [pane, direction]) {
    const now = zoomOf(pane);
    const next = direction > 0 ? STEPS.find((it) => it > now) : STEPS.findLast((it) => it < now);
    chosen[pane] = direction === 0 ? undefined : (next ?? now);
    announce();
  },
});

const panes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    widths[/** @type {Pane} */ (target.getAttribute("data-pane"))] = contentRect.width;
  }
  requestAnimationFrame(announce);
});

document.addEventListener("morph", () => {
  for (const pane of findAll("[data-pane]")) panes.observe(pane);
  label();
});

function announce() {
  label();
  changes.dispatchEvent(new Event("change"));
}

function label() {
  for (const button of findAll("[data-zoom-of]")) {
    const zoom = zoomOf(/** @type {Pane} */ (button.dataset.zoomOf));
    button.textContent = `${Math.round(zoom * 100)}%`;
  }
}
