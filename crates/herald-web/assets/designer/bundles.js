// Importing and exporting a template with its animations.

import { call } from "../api.js";
import { confirm, toast } from "../dialogs.js";
import { download } from "../dom.js";
import { ask, define } from "./commands.js";
import { editor } from "./editor.js";
import { chooseFile, fromBase64, toBase64 } from "./files.js";
import { options, setOptions } from "./options.js";
import { mayLeave, openApp, save, savedAs } from "./templates.js";
import { caughtUp } from "./view.js";

define({
  import: async () => importFile(await chooseFile(".heraldtemplate")),

  async export() {
    if (editor.isDirty || options.openedAs === undefined) {
      const asking = {
        question: "Save before exporting?",
        detail: "A bundle holds the saved template.",
      };
      if (!(await confirm({ ...asking, label: "Save and export" })) || !(await save())) return;
    }
    const { file, base64, warnings } = await call("GET /v1/templates/export", savedAs());
    download(file, fromBase64(base64));
    for (const warning of warnings ?? []) toast(warning, "problem");
  },
});

for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files") || !editor.draft.app) return;
    event.preventDefault();
    if (type === "drop" && !document.querySelector("dialog[open]"))
      importFile(event.dataTransfer.files[0]);
  });
}

/** @param {File | undefined} file */
async function importFile(file) {
  if (!file) return;
  const base64 = await toBase64(file, "herald template import");
  const bundle = await call("POST /person/bundle", { base64 });
  if (!(await mayLeave())) return;
  setOptions({ bundle });
  await caughtUp();
  const destination = await ask("#import");
  setOptions({ bundle: undefined });
  if (destination === "cancel") return;

  const imported = await call("POST /v1/templates/import", { base64, ...destination });
  await openApp(imported.app, imported.name);
  toast(`Imported “${imported.name}”`);
  for (const warning of imported.warnings ?? []) toast(warning, "problem");
}
