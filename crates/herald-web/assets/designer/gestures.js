// What the pointer does on the canvas: selecting, moving and resizing cells, and sizing tracks.

import { find, on } from "../dom.js";
import { SMALLEST_TRACK, frameOf, mark, nearestSlot, slotUnder } from "./canvas.js";
import { drag } from "./drag.js";
import { editor } from "./editor.js";
import { areaOf, cellAt, isFree, landing, overlap, reshape, single, swap } from "./grid.js";
import { setOptions } from "./options.js";
import { zoomOf } from "./zoom.js";

/** @import { Area } from "./draft.js" */
/** @import { Axis, Slot } from "./grid.js" */

on("pointerdown", "#slots", (_, press) => {
  const slot = nearestSlot(press);
  const isForMenu = press.button === 2 && editor.area && overlap(editor.area, single(slot));
  if (isForMenu) return;
  setOptions({ tab: "cell" });
  if (press.shiftKey && editor.selection) return editor.select(editor.ends.anchor, slot);
  editor.select(slot);
  if (editor.cell) carry(press, slot);
  else drag(press, { move: (at) => editor.select(slot, nearestSlot(at)) });
});

/** @type {(press: PointerEvent, grabbed: Slot) => void} */
function carry(press, grabbed) {
  /** @param {PointerEvent} [at] */
  const target = (at) => {
    const [{ draft, cell }, slot] = [editor, slotUnder(at)];
    if (!slot || !cell) return undefined;
    const other = cellAt(draft, slot);
    return other && other !== cell ? areaOf(draft, other) : landing(draft, cell, grabbed, slot);
  };
  drag(press, {
    move: (at) => mark("#landing", target(at)),
    end(at) {
      const area = target(at);
      mark("#landing", undefined);
      if (!area) return;
      editor.editCell((draft, cell) => {
        const other = isFree(draft, area, cell) ? undefined : cellAt(draft, area);
        return other ? swap(draft, cell, other) : reshape(draft, cell, area);
      });
    },
  });
}

on("pointerdown", "#selection > .handle", ({ dataset: { edge = "" } }, press) => {
  const from = editor.area;
  if (!from) return;
  let area = from;
  drag(press, {
    move(at) {
      const wanted = stretched(from, edge, nearestSlot(at));
      if (isFree(editor.draft, wanted, editor.cell)) area = wanted;
      mark("#landing", area);
    },
    end(at) {
      mark("#landing", undefined);
      if (at) editor.editCell((draft, cell) => reshape(draft, cell, area));
    },
  });
});

/** @type {(area: Area, edge: string, slot: Slot) => Area} */
function stretched(area, edge, slot) {
  const axis = edge === "top" || edge === "bottom" ? "row" : "col";
  const span = /** @type {const} */ (`${axis}Span`);
  let [first, last] = [area[axis], area[axis] + area[span] - 1];
  if (edge === "top" || edge === "left") first = Math.min(slot[axis], last);
  else last = Math.max(slot[axis], first);
  return { ...area, [axis]: first, [span]: last - first + 1 };
}

on("pointerdown", ".track-edge", ({ dataset }, press) => {
  /** @type {[Axis, number]} */
  const [axis, track] = JSON.parse(dataset.track ?? "");
  const frame = frameOf({ row: 0, col: 0, [axis]: track });
  let isResized = false;
  drag(press, {
    move({ x, y }) {
      const pixels = axis === "row" ? frame.height + y - press.y : frame.width + x - press.x;
      const points = Math.max(SMALLEST_TRACK, Math.round(pixels / zoomOf("canvas")));
      const resize = editor.edit(({ grid }) => void (grid[`${axis}Sizes`][track] = points), press);
      isResized ||= resize;
    },
    end: (at) => !at && isResized && editor.undo(),
  });
});

// The grid's menu opens at the pointer, and gives the keyboard back to the grid.
on("contextmenu", ".canvas-scroller", (_, event) => {
  event.preventDefault();
  /** @type {HTMLDetailsElement} */
  const menu = find(".editor-bar .menu");
  const entries = find(".menu-entries", menu);
  menu.open = true;
  const top = Math.max(0, Math.min(event.y, innerHeight - entries.offsetHeight - 8));
  const left = Math.max(0, Math.min(event.x, innerWidth - entries.offsetWidth - 8));
  Object.assign(entries.style, { position: "fixed", inset: `${top}px auto auto ${left}px` });
  find("button", entries).focus();
  menu.ontoggle = () => {
    if (menu.open) return;
    menu.ontoggle = null;
    entries.removeAttribute("style");
    if (menu.contains(document.activeElement)) find("#slots").focus();
  };
});
