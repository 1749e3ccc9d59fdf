// Which template is open: opening, saving, copying and deleting it, and leaving it unsaved.

import { Refusal, call } from "../api.js";
import { onChange } from "../changes.js";
import { confirm, toast } from "../dialogs.js";
import { hasCommandKey, on } from "../dom.js";
import { explain, guardUnsaved } from "../forms.js";
import { inTurns } from "../turns.js";
import { ask, define } from "./commands.js";
import { areEqual, blankDraft, freeName } from "./draft.js";
import { editor } from "./editor.js";
import { options, setOptions } from "./options.js";
import { isBlocked } from "./problems.js";
import { fallBehind } from "./view.js";

const OWN_APP = "herald";
const BUILTIN = "builtin.";

/** @type {{ layoutVersion: number } | undefined} The open template, as the daemon keeps it. */
let stored;

/** What the open template is saved as. */
export const savedAs = () => ({ app: editor.draft.app, name: options.openedAs });

/**
 * Opens that template, or else the app's default, its first or a blank one.
 * @param {string} [wanted] Without one, the first app that there is.
 * @param {string} [template]
 */
export async function openApp(wanted, template) {
  const app = (wanted?.trim() && wanted) || (await firstApp());
  const { manifest, templates } = await call("POST /person/issuer", { app });
  setOptions({ absent: [], customFields: [], usesLast: false });
  const usual = templates.includes(manifest?.defaultTemplate)
    ? manifest.defaultTemplate
    : templates[0];
  for (const name of [template, usual].filter(Boolean)) {
    try {
      return await (name.startsWith(BUILTIN) ? create(app, name) : open(app, name));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(explain(error), "problem");
    }
  }
  await create(app);
}

/** Herald's own comes last, since its banners are rarely the ones to design. */
async function firstApp() {
  /** @type {{ apps: { app: string }[] }} */
  const { apps } = await call("POST /person/apps");
  return apps.find(({ app }) => app !== OWN_APP)?.app ?? OWN_APP;
}

/** @type {(app: string, name: string) => Promise<void>} */
async function open(app, name) {
  const opened = await call("POST /person/draft/open", { app, name });
  editor.begin(opened.editable);
  keep(opened.stored);
}

/** @type {(app: string, builtin?: string | null) => Promise<void>} */
async function create(app, builtin) {
  const { templates } = await call("POST /person/issuer", { app });
  const name = freeName(builtin?.slice(BUILTIN.length) ?? "untitled", templates);
  const copied = builtin && (await call("POST /person/draft/open", { app, name: builtin }));
  editor.begin(copied ? { ...copied.editable, name } : blankDraft(app, name));
  keep(undefined);
}

/** @param {{ name: string, layoutVersion: number } | undefined} template */
function keep(template) {
  stored = template;
  setOptions({
    openedAs: template?.name,
    wasVersion1: template?.layoutVersion === 1,
    isOutdated: false,
  });
  const query = new URLSearchParams({ app: editor.draft.app });
  if (template) query.set("template", template.name);
  history.replaceState(null, "", `?${query}`);
}

/** Answers whether it is saved. In turns, or a second press would find the first one's name taken. */
export const save = inTurns(async () => {
  if (await isBlocked()) return false;
  const { draft, isDirty } = editor;
  // An unchanged version 1 template is not given a grid for having been looked at.
  const template = options.wasVersion1 && !isDirty ? stored : draft;
  const saved = await call("POST /person/draft/save", { template, openedAs: options.openedAs });
  editor.markSaved(draft, saved.editable);
  keep(saved.stored);
  toast("Saved");
  return true;
});

/** @returns {Promise<boolean>} Whether the draft may be put away. */
export async function mayLeave() {
  const answer = editor.isDirty ? await ask("#unsaved") : "discard";
  return answer === "save" ? save() : answer === "discard";
}

define({
  save,
  new: async (builtin) => (await mayLeave()) && create(editor.draft.app, builtin),

  async reload() {
    const asking = { question: "Discard your changes?", label: "Discard", isDestructive: true };
    if (editor.isDirty && !(await confirm(asking))) return;
    // If it has been deleted, this fails and leaves the only copy open.
    await open(editor.draft.app, options.openedAs ?? "");
  },

  async "duplicate-template"() {
    if (!(await mayLeave())) return;
    const { app, name } = await call("POST /v1/templates/duplicate", savedAs());
    await open(app, name);
  },

  async "delete-template"() {
    const question = `Delete “${options.openedAs}”?`;
    const detail = "Notifications that name it get a built-in look.";
    if (!(await confirm({ question, detail, label: "Delete", isDestructive: true }))) return;
    await call("DELETE /v1/templates", savedAs());
    stored = undefined;
    await openApp(editor.draft.app);
  },
});

on("change", "#issuer", async (/** @type {HTMLSelectElement} */ { value }) => {
  if (await mayLeave()) await openApp(value);
  else fallBehind();
});

let isLeaving = false;
guardUnsaved(() => editor.isDirty && !isLeaving);

on("click", "a[href]", async (/** @type {HTMLAnchorElement} */ link, event) => {
  if (hasCommandKey(event) || event.shiftKey) return;
  event.preventDefault();
  const { href, pathname, searchParams } = new URL(link.href);
  const template = pathname === location.pathname && searchParams.get("template");
  if (!(await mayLeave())) return;
  if (template) return open(editor.draft.app, template);
  isLeaving = true;
  location.assign(href);
});
// The browser may bring the page back as it was left.
addEventListener("pageshow", () => (isLeaving = false));

onChange(async () => {
  const known = stored;
  if (!known) return;
  const current = await call("POST /person/draft/open", savedAs()).catch((refusal) => refusal);
  if (known !== stored || current.code === "offline") return;
  const isOutdated = !areEqual(current.stored, known);
  if (isOutdated !== options.isOutdated) setOptions({ isOutdated });
});
