// Has the daemon draw a form's banner, light and dark.

import { picture } from "../api.js";
import { find, findAll } from "../dom.js";

/**
 * @param {HTMLElement} form
 * @param {import("../api.js").Input} request For `POST /v1/preview`.
 */
export async function drawPreviews(form, request) {
  const backdrops = findAll("[data-appearance]", form);
  const pictures = await Promise.all(
    backdrops.map(({ dataset: { appearance } }) =>
      picture("POST /v1/preview", { ...request, appearance }),
    ),
  );
  backdrops.forEach((backdrop, index) => {
    /** @type {HTMLImageElement} */
    const image = find("img", backdrop);
    URL.revokeObjectURL(image.src);
    image.onload = () => image.style.setProperty("--natural-width", `${image.naturalWidth}px`);
    image.src = URL.createObjectURL(pictures[index]);
  });
}
