// Opens the dialogs that a view brings with it.

import { find, on, onCommand } from "./dom.js";
import { watchGuarded } from "./guard.js";

onCommand("close-dialog", (button) => {
  button.closest("dialog")?.close(JSON.parse(button.dataset.body ?? '""'));
});

// The usual toast is behind the dialog.
on("click", "#shown-once [data-copies]", (button) => (find("span", button).textContent = "Copied"));

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function dialog(id) {
  return find(`#${id}`);
}

/**
 * @param {string} id
 * @returns {Promise<string>} What the button that closed it stands for, or else nothing.
 */
export function ask(id) {
  const asking = dialog(id);
  asking.returnValue = "";
  asking.showModal();
  watchGuarded(true);
  return new Promise((resolve) => (asking.onclose = () => resolve(asking.returnValue)));
}

/**
 * Shows credentials, and leaves none of them in the page afterwards.
 * @param {string} title
 * @param {{name: string, help: string, text?: string}[]} parts One without text is left out.
 */
export async function showOnce(title, parts) {
  /** @type {HTMLTemplateElement} */
  const blank = find("#shown-once template");
  const list = find("#once-parts");
  find("#once-title").textContent = title;
  list.replaceChildren();
  for (const { name, help, text } of parts) {
    if (!text) continue;
    const part = document.importNode(blank.content, true);
    find("b", part).textContent = name;
    find(".field-help", part).textContent = help;
    find("pre", part).textContent = text;
    find("button", part).dataset.copies = text;
    find("button", part).ariaLabel = `Copy: ${name}`;
    list.append(part);
  }
  await ask("shown-once");
  list.replaceChildren();
}
