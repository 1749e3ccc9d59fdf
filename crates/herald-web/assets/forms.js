// Reads forms, and shows each error beside its field.
//
// A control's name is the path of its value, as in `buttons[0].label`. With `data-json` its value is
// JSON. When empty, it is left out with `data-optional` and null with `data-nullable`. Ticked boxes
// named `days[]` make a list.

import { findAll } from "./dom.js";
import { isEdited } from "./html.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {{message: string, field?: string, hint?: string}} Problem */

let errorCount = 0;

/**
 * @param {ParentNode} form
 * @returns {Control[]}
 */
export function controlsOf(form) {
  return findAll(":is(input, select, textarea)[name]:enabled", form);
}

/**
 * @param {Control[]} controls
 * @param {Record<string, any>} [values] What to merge them into.
 */
export function valuesOf(controls, values = {}) {
  for (const control of controls) {
    const isUnticked = control instanceof HTMLInputElement && !control.checked;
    if (control.type === "radio" && isUnticked) continue;
    if (control.hasAttribute("data-optional") && control.value.trim() === "") continue;
    const steps = control.name.split(/[.[\]]+/).filter(Boolean);
    const last = steps.length - 1;
    const holder = steps
      .slice(0, last)
      .reduce((outer, step, at) => (outer[step] ??= /^\d+$/.test(steps[at + 1]) ? [] : {}), values);
    if (control.name.endsWith("[]")) {
      const list = (holder[steps[last]] ??= []);
      if (!isUnticked) list.push(valueOf(control));
    } else {
      const isSwitch = control.type === "checkbox";
      holder[steps[last]] = isSwitch ? !isUnticked : valueOf(control);
    }
  }
  return values;
}

/** @param {Control} control */
function valueOf(control) {
  const { value } = control;
  if (control.hasAttribute("data-json")) return JSON.parse(value);
  if (control.hasAttribute("data-nullable") && value === "") return null;
  // What is no number goes as it is, for the daemon to say what it expects.
  return control.type === "number" && value !== "" ? Number(value) : value;
}

/**
 * A problem as sentences.
 * @param {Problem} problem
 */
export function explain({ message, hint }) {
  const sentence = message.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
  return hint ? `${sentence} ${hint}` : sentence;
}

/**
 * Without the API's name for its field, which the place of the message tells.
 * @param {Problem} problem
 * @returns {Problem}
 */
export function unnamed({ message, hint }) {
  return { message: message.replace(/^invalid field: \S+ \((.*)\)$|^\S+\]: /s, "$1"), hint };
}

/**
 * Puts a problem beside the control that it names, or else at the end of the form.
 * @param {Element} form
 * @param {Problem} problem
 * @param {Control[]} [controls] Those that it may concern.
 */
export function showError(form, problem, controls = controlsOf(form)) {
  clearErrors(form, controls);
  const field = problem.field ?? "";
  const control =
    controls.length === 1
      ? controls[0]
      : (controls.find(({ name }) => name === field) ??
        controls.find(({ name }) => field && (name.startsWith(field) || field.startsWith(name))));
  const note = Object.assign(document.createElement("p"), {
    id: `error-${++errorCount}`,
    className: "error",
    role: "alert",
    textContent: explain(control ? unnamed(problem) : problem),
  });
  note.dataset.transient = "";
  (control?.closest(".field") ?? form).append(note);
  control?.setAttribute("aria-invalid", "true");
  control?.setAttribute("aria-errormessage", note.id);
}

/**
 * @param {Element} form
 * @param {Control[]} [controls]
 */
export function clearErrors(form, controls = controlsOf(form)) {
  for (const note of findAll(":scope > .error[data-transient]", form)) note.remove();
  for (const control of controls) {
    document.getElementById(control.getAttribute("aria-errormessage") ?? "")?.remove();
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-errormessage");
  }
}

/** @param {ParentNode} within */
export function hasEdits(within) {
  return controlsOf(within).some(isEdited);
}

/**
 * Has the browser ask before the page is left.
 * @param {() => boolean} isUnsaved
 */
export function guardUnsaved(isUnsaved) {
  addEventListener("beforeunload", (event) => {
    if (isUnsaved()) event.preventDefault();
  });
}
