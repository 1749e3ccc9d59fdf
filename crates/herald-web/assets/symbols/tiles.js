// Moving among the symbol browser's tiles by keyboard.

import { findAll } from "../dom.js";

/**
 * The tile to which a key leads, if it leads anywhere.
 * @param {HTMLElement} tile
 * @param {string} key
 * @returns {HTMLElement | undefined}
 */
export function neighbour(tile, key) {
  const tiles = findAll(".symbol-tile");
  const at = tiles.indexOf(tile);
  const columns = tiles.filter(({ offsetTop }) => offsetTop === tiles[0].offsetTop).length;
  /** @type {Record<string, number>} */
  const places = {
    " ": at,
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - columns,
    ArrowDown: at + columns,
    Home: 0,
    End: tiles.length - 1,
  };
  return tiles[places[key]];
}
