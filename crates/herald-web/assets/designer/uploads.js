// Adding pictures and animations to the app's assets.

import { call } from "../api.js";
import { define } from "./commands.js";
import { freeName, setAt, valueAt } from "./draft.js";
import { editor } from "./editor.js";
import { chooseFile, toBase64 } from "./files.js";
import { fallBehind } from "./view.js";

/** @import { Path } from "./draft.js" */

define({
  async "add-image"(/** @type {Path} */ binding) {
    const asset = await upload("image/*");
    if (asset) editor.edit((draft) => setAt(draft, binding, asset.path));
  },

  /** @param {Path | null} component The one that is to play it. */
  async "add-animation"(component) {
    const type = component && valueAt(editor.draft, [...component, "type"]);
    const asset = await upload({ lottie: ".json", rive: ".riv" }[String(type)] ?? ".json,.riv");
    if (!asset || !component) return;
    editor.edit((draft) => {
      setAt(draft, [...component, "asset"], null);
      setAt(draft, [...component, "path"], asset.file);
    });
  },
});

/**
 * Copies a file in under a name that no other asset has.
 * @param {string} accept
 * @returns {Promise<{ file: string, path: string } | undefined>}
 */
async function upload(accept) {
  const [file, { app }] = [await chooseFile(accept), editor.draft];
  if (!file) return undefined;
  const base64 = await toBase64(file, "herald assets add");
  /** @type {{ assets: { file: string }[] }} */
  const { assets } = await call("GET /v1/assets", { app });
  const stem = freeName(
    stemOf(file.name),
    assets.map((asset) => stemOf(asset.file)),
  );
  const name = stem + (/\.[^.]*$/.exec(file.name)?.[0] ?? "");
  const added = await call("POST /v1/assets", { app, name, base64 });
  fallBehind();
  return added;
}

/**
 * In letters that the daemon keeps as they are, so that a taken name can be told here.
 * @param {string} name
 */
function stemOf(name) {
  const unaccented = name.normalize("NFKD").replace(/\p{Mark}|\.[^.]*$/gu, "");
  return (
    unaccented
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "asset"
  );
}
