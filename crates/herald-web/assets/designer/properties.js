// Obeys the controls that edit the draft. `property.rs` says how they are marked up.

import { find, findAll, on } from "../dom.js";
import { clearErrors, showError } from "../forms.js";
import { parseExactly } from "../json.js";
import { pickSymbol } from "../symbols.js";
import { define } from "./commands.js";
import { renameAt, setAt, valueAt } from "./draft.js";
import { editor } from "./editor.js";
import { BY_BUTTON, insert, wrap } from "./markup.js";
import { dropIdleRules, ruleFor } from "./rules.js";
import { defineOnView, keepTyping, whenCurrent } from "./view.js";

/** @import { Change, Path } from "./draft.js" */
/** @import { TextField } from "./markup.js" */

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;

on("input", "[data-path]", (/** @type {HTMLInputElement} */ control, event) => {
  const path = JSON.parse(control.dataset.path ?? "");
  const isTick = control.type === "checkbox";
  const value = isTick ? membersWith(control, path) : read(control);
  const isOwnStep = isTick || Reflect.get(event, "inputType") === BY_BUTTON;
  apply(control, [[path, value]], isOwnStep ? undefined : control);
  if (!isTick) keepTyping(control);
});

on("change", "[data-changes]", (/** @type {HTMLInputElement | HTMLSelectElement} */ control) => {
  const chosen = "options" in control ? control.selectedOptions[0] : control;
  whenCurrent(control, () => chosen?.isConnected && apply(control, parseExactly(chosen.value)));
});

on("input", "[data-renames]", (/** @type {HTMLInputElement} */ control) => {
  const [path, name] = [JSON.parse(control.dataset.renames ?? ""), control.value.trim()];
  const pair = /** @type {HTMLElement} */ (control.parentElement);
  if (name !== path.at(-1) && !(name && editor.edit((it) => renameAt(it, path, name), control))) {
    const message = name ? `there is a key “${name}” already` : "a key needs a name";
    return showError(pair, { message }, [control]);
  }
  clearErrors(pair, [control]);
  // Typing goes on, here or in the value, before a view could tell them of the new key.
  pair.dataset.key = name;
  control.dataset.renames = find("[data-path]", pair).dataset.path = JSON.stringify(
    path.with(-1, name),
  );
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
    const error = property.querySelector(":scope > .remark.error");
    if (!control) continue;
    control.ariaInvalid = error && "true";
    control.setAttribute("aria-description", error?.textContent ?? "");
  }
});

defineOnView({ change: (changes, button) => button && apply(button, changes) });

define({
  insert: (token, button) => button && insert(fieldBeside(button), token),
  wrap: ([open, close], button) => button && wrap(fieldBeside(button), open, close),

  async "pick-symbol"(/** @type {Path} */ path, button) {
    const name = await pickSymbol(String(valueAt(editor.draft, path) ?? ""));
    if (name !== null && button) apply(button, [[path, name]]);
  },
});

/** @type {(source: HTMLElement, changes: Change[], gesture?: unknown) => void} */
function apply(source, changes, gesture) {
  const match = source.closest("[data-rule-for]")?.getAttribute("data-rule-for");
  if (source.closest("[inert]")) return;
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
    return parseExactly(text);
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
