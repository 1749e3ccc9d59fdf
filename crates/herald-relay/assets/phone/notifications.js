// The system's notifications: what one says, and what it may offer.

import { plain } from "./visible.js";

/** @import { Content } from "./types.js" */

/**
 * What a push holds: an item's whole content, or else the start of it.
 * @typedef {{id: string, content?: string, excerpt?: Content}} Message
 */

/** What a notification shows without cutting anything off. */
const FITS = { characters: 160, lines: 3, label: 18, choices: 2 };
const PICTURES = { icon: "icon-192.png", badge: "badge.png" };
/** Chromium forgets a notification, and so a tap on it, if they are listed while it appears. */
const LOCK = "notifications";
const LOCK_PATIENCE_MS = 3000;

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {Message} message
 */
export function notify(registration, message) {
  /** @type {Content} */
  const content = message.content ? JSON.parse(message.content) : message.excerpt;
  const body = plain([content.title, content.subtitle, content.body].filter(Boolean).join("\n"));
  const actions = quickChoices(content, body).map((title, index) => ({
    action: `${index}`,
    title,
  }));
  const options = { ...PICTURES, body, tag: message.id, data: message, actions };
  const sender = plain([content.sender, content.project].filter(Boolean).join(" · "));
  return show(registration, sender, {
    ...options,
    requireInteraction: content.isWaiting,
  });
}

/**
 * Never of a permission, which is allowed only where all of it is shown.
 * @param {Content} content
 * @param {string} body
 */
function quickChoices({ asks }, body) {
  if (asks?.kind !== "question" || asks.multiple) return [];
  const room = "maxActions" in Notification ? Number(Notification.maxActions) : 0;
  const fits =
    asks.choices.length <= Math.min(room, FITS.choices) &&
    asks.choices.every((choice) => choice.length <= FITS.label) &&
    body.length <= FITS.characters &&
    body.split("\n").length <= FITS.lines;
  return fits ? asks.choices.map(plain) : [];
}

/**
 * Tells what became of an answer that was given from a notification.
 * @param {ServiceWorkerRegistration} registration
 * @param {string} id
 * @param {string} title
 * @param {string} body
 */
export function report(registration, id, title, body) {
  const options = { ...PICTURES, body, tag: `${id}:outcome`, data: { id } };
  return show(registration, plain(title), options);
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {string} title
 * @param {NotificationOptions} options
 */
async function show(registration, title, options) {
  const showing = () => registration.showNotification(title, options);
  // A page that was frozen while it held the lock must not silence the phone.
  const signal = AbortSignal.timeout(LOCK_PATIENCE_MS);
  await navigator.locks.request(LOCK, { signal }, showing).catch(showing);
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<Notification[]>}
 */
async function listNotifications(registration) {
  return navigator.locks.request(LOCK, () => registration.getNotifications?.() ?? []);
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {string[]} [ids] Default: all.
 */
export async function closeNotifications(registration, ids) {
  for (const notification of await listNotifications(registration)) {
    if (!ids || ids.includes(notification.data?.id)) notification.close();
  }
}
