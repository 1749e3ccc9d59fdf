// Follows the relay's state for as long as the app is in view.

import { Refusal, call, entriesOf, isRefusal, messageOf, readState } from "./relay.js";

/** @import { Pairing } from "./pairing.js" */
/** @import { State } from "./types.js" */

const WAIT_SECONDS = 45;
/** A burst of changes then costs a few requests, and stays within the relay's rate. */
const PACE_MS = 600;
const LONGEST_PAUSE_MS = 15_000;

/**
 * @typedef {object} Listener
 * @property {(state: State) => void} onState Each entry has its content.
 * @property {(trouble: string) => void} onTrouble Until the next state.
 * @property {() => void} onUnpaired
 */

export class Feed {
  #life = new AbortController();
  #turn = new AbortController();
  /** @type {Map<string, string | undefined>} */
  #contents = new Map();
  #pairing;

  /**
   * @param {Pairing} pairing
   * @param {Listener} listener
   */
  constructor(pairing, listener) {
    this.#pairing = pairing;
    const options = { signal: this.#life.signal };
    document.addEventListener("visibilitychange", () => this.refresh(), options);
    addEventListener("online", () => this.refresh(), options);
    addEventListener("offline", () => this.refresh(), options);
    this.#follow(listener);
  }

  refresh() {
    this.#turn.abort();
  }

  stop() {
    this.#life.abort();
    this.#turn.abort();
  }

  /** @param {Listener} listener */
  async #follow(listener) {
    let [after, failures] = ["", 0];
    while (!this.#life.signal.aborted) {
      const { signal } = (this.#turn = new AbortController());
      let next = Date.now() + PACE_MS;
      try {
        const state = await this.#read(after, signal);
        if (state && !signal.aborted) listener.onState(state);
        [after, failures] = [state?.revision ?? after, 0];
      } catch (error) {
        if (signal.aborted) {
          after = "";
          continue;
        }
        if (isRefusal(error, "unauthorized")) return listener.onUnpaired();
        listener.onTrouble(messageOf(error));
        const asked = (error instanceof Refusal && error.retryAfterSeconds) || 0;
        next =
          Date.now() + Math.max(Math.min(500 * 2 ** failures++, LONGEST_PAUSE_MS), asked * 1000);
        after = "";
      }
      await pause(document.hidden ? undefined : next - Date.now(), signal);
      if (signal.aborted) after = "";
    }
  }

  /**
   * @param {string} after
   * @param {AbortSignal} signal
   */
  async #read(after, signal) {
    const state = await readState(this.#pairing, { after, wait: WAIT_SECONDS, signal });
    if (!state) return;
    const entries = entriesOf(state);
    for (const entry of entries) {
      entry.content ??= this.#contents.get(entry.id);
      if (entry.content) continue;
      const { token } = this.#pairing;
      entry.content = (await call(`GET /items/${entry.id}`, { token, signal })).content;
      this.#contents.set(entry.id, entry.content);
    }
    this.#contents = new Map(entries.map(({ id, content }) => [id, content]));
    return state;
  }
}

/**
 * @param {number | undefined} ms With none, only the signal ends it.
 * @param {AbortSignal} signal
 */
function pause(ms, signal) {
  return new Promise((resolve) => {
    if (signal.aborted || ms !== undefined) setTimeout(resolve, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", resolve);
  });
}
