// Makes each `details.menu` behave as a menu does.

import { findAll, on } from "./dom.js";

const ENTRIES = ".menu-entries > :is(a, button:enabled)";

document.addEventListener("click", ({ target }) => {
  const opener = target instanceof Element ? target.closest(".menu > summary") : null;
  closeAllBut(opener?.parentElement);
});

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!(target instanceof Element && target.matches(".menu[open]"))) return;
    target.querySelector(".menu-entries")?.scrollIntoView({ block: "nearest" });
  },
  { capture: true },
);

on("focusin", "body", (_, { target }) => {
  closeAllBut(target instanceof Element ? target.closest(".menu") : null);
});

on("contextmenu", "[data-has-menu]", (owner, event) => {
  const menu = owner.querySelector(".menu");
  if (!(menu instanceof HTMLDetailsElement)) return;
  event.preventDefault();
  menu.open = true;
  findAll(ENTRIES, menu)[0]?.focus();
});

on("keydown", ".menu[open]", (menu, event) => {
  const entries = findAll(ENTRIES, menu);
  const at = entries.findIndex((entry) => entry === document.activeElement);
  if (event.key === "Escape") closeAllBut(null);
  else if (event.key === "ArrowDown") entries[(at + 1) % entries.length]?.focus();
  else if (event.key === "ArrowUp") entries.at(Math.max(at, 0) - 1)?.focus();
  else return;
  event.preventDefault();
  event.stopImmediatePropagation();
});

/** @param {Element | null | undefined} kept */
function closeAllBut(kept) {
  for (const menu of findAll(".menu[open]")) {
    if (menu === kept) continue;
    const hadKeyboard = menu.contains(document.activeElement);
    menu.removeAttribute("open");
    if (hadKeyboard) menu.querySelector("summary")?.focus();
  }
}
