// Adds and removes the rows of a `.row-list`, and shows the `.case` that a `.choice` has chosen.

import { find, findAll, onCommand } from "../dom.js";
import { controlsOf } from "../forms.js";

onCommand("add-row", (button) => {
  const list = listOf(button);
  /** @type {HTMLTemplateElement} */
  const blank = find("template", list);
  find("ol", list).append(blank.content.cloneNode(true));
  find("li:last-child input", list).focus();
  announceEdit(list);
});

onCommand("remove-row", (button) => {
  const list = listOf(button);
  button.closest("li")?.remove();
  announceEdit(list);
  find("[data-command=add-row]", list).focus();
});

/**
 * Brings what a form shows, and the names in its rows, into line with its values.
 * @param {HTMLElement} form
 */
export function arrange(form) {
  for (const choice of findAll(".choice", form)) {
    const { value } = /** @type {HTMLSelectElement} */ (find("select", choice));
    for (const fields of /** @type {HTMLFieldSetElement[]} */ (findAll(".case", choice))) {
      fields.hidden = fields.disabled = fields.dataset.case !== value;
    }
  }
  for (const list of findAll(".row-list", form)) {
    const rows = findAll("li", list);
    rows.forEach((row, index) => {
      for (const it of controlsOf(row)) it.name = it.name.replace(/\[\d*\]/, `[${index}]`);
    });
    const isFull = rows.length >= Number(list.dataset.most);
    find("[data-command=add-row]", list).toggleAttribute("disabled", isFull);
  }
}

/**
 * For a change that a script has made on the person's behalf.
 * @param {Element} element
 */
export function announceEdit(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {Element} button */
function listOf(button) {
  return /** @type {HTMLElement} */ (button.closest(".row-list"));
}
