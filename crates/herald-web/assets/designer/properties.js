// Obeys the controls that edit the draft. `property.rs` says how they are marked up.

import { toast } from "../dialogs.js";
import { find, findAll, on } from "../dom.js";
import { revert } from "../html.js";
import { pickSymbol } from "../symbols.js";
import { define } from "./commands.js";
import { renameAt, setAt, valueAt } from "./draft.js";
import { editor } from "./editor.js";
import { insert, wrap } from "./markup.js";
import { dropIdleRules, ruleFor } from "./rules.js";
import { keepTyping } from "./view.js";

/** @import { Change, Path } from "./draft.js" */
/** @import { TextField } from "./markup.js" */

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;

on("input", "[data-path]", (/** @type {HTMLInputElement} */ control) => {
  const path = JSON.parse(control.dataset.path ?? "");
  const isTick = control.type === "checkbox";
  const value = isTick ? membersWith(control, path) : read(control);
  apply(control, [[path, value]], isTick ? undefined : control);
  if (!isTick) keepTyping(control);
});

on("change", "[data-changes]", (/** @type {HTMLInputElement} */ control) => {
  apply(control, JSON.parse(control.value));
});

on("change", "[data-renames]", (/** @type {HTMLInputElement} */ control) => {
  const [path, name] = [JSON.parse(control.dataset.renames ?? ""), control.value.trim()];
  if (name && editor.edit((draft) => renameAt(draft, path, name))) {
    // The keyboard goes straight on to the value, before a view could tell that of its new key.
    const pair = /** @type {HTMLElement} */ (control.parentElement);
    pair.dataset.key = name;
    find("[data-path]", pair).dataset.path = JSON.stringify(path.with(-1, name));
    return;
  }
  if (name !== path.at(-1)) toast(name ? `There is a key “${name}” already` : "A key needs a name");
  revert(control);
});

on(
  "keydown",
  "input[data-reads=number], input[data-reads=ordinal]",
  (/** @type {HTMLInputElement} */ control, event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const now = Number(control.value || control.placeholder);
    if (!step || control.type !== "text" || Number.isNaN(now)) return;
    event.preventDefault();
    control.value = String(Number((now + step * (event.shiftKey ? 10 : 1)).toFixed(4)));
    control.dispatchEvent(new InputEvent("input", { bubbles: true }));
  },
);

// A view cannot set these itself: `morph` leaves them to scripts.
document.addEventListener("morph", () => {
  for (const property of findAll("div.property")) {
    const control = property.querySelector("[name]");
    const error = property.querySelector(":scope > .error");
    if (!control) continue;
    control.ariaInvalid = error && "true";
    control.setAttribute("aria-description", error?.textContent ?? "");
  }
});

define({
  change: (changes, button) => button && apply(button, changes),
  insert: (token, button) => button && insert(fieldBeside(button), token),
  wrap: ([open, close], button) => button && wrap(fieldBeside(button), open, close),

  async "pick-symbol"(/** @type {Path} */ path, button) {
    const name = await pickSymbol(String(valueAt(editor.draft, path) ?? ""));
    if (name !== null && button) apply(button, [[path, name]]);
  },
});

/** @type {(source: HTMLElement, changes: Change[], gesture?: unknown) => void} */
function apply(source, changes, gesture) {
  const cell = source.closest("[data-cell]")?.getAttribute("data-cell");
  const match = source.closest("[data-rule-for]")?.getAttribute("data-rule-for");
  // The inspector still shows a cell that has since been left, and may be gone.
  if (cell && Number(cell) !== editor.cellIndex) return;
  editor.edit((draft) => {
    for (const [path, value] of changes) {
      setAt(draft, match ? path.with(1, ruleFor(draft, match)) : path, value);
    }
    if (match) dropIdleRules(draft);
  }, gesture);
}

/** @type {(control: TextField) => unknown} */
function read({ value, dataset }) {
  const text = value.trim();
  if (value === "") return "keepsEmpty" in dataset ? "" : null;
  switch (dataset.reads) {
    case "number":
      return NUMBER.test(text) ? Number(text) : value;
    case "ordinal":
      return NUMBER.test(text) ? Number(text) - 1 : value;
    case "json":
      return jsonOrText(value);
    default:
      return value + (dataset.unit ?? "");
  }
}

/** @param {string} text */
function jsonOrText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @type {(tick: HTMLInputElement, list: Path) => unknown} */
function membersWith({ value, checked }, list) {
  const members = /** @type {string[]} */ (valueAt(editor.draft, list) ?? []);
  const changed = checked ? [...members, value] : members.filter((it) => it !== value);
  return changed.length > 0 ? changed : null;
}

/** @type {(button: HTMLElement) => TextField} */
function fieldBeside(button) {
  return find("[data-path]", button.closest(".property, .text-editor") ?? undefined);
}
