// Keeps the page in step with the draft. It is `aria-busy` while it is behind.

import { unlessOffline, view } from "../api.js";
import { onChange } from "../changes.js";
import { find, findAll } from "../dom.js";
import { markSaved, morph } from "../html.js";
import { main } from "../page.js";
import { inTurns } from "../turns.js";
import { argumentOf, define } from "./commands.js";
import { editor } from "./editor.js";
import { areaOf } from "./grid.js";
import { options, watchOptions } from "./options.js";
import { redraw } from "./preview.js";

/** @import { Command } from "./commands.js" */

/** Their text is no part of the draft, or not yet. */
const LEFT_AS_TYPED = "form *, [data-renames]:is(:focus, [aria-invalid])";

/** @type {Element | undefined} */
let typedIn;
/** @type {Set<() => unknown>} Presses that wait for the view, oldest first. */
const deferred = new Set();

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
 * A view writes the draft's indexes and values into its controls, so one that is behind would change
 * the wrong thing. This acts once it has caught up, unless the control has then gone.
 * @type {(control: Element, act: () => unknown) => Promise<void>}
 */
export async function whenCurrent(control, act) {
  const press = () => control.isConnected && control.matches(":enabled") && act();
  if (!main.ariaBusy) return void press();
  deferred.add(press);
  await caughtUp().finally(() => deferred.delete(press));
}

/** Each press that changes the draft makes the rest wait for the next view. */
function actOnDeferred() {
  for (const press of deferred) {
    if (main.ariaBusy) return;
    deferred.delete(press);
    press();
  }
}

/** @param {Record<string, Command>} named Commands whose arguments hold such indexes. */
export function defineOnView(named) {
  for (const [name, command] of Object.entries(named)) {
    define({
      [name]: (_, button) =>
        button && whenCurrent(button, () => command(argumentOf(button), button)),
    });
  }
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
  // The inspector may show a cell that has been left, for as long as the daemon is away.
  for (const shown of findAll("[data-cell]")) {
    const isLeft = Number(shown.dataset.cell) !== editor.cellIndex;
    if (isLeft && shown.contains(document.activeElement)) find("#slots").focus();
    shown.inert = isLeft;
  }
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
    if (control !== typedIn && !control.matches(LEFT_AS_TYPED)) markSaved(control);
  }
  keepingKeyboard(() => morph(main, html));
  main.ariaBusy = null;
  // At once, so that neither a later press nor a save overtakes them.
  actOnDeferred();
});

/** @param {() => void} change If it takes the keyboard's control away, its section gets that. */
function keepingKeyboard(change) {
  const sections = findAll("#properties .fold:focus-within > summary");
  change();
  if (document.activeElement?.matches("body, :disabled")) {
    sections.findLast((it) => it.isConnected)?.focus({ preventScroll: true });
  }
}

function state() {
  const { draft, cellIndex, area, isDirty, canUndo, canRedo } = editor;
  const areas = draft.cells.map((cell) => areaOf(draft, cell));
  return { ...options, draft, areas, cell: cellIndex, selected: area, isDirty, canUndo, canRedo };
}
