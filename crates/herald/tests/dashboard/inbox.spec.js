// The Inbox and its webhooks.

import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import { WORKSPACE, everythingIn, expect, expectAccessible, press, test } from "./support/tools.js";

const webhook = (herald, name, more) =>
  herald.api(`POST ${WORKSPACE}/webhooks`, { name, notify: false, ...more });

async function deliver(url, content, headers = {}) {
  const body = JSON.stringify(content);
  headers["Content-Type"] = "application/json";
  return (await fetch(url, { method: "POST", headers, body })).status;
}

/** The texts of the dialog that shows them once, which is then closed. */
async function shownOnce(page) {
  const dialog = page.locator("#shown-once");
  await expect(dialog).toBeVisible();
  const texts = await dialog.locator("pre").allTextContents();
  await press(dialog, "Done");
  await expect(dialog.locator("pre")).toHaveCount(0);
  return texts;
}

test("a delivery to a new webhook appears as it arrives", async ({ page, open }) => {
  await open("/inbox");
  await expectAccessible(page);
  await page.getByRole("link", { name: "New webhook" }).click();
  await page.getByRole("textbox", { name: "Name" }).fill("GitHub");
  await page.getByLabel("Verify by").selectOption("GitHub signature");
  await expectAccessible(page);
  await press(page, "Create");
  await expect(page.getByRole("button", { name: "Copy: Address" })).toBeVisible();
  await expectAccessible(page);
  const [url, secret] = await shownOnce(page);
  expect(await everythingIn(page)).not.toMatch(new RegExp(`${secret}|${url}`));

  const content = { title: "Build passed", run: 7 };
  expect(await deliver(url, content)).toBe(401);
  await expect(page.getByRole("link", { name: /GitHub.*1 rejected/ })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Deliveries" }).click();
  await expect(page.getByText("Nothing has arrived")).toBeVisible();
  const signature = createHmac("sha256", secret).update(JSON.stringify(content)).digest("hex");
  expect(await deliver(url, content, { "X-Hub-Signature-256": `sha256=${signature}` })).toBe(202);
  const row = page.locator(".delivery");
  await expect(row).toContainText(/Unread: Build passed.*GitHub.*Signed/);
  await expect(page.getByRole("link", { name: "Inbox 1 unread" })).toBeVisible();
  await row.getByText("Build passed").click();
  await expect(row.getByLabel("Body")).toContainText('"run": 7');
  await expect(row).not.toContainText("Unread");
  await expectAccessible(page);
});

test("deliveries are paged, filtered, marked and deleted", async ({ page, herald, open }) => {
  const [ci, shop] = [await webhook(herald, "CI"), await webhook(herald, "Shop")];
  await deliver(shop.url, { title: "Order" });
  for (let run = 1; run <= 31; run++) await deliver(ci.url, { title: `Run ${run}` });
  await open("/inbox");
  const titles = page.locator(".delivery .entry-title");
  await expect(titles).toHaveCount(30);
  await expect(titles.first()).toHaveText("Run 31");
  await page.getByRole("link", { name: "Older" }).click();
  await expect(titles).toHaveText(["Run 1", "Order"]);
  await expect(page.getByRole("link", { name: "Older" })).toBeHidden();

  await page.getByRole("combobox", { name: "Webhook" }).selectOption("Shop");
  await expect(titles).toHaveText(["Order"]);
  await page.getByLabel("Unread only").check();
  await press(page, "Mark read");
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByRole("link", { name: "Show everything" }).click();
  await expect(page.getByLabel("Unread only")).not.toBeChecked();

  await press(page.locator(".delivery").first(), "Delete");
  await expect(titles.first()).toHaveText("Run 30");
  await press(page, "Mark all read");
  await expect(page.locator(".delivery.is-unread")).toHaveCount(0);
  await page.getByLabel("More for the Inbox").click();
  await press(page, "Delete all");
  await press(page.getByRole("dialog"), "Delete all");
  await expect(page.getByText("Nothing has arrived")).toBeVisible();
});

test("a large body is shown in part, and downloads whole", async ({ page, herald, open }) => {
  const content = { title: "Log", log: "é".repeat(450_000) };
  await deliver((await webhook(herald, "CI")).url, content);
  await open("/inbox");
  await page.locator(".delivery summary").click();
  await expect(page.getByText("The first 20,000 characters.")).toBeVisible();
  expect((await page.content()).length).toBeLessThan(60_000);
  const download = page.waitForEvent("download");
  await press(page, "Download");
  expect(JSON.parse(await text(await (await download).createReadStream()))).toEqual(content);
});

test("a webhook is changed, given a new address and deleted", async ({ page, herald, open }) => {
  const {
    webhook: { id },
    url,
  } = await webhook(herald, "CI", { verify: "standard" });
  await herald.api(`PUT ${WORKSPACE}/webhooks/${id}`, { verify: "github" });
  await open(`/inbox?tab=webhooks&edit=${id}`);
  const form = page.locator("#webhook");
  await form.getByLabel("Name").fill("Builds");
  await form.getByLabel("Accept deliveries").uncheck();
  await press(form, "Save");
  await expect(page.getByText("Weaken the check on Builds?")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Keep the check");
  await expect(page.getByText("Weaken the check on Builds?")).toBeHidden();

  await page.getByRole("link", { name: /Builds.*Disabled.*Standard/ }).click();
  await form.getByLabel("Verify by").selectOption("The address alone");
  await form.getByLabel("Accept deliveries").check();
  await press(form, "Save");
  await page.getByRole("link", { name: /Builds.*Enabled.*The address alone/ }).click();
  await press(page, "New address");
  await press(page.getByRole("dialog"), "New address");
  const [newUrl] = await shownOnce(page);
  expect([await deliver(url, {}), await deliver(newUrl, {})]).toEqual([404, 202]);

  await press(page, "Delete");
  await press(page.getByRole("dialog"), "Delete");
  await expect(page.getByText("No webhooks yet")).toBeVisible();
});

test("the port for webhooks is set and cleared in Settings", async ({ page, herald, open }) => {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const stored = async () => (await herald.api("GET /v1/settings")).settings.inboundPort ?? null;

  await open("/inbox?tab=webhooks");
  await page.getByRole("link", { name: "port for webhooks" }).click();
  const field = page.getByLabel("Port for webhooks");
  await field.fill(`${port}`);
  await field.press("Enter");
  await expect.poll(stored).toBe(port);
  await open("/inbox?tab=webhooks");
  await expect(page.getByText(`127.0.0.1:${port}`)).toBeVisible();

  await open("/settings");
  await field.fill("");
  await field.press("Enter");
  await expect.poll(stored).toBeNull();
});
