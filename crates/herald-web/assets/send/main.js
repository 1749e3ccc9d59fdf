// Quick send.

import { Refusal, call } from "../api.js";
import { onChange } from "../changes.js";
import { Composer } from "../compose/form.js";
import { withLabels } from "../compose/values.js";
import { confirm } from "../dialogs.js";
import { find, hasCommandKey, on, onCommand } from "../dom.js";
import { guardUnsaved } from "../forms.js";
import { liveView, main, query, start } from "../page.js";
import { filled } from "./placeholders.js";
import { SNIPPETS } from "./snippets.js";
import { offerTemplates, saveAsTemplate } from "./templates.js";

/** @typedef {import("../compose/values.js").Draft} Draft */

/** @type {Record<string, string>} */
const HELD = {
  "no-display": "There is no display, so it waits on the Now page.",
  "quiet-hours": "Quiet hours hold its banner back.",
  muted: "This app's banners are muted.",
};

start(() => {
  document.addEventListener("morph", begin, { once: true });
  liveView(main, "send", query);
});

function begin() {
  /** @type {HTMLFormElement} */
  const form = find("#compose");
  const composer = new Composer(form, {
    original: { app: query().app ?? "" },
    check: ({ title, template }) =>
      title || template ? [] : [{ field: "title", message: "give it a title", isOmission: true }],
    preview,
    rest: () => "Ready to send.",
  });
  const send = () => composer.attempt(deliver);
  const followApp = () => {
    const app = composer.draft.app.trim();
    /** @type {HTMLAnchorElement} */ (find("#design")).search =
      app && `app=${encodeURIComponent(app)}`;
    return offerTemplates().catch(unlessRefused);
  };

  guardUnsaved(() => composer.isUnsaved);
  on("input", "#compose [name=app]", followApp);
  onChange(() => followApp().then(() => composer.redraw()));
  onCommand("send", send);
  on("keydown", "body", (_, event) => {
    if (event.key !== "Enter" || !hasCommandKey(event) || document.querySelector(":modal")) return;
    event.preventDefault();
    if (!event.repeat) send();
  });
  on("click", "[data-language]", (button) => composer.attempt((draft) => copy(draft, button)));
  onCommand("name-template", () => composer.attempt(save));
  onCommand("clear", async () => {
    const asking = { question: "Clear the form?", label: "Clear", isDestructive: true };
    if (composer.isUnsaved && !(await confirm(asking))) return;
    composer.reset();
    await followApp();
  });

  composer.update();
  followApp();
  find(query().app ? "[name=title]" : "[name=app]", form).focus();
}

/**
 * @param {Draft} draft
 * @returns {Draft}
 */
function notificationOf(draft) {
  return { ...filled(draft), app: draft.app.trim() };
}

/**
 * Stands in for whatever is still missing, so that there is a banner to see from the start.
 * @param {Draft} draft
 */
function preview(draft) {
  const { app, buttons, ...data } = notificationOf(draft);
  data.title ??= data.template ? undefined : "Title";
  data.buttons = withLabels(buttons);
  return { app: app || "herald", data };
}

/** @param {Draft} draft */
async function deliver(draft) {
  const { held } = await call("POST /v1/notify", notificationOf(draft));
  const time = new Date().toLocaleTimeString([], { hourCycle: "h23" });
  return `Sent at ${time}. ${HELD[held?.banner] ?? ""}`.trim();
}

/**
 * @param {Draft} draft
 * @param {HTMLElement} button
 */
async function copy(draft, { dataset: { language = "" }, textContent }) {
  const files = JSON.parse(find("#compose").dataset.files ?? "");
  await navigator.clipboard.writeText(SNIPPETS[language](notificationOf(draft), files));
  return `Copied as ${textContent}.`;
}

/** @param {Draft} draft */
async function save(draft) {
  const name = await saveAsTemplate({ ...draft, app: draft.app.trim() });
  return name && `Saved as the template “${name}”.`;
}

/**
 * The form itself says what is wrong with an app's id, and the page that Herald is away.
 * @param {unknown} error
 */
function unlessRefused(error) {
  if (!(error instanceof Refusal)) throw error;
}
