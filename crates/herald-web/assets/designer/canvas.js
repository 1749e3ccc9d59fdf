// The canvas's geometry: sizes it as the draft says, marks areas on it, and finds a point's slot.

import { find, findAll } from "../dom.js";
import { clamp, numberOr } from "./draft.js";
import { editor } from "./editor.js";
import { bannerWidth, onZoom, zoomOf } from "./zoom.js";

/** @import { Area, TrackSize } from "./draft.js" */
/** @import { Slot } from "./grid.js" */

/** So that every slot can be seen and hit, however little room the banner gives it. */
export const SMALLEST_TRACK = 24;
const AUTO_ROW = 48;
const AUTO_COLUMN = 68;

editor.watch(layOut);
onZoom(layOut);
document.addEventListener("morph", () => {
  // The page's security policy allows no `style` attribute in a view.
  for (const part of findAll("[data-area]")) part.style.gridArea = part.dataset.area ?? "";
  layOut();
});

function layOut() {
  /** @type {HTMLElement | null} */
  const sheet = document.querySelector("#sheet");
  if (!sheet) return;
  const { rowSizes, colSizes, gap, padding } = editor.draft.grid;
  const share = `minmax(${SMALLEST_TRACK}px, 1fr)`;
  const auto = colSizes.includes("fill") ? `minmax(${SMALLEST_TRACK}px, ${AUTO_COLUMN}px)` : share;
  const column = (/** @type {TrackSize} */ size) => fixed(size) ?? (size === "fill" ? share : auto);
  Object.assign(sheet.style, {
    zoom: zoomOf("canvas"),
    width: `${bannerWidth()}px`,
    gap: `${clamp(numberOr(gap, 8), 2, 64)}px`,
    gridTemplateColumns: colSizes.map(column).join(" "),
    gridTemplateRows: rowSizes.map((size) => fixed(size) ?? `${AUTO_ROW}px`).join(" "),
  });
  sheet.style.setProperty("--inset", `${clamp(numberOr(padding, 14), 0, 64)}px`);
  mark("#selection", editor.area);
  find("#selection").classList.toggle("has-handles", editor.cell !== undefined);
}

/** @param {TrackSize} size */
function fixed(size) {
  const points = parseFloat(String(size));
  return Number.isNaN(points) ? undefined : `${clamp(points, SMALLEST_TRACK, 800)}px`;
}

/** @type {(marker: "#selection" | "#landing", area: Area | undefined) => void} */
export function mark(marker, area) {
  const { style } = find(marker);
  style.display = area ? "block" : "";
  if (!area) return;
  style.gridArea = `${area.row + 1} / ${area.col + 1} / span ${area.rowSpan} / span ${area.colSpan}`;
  if (marker === "#landing") bringIntoView(marker);
}

/** @param {"#selection" | "#landing"} marker */
export function bringIntoView(marker) {
  find(marker).scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Slot} slot */
export const frameOf = ({ row, col }) => find(`#slot-${row}-${col}`).getBoundingClientRect();

/** @type {(at: MouseEvent) => Slot} */
export function nearestSlot(at) {
  const { rows, cols } = editor.draft.grid;
  const slots = findAll("#slots > .slot").map((element) => ({
    slot: { row: Number(element.dataset.row), col: Number(element.dataset.col) },
    distance: distanceTo(element, at),
  }));
  // The page may still show a track that has just been removed.
  const real = slots.filter(({ slot }) => slot.row < rows && slot.col < cols);
  return real.reduce((best, next) => (next.distance < best.distance ? next : best)).slot;
}

/** @type {(at: MouseEvent | undefined) => Slot | undefined} */
export function slotUnder(at) {
  // Part of the sheet may be scrolled out of sight, behind another pane.
  const isOver = at && ["#sheet", ".canvas-scroller"].every((it) => distanceTo(find(it), at) === 0);
  return isOver ? nearestSlot(at) : undefined;
}

/** @type {(element: Element, at: MouseEvent) => number} */
function distanceTo(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(x - clamp(x, left, right), y - clamp(y, top, bottom));
}
