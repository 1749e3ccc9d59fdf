// A sender's words: text, with its code set apart and its addresses as links.

import { element, icon } from "./dom.js";
import { plain, spellOut } from "./visible.js";

// As on a banner, a fence may hide a short language name and no more.
const FENCED = /^```[\p{L}\p{N}]{0,12}[ \t\r]*\n([^]*?)\n```[ \t]*$/mu;
const INLINE = /(`[^`\n]+`|\*\*[^*\n]+\*\*|https?:\/\/[^\s<>"`]*[^\s<>"`.,;:!?')\]*])/;

/** @param {string} text */
export function prose(text) {
  const blocks = plain(text)
    .split(FENCED)
    .map((block, index) => {
      if (index % 2) return element("pre", "", block);
      const parts = block.trim().split(INLINE);
      return block.trim() && element("p", { dir: "auto" }, ...parts.map(inline));
    });
  return element("div", "prose", ...blocks);
}

/**
 * @param {string} part
 * @param {number} index
 */
function inline(part, index) {
  if (index % 2 === 0) return part;
  if (part.startsWith("`")) return element("code", "", part.slice(1, -1));
  if (part.startsWith("*")) return element("strong", "", part.slice(2, -2));
  const url = webAddress(part);
  return url ? anchor(url, "", part) : part;
}

/**
 * It names the host, so that the person knows where it leads.
 * @param {string} address
 */
export function linkTo(address) {
  const url = webAddress(address);
  return url && anchor(url, "link", `Open ${url.host}`, icon("link"));
}

/**
 * Whole, and with nothing in it left invisible.
 * @param {string} text
 */
export function exactly(text) {
  const block = element("pre", "exact");
  for (const part of spellOut(text)) {
    block.append(part.isEscape ? element("mark", "", part.text) : part.text);
    if (part.isEscape && part.text === "\\n") block.append(element("br", ""));
  }
  return block;
}

/** @param {string} address */
function webAddress(address) {
  try {
    const url = new URL(address);
    return ["http:", "https:"].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {URL} url
 * @param {string} className
 * @param {(Node | string)[]} label
 */
function anchor({ href }, className, ...label) {
  return element("a", { href, className, target: "_blank", rel: "noopener noreferrer" }, ...label);
}
