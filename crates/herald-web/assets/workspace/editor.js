// The form of a tool or an alert. It follows the daemon until the person edits it, and is then held
// as they have it until it is saved or discarded.

import { Refusal, call, fault } from "../api.js";
import { toast } from "../dialogs.js";
import { find, findAll, on, onCommand } from "../dom.js";
import { clearErrors, explain } from "../forms.js";
import { ask } from "../modals.js";
import { onSubmit } from "../submitting.js";
import { definitionOf, locate } from "./definition.js";
import { see } from "./trial.js";
import { path, refresh, show } from "./view.js";

/** The revision from which the held form began. */
let base = 0;
/** Counts edits, to tell whether the person typed on while a save was under way. */
let edits = 0;

on("input", "#tool", (form) => {
  edits += 1;
  if (form.hasAttribute("data-held")) return;
  base = Number(form.dataset.revision ?? 0);
  form.dataset.held = "";
});

document.addEventListener("morph", () => {
  for (const form of findAll("#tool[data-held]:not([aria-busy])")) {
    find("#changed-elsewhere").hidden = Number(form.dataset.revision ?? 0) <= base;
  }
});

onCommand("discard-edits", () => release(find("#tool")));

onSubmit("#tool", async (form, choice) => {
  const { name, ...definition } = definitionOf(form);
  const isNew = !find("[name=name]", form).hasAttribute("readonly");
  if (!/\w/.test(name)) throw fault("name", "give the tool a name");
  if (isNew && JSON.parse(form.dataset.taken ?? "[]").includes(name)) {
    throw fault("name", "another tool has this name");
  }
  const editsSent = edits;
  const tool = await put(name, { ...definition, enable: choice === "enable" }).catch((error) => {
    throw error instanceof Refusal ? locate(error, form) : error;
  });
  if (!tool) return;

  toast(choice === "enable" ? "Saved and enabled" : "Saved");
  document.querySelector("#trial-outcome")?.replaceChildren();
  base = tool.revision;
  see(name, tool.revision);
  if (isNew) {
    delete form.dataset.held;
    await show({ new: null, edit: name });
    scrollTo({ top: 0 });
  } else if (edits === editsSent) await release(form);
  else forget(Object.values(definition.secrets), form);
});

/**
 * @param {string} name
 * @param {import("../api.js").Input} definition
 * @returns {Promise<{revision: number} | null>} Null if the person thought better of it.
 */
async function put(name, definition) {
  const route = `PUT ${path("tools", name)}`;
  try {
    return (await call(route, definition)).tool;
  } catch (error) {
    if (!(error instanceof Refusal && error.field === "moveSecrets")) throw error;
    find("#moving-detail").textContent = explain(error);
    const remedy = await ask("moving-secrets");
    return remedy ? (await call(route, { ...definition, [remedy]: true })).tool : null;
  }
}

/**
 * Lets the form show the saved tool again.
 * @param {HTMLFormElement} form
 */
async function release(form) {
  for (const secret of secretsOf(form)) secret.value = "";
  clearErrors(form);
  delete form.dataset.held;
  await refresh();
  if (!form.hasAttribute("data-held")) form.reset();
}

/**
 * @param {unknown[]} saved
 * @param {HTMLFormElement} form
 */
function forget(saved, form) {
  for (const secret of secretsOf(form)) if (saved.includes(secret.value)) secret.value = "";
}

/**
 * @param {HTMLFormElement} form
 * @returns {HTMLInputElement[]}
 */
function secretsOf(form) {
  return findAll("[type=password]", form);
}
