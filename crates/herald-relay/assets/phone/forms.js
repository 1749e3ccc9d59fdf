// The controls with which an item is answered.

import { button, element, fill } from "./dom.js";
import { draftOf, saveDraft } from "./drafts.js";
import { guarded } from "./guard.js";
import { messageOf } from "./relay.js";
import { plain } from "./visible.js";

/** @import { Given, Permission, Question } from "./types.js" */

/** In bytes of UTF-8, as the desktop counts. */
const LONGEST_TEXT = 4000;

/**
 * @param {string} id
 * @param {Question | Permission} asks
 * @param {(given: Given) => Promise<void>} deliver
 */
export function answerForm(id, asks, deliver) {
  const form = new Form(id, deliver);
  const controls = asks.kind === "question" ? question(form, asks) : permission(form, asks);
  return fill(form.fields, ...controls, form.problem);
}

class Form {
  fields = element("fieldset", { className: "answer", ariaLabel: "Your answer" });
  problem = element("p", { className: "problem", role: "alert" });
  #id;
  #deliver;

  /**
   * @param {string} id
   * @param {(given: Given) => Promise<void>} deliver
   */
  constructor(id, deliver) {
    this.#id = id;
    this.#deliver = deliver;
    this.draft = draftOf(id) ?? { choices: [] };
  }

  /** @param {Partial<Given>} change */
  edit(change) {
    saveDraft(this.#id, Object.assign(this.draft, change));
    this.problem.textContent = excessOf(this.draft.text);
  }

  /** @param {string} label */
  textField(label) {
    const field = element("textarea", { rows: 1, placeholder: label, ariaLabel: label });
    field.dir = "auto";
    field.value = this.draft.text ?? "";
    // The stylesheet sizes the field by a hidden copy of its text.
    const frame = element("div", "growing", field);
    frame.dataset.text = field.value;
    field.oninput = () => this.edit({ text: (frame.dataset.text = field.value) });
    return frame;
  }

  /**
   * @param {string[]} choices
   * @param {string} [typed]
   */
  async send(choices, typed) {
    const text = typed?.trim() || undefined;
    const isEmpty = !choices.length && !text;
    this.problem.textContent = isEmpty ? "Give an answer first." : excessOf(text);
    if (this.problem.textContent) return;
    this.fields.disabled = true;
    try {
      await this.#deliver({ choices, text });
    } catch (error) {
      this.problem.textContent = `Not sent. ${messageOf(error)} Try again.`;
    }
    this.fields.disabled = false;
  }
}

/** @param {string} [text] */
function excessOf(text = "") {
  const size = new TextEncoder().encode(text.trim()).length;
  return size > LONGEST_TEXT ? `Shorten this from ${size} bytes to ${LONGEST_TEXT}.` : "";
}

/**
 * @param {Form} form
 * @param {Question} asks
 */
function question(form, { choices, multiple, allowText }) {
  const label = (/** @type {string} */ choice) => element("bdi", "", plain(choice));
  const oneTap = (/** @type {string} */ choice) =>
    guarded(button(label(choice), "choice", () => form.send([choice], form.draft.text)));
  const tick = (/** @type {string} */ choice) => {
    const box = element("input", {
      type: "checkbox",
      checked: form.draft.choices.includes(choice),
    });
    const isTicked = (/** @type {string} */ it) =>
      it === choice ? box.checked : form.draft.choices.includes(it);
    box.onchange = () => form.edit({ choices: choices.filter(isTicked) });
    return element("label", "choice", box, label(choice));
  };
  const className = multiple || !choices.length ? "primary" : "";
  const send = button("Send", className, () => form.send(form.draft.choices, form.draft.text));
  const prompt = !choices.length ? "Your answer" : multiple ? "Add a note" : "Or type an answer";
  return [
    ...(multiple ? choices.map(tick) : choices.map(oneTap)),
    allowText ? element("div", "compose", form.textField(prompt), send) : multiple && send,
  ];
}

/**
 * @param {Form} form
 * @param {Permission} asks
 */
function permission(form, { canAllow }) {
  const deny = guarded(button("Deny", "", () => form.send(["Deny"], form.draft.text)));
  const allow = canAllow && guarded(button("Allow", "primary", () => form.send(["Allow"])));
  return [form.textField("Reason, if you deny"), element("div", "pair", deny, allow)];
}
