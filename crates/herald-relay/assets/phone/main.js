// Decides which screen to show, from the pairing and from the address that opened the app.

import { keepDraftsOf } from "./drafts.js";
import { Feed } from "./feed.js";
import { Home } from "./home.js";
import { newKey } from "./keys.js";
import { closeNotifications } from "./notifications.js";
import { forgetPairing, loadPairing, savePairing } from "./pairing.js";
import { call, isRefusal, messageOf } from "./relay.js";
import { registration, stopWaking } from "./wake.js";
import { showCheckCode, showOffer, showUnpaired, showUnusable } from "./welcome.js";

/** @import { Pairing } from "./pairing.js" */
/** @import { Reason } from "./welcome.js" */

/** The relay's clock started a little before this phone's. */
const LAPSE_MARGIN_MS = 5000;

/** @type {Feed | undefined} */
let feed;
/** @type {Home | undefined} */
let home;

addEventListener("hashchange", open);
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  home?.seek(data.item);
  feed?.refresh();
});
open();

async function open() {
  const asked = new URLSearchParams(location.hash.slice(1));
  // A code must not stay in the history, nor be saved to the home screen.
  history.replaceState(null, "", location.pathname);
  if (!isSecureContext) return showUnusable("Open this page by the relay’s https address.");
  let pairing;
  try {
    pairing = await loadPairing();
  } catch (error) {
    return showUnusable(`Let this site store data, and reload it. ${messageOf(error)}`);
  }
  const code = asked.get("pair");
  if (code) return offer(code, pairing);
  if (!pairing) return showUnpaired("new", offer);
  if (!feed) follow(pairing);
  home?.seek(asked.get("item") ?? "");
}

function leave() {
  feed?.stop();
  feed = home = undefined;
}

/**
 * Only a press spends the code, since a scanner or a preview may load the page too.
 * @param {string} code
 * @param {Pairing} [earlier]
 */
function offer(code, earlier) {
  leave();
  const onPair = async (/** @type {string} */ name) => {
    const { key, publicKey, checkCode } = await newKey();
    let admission;
    try {
      admission = await call("POST /pair", { body: { code, name, publicKey } });
    } catch (error) {
      if (earlier || !isRefusal(error, "bad_code")) throw error;
      return showUnpaired("spent", offer);
    }
    const lapsesAt = Date.now() + 1000 * admission.expiresInSeconds;
    const pairing = { token: admission.token, key, checkCode, lapsesAt };
    await savePairing(pairing);
    // Without this, a browser that is short of space may forget the key.
    navigator.storage?.persist?.();
    if (earlier) call("DELETE", { token: earlier.token }).catch(() => {});
    follow(pairing);
  };
  showOffer({ code, replaces: earlier?.desktop, onPair, onCancel: open });
}

/** @param {Pairing} pairing */
function follow(pairing) {
  const unpair = async () => {
    feed?.stop();
    try {
      await call("DELETE", { token: pairing.token });
    } catch (error) {
      if (!isRefusal(error, "unauthorized")) {
        feed = new Feed(pairing, listener);
        throw error;
      }
    }
    await end(pairing, pairing.desktop ? "unpaired" : "new");
  };
  const newHome = () => new Home(pairing, { refresh: () => feed?.refresh(), unpair });
  home = pairing.desktop ? newHome() : undefined;
  const problem = home ? undefined : showCheckCode(pairing.checkCode, unpair);
  /** @type {import("./feed.js").Listener} */
  const listener = {
    onState(state) {
      problem?.replaceChildren();
      if (!state.desktop) return;
      if (!pairing.desktop) savePairing(Object.assign(pairing, { desktop: state.desktop.name }));
      (home ??= newHome()).show(state);
    },
    onTrouble: (trouble) => (home ? home.showTrouble(trouble) : problem?.replaceChildren(trouble)),
    onUnpaired() {
      const hasLapsed = Date.now() > pairing.lapsesAt - LAPSE_MARGIN_MS;
      end(pairing, pairing.desktop ? "revoked" : hasLapsed ? "lapsed" : "refused");
    },
  };
  feed = new Feed(pairing, listener);
}

/**
 * Leaves nothing of the desktop's on this phone.
 * @param {Pairing} pairing
 * @param {Reason} reason
 */
async function end(pairing, reason) {
  leave();
  await forgetPairing(pairing);
  // Another tab has paired anew.
  if (await loadPairing()) return open();
  keepDraftsOf([]);
  showUnpaired(reason, offer);
  navigator.clearAppBadge?.().catch(() => {});
  registration.then((it) => it && closeNotifications(it));
  stopWaking().catch(() => {});
}
