// Building the page. Text only ever becomes text nodes, so no sender can write markup.

/** @typedef {Node | string | false | null | undefined} Child */

const ICONS = {
  check: "M5 12.5l4.5 4.5L19 7.5",
  cross: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  dash: "M6 12h12",
  clock: "M12 7.5V12l3 2M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17",
  alert: "M12 7.5v5.5M12 16.4v.1M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17",
  desk: "M5 5h14a1.5 1.5 0 0 1 1.5 1.5v8A1.5 1.5 0 0 1 19 16H5a1.5 1.5 0 0 1-1.5-1.5v-8A1.5 1.5 0 0 1 5 5M12 16v4M8.5 20h7",
  link: "M8 16L17 7M9.5 7H17v7.5",
};

/** @typedef {keyof typeof ICONS} Icon */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} traits Its classes, or any properties.
 * @param {Child[]} children
 */
export function element(tag, traits, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, typeof traits === "string" ? traits && { className: traits } : traits);
  return fill(made, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/**
 * @param {Child} label
 * @param {string} className
 * @param {() => void} onclick
 */
export function button(label, className, onclick) {
  return element("button", { type: "button", className, onclick }, label);
}

/** @param {Icon} name */
export function icon(name) {
  const make = (/** @type {string} */ tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [make("svg"), make("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  return fill(svg, path);
}

/**
 * Moves nothing that is in order already, since a field that is moved loses the keyboard.
 * @param {Element} parent
 * @param {Element[]} wanted
 */
export function arrange(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child)
      parent.insertBefore(child, parent.children[index] ?? null);
  });
}

/** @param {Child[]} children */
export function showScreen(...children) {
  fill(/** @type {Element} */ (document.getElementById("screen")), ...children);
  scrollTo(0, 0);
}
