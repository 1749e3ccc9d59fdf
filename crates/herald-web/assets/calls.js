// Obeys the buttons and forms that name an operation in `data-call`.
//
// `data-body` is the input, into which a form merges its controls; that of the button that submits it
// beats its own. A form with `data-instant` sends each control alone as it changes.

import "./guard.js";
import { Refusal, call } from "./api.js";
import { whenBack } from "./changes.js";
import { confirm, toast } from "./dialogs.js";
import { on } from "./dom.js";
import { clearErrors, controlsOf, showError, valuesOf } from "./forms.js";
import { isEdited, markSaved, revert } from "./html.js";

on("click", "button[data-call]", async (button) => {
  const { confirm: question, confirmDetail: detail, call: route = "", body } = button.dataset;
  const label = button.ariaLabel ?? button.textContent ?? "";
  const isDestructive = !button.hasAttribute("data-guarded");
  if (button.ariaBusy) return;
  // What is sent is what the button said when it was pressed, whatever it has become since.
  if (question && !(await confirm({ question, detail, label, isDestructive }))) return;
  await send(button, route, JSON.parse(body ?? "{}"));
});

on("submit", "form", (/** @type {HTMLFormElement} */ form, event) => {
  // The page's security policy lets no form navigate.
  event.preventDefault();
  if (form.matches("[data-call]:not([data-instant])") && !form.ariaBusy) {
    submit(form, controlsOf(form), event.submitter?.dataset.body);
  }
});

on("change", "form[data-instant]", (/** @type {HTMLFormElement} */ form, { target }) => {
  const control = controlsOf(form).find((it) => it === target);
  if (control) submit(form, [control]);
});

on("click", "button[data-copies]", async (button) => {
  await navigator.clipboard.writeText(button.dataset.copies ?? "");
  toast("Copied");
});

/**
 * @param {HTMLFormElement} form
 * @param {import("./forms.js").Control[]} controls
 * @param {string} body
 */
export async function submit(form, controls = controlsOf(form), body = form.dataset.body ?? "{}") {
  const warned = controls.find((it) => it instanceof HTMLSelectElement && warningOf(it));
  const warning = warned instanceof HTMLSelectElement && warningOf(warned);
  if (warning && !(await confirm(warning))) return revert(warned);

  const input = valuesOf(controls, JSON.parse(body));
  const sent = controls.map((control) => control.value);
  try {
    await send(form, form.dataset.call ?? "", input, () => {
      clearErrors(form, controls);
      // The person may have typed on meanwhile.
      controls.filter((control, index) => control.value === sent[index]).forEach(markSaved);
    });
  } catch (error) {
    if (!(error instanceof Refusal) || !form.isConnected) throw error;
    showError(form, error, controls);
    if (error.code !== "offline") return;
    await whenBack();
    clearErrors(form, controls);
    // A setting that shows must hold. An answer goes only when the person sends it.
    const isSetting = form.matches("[data-instant], [data-call^=PUT]");
    if (isSetting && controls.some((it) => it.isConnected && isEdited(it)))
      await submit(form, controls);
  }
}

/**
 * What to ask before the chosen option applies.
 * @param {HTMLSelectElement} select
 */
function warningOf(select) {
  const { confirm: question, confirmDetail: detail } = select.selectedOptions[0]?.dataset ?? {};
  return question ? { question, detail, label: "Delete records", isDestructive: true } : null;
}

/**
 * @param {HTMLElement} source
 * @param {string} route
 * @param {import("./api.js").Input} input
 * @param {() => void} [succeeded]
 */
async function send(source, route, input, succeeded) {
  const { success, destination } = source.dataset;
  source.ariaBusy = "true";
  const reply = await call(route, input).finally(() => (source.ariaBusy = null));
  succeeded?.();
  if (success) toast(success);
  if (destination) history.replaceState(null, "", destination);
  // The change itself may have redrawn the page already.
  const teller = source.isConnected ? source : document;
  teller.dispatchEvent(new CustomEvent("called", { bubbles: true, detail: reply }));
}

/**
 * @param {(reply: any, source: Element | null) => unknown} listener
 */
export function onCalled(listener) {
  document.addEventListener("called", (event) => {
    const { detail, target } = /** @type {CustomEvent} */ (event);
    listener(detail, target instanceof Element ? target : null);
  });
}
