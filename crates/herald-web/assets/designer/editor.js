// The draft, what is selected in it, and the way back through its edits.

import { parseExactly } from "../json.js";
import { areEqual, blankDraft } from "./draft.js";
import { areaOf, between, cellAt, overlap, single } from "./grid.js";

/** @import { Area, Cell, Draft } from "./draft.js" */
/** @import { Slot } from "./grid.js" */
/**
 * @typedef {{ cell: number, anchor?: Slot } | { anchor: Slot, reach: Slot }} Selection
 * @typedef {{ draft: Draft, selection: Selection | undefined }} Moment
 */

const MOST_UNDOS = 200;

class Editor {
  /** Never changed in place, so that a moment can keep it. */
  draft = blankDraft("", "");
  /** @type {Selection | undefined} */
  selection;

  #clean = this.draft;
  /** @type {Moment[]} */
  #past = [];
  /** @type {Moment[]} */
  #future = [];
  /** @type {unknown} */
  #gesture;
  /** @type {(() => void)[]} */
  #watchers = [];

  /** @param {() => void} watcher Called after every change, in the order of asking. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @param {Draft} draft */
  begin(draft) {
    [this.#clean, this.#past, this.#future] = [draft, [], []];
    this.#arrive({ draft, selection: undefined });
  }

  /**
   * @param {Draft} sent Later edits may have left it behind.
   * @param {Draft} saved What the daemon made of it, with its columns fitted.
   */
  markSaved(sent, saved) {
    this.#clean = saved;
    this.#arrive({ ...this.#moment, draft: this.draft === sent ? saved : this.draft });
  }

  /**
   * Edits in a row that name the same gesture are undone as one.
   * @param {(draft: Draft) => unknown} change Is given a copy. A number is a cell to select.
   * @param {unknown} [gesture]
   * @returns {boolean} Whether anything changed.
   */
  edit(change, gesture) {
    const draft = parseExactly(JSON.stringify(this.draft));
    const cell = change(draft);
    if (areEqual(draft, this.draft)) return false;
    if (gesture === undefined || gesture !== this.#gesture) {
      this.#past = [...this.#past.slice(1 - MOST_UNDOS), this.#moment];
    }
    this.#future = [];
    const isIntact = draft.cells.length === this.draft.cells.length && this.#fits(draft);
    const kept = isIntact ? this.selection : undefined;
    this.#arrive({ draft, selection: typeof cell === "number" ? { cell } : kept }, gesture);
    return true;
  }

  /**
   * @param {(draft: Draft, cell: Cell) => unknown} change Is given the selected cell too.
   * @param {unknown} [gesture]
   */
  editCell(change, gesture) {
    return this.edit((draft) => {
      const cell = draft.cells[this.cellIndex ?? -1];
      return cell && change(draft, cell);
    }, gesture);
  }

  /** @returns {(isKept: boolean) => void} Makes one edit of all those since, or takes them back. */
  beginBatch() {
    const [past, future, before] = [[...this.#past], [...this.#future], this.#moment];
    return (isKept) => {
      const counts = isKept && !areEqual(this.draft, before.draft);
      [this.#past, this.#future] = counts ? [[...past, before], []] : [past, future];
      this.#arrive(counts ? this.#moment : before);
    };
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /** @param {number} cell */
  selectCell(cell) {
    this.#arrive({ draft: this.draft, selection: { cell } });
  }

  /**
   * Selects the slots from one to the other, or the cell that they all lie in.
   * @param {Slot} anchor
   * @param {Slot} [reach]
   */
  select(anchor, reach = anchor) {
    const { draft } = this;
    const cell = cellAt(draft, anchor);
    const isOneCell = cell !== undefined && cell === cellAt(draft, reach);
    const selection = isOneCell ? { cell: draft.cells.indexOf(cell), anchor } : { anchor, reach };
    this.#arrive({ draft, selection });
  }

  get isDirty() {
    return !areEqual(this.draft, this.#clean);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get cellIndex() {
    return this.selection && "cell" in this.selection ? this.selection.cell : undefined;
  }

  get cell() {
    return this.draft.cells[this.cellIndex ?? -1];
  }

  /** @returns {Area | undefined} */
  get area() {
    const { draft, selection, cell } = this;
    if (selection && "reach" in selection) return between(draft, selection.anchor, selection.reach);
    return cell && areaOf(draft, cell);
  }

  /** @returns {{ anchor: Slot, reach: Slot }} Where the selection began, and where it has got to. */
  get ends() {
    const { selection, area } = this;
    if (selection && "reach" in selection) return selection;
    const isInside = area && selection?.anchor && overlap(area, single(selection.anchor));
    const { row, col } = (isInside ? selection.anchor : area) ?? { row: 0, col: 0 };
    return { anchor: { row, col }, reach: { row, col } };
  }

  get #moment() {
    return { draft: this.draft, selection: this.selection };
  }

  /** @param {Draft} draft */
  #fits({ grid }) {
    return Object.values(this.ends).every(({ row, col }) => row < grid.rows && col < grid.cols);
  }

  /**
   * @param {Moment[]} from
   * @param {Moment[]} to
   */
  #travel(from, to) {
    const moment = from.pop();
    if (!moment) return;
    to.push(this.#moment);
    this.#arrive(moment);
  }

  /**
   * @param {Moment} moment
   * @param {unknown} [gesture]
   */
  #arrive({ draft, selection }, gesture) {
    [this.draft, this.selection, this.#gesture] = [draft, selection, gesture];
    for (const watcher of this.#watchers) watcher();
  }
}

/** The one that the page shows. */
export const editor = new Editor();
