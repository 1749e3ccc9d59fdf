// What became of an item, in words.

import { plain } from "./visible.js";

/** @import { Entry, Given, Settled } from "./types.js" */

/**
 * @typedef {object} Words
 * @property {"good" | "warning" | "danger" | "quiet"} tone
 * @property {"check" | "cross" | "dash" | "clock" | "alert"} icon
 * @property {string} text
 */

/** @type {Record<string, string>} */
const PLACES = {
  banner: "on the desktop",
  terminal: "in the terminal",
  dashboard: "on the dashboard",
  phone: "on another phone",
};
/** @type {Record<string, string>} */
const ENDINGS = {
  dismissed: "Dismissed on the desktop",
  expired: "Expired unanswered",
  withdrawn: "No longer needed",
  replaced: "Replaced by a newer one",
};

/**
 * Whether this phone may still answer it.
 * @param {Entry} entry
 */
export function isOpen({ settled, answer }) {
  return !settled && (!answer || answer.outcome === "refused");
}

/**
 * Whether nothing more will happen to it, although the desktop may have yet to say so.
 * @param {Entry} entry
 */
export function isOver({ settled, answer }) {
  return Boolean(settled) || ["accepted", "too_late"].includes(answer?.outcome ?? "");
}

/**
 * @param {Entry} entry
 * @param {boolean} isDesktopOnline
 * @returns {Words | undefined}
 */
export function fateOf({ settled, answer }, isDesktopOnline) {
  if (!answer || (settled && answer.outcome === "refused")) {
    return (
      settled && { tone: "quiet", icon: settled.answer ? "check" : "dash", text: end(settled) }
    );
  }
  const given = spell(JSON.parse(answer.given));
  switch (answer.outcome) {
    case "accepted":
      return { tone: "good", icon: "check", text: `Delivered: ${given}` };
    case "too_late":
      return {
        tone: "warning",
        icon: "alert",
        text: `Too late. ${settled ? end(settled) : "It was settled first"}`,
      };
    case undefined:
      return {
        tone: "quiet",
        icon: "clock",
        text: `${isDesktopOnline ? "Delivering" : "Waiting for delivery"}: ${given}`,
      };
    default:
      return {
        tone: "danger",
        icon: "cross",
        text: `Not accepted. ${answer.reason ?? "Try again, or answer at your desk."}`,
      };
  }
}

/** @param {Settled} settled */
function end({ how, answer }) {
  if (!answer) return ENDINGS[how] ?? "Settled on the desktop";
  const where = `Answered ${PLACES[answer.via] ?? "elsewhere"}`;
  return answer.choices.length ? `${where}: ${spell({ choices: answer.choices })}` : where;
}

/** @param {Given} given */
function spell({ choices, text }) {
  return plain([choices.join(", "), text && `“${text}”`].filter(Boolean).join(" · "));
}
