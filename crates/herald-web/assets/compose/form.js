// Keeps a form's previews, errors and status line in step with what is typed into it.

import { Refusal } from "../api.js";
import { find, findAll } from "../dom.js";
import { clearErrors, controlsOf, explain, showError } from "../forms.js";
import { problemsOf } from "./checks.js";
import { isSame } from "../json.js";
import { matchColourWell } from "./pickers.js";
import { drawPreviews } from "./previews.js";
import { arrange } from "./rows.js";
import { reader } from "./values.js";

/** @typedef {import("./values.js").Draft} Draft */
/** @typedef {import("./checks.js").Problem} Problem */

/**
 * @typedef {object} Purpose What a form is for.
 * @property {Draft} original
 * @property {(draft: Draft) => Problem[]} check Beyond the rules of single controls.
 * @property {(draft: Draft) => Draft | Promise<Draft>} preview Gives the request for a picture.
 * @property {() => string} rest The status while there is neither a problem nor a result.
 */

export class Composer {
  #purpose;
  #read;
  /** The draft as it was last sent or saved. @type {Draft} */
  #safe;
  /** The daemon's objection to the draft as it stands. @type {Refusal | null} */
  #refusal = null;
  #result = "";
  /** Whether empty fields are marked, which they are not until the person has tried to go on. */
  #isStrict = false;
  /** @type {Problem[]} */
  #marked = [];
  #edits = 0;
  #drawing = Promise.resolve();
  #isBusy = false;

  /**
   * @param {HTMLFormElement} form
   * @param {Purpose} purpose
   */
  constructor(form, purpose) {
    this.form = form;
    this.#purpose = purpose;
    arrange(form);
    this.#read = reader(form, purpose.original);
    this.#safe = this.draft;
    form.addEventListener("input", ({ target }) => {
      // It tells of itself through its field.
      if (target !== find("#accent-well", form)) this.update();
    });
  }

  get draft() {
    return this.#read();
  }

  get isUnsaved() {
    return !isSame(this.draft, this.#safe);
  }

  /** Takes in an edit. */
  update() {
    this.#edits += 1;
    this.#refusal = null;
    this.#result = "";
    arrange(this.form);
    matchColourWell(this.form);
    this.#show();
    this.redraw();
  }

  /** One drawing runs at a time, and those that typing has overtaken are skipped. */
  redraw() {
    const edits = this.#edits;
    const draw = async () => {
      if (edits !== this.#edits) return;
      try {
        await drawPreviews(this.form, await this.#purpose.preview(this.draft));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (edits !== this.#edits || !error.field) return;
        this.#refusal = error;
        this.#show();
      }
    };
    this.#drawing = this.#drawing.then(draw, draw);
  }

  /** Returns to the form as it was made. */
  reset() {
    for (const row of findAll(".row-list li", this.form)) row.remove();
    this.form.reset();
    this.#isStrict = false;
    arrange(this.form);
    this.#safe = this.draft;
    this.update();
  }

  /**
   * Sends, saves or copies the draft, unless something is wrong with it.
   * @param {(draft: Draft) => Promise<string | null>} deed Says what came of it, or null if nothing.
   */
  async attempt(deed) {
    if (this.#isBusy) return;
    const { draft } = this;
    this.#isBusy = true;
    try {
      if (this.#problems().length) return this.#insist();
      const result = await deed(draft);
      if (result === null) return;
      this.#safe = draft;
      this.#result = result;
      this.#isStrict = false;
      this.#show();
    } catch (error) {
      if (!(error instanceof Refusal && error.field)) throw error;
      this.#refusal = error;
      this.#insist();
    } finally {
      this.#isBusy = false;
    }
  }

  #insist() {
    this.#isStrict = true;
    this.#show();
    findAll("[aria-invalid]", this.form)[0]?.focus();
  }

  /** @returns {Problem[]} */
  #problems() {
    const names = controlsOf(this.form).map(({ name }) => name);
    const place = (/** @type {Problem} */ { field = "" }) => names.indexOf(field);
    const own = [...problemsOf(this.form), ...this.#purpose.check(this.draft)];
    const refusal = this.#refusal;
    own.sort((one, other) => place(one) - place(other));
    return refusal && own.every(({ field }) => field !== refusal.field) ? [...own, refusal] : own;
  }

  #show() {
    const problems = this.#problems();
    const isMarked = (/** @type {Problem} */ it) => this.#isStrict || !it.isOmission;
    this.#mark(problems.filter(isMarked));
    const [first] = problems;
    const status = find("#compose-status", this.form);
    const words = first ? explain(first) : this.#result || this.#purpose.rest();
    if (status.textContent !== words) status.textContent = words;
    status.classList.toggle("error", problems.length > 0 && isMarked(first));
    status.classList.toggle("is-done", !first && this.#result !== "");
    for (const button of findAll("[data-needs-valid]", this.form)) {
      button.toggleAttribute("disabled", problems.length > 0);
    }
  }

  /** @param {Problem[]} problems */
  #mark(problems) {
    const said = (/** @type {Problem[]} */ list) => list.map((it) => [it.field, it.message]);
    // A screen reader would otherwise repeat each error at every key.
    if (problems.length && isSame(said(problems), said(this.#marked))) return;
    this.#marked = problems;
    clearErrors(this.form, findAll("[aria-invalid]", this.form));
    const controls = controlsOf(this.form);
    for (const problem of problems) {
      // Where two share a name, the later is the one that counts.
      const control = controls.findLast(({ name }) => name === problem.field);
      if (control) showError(this.form, problem, [control]);
    }
  }
}
