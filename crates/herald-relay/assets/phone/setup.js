// This phone's own settings, and the advice that heads the page while it cannot be woken.

import { button, element, fill } from "./dom.js";
import { guarded, watchGuarded } from "./guard.js";
import { installOffer, isInstalled, needsInstalling } from "./install.js";
import { messageOf } from "./relay.js";
import { say } from "./toast.js";
import { askToWake, declineWaking, keepWaking } from "./wake.js";

/** @import { Child } from "./dom.js" */
/** @import { Pairing } from "./pairing.js" */
/** @import { State } from "./types.js" */
/** @import { Waking } from "./wake.js" */

const ADVICE = {
  off: "Turn them on, and this phone buzzes when an agent needs you.",
  blocked: "Allow them for Herald in this phone’s settings, then open the app again.",
  unsupported: needsInstalling
    ? "Tap Share, then Add to Home Screen. Open Herald from there and pair it with a new link."
    : "This browser cannot be woken. Keep this page open, or pair from another browser.",
};

export class Setup {
  advice = element("div", "");
  #name = element("div", "row");
  #notifications = element("div", "row");
  #install = element("div", "row");
  section = element(
    "section",
    { hidden: true },
    element("h2", "", "This phone"),
    element("div", "card rows", this.#name, this.#notifications, this.#install),
  );
  /** @type {State | undefined} */
  #state;
  /** One at a time, or a later check would end the subscription that an earlier one is making. */
  #checks = Promise.resolve();
  /** @type {Waking | undefined} */
  #waking;
  #pairing;
  #unpair;

  /**
   * @param {Pairing} pairing
   * @param {() => Promise<void>} unpair
   */
  constructor(pairing, unpair) {
    this.#pairing = pairing;
    this.#unpair = unpair;
    if (isInstalled) return;
    fill(this.#install, words("Home screen", "Add Herald from your browser’s menu."));
    installOffer.then((offer) => {
      const install = () => offer.prompt().then(() => fill(this.#install));
      const label = words("Home screen", "Open Herald like any other app.");
      fill(this.#install, label, button("Install", "", install));
    });
  }

  /** @param {State} state */
  show(state) {
    const isFirst = !this.#state;
    this.#state = state;
    this.section.hidden = false;
    if (isFirst) this.#showName();
    // The subscription may have been dropped, or the person be back from the phone's settings.
    if (!state.phone.hasPush || this.#waking !== "on") this.#check();
  }

  #showName() {
    const ask = () => {
      const unpair = () => this.#unpair().catch(complain);
      const keep = button("Keep", "", () => this.#showName());
      const warning = words("Unpair this phone?", "Pairing it again takes a new link.");
      fill(this.#name, warning, keep, guarded(button("Unpair", "destructive", unpair)));
      watchGuarded();
      keep.focus();
    };
    const label = words(this.#state?.phone.name, `Paired with ${this.#pairing.desktop}`);
    fill(this.#name, label, button("Unpair…", "", ask));
  }

  #check() {
    this.#checks = this.#checks.then(async () => {
      const { pushKey = "", phone } = this.#state ?? {};
      try {
        this.#showWaking(await keepWaking(this.#pairing, pushKey, phone?.hasPush ?? false));
      } catch (error) {
        this.#showWaking("off", `They could not be set up. ${messageOf(error)}`);
      }
    });
  }

  /**
   * @param {Waking} waking
   * @param {string} [failure]
   */
  #showWaking(waking, failure) {
    this.#waking = waking;
    const turnOn = () => askToWake().then(() => this.#check());
    const turnOff = () => declineWaking().then(() => this.#check());
    if (waking === "on") {
      const off = button("Turn off", "", () => turnOff().catch(complain));
      fill(this.#notifications, words("Notifications are on", "Tap one to answer it."), off);
      fill(this.advice);
      return;
    }
    const label = words("Notifications are off", failure ?? ADVICE[waking]);
    const on = waking === "off" && button("Turn on", "primary", turnOn);
    fill(this.#notifications);
    const advice = element("div", "card row advice", label, on);
    if (advice.textContent !== this.advice.textContent) fill(this.advice, advice);
  }
}

/**
 * @param {Child} title
 * @param {string} detail
 */
function words(title, detail) {
  return element("p", "", element("strong", "", title), element("span", "soft", detail));
}

/** @param {unknown} error */
function complain(error) {
  say({ tone: "danger", icon: "cross", text: `${messageOf(error)} Try again.` });
}
