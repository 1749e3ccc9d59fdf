// Telling the relay where this browser can be woken.

import { call } from "./relay.js";

/** @import { Pairing } from "./pairing.js" */

/**
 * @param {Pairing} pairing
 * @param {PushManager} pushes
 * @param {string} pushKey In base64url.
 */
export async function subscribe({ token }, pushes, pushKey) {
  const binary = atob(pushKey.replaceAll("-", "+").replaceAll("_", "/"));
  const applicationServerKey = Uint8Array.from(binary, (it) => it.charCodeAt(0));
  const subscription = await pushes.subscribe({ userVisibleOnly: true, applicationServerKey });
  await call("PUT /push", { token, body: subscription });
}
