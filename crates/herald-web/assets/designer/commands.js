// What the page's buttons and keys can ask for, by name.

import { find, onCommand } from "../dom.js";
import { parseExactly } from "../json.js";

/** @typedef {(argument: any, button?: HTMLElement) => unknown} Command */

/** @type {Map<string, Command>} */
const commands = new Map();

/** @param {Record<string, Command>} named A button's `data-body` is its command's argument. */
export function define(named) {
  for (const [name, command] of Object.entries(named)) {
    commands.set(name, command);
    onCommand(name, (button) => command(argumentOf(button), button));
  }
}

/** @param {HTMLElement} button */
export const argumentOf = (button) => parseExactly(button.dataset.body ?? "null");

/** @type {(name: string, argument?: unknown) => unknown} */
export const run = (name, argument) => commands.get(name)?.(argument);

/**
 * Shows a dialog until it closes.
 * @param {string} selector
 * @returns {Promise<any>} The argument of the button that closed it, or else `"cancel"`.
 */
export async function ask(selector) {
  /** @type {HTMLDialogElement} */
  const dialog = find(selector);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue ? JSON.parse(dialog.returnValue) : "cancel";
}

define({ answer: (answer, button) => button?.closest("dialog")?.close(JSON.stringify(answer)) });
