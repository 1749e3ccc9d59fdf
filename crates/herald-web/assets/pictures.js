// Fills each `img[data-picture]`. An `img` cannot send the credential, so its bytes are fetched.
//
// `data-body` is the operation's input, and `data-version` differs whenever the picture would. With
// `data-themed` it is a banner, which is drawn light or dark and at twice its size.

import { picture } from "./api.js";
import { findAll } from "./dom.js";

const isDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, Promise<string>>} */
const addresses = new Map();

/** Only those that are about to be seen are fetched. */
const nearby = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !(target instanceof HTMLImageElement)) continue;
      nearby.unobserve(target);
      fill(target);
    }
  },
  { rootMargin: "400px" },
);

document.addEventListener("morph", watch);
isDark.addEventListener("change", watch);

function watch() {
  /** @type {HTMLImageElement[]} */
  const images = findAll("img[data-picture]");
  const wanted = new Set(images.map(nameOf));
  for (const [name, address] of addresses) {
    if (wanted.has(name)) continue;
    addresses.delete(name);
    address.then(URL.revokeObjectURL, () => {});
  }
  nearby.disconnect();
  for (const image of images) nearby.observe(image);
}

/** @param {HTMLImageElement} image */
async function fill(image) {
  const name = nameOf(image);
  const [route, input] = JSON.parse(name);
  if (!addresses.has(name)) addresses.set(name, picture(route, input).then(URL.createObjectURL));
  try {
    const address = await addresses.get(name);
    if (!address || nameOf(image) !== name || image.src === address) return;
    image.src = address;
    await image.decode();
    image.style.setProperty("--natural-width", `${image.naturalWidth}px`);
  } catch {
    // Its text stands in, and the next view tries again.
    addresses.delete(name);
  }
}

/** @param {HTMLImageElement} image */
function nameOf({ dataset }) {
  const appearance = isDark.matches ? "dark" : "light";
  const theme = "themed" in dataset ? { appearance } : {};
  return JSON.stringify([
    dataset.picture,
    { ...JSON.parse(dataset.body ?? "{}"), ...theme },
    dataset.version,
  ]);
}
