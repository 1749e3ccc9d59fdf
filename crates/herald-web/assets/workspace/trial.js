// Previews and sends a saved tool's request.

import { Refusal, call, view } from "../api.js";
import { find } from "../dom.js";
import { controlsOf } from "../forms.js";
import { morph } from "../html.js";
import { fault, onSubmit } from "./submitting.js";
import { path } from "./view.js";

onSubmit("#trial", async (form, choice) => {
  const outcome = find("#trial-outcome");
  outcome.replaceChildren();
  const route = `POST ${path("tools", form.dataset.tool ?? "", "test")}`;
  const tested = await call(route, { args: argumentsOf(form), send: choice === "send" }).catch(
    (error) => {
      const name = error instanceof Refusal && error.message.match(/argument '(\w+)'/)?.[1];
      throw name ? fault(`args.${name}`, error.message) : error;
    },
  );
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
