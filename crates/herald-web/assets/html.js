// Patches a view into the page without disturbing what the person is doing in it.
//
// An element with a `data-key` keeps its identity among its siblings. One with `data-transient` was
// added by a script and is left alone, as is the inside of one with `data-kept`. One with
// `data-lingers` outstays its view while text that was typed in it is unsent, marked `data-gone`.
// A script sets `data-held` to keep the inside of an element until it takes that off again.

/** Attributes that scripts and the browser own once an element is on the page. */
const LOCAL = new Set([
  "open",
  "style",
  "src",
  "aria-invalid",
  "aria-errormessage",
  "aria-busy",
  "data-held",
]);

/** @type {{createHTML: (html: string) => string}} */
const views = { createHTML: (html) => html };
/** The one way in which text becomes markup: the page's security policy allows no other. */
const policy = Reflect.get(window, "trustedTypes")?.createPolicy("views", views) ?? views;

/**
 * Makes the children of `element` those of `html`, and then fires `morph` on the document.
 * @param {Element} element
 * @param {string} html From `view`, and from nowhere else.
 */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = policy.createHTML(html);
  const focused = document.activeElement;
  patchChildren(element, template.content);
  // An element that has moved has lost the keyboard.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
  document.dispatchEvent(new Event("morph"));
}

/**
 * Whether the person has changed a control from what the view gave it.
 * @param {Element} control
 */
export function isEdited(control) {
  if (control instanceof HTMLSelectElement) {
    return control.selectedIndex !== defaultIndex(control);
  }
  if (isTicked(control)) return control.checked !== control.defaultChecked;
  return isTyped(control) && control.value !== control.defaultValue;
}

/**
 * Declares a control's value saved, so that the next view may replace it.
 * @param {Element} control
 */
export function markSaved(control) {
  if (control instanceof HTMLSelectElement) {
    const { selectedIndex } = control;
    for (const option of control.options) option.defaultSelected = option.index === selectedIndex;
  } else if (isTicked(control)) control.defaultChecked = control.checked;
  else if (isTyped(control)) control.defaultValue = control.value;
}

/**
 * Gives a control the value that the view gave it.
 * @param {Element} control
 */
export function revert(control) {
  if (!isEdited(control)) return;
  if (control instanceof HTMLSelectElement) control.selectedIndex = defaultIndex(control);
  else if (isTicked(control)) control.checked = control.defaultChecked;
  else if (isTyped(control)) control.value = control.defaultValue;
}

/**
 * @param {Element} parent
 * @param {ParentNode} wanted
 */
function patchChildren(parent, wanted) {
  const keys = new Set([...wanted.childNodes].map(keyOf));
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of [...parent.childNodes].reverse()) {
    if (isTransient(child)) continue;
    const key = keyOf(child);
    if (!keys.has(key)) dismiss(child);
    else if (!spare.get(key)?.push(child)) spare.set(key, [child]);
  }
  let next = parent.firstChild;
  for (const node of [...wanted.childNodes]) {
    while (next && (isTransient(next) || !keys.has(keyOf(next)))) next = next.nextSibling;
    const match = spare.get(keyOf(node))?.pop();
    if (match && match === next) next = match.nextSibling;
    else parent.insertBefore(match ?? node, next);
    if (match) patch(match, node);
  }
  for (const unused of [...spare.values()].flat()) unused.remove();
}

/** @param {ChildNode} node */
function dismiss(node) {
  const mayLinger = node instanceof Element && node.hasAttribute("data-lingers");
  if (mayLinger && [...node.querySelectorAll("textarea")].some(isEdited)) {
    node.setAttribute("data-gone", "");
  } else {
    node.remove();
  }
}

/**
 * @param {Node} node
 * @param {Node} wanted
 */
function patch(node, wanted) {
  if (!(node instanceof Element && wanted instanceof Element)) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  const wasEdited = isEdited(node);
  for (const { name } of [...node.attributes]) {
    if (!LOCAL.has(name) && !wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (!LOCAL.has(name) && node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (!node.matches("[data-kept], [data-held]")) patchChildren(node, wanted);
  if (!wasEdited) revert(node);
}

/**
 * Siblings with the same key are matched in order.
 * @param {Node} node
 */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const identity = node.getAttribute("data-key") ?? node.getAttribute("name") ?? node.classList[0];
  return `${node.nodeName} ${identity ?? ""}`;
}

/** @param {Node} node */
function isTransient(node) {
  return node instanceof Element && node.hasAttribute("data-transient");
}

/** @param {HTMLSelectElement} select */
function defaultIndex({ options }) {
  return [...options].find((option) => option.defaultSelected)?.index ?? (options.length ? 0 : -1);
}

/**
 * @param {Element} control
 * @returns {control is HTMLInputElement & {type: "checkbox" | "radio"}}
 */
function isTicked(control) {
  return control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type);
}

/**
 * @param {Element} control
 * @returns {control is HTMLInputElement | HTMLTextAreaElement}
 */
function isTyped(control) {
  if (control instanceof HTMLInputElement) return control.type !== "file";
  return control instanceof HTMLTextAreaElement;
}
