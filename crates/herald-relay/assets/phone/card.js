// One item.

import { element, icon } from "./dom.js";
import { fateOf, isOpen, isOver } from "./fate.js";
import { answerForm } from "./forms.js";
import { exactly, linkTo, prose } from "./prose.js";
import { ago, moment } from "./times.js";
import { plain } from "./visible.js";

/** @import { Icon } from "./dom.js" */
/** @import { Content, Given, Item, Permission } from "./types.js" */

const HUES = 8;
/** More than this is folded away once nothing waits on it. */
const BRIEF = { characters: 280, lines: 5 };

/**
 * @param {Item} item
 * @param {boolean} isDesktopOnline
 * @param {(given: Given) => Promise<void>} deliver
 */
export function card(item, isDesktopOnline, deliver) {
  /** @type {Content} */
  const content = JSON.parse(item.content);
  const { title, subtitle, body, link, asks, isWaiting } = content;
  const fate = fateOf(item, isDesktopOnline);
  const isPast = isOver(item) || !isWaiting;
  const details = asks?.kind === "permission" ? subjects(asks, body) : [body && prose(body)];
  const summary = element("summary", "", "Show details");
  return element(
    "article",
    { id: item.id, className: isPast ? "card past" : "card", ariaLabel: plain(title) },
    heading(content),
    element("h3", { dir: "auto" }, plain(title)),
    subtitle && element("p", { className: "soft", dir: "auto" }, plain(subtitle)),
    ...(isPast && isLong(content) ? [element("details", "", summary, ...details)] : details),
    link && linkTo(link),
    fate && note(fate.tone, fate.icon, fate.text),
    ...(isOpen(item) ? controls(item.id, content, deliver) : []),
  );
}

/** @param {Content} content */
function heading({ sender, project, at }) {
  const face = element("span", { className: "face", ariaHidden: "true" });
  const letters = [...plain(sender)];
  face.dataset.initial = (letters[0] ?? "").toUpperCase();
  face.dataset.hue = `${letters.reduce((sum, it) => sum + it.charCodeAt(0), 0) % HUES}`;
  return element(
    "header",
    "",
    face,
    element("bdi", "sender", plain(sender)),
    project && element("bdi", "project", plain(project)),
    element("time", { dateTime: at }, ago(at)),
  );
}

/** @param {Content} content */
function isLong({ body, asks }) {
  const subjects = asks?.kind === "permission" ? asks.subjects.map(({ text }) => text) : [];
  const text = subjects.join("\n") || (body ?? "");
  return text.length > BRIEF.characters || text.split("\n").length > BRIEF.lines;
}

/**
 * @param {Permission} asks
 * @param {string} [body] It repeats the start of the subjects, so it is shown only in their place.
 */
function subjects({ subjects, notes }, body) {
  if (!subjects.length && body) return [element("figure", "", exactly(body))];
  return [
    ...subjects.map(({ caption, text }) =>
      element("figure", "", caption && element("figcaption", "", exactly(caption)), exactly(text)),
    ),
    ...notes.map((text) => element("p", "soft", plain(text))),
  ];
}

/**
 * @param {string} id
 * @param {Content} content
 * @param {(given: Given) => Promise<void>} deliver
 */
function controls(id, { asks, isWaiting, expiresAt }, deliver) {
  // A newer desktop may ask in a way that this app does not know.
  if (!asks || !["question", "permission"].includes(asks.kind)) {
    return [isWaiting && note("quiet", "desk", "This one needs you at your desk.")];
  }
  const isWithheld = asks.kind === "permission" && !asks.canAllow;
  return [
    isWithheld && note("quiet", "desk", "It is too long to show here. Allow it at your desk."),
    answerForm(id, asks, deliver),
    expiresAt && element("p", "soft small", `Expires at ${moment(expiresAt)}`),
  ];
}

/**
 * @param {string} tone
 * @param {Icon} name
 * @param {string} text
 */
export function note(tone, name, text) {
  return element("p", `note ${tone}`, icon(name), element("span", "", text));
}
