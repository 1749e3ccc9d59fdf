// What can be seen to be wrong with a form before the daemon is asked.

import { controlsOf } from "../forms.js";
import { isEdited } from "../html.js";

/** @typedef {import("../forms.js").Control} Control */
/** @typedef {import("../forms.js").Problem & {isOmission?: boolean}} Problem */

/**
 * By `data-check`. Each gives its complaint, if it has one.
 * @type {Record<string, (text: string, control: Control) => string | false>}
 */
const CHECKS = {
  link: (text) =>
    !/^(https?:\/\/\S|mailto:\S|\{)/i.test(text) &&
    "begin the link with https://, http:// or mailto:",
  endpoint: (text) => !/^https?:\/\/\S/i.test(text) && "begin the address with https:// or http://",
  colour: (text) => !/^#[\da-f]{6}$/i.test(text) && "write the colour as #RRGGBB",
  json: (text) => !isJson(text) && 'write the payload as JSON, such as {"id": 7}',
  key: (text, control) => {
    const keys = controlsOf(control.closest("ol") ?? control).filter((it) => it.dataset.check);
    return keys.find((it) => it.value.trim() === text) !== control && "this key is used twice";
  },
};

/**
 * @param {HTMLElement} form
 * @returns {Problem[]} In the order of the form.
 */
export function problemsOf(form) {
  return controlsOf(form).flatMap((control) => {
    const { missing, check } = control.dataset;
    const [text, field] = [control.value.trim(), control.name];
    if (control.validity.badInput) return { field, message: control.validationMessage };
    if (!text) return missing ? { field, message: missing, isOmission: true } : [];
    // What the daemon has already accepted is not held to the form's stricter rules.
    if (!isEdited(control)) return [];
    const message = control.validationMessage || (check && CHECKS[check](text, control));
    return message ? { field, message } : [];
  });
}

/** @param {string} text */
function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
