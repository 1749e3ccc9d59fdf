// The Designer as a person works it, and an app to design for.

import { test as base, expect } from "./index.js";

export const APP = "acme.ci";

export const MANIFEST = {
  app: APP,
  appName: "Acme CI",
  fields: [
    { key: "title", type: "text", sample: "Nightly build passed" },
    { key: "branch", type: "text", sample: "main" },
    { key: "failures", type: "number", sample: 2 },
  ],
  actions: [
    { id: "logs", label: "Logs", kind: "url", url: "https://ci.example/logs" },
    { id: "retry", label: "Retry", kind: "callback" },
  ],
};

/** Three rows of three, with the last column and the middle row free. */
export const TEMPLATE = {
  app: APP,
  name: "run",
  grid: { rowSizes: ["auto", "auto", "auto"], colSizes: ["fill", "fill", 60] },
  cells: [
    { id: "title", row: 0, col: 0, component: { type: "text", binding: "{title}" } },
    { id: "branch", row: 0, col: 1, component: { type: "badge", binding: "{branch}" } },
    { id: "buttons", row: 2, col: 0, colSpan: 2, component: { type: "actions" } },
  ],
};

export const test = base.extend({
  /** Saves the manifest and a template, and opens that. With null, it opens a blank grid. */
  design: async ({ page, herald, open }, use) => {
    await use(async (template = TEMPLATE, manifest = MANIFEST) => {
      if (manifest) await herald.api("PUT /v1/manifest", manifest);
      if (template) await herald.api("PUT /v1/templates", template);
      await open(`/designer?app=${APP}`);
      const designer = new Designer(page, herald);
      await designer.settled();
      return designer;
    });
  },
});

export class Designer {
  constructor(page, herald) {
    Object.assign(this, { page, herald });
    this.grid = page.getByRole("listbox", { name: "Grid" });
    this.palette = page.getByRole("region", { name: "Palette" });
    this.inspector = page.getByRole("complementary", { name: "Inspector" });
    this.preview = page.getByRole("img", { name: "The banner, light" });
  }

  /** Waits until the page shows the last edit. */
  async settled() {
    await expect(this.page.locator("#page")).not.toHaveAttribute("aria-busy");
  }

  /** Counted from 1. */
  slot(row, col) {
    return this.page.locator(`#slot-${row - 1}-${col - 1}`);
  }

  cell(id) {
    return this.grid.locator(`.cell[aria-label*=" ${id}, row"]`);
  }

  async select(id) {
    await this.cell(id).click();
    await this.settled();
  }

  async drag(from, to) {
    await from.hover();
    await this.page.mouse.down();
    const { x, y, width, height } = await to.evaluate((it) => it.getBoundingClientRect().toJSON());
    await this.page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
    await this.page.mouse.up();
    await this.settled();
  }

  control(name, within = this.inspector) {
    const roles = ["textbox", "combobox", "switch"];
    return roles.map((it) => within.getByRole(it, { name, exact: true })).reduce((a, b) => a.or(b));
  }

  async fill(name, text, within) {
    await this.control(name, within).fill(text);
    await this.settled();
  }

  async choose(name, label, within) {
    await this.control(name, within).selectOption({ label });
    await this.settled();
  }

  async press(name, within = this.page) {
    const exactly = { name, exact: true };
    const summary = within.locator("summary:visible").filter({ hasText: new RegExp(`^${name}$`) });
    const [button, radio] = ["button", "radio"].map((role) => within.getByRole(role, exactly));
    await button.or(radio).or(summary).click();
    await this.settled();
  }

  /** What the grid says of its cells. */
  cells() {
    return this.grid.locator(".cell").evaluateAll((all) => all.map((it) => it.ariaLabel));
  }

  /** The preview's file, to tell one picture from another. */
  picture() {
    return this.preview.evaluate((image) => {
      const { naturalWidth: width, naturalHeight: height } = image;
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      canvas.getContext("2d").drawImage(image, 0, 0);
      return canvas.toDataURL();
    });
  }

  /** Saves, and gives what the API then has. */
  async save(name = TEMPLATE.name) {
    const saving = this.page.waitForResponse("**/person/draft/save");
    await this.page.keyboard.press("Control+s");
    await saving;
    await expect(this.page.locator("#saved-state")).toHaveText("Saved");
    return this.stored(name);
  }

  stored(name) {
    return this.herald.api(`GET /v1/templates/item?app=${APP}&name=${encodeURIComponent(name)}`);
  }
}
