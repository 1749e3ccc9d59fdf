// The service worker: opens the app with no network, and turns pushes into notifications.

import { fateOf, isOpen, isOver } from "./fate.js";
import { closeNotifications, notify, report } from "./notifications.js";
import { loadPairing } from "./pairing.js";
import { entriesOf, messageOf, readState, sendAnswer } from "./relay.js";
import { subscribe } from "./subscription.js";

/** @import { Message } from "./notifications.js" */
/** @import { Pairing } from "./pairing.js" */
/** @import { Entry, Item } from "./types.js" */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration } = worker;

const CACHE = "herald-phone";
const VERDICT_PATIENCE_MS = 8000;

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(registration.scope)) return;
  const kept = caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  event.respondWith(kept.then((response) => response ?? fetch(request)));
});

worker.addEventListener("push", (event) => event.waitUntil(announce(event.data)));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));

worker.addEventListener("notificationclick", (event) => {
  const { action, notification } = event;
  notification.close();
  event.waitUntil(action ? choose(notification.data, Number(action)) : open(notification.data?.id));
});

/** All of them or none, so that the app is never a mix of two releases. */
async function keepFiles() {
  const names = await (await fetch("files.json")).json();
  await (await caches.open(CACHE)).addAll(names);
  await worker.skipWaiting();
}

/**
 * It always shows something first: iOS ends the subscription of an app that does not.
 * @param {PushMessageData | null} data
 */
async function announce(data) {
  /** @type {Message | undefined} */
  let message;
  try {
    message = data?.json();
    await notify(registration, /** @type {Message} */ (message));
  } catch {
    await report(registration, "", "Herald", "Open the app to see what is new.");
  }
  const pairing = await loadPairing();
  const state = pairing && (await readState(pairing).catch(() => undefined));
  if (!state) return;
  // Not the new one, which would buzz and leave no trace of why.
  const stale = entriesOf(state).filter((it) => it.id !== message?.id && isStale(it));
  await closeNotifications(
    registration,
    stale.map(({ id }) => id),
  );
  await navigator.setAppBadge?.(state.waiting?.filter(isOpen).length).catch(() => {});
}

/**
 * That an answer came too late is news until the person has seen it.
 * @param {Entry} entry
 */
function isStale(entry) {
  return isOver(entry) && entry.answer?.outcome !== "too_late";
}

async function subscribeAgain() {
  const pairing = await loadPairing();
  const pushKey = pairing && (await readState(pairing))?.pushKey;
  if (pairing && pushKey) await subscribe(pairing, registration.pushManager, pushKey);
}

/** @param {string} [id] */
async function open(id = "") {
  const [app] = await worker.clients.matchAll({ type: "window" });
  if (!app) return worker.clients.openWindow(`./#item=${id}`);
  app.postMessage({ item: id });
  return app.focus();
}

/**
 * Says nothing if the answer is accepted.
 * @param {Item} item
 * @param {number} index
 */
async function choose(item, index) {
  const { title, asks } = JSON.parse(item.content);
  const pairing = await loadPairing();
  let entry;
  try {
    if (!pairing) throw new Error("This phone is no longer paired.");
    entry = await sendAnswer(pairing, item, { choices: [asks.choices[index]] });
  } catch (error) {
    return report(registration, item.id, title, `Not sent. ${messageOf(error)} Tap to try again.`);
  }
  entry = await withVerdict(pairing, entry);
  if (entry.answer?.outcome === "accepted") return;
  await report(registration, item.id, title, fateOf(entry, false)?.text ?? "");
}

/**
 * Gives up when the desktop is offline, or slow.
 * @param {Pairing} pairing
 * @param {Entry} entry
 */
async function withVerdict(pairing, entry) {
  const deadline = Date.now() + VERDICT_PATIENCE_MS;
  const isKnown = () =>
    entry.answer?.outcome === "too_late" ? entry.settled : entry.answer?.outcome;
  let after = "";
  while (!isKnown() && Date.now() < deadline) {
    const wait = (deadline - Date.now()) / 1000;
    const state = await readState(pairing, { after, wait }).catch(() => undefined);
    entry = entriesOf(state).find(({ id }) => id === entry.id) ?? entry;
    if (!state?.desktop?.online) break;
    after = state.revision;
  }
  return entry;
}
