// The commands that work on the grid and on what is selected in it.

import { toast } from "../dialogs.js";
import { define } from "./commands.js";
import { editor } from "./editor.js";
import { MOST_TRACKS, addTrack, cellsIn, duplicate, merge, removeTrack, split } from "./grid.js";
import { defineOnView } from "./view.js";

/** @import { Cell, Draft } from "./draft.js" */
/** @import { Axis } from "./grid.js" */

/** @type {(change: (draft: Draft, cell: Cell) => unknown, otherwise?: string) => void} */
function editCell(change, otherwise = "") {
  if (!editor.cell) toast("Select a cell first");
  else if (!editor.editCell(change) && otherwise) toast(otherwise);
}

define({
  undo: () => editor.undo(),
  redo: () => editor.redo(),
  split: () => editCell(split, "This cell covers only one slot"),
  duplicate: () => editCell(duplicate, "The grid is full"),

  merge() {
    const { area, cell, draft } = editor;
    if (!area || cell || area.rowSpan * area.colSpan === 1) {
      return toast("Select several slots first, with Shift or by dragging");
    }
    const losesSome = cellsIn(draft, area).length > 1;
    editor.edit((copy) => merge(copy, area));
    if (losesSome) toast("The merged cell keeps the first component");
  },

  delete() {
    const { anchor } = editor.ends;
    editCell(({ cells }, cell) => cells.splice(cells.indexOf(cell), 1));
    editor.select(anchor);
  },

  "add-track"(/** @type {Axis} */ axis) {
    const isAdded = editor.edit((draft) => addTrack(draft, axis));
    if (!isAdded) toast(`A grid has at most ${MOST_TRACKS} rows and columns`);
  },
});

defineOnView({
  "remove-track"(/** @type {[Axis, number]} */ [axis, track]) {
    editor.edit((draft) => removeTrack(draft, axis, track));
  },
});
