// What every test of the dashboard is given: a daemon of its own, and a way into its pages.

import { test as base, expect } from "@playwright/test";
import axe from "axe-core";
import { Herald } from "./herald.js";

export { expect };

export const test = base.extend({
  hasDisplay: [false, { option: true }],

  herald: async ({ hasDisplay }, use) => {
    const herald = new Herald();
    try {
      if (hasDisplay) await herald.addDisplay();
      await herald.start();
      await use(herald);
    } finally {
      await herald.remove();
    }
  },

  /** Signs in at a path after `/ui`. A script's error or a breach of the policy fails the test. */
  open: async ({ page, herald }, use) => {
    const faults = faultsOf(page);
    await use(async (path) => {
      await page.goto(await herald.link(path));
      await expect(page.locator("#page > :not(noscript)").first()).toBeVisible();
    });
    expect(faults).toEqual([]);
  },
});

/** A list that gains each error of a script's, and each breach of the page's policy. */
export function faultsOf(page) {
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    if (/Content Security Policy|Trusted ?Type/i.test(message.text())) faults.push(message.text());
  });
  return faults;
}

/** In light and dark, at a desk's width and a phone's. */
export async function expectAccessible(page) {
  const before = page.viewportSize();
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 390],
  ]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() => window.axe.run());
    const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
    expect(
      serious.flatMap(({ id, nodes }) =>
        nodes.map((it) => `${id}: ${it.html} ${it.failureSummary}`),
      ),
    ).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );
  }
  await page.emulateMedia({ colorScheme: "light" });
  await page.setViewportSize(before);
}
