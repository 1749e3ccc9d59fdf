// A control that answers with one tap heeds nothing for half a second after it appears or moves,
// or the app comes into view: that tap was meant for something else.

const GUARD_MS = 500;

/** @type {WeakMap<Element, {place: string, timer?: number}>} */
const seen = new WeakMap();
let pageHeight = 0;

document.addEventListener("visibilitychange", () => watchGuarded(true));
new ResizeObserver(() => watchGuarded()).observe(document.body);

addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("[data-guarded]");
    if (!control) return;
    watchGuarded();
    if (seen.get(control)?.timer) event.stopImmediatePropagation();
  },
  { capture: true },
);

/** @param {HTMLButtonElement} control */
export function guarded(control) {
  control.dataset.guarded = "";
  return control;
}

/** @param {boolean} [isAllNew] */
export function watchGuarded(isAllNew = false) {
  // A page that shrinks under its reader scrolls back, which moves all that is left on it.
  const { scrollHeight } = document.documentElement;
  const hasSlid = scrollHeight < pageHeight && scrollY + innerHeight >= scrollHeight - 1;
  pageHeight = scrollHeight;
  for (const control of document.querySelectorAll("[data-guarded]")) {
    if (!(control instanceof HTMLElement)) continue;
    // On the page, so that the person's own scrolling does not count.
    const place = `${control.offsetLeft} ${control.offsetTop}`;
    const before = seen.get(control);
    if (!isAllNew && !hasSlid && before?.place === place) continue;
    clearTimeout(before?.timer);
    const release = () => {
      seen.set(control, { place });
      control.removeAttribute("aria-disabled");
    };
    seen.set(control, { place, timer: setTimeout(release, GUARD_MS) });
    control.setAttribute("aria-disabled", "true");
  }
}
