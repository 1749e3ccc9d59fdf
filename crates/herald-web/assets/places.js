// Follows links within a page without loading it again.

import { confirm } from "./dialogs.js";
import { hasCommandKey, on } from "./dom.js";

/**
 * @param {() => Promise<void>} show Renders what the address now says.
 * @param {() => boolean} [isUnsaved]
 */
export function followLinks(show, isUnsaved = () => false) {
  addEventListener("popstate", show);
  on("click", "#page a[href]", async (/** @type {HTMLAnchorElement} */ link, event) => {
    const isWithin = link.origin === location.origin && link.pathname === location.pathname;
    if (!isWithin || link.target || hasCommandKey(event) || event.shiftKey) return;
    event.preventDefault();
    const { href } = link;
    const asking = { question: "Leave without saving?", label: "Leave", isDestructive: true };
    if (isUnsaved() && !(await confirm(asking))) return;
    history.pushState(null, "", href);
    await show();
    scrollTo({ top: 0 });
  });
}
