// Questions and passing messages.

import { find } from "./dom.js";
import { watchGuarded } from "./guard.js";

const TOAST_MS = { news: 3000, problem: 8000 };

/**
 * @param {{question: string, detail?: string, label: string, isDestructive?: boolean}} asking
 * @returns {Promise<boolean>} Whether the person pressed `label`.
 */
export function confirm({ question, detail = "", label, isDestructive = false }) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#confirmation");
  const yes = find("#confirmation-yes");
  find("#confirmation-question").textContent = question;
  find("#confirmation-detail").textContent = detail;
  yes.textContent = label;
  yes.className = `button is-primary ${isDestructive ? "is-danger" : ""}`;
  yes.dataset.guarded = "";
  yes.onclick = () => dialog.close("yes");
  find("#confirmation-no").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  watchGuarded(true);
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/**
 * @param {string} message
 * @param {keyof TOAST_MS} [kind]
 */
export function toast(message, kind = "news") {
  const toasts = find("#toasts");
  const note = document.createElement("p");
  Object.assign(note, { className: `toast is-${kind}`, textContent: message });
  [...toasts.children].find((shown) => shown.textContent === message)?.remove();
  toasts.append(note);
  setTimeout(() => note.remove(), TOAST_MS[kind]);
}
