// What this browser remembers of the symbol browser.

const KEY = "herald-symbols";
const MOST_RECENTS = 30;

/** @typedef {{recents: string[], favourites: string[], size: number}} Memory */

/** @returns {Memory} */
export function recall() {
  return {
    recents: [],
    favourites: [],
    size: 28,
    ...JSON.parse(localStorage.getItem(KEY) ?? "{}"),
  };
}

/** @param {Partial<Memory>} changes */
export function remember(changes) {
  localStorage.setItem(KEY, JSON.stringify({ ...recall(), ...changes }));
}

/** @param {string} name */
export function noteUse(name) {
  remember({ recents: [...new Set([name, ...recall().recents])].slice(0, MOST_RECENTS) });
}

/** @param {string} name */
export function toggleFavourite(name) {
  const favourites = new Set(recall().favourites);
  if (!favourites.delete(name)) favourites.add(name);
  remember({ favourites: [...favourites] });
}
