// Follows links within a page, and the browser's Back and Forward, without loading it again.

import { confirm } from "./dialogs.js";
import { hasCommandKey, on } from "./dom.js";

/**
 * @param {() => Promise<void>} show Renders what the address now says.
 * @param {() => boolean} [isUnsaved]
 */
export function followLinks(show, isUnsaved = () => false) {
  let shown = location.search;
  document.addEventListener("morph", () => (shown = location.search));

  /** @param {string} address */
  const go = async (address) => {
    const asking = { question: "Leave without saving?", label: "Leave", isDestructive: true };
    if (isUnsaved() && !(await confirm(asking))) return;
    history.pushState(null, "", address);
    await show();
    scrollTo({ top: 0 });
  };

  addEventListener("popstate", () => {
    const { href, pathname, search } = location;
    if (!isUnsaved()) return show();
    if (search === shown) return undefined;
    // Unlike a link, Back has moved on before it can be asked about.
    history.pushState(null, "", pathname + shown);
    return go(href);
  });
  on("click", "#page a[href]", (/** @type {HTMLAnchorElement} */ link, event) => {
    const isWithin = link.origin === location.origin && link.pathname === location.pathname;
    if (!isWithin || link.target || hasCommandKey(event) || event.shiftKey) return;
    event.preventDefault();
    go(link.href);
  });
}

/**
 * Changes the page's address in place.
 * @param {Record<string, unknown>} parameters One that is empty, null or false is taken out.
 */
export function amendAddress(parameters) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) address.searchParams.set(name, String(value));
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}
