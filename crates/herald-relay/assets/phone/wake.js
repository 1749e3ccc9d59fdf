// Having this phone woken by Web Push.

import { call, readState } from "./relay.js";
import { subscribe } from "./subscription.js";

/** @import { Pairing } from "./pairing.js" */

/** @typedef {"on" | "off" | "blocked" | "unsupported"} Waking */

/** @type {Promise<ServiceWorkerRegistration | undefined>} */
export const registration = Promise.resolve(
  navigator.serviceWorker
    ?.register("worker.js", { type: "module" })
    .then(() => navigator.serviceWorker.ready)
    .catch(() => undefined),
);

/** Remembers that the person turned them off, which the browser's permission does not show. */
const DECLINED = "notifications-declined";

/**
 * Subscribes if the person has agreed to that, since a browser may drop a subscription at any time.
 * @param {Pairing} pairing
 * @param {string} pushKey
 * @param {boolean} hasPush Whether the relay had one when it was last heard.
 * @returns {Promise<Waking>}
 */
export async function keepWaking(pairing, pushKey, hasPush) {
  const pushes = (await registration)?.pushManager;
  if (!pushes || !("Notification" in window)) return "unsupported";
  if (Notification.permission !== "granted" || localStorage.getItem(DECLINED)) {
    // So that the desktop does not count on it.
    if (hasPush) await call("DELETE /push", { token: pairing.token });
    return Notification.permission === "denied" ? "blocked" : "off";
  }
  // The browser's is dead if the relay has dropped it. That word may be older than it, though.
  if (!hasPush && !(await readState(pairing))?.phone.hasPush) await stopWaking();
  await subscribe(pairing, pushes, pushKey);
  return "on";
}

/** iOS asks the person only in direct answer to a tap. */
export function askToWake() {
  localStorage.removeItem(DECLINED);
  return Notification.requestPermission();
}

export async function declineWaking() {
  localStorage.setItem(DECLINED, "yes");
  await stopWaking();
}

export async function stopWaking() {
  await (await (await registration)?.pushManager?.getSubscription())?.unsubscribe();
}
