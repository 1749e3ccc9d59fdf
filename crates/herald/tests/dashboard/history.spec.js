// History: finding records, and what can be done to them.

import { readFileSync } from "node:fs";
import { LONG_ID } from "./support/herald.js";
import { expect, expectAccessible, test } from "./support/index.js";

const rows = (page) => page.locator(".record:visible");
const row = (page, title) => rows(page).filter({ has: page.getByLabel(`Select ${title}`) });
const ids = async (herald) => (await herald.history()).map(({ id }) => id);

async function send(herald, ...titles) {
  for (const title of titles) await herald.notify({ id: title, title });
}

async function choose(owner, entry) {
  await owner
    .getByLabel(/^More for/)
    .first()
    .click();
  await owner.getByRole("button", { name: entry, exact: true }).first().click();
}

async function downloaded(page, cause) {
  const [download] = await Promise.all([page.waitForEvent("download"), cause()]);
  const records = JSON.parse(readFileSync(await download.path(), "utf8"));
  return [download.suggestedFilename(), records.map(({ id }) => id)];
}

test("rows are drawn as their banners, with their outcomes, counts and chart", async ({
  page,
  herald,
  open,
}) => {
  await open("/history");
  await expect(page.getByText("No notifications yet")).toBeVisible();
  await expectAccessible(page);

  await send(herald, "Built", "Tested");
  await herald.api("POST /v1/dismiss", { app: "ci", id: "Built" });
  await herald.ask({ app: "deploy", title: "Which one?" });
  await row(page, "Which one?").getByRole("link", { name: "Answer" }).click();
  await page.getByRole("textbox").fill("The blue one");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The blue one")).toBeHidden();
  await open("/history");

  await expect(rows(page)).toContainText([/Answered.*The blue one/, "Active", "Dismissed"]);
  const banner = row(page, "Built").getByRole("img", { name: "Built" });
  await expect.poll(() => banner.evaluate((it) => it.naturalWidth)).toBeGreaterThan(700);
  const apps = page.getByRole("navigation", { name: "Apps" }).getByRole("link");
  await expect(apps).toHaveText(["All apps1 unread of3", "ci1 unread of2", "deploy1"]);
  await expect(page.getByRole("img", { name: /3 notifications ci: 2 deploy: 1/ })).toBeVisible();
  await expectAccessible(page);

  await apps.filter({ hasText: "deploy" }).click();
  await expect(rows(page)).toHaveCount(1);
  await page.goBack();
  await expect(rows(page)).toHaveCount(3);
});

test("search follows the typing, whatever the case and accents", async ({ page, herald, open }) => {
  await send(herald, "Déploiement réussi", "Deploy failed", "Lunch");
  await open("/history");
  await page.keyboard.press("Control+f");
  await page.keyboard.type("DEPLO");
  await expect(page.getByText("2 matches")).toBeVisible();
  await page.keyboard.type("iement");
  await expect(rows(page)).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(rows(page)).toHaveCount(3);

  await page.keyboard.type(`"% OR *`);
  await page.getByRole("button", { name: "Clear search" }).click();
  await expect(rows(page)).toHaveCount(3);
});

test("pages neither skip nor repeat a record when more arrive", async ({ page, herald, open }) => {
  await send(herald, ...Array.from({ length: 32 }, (_, index) => `Run ${index}.`));
  await open("/history");
  await expect(rows(page)).toHaveCount(30);
  await page.getByRole("link", { name: "Older" }).click();
  await expect(page.getByText("Page 2")).toBeVisible();
  await send(herald, "Newest");
  await expect(page.getByText("33 notifications", { exact: true })).toBeVisible();
  await expect(rows(page)).toHaveCount(2);
  await expect(row(page, "Run 1.")).toBeVisible();
  await page.getByRole("link", { name: "Newer" }).click();
  await expect(row(page, "Newest")).toBeVisible();
});

test("a selection is exported and deleted", async ({ page, herald, open }) => {
  await send(herald, "a", "b", "c", "d", "e");
  await open("/history");
  const click = (title, key) =>
    row(page, title)
      .getByAltText(title)
      .click({ modifiers: [key] });
  await click("e", "Control");
  await click("c", "Shift");
  await click("a", "Control");
  await expect(page.getByText("4 selected")).toBeVisible();

  const exporting = page.getByLabel("Selection").getByRole("button", { name: "Export" });
  expect(await downloaded(page, () => exporting.click())).toEqual([
    "herald-history-selection.json",
    ["e", "d", "c", "a"],
  ]);
  await page.keyboard.press("Delete");
  await expect.poll(() => ids(herald)).toEqual(["b"]);
});

test("a click dismisses a banner but no question, and the menu shows it again", async ({
  page,
  herald,
  open,
}) => {
  await send(herald, "Built");
  await herald.ask({ title: "Ship?" });
  await open("/history");
  await page.getByAltText("Ship?").click();
  await expect(page.getByRole("article", { name: "Ship?" })).toBeVisible();
  await page.goBack();
  await page.getByAltText("Built").click();
  await expect(rows(page)).toContainText(["Waiting for you", "Dismissed"]);

  await choose(row(page, "Built"), "Re-show as banner");
  await expect(row(page, "Built")).toContainText("Active");
  await choose(row(page, "Built"), "Delete");
  await expect(rows(page)).toHaveCount(1);
});

test("a group folds, and is dismissed and deleted as one", async ({ page, herald, open }) => {
  for (const id of ["one", "two"]) await herald.notify({ id, title: id, group: "nightly" });
  await herald.notify({ app: "other", id: "alone", title: "alone", group: "nightly" });
  await open("/history");
  const group = page.locator(".record-group");
  await expect(group).toContainText("2 notifications2 unread");
  await expect(rows(page)).toHaveCount(1);
  await group.getByText("nightly").click();
  await expect(rows(page)).toHaveCount(3);

  await choose(group, "Dismiss unread");
  await expect(rows(page)).toContainText(["Active", "Dismissed", "Dismissed"]);
  await choose(group, "Delete group");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect.poll(() => ids(herald)).toEqual(["alone"]);
});

test("an app's History is exported, and cleared only after asking", async ({
  page,
  herald,
  open,
}) => {
  await send(herald, "a", "b");
  await herald.notify({ app: "other", id: "kept", title: "kept" });
  await open("/history");
  const app = page.locator(".side-entry").filter({ has: page.getByText("ci", { exact: true }) });
  expect(await downloaded(page, () => choose(app, "Export JSON"))).toEqual([
    "herald-history-ci.json",
    ["b", "a"],
  ]);

  await choose(app, "Clear this app's History");
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await ids(herald)).toHaveLength(3);
  await app.click({ button: "right" });
  await app.getByRole("button", { name: "Clear this app's History" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Clear" }).click();
  await expect.poll(() => ids(herald)).toEqual(["kept"]);
});

test("an export keeps every digit of a long number", async ({ page, herald, open }) => {
  await herald.notify({ title: "Built", metadata: { run: LONG_ID } });
  await open("/history");
  const downloading = page.waitForEvent("download");
  await choose(row(page, "Built"), "Export");
  expect(readFileSync(await (await downloading).path(), "utf8")).toContain(`"run": ${LONG_ID}`);
});

test("a question is not offered for showing again", async ({ page, herald, open }) => {
  await herald.ask({ title: "Ship it?" });
  await send(herald, "Built");
  await open("/history");
  await expect(row(page, "Built").getByText("Re-show as banner")).toHaveCount(1);
  await expect(row(page, "Ship it?").getByText("Re-show as banner")).toHaveCount(0);
});
