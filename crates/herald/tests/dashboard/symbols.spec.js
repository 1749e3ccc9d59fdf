// The symbol browser.

import { expect, expectAccessible, test } from "./support/index.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });
test.beforeEach(({ open }) => open("/settings"));

/** Opens the browser as a page would. */
async function browse(page, current = "") {
  await page.evaluate(async (name) => {
    const { pickSymbol } = await import("/ui/assets/symbols.js");
    window.picked = pickSymbol(name);
  }, current);
  const dialog = page.getByRole("dialog", { name: "Symbols" });
  await expect(dialog).toBeVisible();
  return {
    dialog,
    search: dialog.getByRole("searchbox"),
    tiles: dialog.getByRole("option"),
    tile: (name) => dialog.getByRole("option", { name, exact: true }),
    shelf: (name) => dialog.locator(".symbols-shelves label", { hasText: name }),
    press: (name) => dialog.getByRole("button", { name, exact: true }).click(),
    picked: () => page.evaluate(() => window.picked),
  };
}

test("a synonym finds a symbol, which is previewed and used in a variant", async ({ page }) => {
  const { dialog, search, tiles, press, picked } = await browse(page);
  await expect(dialog.getByRole("button", { name: "Use symbol" })).toBeDisabled();
  await search.fill("warning");
  await expect(tiles.first()).toHaveText("exclamationmark");
  await tiles.first().click();
  await press("Disc");
  const preview = dialog.getByAltText("Preview of exclamationmark.circle.fill");
  await expect(preview).toHaveJSProperty("naturalWidth", 400);
  await expectAccessible(page);
  await press("Copy name");
  await expect(dialog.getByRole("status")).toContainText("Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  await press("Use symbol");
  expect([copied, await picked()]).toEqual(Array(2).fill("exclamationmark.circle.fill"));
});

test("it works by keyboard alone", async ({ page }) => {
  const { search, tiles, picked } = await browse(page, "star");
  await expect(search).toBeFocused();
  await page.keyboard.type("bell");
  await page.keyboard.press("ArrowDown");
  await expect(tiles.first()).toBeFocused();
  await expect(tiles.first()).toHaveText("bell");
  const second = await tiles.nth(1).textContent();
  for (const key of ["ArrowDown", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  expect(await picked()).toBe(second);
});

test("tabbing past the tiles keeps the current symbol", async ({ page }) => {
  const { tiles, press, picked } = await browse(page, "star.fill");
  for (const key of Array(3).fill("Tab")) await page.keyboard.press(key);
  await expect(tiles.first()).toBeFocused();
  await press("Use symbol");
  expect(await picked()).toBe("star.fill");
});

test("cancelling gives nothing, and an unknown name shows as text", async ({ page }) => {
  const first = await browse(page, "<b>x</b>");
  await expect(first.dialog).toContainText("Herald has no symbol “<b>x</b>”");
  await first.search.fill("zzzz");
  await expect(first.dialog).toContainText("No symbol matches");
  await first.press("Cancel");
  expect(await first.picked()).toBeNull();

  const second = await browse(page, "bell.fill");
  await expect(second.search).toHaveValue("");
  await page.keyboard.press("Escape");
  expect(await second.picked()).toBeNull();
});

test("recents, favourites and the size outlast the page", async ({ page }) => {
  const before = await browse(page, "bell.fill");
  await before.press("Favourite");
  await before.dialog.getByRole("slider").fill("48");
  await before.search.fill("rocket");
  await before.tile("rocket").dblclick();
  expect(await before.picked()).toBe("rocket");

  await page.reload();
  const { shelf, tiles } = await browse(page);
  await shelf("Recents 1").click();
  await expect(tiles).toHaveText(["rocket"]);
  await shelf("Favourites 1").click();
  await expect(tiles).toHaveText(["bell.fill"]);
  await expect(tiles.locator("svg")).toHaveCSS("width", "48px");
});

test("a category holds as many as it says, and more are shown on request", async ({
  page,
  herald,
}) => {
  const { total } = await herald.api("GET /v1/symbols?category=weather");
  const { shelf, tiles, press } = await browse(page);
  const first = await tiles.count();
  await press("Show more");
  await expect(tiles).toHaveCount(first * 2);
  await shelf(`Weather ${total}`).click();
  await expect(tiles).toHaveCount(total);
});

test("a search typed while the daemon is away is made on its return", async ({ page, herald }) => {
  const { search, tiles } = await browse(page);
  await herald.whileAway(async () => {
    await search.fill("trash");
    await expect(page.locator(".toast")).toHaveText("Herald is not answering.");
  });
  await expect(tiles.first()).toHaveAccessibleName("trash");
});
