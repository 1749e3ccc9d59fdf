// Keeps the page in step with the draft. It is `aria-busy` while it is behind.

import { unlessOffline, view } from "../api.js";
import { onChange } from "../changes.js";
import { findAll } from "../dom.js";
import { markSaved, morph } from "../html.js";
import { main } from "../page.js";
import { inTurns } from "../turns.js";
import { editor } from "./editor.js";
import { areaOf } from "./grid.js";
import { options, watchOptions } from "./options.js";
import { redraw } from "./preview.js";

/** @type {Element | undefined} */
let typedIn;

export function keepCurrent() {
  editor.watch(fallBehind);
  watchOptions(fallBehind);
  onChange(refresh);
  document.addEventListener("called", refresh);
  fallBehind();
}

/** Settles once the page shows the draft as it is now. */
export async function caughtUp() {
  while (main.ariaBusy) await render();
}

/**
 * Until anything else changes, no view replaces this control's text: `1.` must not become `1`.
 * @param {Element} control
 */
export function keepTyping(control) {
  typedIn = control;
}

export function fallBehind() {
  typedIn = undefined;
  main.ariaBusy = "true";
  redraw();
  refresh();
}

function refresh() {
  render().catch(unlessOffline);
}

const render = inTurns(async () => {
  // The picture is what the person waits for, so it has the daemon to itself.
  await redraw();
  const asked = state();
  const html = await view("designer", asked);
  if (JSON.stringify(asked) !== JSON.stringify(state())) return;
  for (const control of findAll(".designer :is(input, select, textarea)")) {
    if (control !== typedIn && !control.matches("form *, [data-renames]:focus")) markSaved(control);
  }
  morph(main, html);
  main.ariaBusy = null;
});

function state() {
  const { draft, cellIndex, area, isDirty, canUndo, canRedo } = editor;
  const areas = draft.cells.map((cell) => areaOf(draft, cell));
  return { ...options, draft, areas, cell: cellIndex, selected: area, isDirty, canUndo, canRedo };
}
