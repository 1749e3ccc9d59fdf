// Reads a form as the notification or template that it describes.

import { controlsOf, valuesOf } from "../forms.js";
import { isSame, parseExactly } from "../json.js";

/** @typedef {Record<string, any>} Draft */

/**
 * @param {HTMLElement} form
 * @param {Draft} original What the form was made from.
 * @returns {() => Draft} Gives that with the person's changes. What they have not touched stays
 *   exactly as it was, whether or not the form can show it.
 */
export function reader(form, original) {
  const before = read(form);
  return () => {
    const [now, draft] = [read(form), { ...original }];
    for (const key of Object.keys({ ...now, ...before })) {
      if (isSame(before[key], now[key])) continue;
      if (key in now) draft[key] = now[key];
      else delete draft[key];
    }
    return draft;
  };
}

/**
 * For a preview, which a button that has no label yet would fail.
 * @param {Draft[] | undefined} buttons
 */
export function withLabels(buttons) {
  return buttons?.map((it) => ({ ...it, label: it.label.trim() || "Button" }));
}

/** @param {HTMLElement} form */
function read(form) {
  const values = valuesOf(controlsOf(form));
  /** @type {{key: string, value: string}[] | undefined} */
  const pairs = values.metadata;
  return given({
    ...values,
    buttons: values.buttons?.map(asButton),
    metadata: pairs && Object.fromEntries(pairs.map(({ key, value }) => [key.trim(), value])),
  });
}

/** @param {Draft} row */
function asButton({ kept = "{}", callback, ...button }) {
  return given({ ...button, ...parseExactly(kept), ...(callback && asCallback(callback)) });
}

/** @param {{url?: string, payload: string}} fields */
function asCallback({ url, payload }) {
  try {
    return { callback: { url, payload: parseExactly(payload) } };
  } catch {
    // It is blank, or else the checks are complaining of it.
    return { callback: { url } };
  }
}

/**
 * @param {Draft} values
 * @returns {Draft}
 */
function given(values) {
  const isGiven = (/** @type {unknown} */ value) => value !== null && value !== undefined;
  return Object.fromEntries(Object.entries(values).filter(([, value]) => isGiven(value)));
}
