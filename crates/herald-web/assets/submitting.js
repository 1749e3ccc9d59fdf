// Forms that a script sends itself. Unlike `calls.js`, it never writes a value into the page as
// saved, since these forms hold secrets.

import { Refusal } from "./api.js";
import { findAll, on } from "./dom.js";
import { clearErrors, controlsOf, showError } from "./forms.js";

/**
 * @param {string} selector
 * @param {(form: HTMLFormElement, choice: string) => Promise<unknown>} send Gets the value of the
 *   button that was pressed. A `Refusal` that it throws is shown at its field.
 */
export function onSubmit(selector, send) {
  on("submit", selector, async (/** @type {HTMLFormElement} */ form, { submitter }) => {
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    clearErrors(form);
    try {
      await send(form, submitter?.getAttribute("value") ?? "");
    } catch (error) {
      if (!(error instanceof Refusal) || !form.isConnected) throw error;
      point(form, error);
    } finally {
      form.ariaBusy = null;
    }
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Refusal} refusal
 */
function point(form, refusal) {
  const named = controlsOf(form).filter((it) => it.name === refusal.field && it.type !== "hidden");
  showError(form, refusal, named);
  named[0]?.closest("details")?.setAttribute("open", "");
  named[0]?.focus({ preventScroll: true });
  findAll(".error[data-transient]", form)[0]?.scrollIntoView({ block: "center" });
}
