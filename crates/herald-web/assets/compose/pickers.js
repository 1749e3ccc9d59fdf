// The controls that fill in or try out the field beside them: the image, the colour and the sound.

import { call } from "../api.js";
import { find, on, onCommand } from "../dom.js";
import { controlsOf, showError, valuesOf } from "../forms.js";
import { query } from "../page.js";
import { announceEdit } from "./rows.js";

/** What a notification's `image` may hold. */
const LONGEST_IMAGE = 256 << 10;
const LONGEST_SIDE = 1024;

/** @type {(name: string) => HTMLInputElement} */
const field = (name) => find(`#compose [name=${name}]`);

on("change", "#image-file", async (/** @type {HTMLInputElement} */ picker) => {
  const file = picker.files?.[0];
  if (!file) return;
  try {
    fill("image", await embedded(file));
  } catch {
    const problem = { message: `“${file.name}” is not a picture`, hint: "Choose a PNG or JPEG." };
    showError(find("#compose"), problem, [field("image")]);
  }
  picker.value = "";
});

on("input", "#accent-well", (/** @type {HTMLInputElement} */ well) =>
  fill("accentColor", well.value.toUpperCase()),
);

onCommand("play-sound", async () => {
  const { app = query().app, sound } = valuesOf(controlsOf(find("#compose")));
  await call("POST /person/sound", { sound: sound ?? (await soundOf(app)) });
});

/** @param {HTMLElement} form */
export function matchColourWell(form) {
  const { value } = field("accentColor");
  /** @type {HTMLInputElement} */
  const well = find("#accent-well", form);
  well.value = /^#[\da-f]{6}$/i.test(value) ? value : "#1a6fe3";
}

/**
 * @param {string} name
 * @param {string} value
 */
function fill(name, value) {
  field(name).value = value;
  announceEdit(field(name));
}

/** @param {string} app */
async function soundOf(app) {
  /** @type {{apps: {app: string, settings: {sound: string}}[]}} */
  const { apps } = await call("GET /v1/apps/settings");
  return apps.find((it) => it.app === app)?.settings.sound ?? "Glass";
}

/**
 * As a `data:` URI, since the daemon may be on another machine and a page never learns a path.
 * @param {File} file
 */
async function embedded(file) {
  const image = await createImageBitmap(file);
  const canvas = document.createElement("canvas");
  for (let side = LONGEST_SIDE; ; side *= 0.75) {
    const scale = Math.min(1, side / Math.max(image.width, image.height));
    canvas.width = Math.ceil(image.width * scale);
    canvas.height = Math.ceil(image.height * scale);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    const uri = canvas.toDataURL("image/webp", 0.9);
    if (uri.length <= LONGEST_IMAGE) return uri;
  }
}
