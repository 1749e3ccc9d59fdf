// Pairing a phone, and each way in which that ends.

import { button, card, expect, expectUsable, heading, test } from "./support/phone.js";

test("a phone is paired by a press, and confirmed by its number", async ({
  page,
  herald,
  phone,
  invite,
  open,
}) => {
  const link = await invite();
  await phone.goto(link);
  await expect(heading(phone)).toHaveText("Pair this phone");
  expect(phone.url()).not.toContain("pair=");
  await expectUsable(phone);
  // Loading it spent nothing.
  await phone.goto("about:blank");
  await phone.goto(link);
  await phone.getByLabel("Name of this phone").fill("Ada’s Pixel");
  await button(phone, "Pair").tap();
  const code = await phone.getByText(/^\d{3} \d{3}$/).textContent();
  await expectUsable(phone);
  await phone.reload();
  await expect(phone.getByText(code)).toBeVisible();

  await open("/now");
  const petition = page.getByRole("article").filter({ hasText: code });
  await expect(petition).toContainText("Ada’s Pixel");
  await petition.getByRole("button", { name: /^Pair/ }).click();
  await expect(heading(phone)).toHaveText("Study");
  await expect(phone.getByText("Online", { exact: true })).toBeVisible();
  await expect(phone.getByText("Notifications are off")).toBeVisible();
  await expectUsable(phone);
  expect((await herald.api("GET /v1/phones")).phones).toMatchObject([{ name: "Ada’s Pixel" }]);
  const isExtractable = async () =>
    (await (await import("/phone/pairing.js")).loadPairing()).key.extractable;
  expect(await phone.evaluate(isExtractable)).toBe(false);
});

test("a refusal is told, and its link then says that it is used", async ({
  page,
  phone,
  invite,
}) => {
  const link = await invite();
  await phone.goto(link);
  await button(phone, "Pair").tap();
  await button(page.getByRole("group", { name: "Phone" }), "Deny").click();
  await expect(heading(phone)).toHaveText("The pairing was refused");
  await expectUsable(phone);

  await phone.goto(link);
  await button(phone, "Pair").tap();
  await expect(heading(phone)).toHaveText("That link no longer works");
  await expect(phone.getByText("press “Pair a phone”")).toBeVisible();
});

test("a pairing that ends after ten minutes is said to have run out", async ({
  page,
  phone,
  invite,
}) => {
  await phone.goto(await invite());
  await button(phone, "Pair").tap();
  await expect(heading(phone)).toHaveText("Confirm on your desktop");
  await phone.clock.setFixedTime(Date.now() + 600_000);
  // To the phone, this is the same as the relay's letting it lapse.
  await button(page.getByRole("group", { name: "Phone" }), "Deny").click();
  await expect(heading(phone)).toHaveText("The pairing ran out of time");
});

test("an iPhone is told to install first, and the installed app takes a pasted link", async ({
  phone,
  invite,
}) => {
  const link = await invite();
  await phone.addInitScript(() => (navigator.standalone = localStorage.isInstalled === "yes"));
  await phone.goto(link);
  await expect(heading(phone)).toHaveText("Install first, then pair");
  await expect(phone.getByLabel("Pairing link")).toHaveValue(link);
  await expectUsable(phone);

  await phone.evaluate(() => (localStorage.isInstalled = "yes"));
  await phone.reload();
  await expect(heading(phone)).toHaveText("Answer your agents from here");
  await expectUsable(phone);
  for (const [pasted, problem] of [
    [link.slice(8), "not a pairing link"],
    ["https://other.example/phone/#pair=1", "is for https://other.example"],
  ]) {
    await phone.getByLabel("Pairing link").fill(pasted);
    await button(phone, "Continue").tap();
    await expect(phone.getByRole("alert")).toContainText(problem);
  }
  await phone.getByLabel("Pairing link").fill(` ${link} `);
  await button(phone, "Continue").tap();
  await button(phone, "Pair").tap();
  await expect(heading(phone)).toHaveText("Confirm on your desktop");
});

test("a revoked phone says so, and keeps nothing", async ({ page, herald, paired: phone }) => {
  await herald.ask({ title: "Name it" });
  await card(phone, "Name it").getByRole("textbox").fill("secret plans");
  await button(page, "Revoke").click();
  await page.locator("#confirmation-yes").click();
  await expect(heading(phone)).toHaveText("This phone is no longer paired");
  await expect(phone.getByRole("article")).toHaveCount(0);
  expect(await phone.evaluate(() => localStorage.length)).toBe(0);
  await phone.reload();
  await expect(heading(phone)).toHaveText("Answer your agents from here");
});

test("a phone unpairs itself, and its desktop learns of it", async ({ herald, paired: phone }) => {
  await button(phone, "Unpair…").tap();
  await expectUsable(phone);
  await button(phone, "Unpair").tap();
  await expect(heading(phone)).toHaveText("This phone is unpaired");
  await expect.poll(async () => (await herald.api("GET /v1/phones")).phones).toEqual([]);
});

test("pairing again takes the place of the earlier pairing", async ({
  page,
  herald,
  paired: phone,
  invite,
}) => {
  await phone.goto(await invite());
  await expect(phone.getByText("This ends its pairing with Study.")).toBeVisible();
  await phone.getByLabel("Name of this phone").fill("Second");
  await button(phone, "Pair").tap();
  await button(page.getByRole("group", { name: "Second" }), "Pair").click();
  await expect(heading(phone)).toHaveText("Study");
  await expect
    .poll(async () => (await herald.api("GET /v1/phones")).phones)
    .toMatchObject([{ name: "Second" }]);
});
