// A `data-guarded` control grants or answers something. It heeds nothing for half a second after it
// appears, moves or changes, or the window takes the keyboard: that press was meant for another.

import { findAll } from "./dom.js";

const GUARD_MS = 500;

/** @type {WeakMap<Element, {look: string, timer?: number}>} */
const seen = new WeakMap();

document.addEventListener("morph", () => watchGuarded());
addEventListener("focus", () => watchGuarded(true));
new ResizeObserver(() => watchGuarded()).observe(document.body);

addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("[data-guarded]");
    if (!control || !seen.get(control)?.timer) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

/** @param {boolean} [isAllNew] */
export function watchGuarded(isAllNew = false) {
  for (const control of findAll("[data-guarded]")) {
    const { x, y } = control.getBoundingClientRect();
    const place = control.closest("dialog") ? [] : [x + scrollX, y + scrollY].map(Math.round);
    const look = JSON.stringify([place, control.dataset.body, control.textContent]);
    const state = seen.get(control) ?? { look: "" };
    seen.set(control, state);
    if (isAllNew || state.look !== look) {
      clearTimeout(state.timer);
      state.look = look;
      state.timer = setTimeout(() => {
        state.timer = undefined;
        control.ariaDisabled = null;
      }, GUARD_MS);
    }
    if (state.timer) control.ariaDisabled = "true";
  }
}
