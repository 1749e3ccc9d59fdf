// From the form of a tool or an alert to what the daemon takes, and from its errors back.

import { Refusal, fault } from "../api.js";
import { arrange } from "../compose/rows.js";
import { findAll, on } from "../dom.js";
import { controlsOf, valuesOf } from "../forms.js";
import { isEdited } from "../html.js";
import { parseExactly } from "../json.js";

const IDENTIFIER = /^[A-Za-z_]\w{0,63}$/;

on("input", "#tool", arrange);

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, any>}
 */
export function definitionOf(form) {
  for (const row of findAll(".row-list li", form)) if (isBlank(row)) row.remove();
  arrange(form);
  const { erased = [], ...values } = valuesOf(controlsOf(form));
  values.name = values.name.trim();
  if (values.template) {
    // A name that is left out is a secret that is erased.
    for (const name of erased) if (!values.secrets[name]) delete values.secrets[name];
    return values;
  }
  const { params = [], headers = [], secrets = [] } = values;
  return {
    ...values,
    body: values.method === "GET" ? undefined : (untouched(form, "body") ?? values.body),
    params: [...params].map((it, index) => parameter(it, `params[${index}]`, form)),
    headers,
    secrets: byName(secrets),
  };
}

/**
 * The daemon knows a secret by its name, and the form by its row.
 * @param {Refusal} refusal
 * @param {HTMLFormElement} form
 */
export function locate(refusal, form) {
  const isNamed = (/** @type {import("../forms.js").Control} */ { name, value }) =>
    /^secrets\[\d+\]\.name$/.test(name) && `secrets.${value.trim()}` === refusal.field;
  const row = controlsOf(form).find(isNamed);
  if (!row) return refusal;
  const { message: error, code, hint } = refusal;
  return new Refusal({ error, code, hint, field: row.name.replace(/name$/, "value") });
}

/** @param {HTMLElement} row */
function isBlank(row) {
  const typed = controlsOf(row).filter((it) => it.matches("textarea, input:not([type=checkbox])"));
  return typed.every((it) => it.value === "");
}

/**
 * The stored value of a control that the person has left alone, which its text may not hold exactly.
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function untouched(form, name) {
  const control = controlsOf(form).find((it) => it.name === name);
  return control?.dataset.exact && !isEdited(control) ? JSON.parse(control.dataset.exact) : null;
}

/**
 * @param {Record<string, string>} row
 * @param {string} path
 * @param {HTMLFormElement} form
 */
function parameter(row, path, form) {
  const allowed = row.enum.split("\n").filter((line) => line !== "");
  return {
    ...row,
    name: row.name.trim(),
    enum: untouched(form, `${path}.enum`) ?? (allowed.length ? allowed : undefined),
    default: untouched(form, `${path}.default`) ?? (row.default || undefined),
    schema: row.schema.trim() ? schemaOf(row.schema, `${path}.schema`) : undefined,
  };
}

/**
 * @param {string} text
 * @param {string} field
 */
function schemaOf(text, field) {
  try {
    return parseExactly(text);
  } catch {
    throw fault(field, 'expected a JSON object, such as {"items": {"type": "string"}}');
  }
}

/** @param {{name: string, value: string}[]} rows */
function byName(rows) {
  const secrets = new Map();
  rows.forEach((row, index) => {
    const [name, field] = [row.name.trim(), `secrets[${index}].name`];
    if (secrets.has(name)) throw fault(field, "an earlier secret has this name");
    // The daemon would not say which, in case a value is in the wrong box.
    if (!IDENTIFIER.test(name)) {
      throw fault(field, "expected up to 64 letters, digits and _, with no digit first");
    }
    secrets.set(name, row.value);
  });
  return Object.fromEntries(secrets);
}
