// Previews and sends a saved tool's request.

import { Refusal, call, fault, view } from "../api.js";
import { find, findAll } from "../dom.js";
import { controlsOf } from "../forms.js";
import { morph } from "../html.js";
import { onSubmit } from "../submitting.js";
import { path } from "./view.js";

/**
 * The revision that the person opened, saved or previewed. An agent may rewrite a draft at any
 * moment, and their Send is not confirmed, so it must not carry a request that they have not seen.
 * @type {{tool?: string, revision: number}}
 */
let seen = { revision: 0 };

document.addEventListener("morph", () => {
  const [form] = findAll("#trial");
  if (form?.dataset.tool !== seen.tool) see(form?.dataset.tool, Number(form?.dataset.revision));
});

/**
 * @param {string | undefined} tool
 * @param {number} revision
 */
export function see(tool, revision) {
  seen = { tool, revision };
}

onSubmit("#trial", async (form, choice) => {
  const outcome = find("#trial-outcome");
  outcome.replaceChildren();
  const route = `POST ${path("tools", form.dataset.tool ?? "", "test")}`;
  const send = choice === "send";
  if (!send || "approved" in form.dataset) {
    // Just after a save, the page may not have caught up.
    see(form.dataset.tool, Math.max(Number(form.dataset.revision), seen.revision));
  }
  const test = { args: argumentsOf(form), send, revision: send ? seen.revision : null };
  const tested = await call(route, test).catch((error) => {
    const name = error instanceof Refusal && error.message.match(/argument '(\w+)'/)?.[1];
    throw name ? fault(`args.${name}`, error.message) : error;
  });
  morph(outcome, await view("tool-test", tested));
  outcome.scrollIntoView({ block: "nearest" });
});

/**
 * Each goes as text, which the daemon reads as its parameter's type.
 * @param {HTMLFormElement} form
 */
function argumentsOf(form) {
  const given = controlsOf(form).map((it) => [
    it.name.slice("args.".length),
    it instanceof HTMLSelectElement ? JSON.parse(it.value) : it.value || null,
  ]);
  return Object.fromEntries(given.filter(([, value]) => value !== null));
}
