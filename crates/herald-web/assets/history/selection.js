// Which rows are selected. Their boxes are the only record of it.

import { find, findAll, hasCommandKey, on } from "../dom.js";

/** @type {HTMLElement | undefined} Where a range begins. */
let anchor;

on("change", ".record > input", (box) => {
  anchor = box.parentElement ?? undefined;
  showCount();
});
document.addEventListener("morph", showCount);

export function selected() {
  return findAll(".record:has(> :checked)");
}

/** @param {HTMLElement[]} rows */
export function selectOnly(rows) {
  for (const row of findAll(".record")) {
    /** @type {HTMLInputElement} */ (find("input", row)).checked = rows.includes(row);
  }
  showCount();
}

/**
 * @param {HTMLElement} row
 * @param {MouseEvent} click
 * @returns {boolean} Whether a key was held, which makes it do nothing but select.
 */
export function selectByClick(row, click) {
  const before = selected();
  if (click.shiftKey && anchor?.isConnected) {
    const rows = findAll(".record").filter((it) => !it.closest("details:not([open])"));
    const [first, last] = [rows.indexOf(anchor), rows.indexOf(row)].sort((a, b) => a - b);
    selectOnly([...before, ...rows.slice(Math.max(first, 0), last + 1)]);
  } else if (hasCommandKey(click)) {
    selectOnly(before.includes(row) ? before.filter((it) => it !== row) : [...before, row]);
  } else selectOnly([row]);
  anchor = row;
  return click.shiftKey || hasCommandKey(click);
}

function showCount() {
  const count = document.getElementById("selected-count");
  if (count) count.textContent = `${selected().length} selected`;
}
