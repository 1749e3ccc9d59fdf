// What the phone's tests are given: a relay, a daemon paired with it, and a browser of phone size.

import { execFile } from "node:child_process";
import axe from "axe-core";
import { HERALD } from "./herald.js";
import { test as base, expect, faultsOf } from "./index.js";
import { PushService } from "./push.js";

export { expect };

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it.
  pushService: async ({}, use) => {
    const service = new PushService();
    await service.start();
    await use(service);
    service.stop();
  },

  relay: async ({ herald, pushService }, use) => {
    herald.env.PRIVATE_PUSH_ORIGINS = pushService.origin;
    const relay = await herald.startRelay();
    await herald.api("PUT /v1/relay/settings", { deviceName: "Study" });
    await relay.pair();
    await use(relay);
  },

  /** Not paired yet. A script's error or a breach of the policy fails the test. */
  phone: async ({ browser, relay, pushService }, use) => {
    const context = await browser.newContext({
      viewport: { width: 390, height: 844 },
      deviceScaleFactor: 2,
      isMobile: true,
      hasTouch: true,
      baseURL: relay.origin,
    });
    await pushService.standIn(context);
    const page = await context.newPage();
    const faults = faultsOf(page);
    await use(page);
    await context.close();
    expect(faults).toEqual([]);
  },

  /** Makes a pairing link on the dashboard. */
  invite: async ({ page, open, relay }, use) => {
    await use(async () => {
      await open("/settings?tab=cloud");
      await page.getByRole("button", { name: "Pair a phone" }).click();
      const link = await page.locator("[data-phone-link]").textContent();
      expect(link).toContain(relay.origin);
      return link;
    });
  },

  /** The same phone, confirmed and in step with its desktop. */
  paired: async ({ page, phone, invite }, use) => {
    await phone.goto(await invite());
    await phone.getByRole("button", { name: "Pair" }).tap();
    await page.getByRole("group", { name: "Phone" }).getByRole("button", { name: "Pair" }).click();
    await expect(phone.getByText("Nothing is waiting")).toBeVisible();
    await expect(page.getByRole("button", { name: "Revoke" })).toBeVisible();
    await use(phone);
  },
});

export const card = (page, name) => page.getByRole("article", { name });
export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const heading = (page) => page.getByRole("heading", { level: 1 });

/** Runs `herald hook` as Claude Code does, and resolves to its decision. */
export function askPermission(herald, tool_input, tool_name = "Bash") {
  const session = { session_id: "abc123", cwd: "/home/me/shop" };
  const event = { ...session, hook_event_name: "PermissionRequest", tool_name, tool_input };
  return new Promise((resolve) => {
    const done = (_, output) => resolve(output && JSON.parse(output).hookSpecificOutput.decision);
    const hook = execFile(HERALD, ["hook", "--client", "claude-code"], { env: herald.env }, done);
    herald.adopt(hook).stdin.end(JSON.stringify(event));
  });
}

/** In light and dark: nothing that axe faults, nothing too wide, and no button too small. */
export async function expectUsable(phone) {
  await phone.evaluate(axe.source);
  await expect(phone.locator("[aria-disabled]")).toHaveCount(0);
  for (const colorScheme of ["dark", "light"]) {
    await phone.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await phone.evaluate(() => window.axe.run());
    expect(violations.flatMap(({ id, nodes }) => nodes.map((it) => `${id}: ${it.html}`))).toEqual(
      [],
    );
  }
  const { width, heights } = await phone.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    heights: [...document.querySelectorAll("button")].map((it) => it.offsetHeight),
  }));
  expect(width).toBeLessThanOrEqual(390);
  expect(heights.filter((height) => height > 0 && height < 44)).toEqual([]);
}
