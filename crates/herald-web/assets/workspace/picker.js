// Choosing among a document's operations, of which there may be thousands.

import { find, on, onCommand } from "../dom.js";

/**
 * @typedef {object} Operation
 * @property {string} id
 * @property {string} method
 * @property {string} path
 * @property {string} name
 * @property {boolean} supported
 * @property {string} [reason]
 * @property {string} [summary]
 * @property {string[]} [tags]
 * @property {boolean} [deprecated]
 */

/** The filter reaches the rest. */
const MOST_SHOWN = 200;
/** A document with no more than this starts with all of them ticked. */
const FEW = 25;

/** @type {Operation[]} */
let operations = [];
/** @type {Set<string>} */
let picked = new Set();

on("input", "#picker-filter", draw);
on("keydown", "#picker-filter", (_, event) => event.key === "Enter" && event.preventDefault());

on("change", "#operations input", (/** @type {HTMLInputElement} */ box) => {
  if (box.checked) picked.add(box.value);
  else picked.delete(box.value);
  count();
});

onCommand("pick-matches", () => {
  for (const { id } of matches().filter((it) => it.supported)) picked.add(id);
  draw();
});

onCommand("pick-none", () => {
  picked.clear();
  draw();
});

/** @param {Operation[]} all */
export function offer(all) {
  const usual = all.filter((it) => it.supported && !it.deprecated);
  operations = all;
  picked = new Set(usual.length <= FEW ? usual.map((it) => it.id) : []);
  filter().value = "";
  draw();
  find("#picker").hidden = false;
  filter().focus({ preventScroll: true });
  find("#picker").scrollIntoView({ block: "nearest" });
}

export function chosen() {
  return [...picked];
}

/** @returns {HTMLInputElement} */
function filter() {
  return find("#picker-filter");
}

function matches() {
  const words = filter().value.toLowerCase().split(/\s+/);
  return operations.filter(({ id, method, path, name, summary, tags }) => {
    const text = [id, method, path, name, summary, tags].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

function draw() {
  const found = matches();
  const rest = found.length - MOST_SHOWN;
  find("#operations").replaceChildren(...found.slice(0, MOST_SHOWN).map(row));
  const more = rest > 0 ? `${grouped(rest)} more. Filter to find them.` : "";
  find("#picker-rest").textContent = found.length ? more : "No operation matches.";
  count();
}

/** @param {Operation} operation */
function row({ id, method, path, name, supported, reason, summary, deprecated }) {
  /** @type {HTMLTemplateElement} */
  const blank = find("#picker template");
  const item = document.importNode(blank.content, true);
  Object.assign(find("input", item), { value: id, checked: picked.has(id), disabled: !supported });
  find("code", item).textContent = `${method} ${path}`;
  const caution = supported ? deprecated && "Deprecated" : "Not supported";
  Object.assign(find(".status", item), { textContent: caution || "", hidden: !caution });
  const detail = supported ? [name, summary] : [reason];
  find(".field-help", item).textContent = detail.filter(Boolean).join(" · ");
  return item;
}

function count() {
  const most = Number(find("#picker").dataset.most);
  const excess = picked.size > most ? `. A workspace holds at most ${most} tools.` : "";
  find("#picker-count").textContent =
    `${grouped(picked.size)} of ${grouped(operations.length)} chosen${excess}`;
  find("#import-chosen").toggleAttribute("disabled", picked.size === 0 || picked.size > most);
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString("en");
}
