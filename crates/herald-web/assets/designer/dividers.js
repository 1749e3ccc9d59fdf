// The lines between the panes, which can be moved and are remembered.

import { find, findAll, on } from "../dom.js";
import { main } from "../page.js";
import { clamp } from "./draft.js";
import { drag } from "./drag.js";

/** The usual size of each pane, its limits, and whether it grows with the pointer or against it. */
const PANES = {
  left: { usual: 248, least: 190, most: 420, sign: 1 },
  right: { usual: 332, least: 290, most: 560, sign: -1 },
  top: { usual: clamp(Math.round(innerHeight * 0.36), 220, 320), least: 170, most: 720, sign: 1 },
};
const KEY_STEPS = new Map([
  ["ArrowLeft", -16],
  ["ArrowUp", -16],
  ["ArrowRight", 16],
  ["ArrowDown", 16],
]);

/** @typedef {keyof typeof PANES} Pane */

/** @param {HTMLElement} divider */
const paneOf = (divider) => /** @type {Pane} */ (divider.dataset.divides);

/** @param {Pane} pane */
const sizeOf = (pane) =>
  Number(localStorage.getItem(`herald-designer-${pane}`)) || PANES[pane].usual;

document.addEventListener("morph", () => findAll("[data-divides]").map(paneOf).forEach(show));

on("pointerdown", "[data-divides]", (divider, press) => {
  const pane = paneOf(divider);
  const [before, axis] = /** @type {const} */ ([sizeOf(pane), pane === "top" ? "y" : "x"]);
  drag(press, { move: (at) => resize(pane, before, at[axis] - press[axis]) });
});

on("keydown", "[data-divides]", (divider, event) => {
  const [pane, step] = /** @type {const} */ ([paneOf(divider), KEY_STEPS.get(event.key)]);
  if (!step) return;
  event.preventDefault();
  resize(pane, sizeOf(pane), step);
});

/** @type {(pane: Pane, before: number, distance: number) => void} */
function resize(pane, before, distance) {
  const { least, most, sign } = PANES[pane];
  const size = Math.round(clamp(before + sign * distance, least, most));
  localStorage.setItem(`herald-designer-${pane}`, String(size));
  show(pane);
}

/** @param {Pane} pane */
function show(pane) {
  const [size, { least, most }] = [sizeOf(pane), PANES[pane]];
  main.style.setProperty(`--${pane}-pane`, `${size}px`);
  const range = { ariaValueNow: size, ariaValueMin: least, ariaValueMax: most };
  Object.assign(find(`[data-divides="${pane}"]`), range);
}
