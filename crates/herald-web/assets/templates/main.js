// The editor of an app's version 1 templates.

import { call } from "../api.js";
import { Composer } from "../compose/form.js";
import { confirm } from "../dialogs.js";
import { find, findAll, hasCommandKey, on, onCommand } from "../dom.js";
import { guardUnsaved, unnamed } from "../forms.js";
import { parseExactly } from "../json.js";
import { liveView, main, query, start } from "../page.js";
import { followLinks } from "../places.js";
import { previewOf } from "./preview.js";

/** @typedef {import("../compose/values.js").Draft} Draft */

/** Counts the times that the editor has been made anew. Other views leave it as it is. */
let edition = 0;
/** The address of what it holds. */
let address = query();
/** @type {{editor: HTMLElement, saved?: string, composer?: Composer} | undefined} */
let shown;
let isSaving = false;
let refresh = async () => {};

const isUnsaved = () => shown?.composer?.isUnsaved ?? false;
const discarding = { question: "Discard your changes?", label: "Discard", isDestructive: true };

start(() => {
  document.addEventListener("morph", takeInView);
  refresh = liveView(main, "templates", () => ({ ...address, edition }));
  followLinks(reopen, isUnsaved);
});
guardUnsaved(isUnsaved);

onCommand("save", () => shown?.composer?.attempt(save));
on("keydown", "body", (_, event) => {
  if (event.key !== "s" || !hasCommandKey(event)) return;
  event.preventDefault();
  if (!document.querySelector(":modal")) shown?.composer?.attempt(save);
});

onCommand("reload", reopen);

onCommand("duplicate", async () => {
  if (isUnsaved() && !(await confirm(discarding))) return;
  const { name } = await call("POST /v1/templates/duplicate", identity());
  moveTo(name);
  await reopen();
});

onCommand("delete", async () => {
  const template = identity();
  const asking = {
    question: `Delete “${template.name}”?`,
    detail: "Notifications that ask for it get the built-in look.",
    label: "Delete",
    isDestructive: true,
  };
  if (!(await confirm(asking))) return;
  await call("DELETE /v1/templates", template);
  moveTo(undefined);
  await reopen();
});

/** Shows what the page's address names, as it is saved. */
function reopen() {
  address = query();
  edition += 1;
  // What was typed into it from now on would be lost.
  if (shown) shown.editor.inert = true;
  return refresh();
}

/** @param {string | undefined} template */
function moveTo(template) {
  address = { app: address.app, ...(template === undefined ? {} : { template }) };
  history.replaceState(null, "", `?${new URLSearchParams(address)}`);
}

/** The name is missing while the template is not saved. */
function identity() {
  return { app: address.app, name: shown?.editor.dataset.name };
}

function takeInView() {
  const editor = document.getElementById("editor");
  if (editor?.dataset.key !== String(edition) || isSaving) return;
  const { name, saved } = editor.dataset;
  if (editor !== shown?.editor) open(editor);
  else if (saved !== shown.saved && isUnsaved()) find("#changed-elsewhere").hidden = false;
  else if (saved !== shown.saved) return void reopen();
  for (const button of findAll(".compose-heading button", editor)) button.hidden = !name;
}

/** @param {HTMLElement} editor */
function open(editor) {
  const { name, saved } = editor.dataset;
  // So that the view stays on this template when another comes to be the first.
  if (name) moveTo(name);
  shown = { editor, saved };
  const form = editor.querySelector("form");
  if (!form) return;
  const original = parseExactly(form.dataset.original ?? "");
  const rest = () => (isUnsaved() ? "Not saved yet." : "No changes.");
  shown.composer = new Composer(form, { original, check: checkName, preview: previewOf, rest });
  shown.composer.update();
  if (!name) find("[name=name]", form).focus();
}

/** @param {Draft} draft */
function checkName(draft) {
  const name = draft.name.trim();
  if (isSaving || draft.name === identity().name) return [];
  const others = JSON.parse(shown?.editor.dataset.names ?? "[]");
  const isTaken = name !== identity().name && others.includes(name);
  if (isTaken) return [{ field: "name", message: "another template has this name" }];
  return name.startsWith("_") ? [{ field: "name", message: "do not start with “_”" }] : [];
}

/** @param {Draft} draft */
async function save(draft) {
  const before = identity();
  const name = draft.name === before.name ? draft.name : draft.name.trim();
  isSaving = true;
  try {
    // Renamed rather than copied, so that it stays the app's default if it was.
    if (before.name && before.name !== name) await rename(before, name);
    await call("PUT /v1/templates", { ...draft, name });
    moveTo(name);
  } finally {
    await refresh().finally(() => (isSaving = false));
    if (shown) shown.saved = shown.editor.dataset.saved;
  }
  find("#template-name").textContent = name;
  find("#changed-elsewhere").hidden = true;
  takeInView();
  return "Saved.";
}

/**
 * @param {{app: string, name?: string}} template
 * @param {string} newName
 */
async function rename(template, newName) {
  await call("POST /v1/templates/rename", { ...template, newName }).catch((refusal) => {
    throw Object.assign(
      refusal,
      refusal.field === "newName" && { ...unnamed(refusal), field: "name" },
    );
  });
  moveTo(newName);
}
