// Shows the draft as the banners' own renderer draws it: at once as a still, and then in motion.

import { Refusal, picture } from "../api.js";
import { onPulse } from "../changes.js";
import { find, findAll } from "../dom.js";
import { inTurns } from "../turns.js";
import { clamp } from "./draft.js";
import { editor } from "./editor.js";
import { options } from "./options.js";
import { onZoom, zoomOf } from "./zoom.js";

/** Motion takes many frames to draw, so it waits for a pause in the editing. */
const PAUSE_BEFORE_MOTION_MS = 500;
const MOVING_PARTS = /"type":"lottie"|"effect":\{|\.(gif|webp|apng)"/i;

const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");
/** What the pictures on the page were asked for with. */
let shown = "";
/** @type {string | undefined} The data and the files may change along with it. */
let daemonVersion;
/** @type {number | undefined} */
let motionTimer;

/** The draft, and the data that it is tried with. */
export const trial = () => ({
  template: editor.draft,
  usesLast: options.usesLast,
  absent: options.absent,
});

export const redraw = inTurns(async () => {
  const asked = wanted();
  if (asked === shown || !document.querySelector("#desktops")) return;
  shown = asked;
  clearTimeout(motionTimer);
  await draw(false, () => true);
  if (MOVING_PARTS.test(asked) && !prefersStillness.matches) {
    motionTimer = setTimeout(animate, PAUSE_BEFORE_MOTION_MS);
  }
});

const animate = inTurns(async () => {
  const asked = wanted();
  await draw(true, () => asked === wanted());
});

document.addEventListener("morph", redraw);
onZoom(redraw);
onPulse((pulse) => (daemonVersion = pulse?.version));

function wanted() {
  return JSON.stringify([trial(), options.appearance, zoomOf("preview"), daemonVersion]);
}

/** @type {(inMotion: boolean, isWanted: () => boolean) => Promise<unknown>} */
function draw(inMotion, isWanted) {
  const zoom = zoomOf("preview");
  const scale = clamp(Math.ceil(devicePixelRatio * zoom), 1, 3);
  const fill = async (/** @type {HTMLElement} */ desktop) => {
    const { appearance } = desktop.dataset;
    desktop.hidden = ![appearance, "both"].includes(options.appearance);
    if (desktop.hidden) return;
    /** @type {HTMLImageElement} */
    const image = find("img", desktop);
    try {
      const input = { trial: trial(), appearance, scale, inMotion };
      const file = await picture("POST /person/draft/draw", input);
      if (isWanted()) await show(image, file, zoom / scale);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline") shown = "";
      // The page lists the errors. The last good picture stays, faded.
      if (!inMotion) image.classList.add("is-stale");
    }
  };
  return Promise.all(findAll("#desktops > .desktop").map(fill));
}

/** @type {(image: HTMLImageElement, file: Blob, size: number) => Promise<void>} */
async function show(image, file, size) {
  URL.revokeObjectURL(image.src);
  image.src = URL.createObjectURL(file);
  // It fails only if a newer picture has taken this one's place.
  await image.decode().catch(() => {});
  image.style.width = `${image.naturalWidth * size}px`;
  image.classList.remove("is-stale");
  image.hidden = false;
}
