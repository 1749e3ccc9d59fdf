// Quick send's dealings with templates: offering the app's, and saving the form as one.

import { Refusal, call, fault } from "../api.js";
import { announceEdit } from "../compose/rows.js";
import { confirm } from "../dialogs.js";
import { find, onCommand } from "../dom.js";
import { clearErrors, showError } from "../forms.js";

/** @typedef {import("../compose/values.js").Draft} Draft */

const naming = () => /** @type {HTMLDialogElement} */ (find("#naming"));

onCommand("cancel-naming", () => naming().close());

/** Makes the list of templates that of the app which the form names. */
export async function offerTemplates() {
  /** @type {[HTMLInputElement, HTMLSelectElement]} */
  const [appField, list] = [find("#compose [name=app]"), find("#compose [name=template]")];
  const app = appField.value;
  const names = (await templatesOf(app.trim())).map(({ name }) => name);
  const [unset, ...offered] = list.options;
  const isOffered = names.join("\n") === offered.map(({ value }) => value).join("\n");
  if (app !== appField.value || isOffered) return;
  const chosen = list.value;
  list.replaceChildren(unset, ...names.map((name) => new Option(name, name)));
  list.value = names.includes(chosen) ? chosen : "";
  if (list.value !== chosen) announceEdit(list);
}

/**
 * Asks for a name until the template is saved or the person gives up.
 * @param {Draft} draft
 * @returns {Promise<string | null>} The name.
 */
export function saveAsTemplate(draft) {
  const dialog = naming();
  /** @type {[HTMLFormElement, HTMLInputElement]} */
  const [form, field] = [find("form", dialog), find("input", dialog)];
  field.value = draft.template ?? "";
  clearErrors(form);
  form.onsubmit = async () => {
    const name = field.value.trim();
    try {
      if (await save(draft, name)) dialog.close(name);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showError(form, error);
    }
  };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || null)));
}

/**
 * @param {Draft} draft
 * @param {string} name
 */
async function save(draft, name) {
  if (!name) throw fault(undefined, "give the template a name");
  if (name.startsWith("_")) throw fault(undefined, "do not start with “_”, which would hide it");
  const saved = await templatesOf(draft.app);
  const asking = {
    question: `Replace “${name}”?`,
    detail: `${draft.app} already has a template of this name.`,
    label: "Replace",
    isDestructive: true,
  };
  if (saved.some((it) => it.name === name) && !(await confirm(asking))) return false;
  // On top of the chosen template, so that it looks as its preview did.
  const base = saved.find((it) => it.name === draft.template);
  const dropped = { id: undefined, metadata: undefined, template: undefined };
  await call("PUT /v1/templates", { ...base, ...draft, ...dropped, name });
  return true;
}

/**
 * @param {string} app
 * @returns {Promise<Draft[]>}
 */
async function templatesOf(app) {
  if (!app) return [];
  return (await call("GET /v1/templates", { app })).items;
}
