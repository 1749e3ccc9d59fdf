// The Designer by keyboard: shortcuts anywhere, and on the grid a key for all that a pointer does.

import { find, hasCommandKey, on } from "../dom.js";
import { bringIntoView } from "./canvas.js";
import { run } from "./commands.js";
import { editor } from "./editor.js";
import { areaOf, cellAt, nudge, reshape } from "./grid.js";
import { setOptions } from "./options.js";
import { caughtUp } from "./view.js";

/** @import { Slot } from "./grid.js" */

/** @type {Record<string, Slot | undefined>} */
const STEPS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};
/** @type {Record<string, string | undefined>} */
const ON_THE_GRID = { m: "merge", s: "split", delete: "delete", backspace: "delete" };
/** @type {Record<string, string | undefined>} */
const WITH_COMMAND_KEY = { s: "save", z: "undo", y: "redo", d: "duplicate", backspace: "delete" };
/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": 1, "=": 1, "-": -1, 0: 0 };

addEventListener("keydown", (event) => {
  const isInCharge = document.querySelector(".designer") && !document.querySelector("dialog[open]");
  if (!hasCommandKey(event) || event.altKey || !isInCharge) return;
  const key = event.key.toLowerCase();
  const pane = document.querySelector("[data-pane]:hover")?.getAttribute("data-pane");
  const command = key === "z" && event.shiftKey ? "redo" : WITH_COMMAND_KEY[key];
  if (pane && ZOOMS[key] !== undefined) run("zoom", [pane, ZOOMS[key]]);
  else if (command && !belongsToField(command, event.target)) run(command);
  else return;
  event.preventDefault();
});

/** @type {(command: string, target: EventTarget | null) => boolean} */
function belongsToField(command, target) {
  if (!(target instanceof Element) || command === "save") return false;
  // What is typed into a form is no part of the draft, so it has its own undo.
  return target.matches(command === "delete" ? "input, textarea" : "form input");
}

on("keydown", "#slots", (_, event) => {
  if (hasCommandKey(event)) return;
  const [step, command] = [STEPS[event.key], ON_THE_GRID[event.key.toLowerCase()]];
  if (step && event.altKey) (event.shiftKey ? grow : move)(step);
  else if (step) travel(step, event.shiftKey);
  else if (command) run(command);
  else if (event.key === "Enter") enter();
  else return;
  event.preventDefault();
  if (step) bringIntoView("#selection");
});

/** @param {Slot} step */
function move(step) {
  editor.editCell((draft, cell) => nudge(draft, cell, step));
}

/** @param {Slot} step */
function grow({ row, col }) {
  editor.editCell((draft, cell) => {
    const area = areaOf(draft, cell);
    return reshape(draft, cell, {
      ...area,
      rowSpan: area.rowSpan + row,
      colSpan: area.colSpan + col,
    });
  });
}

/** @type {(step: Slot, isExtending: boolean) => void} */
function travel(step, isExtending) {
  const { draft, ends, selection } = editor;
  const leaving = cellAt(draft, ends.reach);
  let slot = ends.reach;
  if (selection) {
    do slot = { row: slot.row + step.row, col: slot.col + step.col };
    while (leaving && cellAt(draft, slot) === leaving);
  }
  const { rows, cols } = draft.grid;
  if (slot.row < 0 || slot.col < 0 || slot.row >= rows || slot.col >= cols) return;
  editor.select(isExtending ? ends.anchor : slot, slot);
  setOptions({ tab: "cell" });
}

/** Goes to the cell's properties or, from an empty slot, to the palette. */
async function enter() {
  setOptions({ tab: "cell" });
  await caughtUp();
  // Past the menu of types, where a stray arrow would replace the component.
  find(editor.cell ? "#properties [name]:not([name$='.type'])" : ".palette .item").focus();
}
