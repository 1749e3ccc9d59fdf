// Hears when anything in the daemon changes, and when it goes away or comes back.
//
// One tab listens for all of them, because a browser opens only six connections to a host.

import { call } from "./api.js";
import { signedIn } from "./credential.js";

/** @typedef {{version: string, waiting: number, tooltipLevel: string}} Pulse */

/** So that a flood of notifications redraws a page a few times a second at most. */
const PAUSE_MS = 150;
const RETRY_MS = 1000;
/** The daemon answers within 20 seconds, so the line is dead. */
const SILENCE_MS = 30_000;

const tabs = new BroadcastChannel("herald-pulse");
/** @type {((pulse: Pulse | null) => void)[]} */
const listeners = [];
/** @type {((pulse: Pulse) => void)[]} */
const waiting = [];

/** @param {(pulse: Pulse | null) => void} listener Gets null while the daemon is away. */
export function onPulse(listener) {
  listeners.push(listener);
}

/**
 * A hidden tab catches up when it is shown again.
 * @param {() => unknown} listener Also runs every 20 seconds, which keeps ages right.
 */
export function onChange(listener) {
  let isStale = false;
  const catchUp = () => {
    if (document.hidden || !isStale) return;
    isStale = false;
    listener();
  };
  document.addEventListener("visibilitychange", catchUp);
  onPulse((pulse) => {
    isStale = pulse !== null;
    catchUp();
  });
}

/** @returns {Promise<unknown>} Settles when the daemon is next heard from. */
export function whenBack() {
  return new Promise((resolve) => waiting.push(resolve));
}

export function listen() {
  tabs.addEventListener("message", ({ data }) => data !== "hello" && announce(data));
  tabs.postMessage("hello");
  navigator.locks.request("herald-pulse", lead);
}

async function lead() {
  /** @type {Pulse | null | undefined} */
  let pulse;
  tabs.addEventListener("message", ({ data }) => {
    if (data === "hello" && pulse !== undefined) tabs.postMessage(pulse);
  });
  for (;;) {
    await signedIn();
    const input = { since: pulse?.version };
    pulse = await call("POST /person/change", input, AbortSignal.timeout(SILENCE_MS)).catch(
      () => null,
    );
    tabs.postMessage(pulse);
    announce(pulse ?? null);
    await new Promise((resolve) => setTimeout(resolve, pulse ? PAUSE_MS : RETRY_MS));
  }
}

/** @param {Pulse | null} pulse */
function announce(pulse) {
  for (const listener of listeners) listener(pulse);
  if (pulse) for (const resolve of waiting.splice(0)) resolve(pulse);
}
