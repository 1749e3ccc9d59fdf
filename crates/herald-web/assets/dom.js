// Typed ways to find elements and hear from them.

/**
 * An element that is known to be there.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`nothing matches ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function findAll(selector, within = document) {
  return /** @type {T[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Listens to every element that matches, now or later.
 * @template {keyof DocumentEventMap} K
 * @template {Element} [T=HTMLElement]
 * @param {K} type
 * @param {string} selector
 * @param {(element: T, event: DocumentEventMap[K]) => unknown} listener
 */
export function on(type, selector, listener) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) listener(/** @type {T} */ (element), event);
  });
}

/**
 * Handles the buttons whose `data-command` is `name`.
 * @param {string} name
 * @param {(button: HTMLElement) => unknown} listener
 */
export function onCommand(name, listener) {
  on("click", `[data-command="${name}"]`, listener);
}

/**
 * Whether Ctrl or, on a Mac, Cmd is held.
 * @param {KeyboardEvent | MouseEvent} event
 */
export function hasCommandKey(event) {
  return event.ctrlKey || event.metaKey;
}

/**
 * Hands the person a file.
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
