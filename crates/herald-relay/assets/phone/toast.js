// A few words that stay in view for a moment, wherever the page is scrolled to.

import { note } from "./card.js";
import { fill } from "./dom.js";

/** @import { Words } from "./fate.js" */

const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));
let timer = 0;

/** @param {Words} words */
export function say({ tone, icon, text }) {
  fill(toast, note(tone, icon, text));
  clearTimeout(timer);
  timer = setTimeout(() => fill(toast), tone === "good" ? 3000 : 8000);
}
