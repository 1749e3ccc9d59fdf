// Importing an OpenAPI document: list its operations, make the chosen ones, and give them secrets.

import { call, fault, view } from "../api.js";
import { toast } from "../dialogs.js";
import { find, on } from "../dom.js";
import { controlsOf, valuesOf } from "../forms.js";
import { morph } from "../html.js";
import { onSubmit } from "../submitting.js";
import { chosen, offer } from "./picker.js";
import { path, refresh } from "./view.js";

/** @typedef {{name: string, batch?: string, origin?: string, secrets: Slot[]}} Tool */
/** @typedef {{name: string, set: boolean}} Slot */

/**
 * What the picker's operations were listed from.
 * @type {import("../api.js").Input}
 */
let listed = {};

on("input", "#import", (form, { target }) => {
  // There is one document: whichever was given last.
  if (target === fileField()) pasteField().value = "";
  else if (target === pasteField()) fileField().value = "";
  find("#import-file-name", form).textContent = fileField().files?.[0]?.name ?? "";
  find("#picker").hidden = true;
});

onSubmit("#import", async (form) => {
  const input = { ...valuesOf(controlsOf(form)), spec: await documentOf(form) };
  const { operations } = await call(`POST ${path("import", "openapi")}`, {
    ...input,
    dryRun: true,
  });
  listed = input;
  find("#import-report").replaceChildren();
  offer(operations);
});

onSubmit("#picker", async (form) => {
  const operations = chosen();
  // To the daemon, no operations at all means every one.
  if (operations.length === 0) throw fault(undefined, "choose at least one operation");
  const input = { ...listed, operations, maxOperations: operations.length };
  const imported = await call(`POST ${path("import", "openapi")}`, input);
  listed = {};
  form.hidden = true;
  /** @type {HTMLFormElement} */ (find("#import")).reset();
  find("#import-file-name").textContent = "";
  morph(find("#import-report"), await view("import-report", { ...imported, operations: [] }));
  await refresh();
  find("#import-report").scrollIntoView({ block: "start" });
});

onSubmit(".batch-secrets", async (form) => {
  const { batch, origin } = form.dataset;
  const typed = controlsOf(form).filter((it) => it.value.trim() !== "");
  const unsaved = new Map(typed.map((it) => [it.name.slice("secrets.".length), it.value]));
  if (unsaved.size === 0) throw fault(controlsOf(form)[0].name, "enter its value");
  /** @type {{tools: Tool[]}} */
  const { tools } = await call(`GET ${path("tools")}`);
  // The daemon gives a value that one tool is given to the others of its import.
  for (const tool of tools.filter((it) => it.batch === batch && it.origin === origin)) {
    const fills = tool.secrets.filter(({ name, set }) => !set && unsaved.has(name));
    if (fills.length === 0) continue;
    const secrets = Object.fromEntries(tool.secrets.map(({ name }) => [name, ""]));
    for (const { name } of fills) {
      secrets[name] = unsaved.get(name) ?? "";
      unsaved.delete(name);
    }
    await call(`PUT ${path("tools", tool.name)}`, { ...tool, secrets, enable: false });
  }
  form.reset();
  toast("Saved");
  await refresh();
});

/** @param {HTMLFormElement} form */
async function documentOf(form) {
  const file = fileField().files?.[0];
  const largest = Number(form.dataset.largest);
  if (file && file.size > largest) throw fault("spec", `the file is over ${largest >> 20} MB`);
  const text = await (file?.text() ?? Promise.resolve(pasteField().value)).catch(() => {
    throw fault("spec", "the file cannot be read; choose it again");
  });
  if (text.trim() === "") throw fault("spec", "choose a file, or paste the document");
  return text;
}

/** @returns {HTMLInputElement} */
function fileField() {
  return find("#import-file");
}

/** @returns {HTMLTextAreaElement} */
function pasteField() {
  return find("#import [name=spec]");
}
