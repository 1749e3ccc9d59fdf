// What can be done to the cells and tracks of a draft. An operation changes the draft that it is
// given, and answers with the index of the cell to select, or with nothing if there is no room.

import { clamp, freeName, numberOr } from "./draft.js";

/** @import { Area, Cell, Component, Draft } from "./draft.js" */
/**
 * @typedef {{ row: number, col: number }} Slot
 * @typedef {"row" | "col"} Axis
 */

export const MOST_TRACKS = 12;

/** @type {(slot: Slot) => Area} */
export const single = ({ row, col }) => ({ row, col, rowSpan: 1, colSpan: 1 });

/**
 * The part of the grid that a cell covers, even while its numbers are half typed.
 * @type {(draft: Draft, cell: Area) => Area}
 */
export function areaOf({ grid }, cell) {
  /** @type {(typed: unknown, least: number, most: number) => number} */
  const whole = (typed, least, most) => clamp(Math.trunc(numberOr(typed, least)), least, most);
  const [row, col] = [whole(cell.row, 0, grid.rows - 1), whole(cell.col, 0, grid.cols - 1)];
  const rowSpan = whole(cell.rowSpan, 1, grid.rows - row);
  return { row, col, rowSpan, colSpan: whole(cell.colSpan, 1, grid.cols - col) };
}

/** @type {(one: Area, other: Area) => boolean} */
export const overlap = (one, other) =>
  one.row < other.row + other.rowSpan &&
  other.row < one.row + one.rowSpan &&
  one.col < other.col + other.colSpan &&
  other.col < one.col + one.colSpan;

/** @type {(one: Area, other: Area) => Area} */
function around(one, other) {
  const [row, col] = [Math.min(one.row, other.row), Math.min(one.col, other.col)];
  const rowSpan = Math.max(one.row + one.rowSpan, other.row + other.rowSpan) - row;
  const colSpan = Math.max(one.col + one.colSpan, other.col + other.colSpan) - col;
  return { row, col, rowSpan, colSpan };
}

/** @type {(draft: Draft, area: Area) => Cell[]} */
export const cellsIn = (draft, area) =>
  draft.cells.filter((cell) => overlap(areaOf(draft, cell), area));

/** @type {(draft: Draft, slot: Slot) => Cell | undefined} */
export const cellAt = (draft, slot) => cellsIn(draft, single(slot))[0];

/** @type {(draft: Draft) => Slot[]} */
const slotsOf = ({ grid: { rows, cols } }) =>
  Array.from({ length: rows * cols }, (_, at) => ({ row: Math.floor(at / cols), col: at % cols }));

/** @type {(draft: Draft) => Slot[]} */
export const freeSlots = (draft) => slotsOf(draft).filter((slot) => !cellAt(draft, slot));

/**
 * The smallest area that holds both slots and cuts through no cell.
 * @type {(draft: Draft, one: Slot, other: Slot) => Area}
 */
export function between(draft, one, other) {
  let area = around(single(one), single(other));
  for (let known = 0; cellsIn(draft, area).length > known; ) {
    const cells = cellsIn(draft, area);
    known = cells.length;
    area = cells.map((cell) => areaOf(draft, cell)).reduce(around, area);
  }
  return area;
}

/**
 * Whether the area is on the grid, and has nothing in it but `owner`.
 * @type {(draft: Draft, area: Area, owner?: Cell) => boolean}
 */
export const isFree = (draft, area, owner) =>
  Math.min(area.row, area.col, area.rowSpan - 1, area.colSpan - 1) >= 0 &&
  area.row + area.rowSpan <= draft.grid.rows &&
  area.col + area.colSpan <= draft.grid.cols &&
  cellsIn(draft, area).every((cell) => cell === owner);

/** @type {(draft: Draft, stem: string) => string} */
const freeId = ({ cells }, stem) =>
  freeName(
    stem,
    cells.map((cell) => cell.id),
  );

/**
 * Puts a component in the area's cell in place of its own, or else in a new cell.
 * @type {(draft: Draft, area: Area, component: Component, stem?: string) => number}
 */
export function place(draft, area, component, stem = component.type) {
  const cell = cellAt(draft, area);
  if (!cell) {
    const covered = isFree(draft, area) ? area : single(area);
    return draft.cells.push({ id: freeId(draft, stem), ...covered, component }) - 1;
  }
  // An id that the author chose stays.
  const { type } = cell.component;
  if (cell.id?.replace(/-\d+$/, "") === type && stem !== type) cell.id = freeId(draft, stem);
  cell.component = component;
  return draft.cells.indexOf(cell);
}

