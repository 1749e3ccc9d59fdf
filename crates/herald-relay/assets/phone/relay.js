// Calls to the relay, from the page and the worker alike.

import { sign } from "./keys.js";

/** @import { Pairing } from "./pairing.js" */
/** @import { Entry, Given, Item, State } from "./types.js" */

const PATIENCE_SECONDS = 15;

/** Its message is a sentence for the person. */
export class Refusal extends Error {
  /**
   * @param {string} code The relay's, or `unreachable`.
   * @param {string} message
   * @param {number} [retryAfterSeconds]
   */
  constructor(code, message, retryAfterSeconds) {
    super(message);
    this.code = code;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

/**
 * @param {string} route Such as `PUT /push`.
 * @param {{token?: string, body?: unknown, wait?: number, signal?: AbortSignal}} options
 * @returns {Promise<any>}
 */
export async function call(route, { token, body, wait = 0, signal }) {
  const [method, path = ""] = route.split(" ");
  // A phone that changes networks leaves a request hanging, and never says so.
  const ending = new AbortController();
  const end = () => ending.abort();
  const timer = setTimeout(end, 1000 * (wait + PATIENCE_SECONDS));
  signal?.addEventListener("abort", end);
  let response, reply;
  try {
    response = await fetch(`/v1/phone${path}`, {
      method,
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      body: JSON.stringify(body),
      signal: ending.signal,
    });
    reply = response.status === 204 ? undefined : await response.json();
  } catch {
    throw unreachable();
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
  }
  if (response.ok) return reply;
  // Without a message, it is a proxy that spoke.
  if (typeof reply?.message !== "string") throw unreachable();
  throw new Refusal(reply.error, reply.message, reply.retryAfterSeconds);
}

function unreachable() {
  const cause = navigator.onLine ? "The relay cannot be reached." : "This phone has no network.";
  return new Refusal("unreachable", cause);
}

/**
 * @param {Pairing} pairing
 * @param {{after?: string, wait?: number, signal?: AbortSignal}} [options]
 * @returns {Promise<State | undefined>} Nothing if it is still at the revision `after`.
 */
export function readState({ token }, { after = "", wait = 0, signal } = {}) {
  return call(`GET /state?after=${after}&wait=${wait}`, { token, wait, signal });
}

/** @param {State | undefined} state */
export function entriesOf(state) {
  return [...(state?.waiting ?? []), ...(state?.recent ?? [])];
}

/**
 * @param {Pairing} pairing
 * @param {Item} item As the person saw it.
 * @param {Given} given
 * @returns {Promise<Entry>}
 */
export async function sendAnswer({ token, key }, item, given) {
  const answer = JSON.stringify(given);
  const body = { answer, signature: await sign(key, item, answer) };
  return call(`PUT /items/${item.id}/answer`, { token, body });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function isRefusal(error, code) {
  return error instanceof Refusal && error.code === code;
}
