// Puts the palette's items on the canvas, by a drag or a click.

import { toast } from "../dialogs.js";
import { find, findAll, on } from "../dom.js";
import { clearErrors, showError } from "../forms.js";
import { mark, slotUnder } from "./canvas.js";
import { drag } from "./drag.js";
import { editor } from "./editor.js";
import { areaOf, cellAt, freeSlots, place, single } from "./grid.js";
import { options, setOptions } from "./options.js";

/** @import { Area, Component } from "./draft.js" */
/**
 * @typedef {object} Item
 * @property {Component} component
 * @property {string} [stem] For the id of its cell.
 * @property {string} [binding] If it is a field.
 */

/** A field that is dropped on one of these becomes its value. */
const BOUND = ["text", "image", "timestamp", "badge", "progress"];
const FIELD_NAME = /^[\p{L}\p{N}_.-]+$/u;

/** @type {(button: HTMLElement) => Item} */
const itemOf = (button) => JSON.parse(button.dataset.item ?? "");

// On a phone the palette lies between the grid and the inspector, so most of it starts folded.
document.addEventListener(
  "morph",
  () => {
    if (!matchMedia("(width <= 900px)").matches) return;
    for (const fold of findAll(".palette > .fold").slice(1)) fold.removeAttribute("open");
  },
  { once: true },
);

on("click", "[data-item]", (button, { detail }) => {
  const area = editor.area ?? freeSlots(editor.draft).map(single)[0];
  if (!area) return toast("The grid is full. Select a cell to replace, or add a row.");
  put(itemOf(button), area);
  const isByKeyboard = detail === 0;
  if (isByKeyboard) find("#slots").focus();
});

on("pointerdown", "[data-item]", (button, press) => {
  // A finger scrolls the palette, and places by a tap.
  if (press.pointerType === "touch") return;
  const item = itemOf(button);
  const ghost = Object.assign(document.createElement("div"), { className: "carried" });
  ghost.textContent = item.binding ?? button.textContent;
  drag(press, {
    move(at) {
      if (!ghost.isConnected) document.body.append(ghost);
      ghost.style.translate = `${at.x + 10}px ${at.y + 10}px`;
      mark("#landing", areaUnder(at));
    },
    end(at) {
      const area = areaUnder(at);
      ghost.remove();
      mark("#landing", undefined);
      if (!area) return;
      put(item, area);
      find("#slots").focus();
    },
  });
});

/** @param {PointerEvent} [at] */
function areaUnder(at) {
  const slot = slotUnder(at);
  const cell = slot && cellAt(editor.draft, slot);
  return cell ? areaOf(editor.draft, cell) : slot && single(slot);
}

/** @type {(item: Item, area: Area) => void} */
function put({ component, stem, binding }, area) {
  editor.edit((draft) => {
    const cell = cellAt(draft, area);
    if (!binding || !cell || !BOUND.includes(cell.component.type)) {
      return place(draft, area, component, stem);
    }
    cell.component.binding = binding;
    delete cell.component.lines;
    return draft.cells.indexOf(cell);
  });
  setOptions({ tab: "cell" });
}

on("submit", "#custom-field", (/** @type {HTMLFormElement} */ form) => {
  /** @type {HTMLInputElement} */
  const input = find("input", form);
  const name = input.value.trim().replace(/^\{(.*)\}$/, "$1");
  if (!FIELD_NAME.test(name)) {
    return showError(form, { message: "a name is letters, digits, dots, hyphens and underscores" });
  }
  clearErrors(form);
  form.reset();
  setOptions({ customFields: [...options.customFields, name] });
});
