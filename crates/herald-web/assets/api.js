// Calls the daemon as the person.

import { credential, forgetCredential } from "./credential.js";
import { parseExactly } from "./json.js";

/** @typedef {Record<string, unknown>} Input */

/** A call that came to nothing, in the daemon's words if it gave any. */
export class Refusal extends Error {
  /** @param {{error: string, code: string, field?: string, hint?: string}} reply */
  constructor({ error, code, field, hint }) {
    super(error);
    this.code = code;
    this.field = field;
    this.hint = hint;
  }
}

/**
 * What the page finds wrong before the daemon is asked.
 * @param {string | undefined} field
 * @param {string} error
 */
export function fault(field, error) {
  return new Refusal({ error, code: "invalid_field", field });
}

/**
 * For work that is done again anyway once the daemon is back.
 * @param {unknown} error
 */
export function unlessOffline(error) {
  if (!(error instanceof Refusal && error.code === "offline")) throw error;
}

/**
 * @param {string} route Such as `PUT /v1/settings`.
 * @param {Input} [input] The body or, where the method has none, the query.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, input, signal) {
  return parseExactly(await (await operate(route, input, signal)).text());
}

/**
 * Calls an operation whose reply is a picture.
 * @param {string} route
 * @param {Input} [input]
 * @param {AbortSignal} [signal]
 */
export function picture(route, input, signal) {
  return operate(route, input, signal);
}

/**
 * The HTML of a view, for `morph`.
 * @param {string} name
 * @param {Input} [state]
 */
export async function view(name, state = {}) {
  return (await exchange("POST", `/ui/view/${name}`, JSON.stringify(state))).text();
}

/**
 * @param {string} route
 * @param {Input} [input]
 * @param {AbortSignal} [signal]
 */
function operate(route, input = {}, signal) {
  const [method, path] = route.split(" ");
  if (method === "POST" || method === "PUT") {
    return exchange(method, `/ui/api${path}`, JSON.stringify(input), signal);
  }
  // Not `URLSearchParams`, which writes a space as a `+` that the daemon reads literally.
  const query = Object.entries(input)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => `${name}=${encodeURIComponent(String(value))}`);
  return exchange(
    method,
    `/ui/api${path}${query.length ? "?" : ""}${query.join("&")}`,
    null,
    signal,
  );
}

/**
 * @param {string} method
 * @param {string} address
 * @param {string | null} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Blob>}
 */
async function exchange(method, address, body, signal) {
  const secret = credential();
  const headers = new Headers({ "Time-Zone": Intl.DateTimeFormat().resolvedOptions().timeZone });
  if (secret) headers.set("Authorization", `Bearer ${secret}`);
  let response, reply;
  try {
    response = await fetch(address, { method, headers, body, signal });
    reply = await response.blob();
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Refusal({ error: "Herald is not answering", code: "offline" });
  }
  if (response.ok) return reply;
  if (response.status === 401) forgetCredential(secret);
  throw new Refusal(JSON.parse(await reply.text()));
}
