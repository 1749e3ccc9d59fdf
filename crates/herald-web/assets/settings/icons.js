// Giving an app an icon from a file on the browser's machine.

import { Refusal, call } from "../api.js";
import { on } from "../dom.js";
import { clearErrors, showError } from "../forms.js";

const SIDE = 256;

on("change", "input[data-icon-of]", async (/** @type {HTMLInputElement} */ input) => {
  const [file, entry] = [input.files?.[0], input.closest(".entry")];
  if (!file || !entry) return;
  clearErrors(entry);
  try {
    await call("POST /person/icon", { app: input.dataset.iconOf, icon: await shrunk(file) });
  } catch (error) {
    const unreadable = {
      message: `“${file.name}” is not a picture`,
      hint: "Choose a PNG, JPEG or SVG file.",
    };
    showError(entry, error instanceof Refusal ? error : unreadable);
  }
  input.value = "";
});

/**
 * A photograph as it is would be more than one request may carry.
 * @param {File} file
 */
async function shrunk(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = SIDE / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, width, height);
  return canvas.toDataURL();
}