/** @type {(draft: Draft, cell: Cell, area: Area) => number | undefined} */
export function reshape(draft, cell, area) {
  return isFree(draft, area, cell) ? draft.cells.indexOf(Object.assign(cell, area)) : undefined;
}

/** @type {(draft: Draft, cell: Cell, other: Cell) => number} */
export function swap(draft, cell, other) {
  [cell.id, other.id] = [other.id, cell.id];
  [cell.component, other.component] = [other.component, cell.component];
  return draft.cells.indexOf(other);
}

/**
 * Where a cell that is dropped on a free slot comes to lie: as near as it can to where it was
 * carried, and as large as there is room for.
 * @type {(draft: Draft, cell: Cell, grabbed: Slot, slot: Slot) => Area}
 */
export function landing(draft, cell, grabbed, slot) {
  const from = areaOf(draft, cell);
  const carried = {
    row: from.row + slot.row - grabbed.row,
    col: from.col + slot.col - grabbed.col,
  };
  const distance = (/** @type {Slot} */ { row, col }) =>
    Math.abs(row - carried.row) + Math.abs(col - carried.col);
  const places = slotsOf(draft).sort((one, other) => distance(one) - distance(other));
  const fits = (/** @type {Area} */ it) => overlap(it, single(slot)) && isFree(draft, it, cell);
  return places.map((corner) => ({ ...from, ...corner })).find(fits) ?? single(slot);
}

/**
 * Moves a cell by one track, or swaps it with the neighbour that is in the way.
 * @type {(draft: Draft, cell: Cell, step: Slot) => number | undefined}
 */
export function nudge(draft, cell, step) {
  const from = areaOf(draft, cell);
  const to = { ...from, row: from.row + step.row, col: from.col + step.col };
  const neighbour = cellsIn(draft, to).find((other) => other !== cell);
  return neighbour ? swap(draft, cell, neighbour) : reshape(draft, cell, to);
}

/**
 * Makes one cell of the area. It keeps the first component in reading order that shows anything.
 * @type {(draft: Draft, area: Area) => number}
 */
export function merge(draft, area) {
  const cells = cellsIn(draft, area).sort((a, b) => a.row - b.row || a.col - b.col);
  const kept = cells.find((cell) => cell.component.type !== "spacer") ?? cells[0];
  if (!kept) return place(draft, area, { type: "spacer" });
  draft.cells = draft.cells.filter((cell) => cell === kept || !cells.includes(cell));
  return draft.cells.indexOf(Object.assign(kept, area));
}

/** @type {(draft: Draft, cell: Cell) => number | undefined} */
export const split = (draft, cell) => reshape(draft, cell, single(areaOf(draft, cell)));

/**
 * Copies a cell to the first place that has room, adding a row if none has.
 * @type {(draft: Draft, cell: Cell) => number | undefined}
 */
export function duplicate(draft, cell) {
  const whole = slotsOf(draft).map((corner) => ({ ...areaOf(draft, cell), ...corner }));
  const area = [...whole, ...slotsOf(draft).map(single)].find((it) => isFree(draft, it));
  if (!area) return addTrack(draft, "row") ? duplicate(draft, cell) : undefined;
  const id = freeId(draft, cell.id?.replace(/-\d+$/, "") ?? cell.component.type);
  return draft.cells.push({ ...structuredClone(cell), ...area, id }) - 1;
}

/** @type {(draft: Draft, axis: Axis) => boolean} */
export function addTrack({ grid }, axis) {
  if (grid[`${axis}s`] >= MOST_TRACKS) return false;
  grid[`${axis}s`] = grid[`${axis}Sizes`].push(axis === "row" ? "auto" : "fill");
  return true;
}

/**
 * The cells that lie in the track alone go with it.
 * @type {(draft: Draft, axis: Axis, track: number) => void}
 */
export function removeTrack(draft, axis, track) {
  const span = /** @type {const} */ (`${axis}Span`);
  if (draft.grid[`${axis}s`] === 1) return;
  for (const cell of draft.cells) {
    Object.assign(cell, areaOf(draft, cell));
    if (cell[axis] > track) cell[axis] -= 1;
    else if (cell[axis] + cell[span] > track) cell[span] -= 1;
  }
  draft.cells = draft.cells.filter((cell) => cell[span] > 0);
  draft.grid[`${axis}Sizes`].splice(track, 1);
  draft.grid[`${axis}s`] -= 1;
}
