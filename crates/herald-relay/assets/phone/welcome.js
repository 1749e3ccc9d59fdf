// The screens of a phone that is not paired yet.

import { button, element, showScreen } from "./dom.js";
import { needsInstalling } from "./install.js";
import { messageOf } from "./relay.js";
import { say } from "./toast.js";

/** @import { Child } from "./dom.js" */

const WHERE = "On your desktop, open Settings > Cloud in Herald and press “Pair a phone”.";

/** Why there is no pairing: a heading, and what happened. */
const REASONS = {
  new: ["Answer your agents from here", "Pair this phone, and it buzzes when one needs you."],
  spent: [
    "That link no longer works",
    "A link pairs one phone, lasts 10 minutes, and ends when a newer one is made.",
  ],
  refused: ["The pairing was refused", "The desktop turned this phone down."],
  lapsed: ["The pairing ran out of time", "It was not confirmed on the desktop within 10 minutes."],
  revoked: [
    "This phone is no longer paired",
    "It was removed on the desktop, or the desktop has left this relay.",
  ],
  unpaired: ["This phone is unpaired", "It gets nothing more from your desktop."],
};

/** @typedef {keyof typeof REASONS} Reason */

/**
 * @param {Reason} reason
 * @param {(code: string) => void} onCode
 */
export function showUnpaired(reason, onCode) {
  const [heading, cause] = REASONS[reason];
  const field = element("input", {
    type: "text",
    inputMode: "url",
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: false,
    placeholder: `${location.origin}/phone/#pair=…`,
  });
  const submit = async () => onCode(codeIn(field.value.trim()));
  const steps = needsInstalling
    ? ["Tap Share, then Add to Home Screen, and open Herald from there.", WHERE]
    : [WHERE];
  show(
    heading,
    element("p", "soft", cause),
    list(...steps, "Scan its code with this phone’s camera, or paste its link here."),
    form("Pairing link", field, "Continue", submit),
  );
}

/** @param {string} link */
function codeIn(link) {
  const [, origin, code] = link.match(/^(https?:\/\/[^/]+)\/phone\/#pair=(\w+)$/) ?? [];
  if (!code) throw new Error("That is not a pairing link. Copy all of it, from https to its end.");
  if (origin !== location.origin) throw new Error(`That link is for ${origin}. Open it there.`);
  return code;
}

/**
 * @param {object} offer
 * @param {string} offer.code
 * @param {string} [offer.replaces] The desktop that it is paired with now.
 * @param {(name: string) => Promise<void>} offer.onPair
 * @param {() => void} offer.onCancel
 */
export function showOffer({ code, replaces, onPair, onCancel }) {
  const field = element("input", { type: "text", maxLength: 60, value: likelyName() });
  const pair = async () => {
    if (!field.value.trim()) throw new Error("Give this phone a name first.");
    await onPair(field.value);
  };
  const showForm = () =>
    show(
      "Pair this phone",
      element(
        "p",
        "soft",
        "It will show what your agents ask while you are away, and answer them.",
      ),
      replaces && element("p", "", `This ends its pairing with ${replaces}.`),
      form("Name of this phone", field, "Pair", pair),
      button("Cancel", "subtle", onCancel),
    );
  if (needsInstalling) showInstallFirst(`${location.origin}/phone/#pair=${code}`, showForm);
  else showForm();
}

/**
 * @param {string} link
 * @param {() => void} onSkip
 */
function showInstallFirst(link, onSkip) {
  const field = element("input", { readOnly: true, value: link, ariaLabel: "Pairing link" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      say({ tone: "good", icon: "check", text: "Copied" });
    } catch {
      field.select();
      say({ tone: "warning", icon: "alert", text: "Copy the selected link yourself." });
    }
  };
  show(
    "Install first, then pair",
    element(
      "p",
      "soft",
      "On an iPhone or iPad, only the app on the Home Screen gets notifications.",
    ),
    list(
      "Copy this link.",
      "Tap Share, then Add to Home Screen.",
      "Open Herald from the Home Screen, and paste the link.",
    ),
    field,
    button("Copy link", "primary", copy),
    button("Pair here, without notifications", "subtle", onSkip),
  );
}

/**
 * Gives the place for any trouble.
 * @param {string} checkCode
 * @param {() => Promise<void>} onCancel
 */
export function showCheckCode(checkCode, onCancel) {
  const problem = element("p", { className: "problem", role: "alert" });
  const cancel = () => onCancel().catch((error) => (problem.textContent = messageOf(error)));
  show(
    "Confirm on your desktop",
    element("p", "soft", "Herald is asking there. Say yes only if it shows this same number."),
    element("p", "check-code", checkCode),
    problem,
    button("Cancel", "subtle", cancel),
  );
  return problem;
}

/** @param {string} cause */
export function showUnusable(cause) {
  show("Herald cannot run here", element("p", "soft", cause));
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
function show(heading, ...children) {
  const title = element("h1", { tabIndex: -1 }, heading);
  const logo = element("img", { src: "icon.svg", alt: "Herald" });
  showScreen(element("main", "welcome", logo, title, ...children));
  title.focus();
}

/** @param {string[]} steps */
function list(...steps) {
  return element("ol", "card steps", ...steps.map((step) => element("li", "", step)));
}

/**
 * @param {string} label
 * @param {HTMLInputElement} field
 * @param {string} action
 * @param {() => Promise<void>} submit
 */
function form(label, field, action, submit) {
  const problem = element("p", { className: "problem", role: "alert" });
  const send = element("button", "primary", action);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    send.disabled = true;
    problem.textContent = await submit().then(() => "", messageOf);
    send.disabled = false;
  };
  return element("form", { onsubmit }, element("label", "", label, field), problem, send);
}

function likelyName() {
  const kind = navigator.userAgent.match(/iPhone|iPad|Android/)?.[0];
  return kind === "Android" ? "Android phone" : (kind ?? "Phone");
}
