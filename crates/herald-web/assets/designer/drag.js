// Following a mouse, a pen or a finger from a press to its release.

/** A press that moves less than this many pixels is a click. */
const SLACK = 4;

/**
 * @param {PointerEvent} press
 * @param {object} handlers
 * @param {(at: PointerEvent) => void} handlers.move
 * @param {(at: PointerEvent | undefined) => void} [handlers.end] Without a place if it was called
 *   off. Not called for a click.
 */
export function drag(press, { move, end }) {
  if (press.button !== 0 || !press.isPrimary) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let hasMoved = false;

  /** @param {PointerEvent} [at] */
  const finish = (at) => {
    listening.abort();
    if (!hasMoved) return;
    delete document.body.dataset.dragging;
    swallowClick();
    end?.(at);
  };
  /** @param {PointerEvent} at */
  const follow = (at) => {
    hasMoved ||= Math.hypot(at.clientX - press.clientX, at.clientY - press.clientY) >= SLACK;
    if (!hasMoved || at.pointerId !== press.pointerId) return;
    document.body.dataset.dragging = "";
    move(at);
  };
  // On the window, since what was pressed may be drawn anew meanwhile.
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", () => finish(), options);
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(), options);
}

/** A release over what was pressed would also count as a click on it. */
function swallowClick() {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  addEventListener("click", (click) => click.stopPropagation(), options);
  for (const next of ["pointerdown", "keydown"]) {
    addEventListener(next, () => listening.abort(), options);
  }
}
