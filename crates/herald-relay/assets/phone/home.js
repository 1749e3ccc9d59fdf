// The screen of a paired phone: what waits, and what is recent.

import { card, note } from "./card.js";
import { arrange, element, fill, icon, showScreen } from "./dom.js";
import { draftOf, keepDraftsOf } from "./drafts.js";
import { fateOf, isOpen, isOver } from "./fate.js";
import { watchGuarded } from "./guard.js";
import { closeNotifications } from "./notifications.js";
import { entriesOf, sendAnswer } from "./relay.js";
import { Setup } from "./setup.js";
import { ago, moment } from "./times.js";
import { say } from "./toast.js";
import { registration } from "./wake.js";

/** @import { Pairing } from "./pairing.js" */
/** @import { Desktop, Given, Item, State } from "./types.js" */

const NOTHING_WAITS = element(
  "div",
  "card empty",
  icon("check"),
  element("h3", "", "Nothing is waiting"),
  element("p", "soft", "Walk away from your desk. When an agent needs you, it appears here."),
);
const NOTHING_RECENT = element(
  "p",
  "soft aside",
  "Answers stay here for a day. To get more than questions, add a forwarding rule on your desktop.",
);

setInterval(() => {
  for (const time of document.querySelectorAll("time")) time.textContent = ago(time.dateTime);
}, 30_000);

export class Home {
  #bar = element("header", "bar");
  #notice = element("div", { role: "status" });
  #count = element("span", "count");
  #waiting = element("div", "list");
  #recent = element("div", "list");
  #lists = element(
    "div",
    { hidden: true },
    element("section", "", element("h2", "", "Waiting", this.#count), this.#waiting),
    element("section", "", element("h2", "", "Recent"), this.#recent),
  );
  /** @type {Map<string, {look: string, node: HTMLElement}>} */
  #cards = new Map();
  /** @type {State | undefined} */
  #state;
  /** The item that a notification leads to, until it has been shown. */
  #sought = "";
  #pairing;
  #setup;
  #refresh;

  /**
   * @param {Pairing} pairing
   * @param {{refresh: () => void, unpair: () => Promise<void>}} actions
   */
  constructor(pairing, { refresh, unpair }) {
    this.#pairing = pairing;
    this.#refresh = refresh;
    this.#setup = new Setup(pairing, unpair);
    this.#showStatus("quiet", "Connecting");
    const { advice, section } = this.#setup;
    showScreen(this.#bar, element("main", "home", this.#notice, advice, this.#lists, section));
  }

  /** @param {State} state */
  show(state) {
    this.#state = state;
    if (state.desktop) this.#showDesktop(state.desktop);
    this.#setup.show(state);
    this.#showItems(state);
    this.#lists.hidden = false;
    watchGuarded();
    this.#reveal();
  }

  /** @param {string} trouble */
  showTrouble(trouble) {
    this.#showStatus("danger", navigator.onLine ? "Not connected" : "No network");
    const advice = this.#state ? "What you see may be out of date." : "Herald keeps trying.";
    this.#showNotice("danger", `${trouble} ${advice}`);
    watchGuarded();
  }

  /** @param {string} id */
  seek(id) {
    this.#sought = id;
    this.#reveal();
  }

  #reveal() {
    const node = this.#cards.get(this.#sought)?.node;
    if (!node) return;
    this.#sought = "";
    node.querySelector("details")?.setAttribute("open", "");
    node.tabIndex = -1;
    node.focus({ preventScroll: true });
    node.scrollIntoView();
    watchGuarded(true);
  }

  /** @param {Desktop} desktop */
  #showDesktop({ name, online, offlineSince = "" }) {
    this.#showStatus(online ? "good" : "warning", online ? "Online" : "Offline");
    const advice = "You can answer now, and it is delivered when the desktop is back.";
    const since = () => `${name} has been offline since ${moment(offlineSince)}. ${advice}`;
    this.#showNotice("warning", online ? "" : since());
  }

  /**
   * @param {string} tone
   * @param {string} status
   */
  #showStatus(tone, status) {
    fill(
      this.#bar,
      element("img", { src: "icon.svg", alt: "" }),
      element("h1", "", this.#pairing.desktop),
      element("span", `status ${tone}`, status),
    );
  }

  /**
   * @param {string} tone
   * @param {string} text
   */
  #showNotice(tone, text) {
    // A screen reader would otherwise read it again at every change of state.
    if (this.#notice.textContent !== text) fill(this.#notice, text && note(tone, "alert", text));
  }

  /** @param {State} state */
  #showItems(state) {
    const items = /** @type {Item[]} */ (entriesOf(state));
    const isOnline = state.desktop?.online ?? false;
    this.#cards = new Map(items.map((item) => [item.id, this.#cardOf(item, isOnline)]));
    const waiting = items.filter((item) => state.waiting?.includes(item) && !isOver(item));
    const recent = items.filter((item) => !waiting.includes(item));
    const nodesOf = (/** @type {Item[]} */ some) =>
      some.flatMap(({ id }) => this.#cards.get(id)?.node ?? []);
    arrange(this.#waiting, waiting.length ? nodesOf(waiting) : [NOTHING_WAITS]);
    arrange(this.#recent, recent.length ? nodesOf(recent) : [NOTHING_RECENT]);

    const open = waiting.filter(isOpen).map(({ id }) => id);
    this.#count.textContent = open.length ? ` ${open.length}` : "";
    navigator.setAppBadge?.(open.length).catch(() => {});
    keepDraftsOf(items.filter((item) => !isOver(item)).map(({ id }) => id));
    const seen = items.map(({ id }) => id).filter((id) => !open.includes(id));
    if (!document.hidden) registration.then((it) => it && closeNotifications(it, seen));
  }

  /**
   * A card that would look the same is kept, with whatever is being typed in it.
   * @param {Item} item
   * @param {boolean} isOnline
   */
  #cardOf(item, isOnline) {
    const fate = fateOf(item, isOnline);
    const look = JSON.stringify([fate, item.answer?.at, isOver(item)]);
    const before = this.#cards.get(item.id);
    if (before?.look === look) return before;
    // Its card may be about to leave the person's view.
    const concernsThem = item.answer ? item.answer.outcome : draftOf(item.id);
    if (before && fate && concernsThem) say(fate);
    return { look, node: card(item, isOnline, (given) => this.#answer(item, given)) };
  }

  /**
   * @param {Item} item
   * @param {Given} given
   */
  async #answer(item, given) {
    const answered = await sendAnswer(this.#pairing, item, given);
    const entry = entriesOf(this.#state).find(({ id }) => id === item.id);
    // The feed may have been quicker, and know of a verdict already.
    if (this.#state && entry && (isOpen(entry) || !entry.answer)) {
      Object.assign(entry, answered);
      this.#showItems(this.#state);
      watchGuarded();
    }
    this.#refresh();
  }
}
