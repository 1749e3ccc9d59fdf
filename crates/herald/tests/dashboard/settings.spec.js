// Settings: General, Apps, Quiet hours and MCP clients.

import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, expectAccessible, test } from "./support/index.js";

const ofApp = async (herald) => (await herald.api("GET /v1/apps/settings?app=ci")).apps[0].settings;
const windows = async (herald) => (await herald.api("GET /v1/settings/quiet-hours")).windows;
const confirm = (page, name) => page.getByRole("dialog").getByRole("button", { name }).click();

async function listening() {
  const server = createServer().listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  return server;
}

for (const tab of [
  "general",
  "apps",
  "apps&app=ci",
  "actions",
  "voice",
  "quiet",
  "mcp",
  "browsers",
]) {
  test(`the tab ${tab} is accessible`, async ({ page, herald, open }) => {
    await herald.api("POST /v1/register", { app: "ci", allowCommands: true });
    const buttons = [{ label: "Retry", command: "make" }];
    await herald.api("PUT /v1/templates", { app: "ci", name: "failure", buttons });
    await herald.api("PUT /v1/settings/quiet-hours", {
      windows: [{ start: "01:00", end: "02:00" }],
    });
    await open(`/settings?tab=${tab}`);
    await expectAccessible(page);
  });
}

test("a setting applies as it is changed, and follows a change made elsewhere", async ({
  page,
  herald,
  open,
}) => {
  await open("/settings");
  await page.getByLabel("Mute all sounds").check();
  await page.getByLabel("Stack notifications").selectOption("Never");
  await expect
    .poll(() => herald.settings())
    .toMatchObject({ muteAllSounds: true, stacking: "never" });
  await herald.api("PUT /v1/settings", { muteAllSounds: false });
  await expect(page.getByLabel("Mute all sounds")).not.toBeChecked();
});

test("a cap that would delete records asks first", async ({ page, herald, open }) => {
  for (let run = 0; run < 103; run++) await herald.notify({ id: `${run}`, title: "Run" });
  await open("/settings");
  const cap = page.getByLabel("History kept per app");
  await cap.selectOption("100");
  await expect(page.getByRole("dialog")).toContainText("Delete 3 records?");
  await confirm(page, "Cancel");
  await expect(cap).toHaveValue("1000");

  await cap.selectOption("100");
  await confirm(page, "Delete records");
  await expect.poll(async () => (await herald.history()).length).toBe(100);
});

test("a bad port is refused beside its field, and the page follows a good one", async ({
  page,
  herald,
  open,
}) => {
  const [taken, first, second] = [await listening(), await listening(), await listening()];
  const [takenPort, firstPort, secondPort] = [taken, first, second].map((it) => it.address().port);
  first.close();
  await herald.api("PUT /v1/settings", { port: firstPort });
  await herald.stop();
  await herald.start(null);
  await open("/settings");

  const port = page.getByRole("spinbutton", { name: "Port", exact: true });
  const apply = async (number) => {
    await port.fill(`${number}`);
    await page.getByRole("button", { name: "Apply" }).click();
  };
  await apply(80);
  await expect(port).toHaveAccessibleErrorMessage(/1024/);
  await expect(port).toHaveValue("80");
  await apply(takenPort);
  await expect(port).toHaveAccessibleErrorMessage(/in use/);

  await page.getByRole("link", { name: "Apps" }).click();
  await confirm(page, "Cancel");
  second.close();
  await apply(secondPort);
  await expect(page.getByText(`http://127.0.0.1:${secondPort}`)).toBeVisible();
  expect(new URL(page.url()).port).toBe(`${secondPort}`);
  taken.close();
});

test("an app's settings and icon are changed, and the app is removed", async ({
  page,
  herald,
  open,
}) => {
  await open("/settings?tab=apps");
  await expect(page.getByText("No other apps yet")).toBeVisible();
  await herald.notify({ title: "Built" });
  await page.getByRole("link", { name: /^ci/ }).first().click();

  const timeout = page.getByLabel("Auto-dismiss after");
  await timeout.fill("-5");
  await timeout.blur();
  await expect(timeout).toHaveAccessibleErrorMessage(/0/);
  await page.getByLabel("Corner").selectOption("Bottom left");
  await expect.poll(() => ofApp(herald)).toMatchObject({ corner: "bottomLeft" });
  await expect(timeout).toHaveValue("-5");
  await timeout.fill("12");
  await timeout.blur();
  await expect.poll(() => ofApp(herald)).toMatchObject({ timeout: 12 });
  await expect(page.getByRole("alert")).toHaveCount(0);

  const choose = (name, buffer) =>
    page.getByLabel("Change icon").setInputFiles({ name, mimeType: "image/png", buffer });
  await choose("notes.png", Buffer.from("not a picture"));
  await expect(page.getByRole("alert")).toContainText("“notes.png” is not a picture");
  await choose("wide.png", await page.screenshot());
  const icon = page.locator(".app-heading img");
  await expect.poll(() => icon.evaluate((it) => it.naturalWidth)).toBe(256);
  await page.getByRole("button", { name: "Remove icon" }).click();
  await expect(icon).toHaveCount(0);

  await page.getByRole("button", { name: "Remove app" }).click();
  await confirm(page, "Remove app");
  await expect(page.getByText("No other apps yet")).toBeVisible();
  expect(await herald.history()).toEqual([]);
});

test("quiet hours are scheduled, started and ended", async ({ page, herald, open }) => {
  await open("/settings?tab=quiet");
  await page.getByRole("button", { name: "Quiet for 1 hour" }).click();
  await page.getByRole("button", { name: "Resume now" }).click();
  await expect(page.getByRole("button", { name: "Quiet for 1 hour" })).toBeEnabled();

  await page.getByRole("button", { name: "Add window" }).click();
  await page.getByLabel("Until").fill("22:00");
  await expect(page.getByLabel("Window 1").getByRole("alert")).toBeVisible();
  await page.getByLabel("Until").fill("06:30");
  await page.getByText("Sat", { exact: true }).click();
  await page.getByLabel("Hold banners").check();
  const days = ["mon", "tue", "wed", "thu", "fri", "sun"];
  await expect
    .poll(() => windows(herald))
    .toMatchObject([{ start: "22:00", end: "06:30", days, banners: true }]);

  await page.getByRole("button", { name: "Delete window" }).click();
  await expect.poll(() => windows(herald)).toEqual([]);
});

test("Herald is added to an agent, and its server is tested", async ({ page, herald, open }) => {
  mkdirSync(join(herald.home, ".codex"));
  await open("/settings?tab=mcp");
  const codex = page.getByRole("group", { name: "Codex" });
  await codex.getByRole("button", { name: "Install" }).click();
  await expect(page.getByRole("dialog")).toContainText("config.toml");
  await confirm(page, "Done");
  await expect(codex.getByRole("button", { name: "Reinstall" })).toBeVisible();
  const config = readFileSync(join(herald.home, ".codex/config.toml"), "utf8");
  expect(config).toContain("[mcp_servers.herald]");

  await page.getByLabel("Agent's name").fill("Night Shift");
  await page.getByRole("button", { name: "Add" }).click();
  await expect(page.getByRole("dialog")).toContainText("mcpServers");
  await confirm(page, "Done");
  await expect(page.getByRole("link", { name: "Design its banner" })).toHaveCount(2);

  await page.getByRole("button", { name: "Test connection" }).click();
  await expect(page.getByText(/The server starts and offers \d+ tools/)).toBeVisible();
});

test("an edit that another window's error held up is saved when that goes", async ({
  page,
  herald,
  open,
}) => {
  const both = ["01:00", "03:00"].map((start) => ({ start, end: "05:00", sounds: true }));
  await herald.api("PUT /v1/settings/quiet-hours", { windows: both });
  await open("/settings?tab=quiet");
  const [first, second] = [1, 2].map((number) => page.getByLabel(`Window ${number}`));
  await second.getByLabel("Until").fill("03:00");
  await expect(second.getByRole("alert")).toHaveText(/^Start and end are the same/);
  await first.getByLabel("Hold banners").check();
  await second.getByRole("button", { name: "Delete window" }).click();
  await expect.poll(() => windows(herald)).toMatchObject([{ start: "01:00", banners: true }]);
});

test("a setting changed while the daemon is away applies on its return", async ({
  page,
  herald,
  open,
}) => {
  await open("/settings");
  const error = page.locator("#page").getByRole("alert");
  await herald.whileAway(async () => {
    await page.getByLabel("Mute all sounds").check();
    await expect(error).toHaveText("Herald is not answering.");
  });
  await expect.poll(() => herald.settings()).toMatchObject({ muteAllSounds: true });
  await expect(error).toHaveCount(0);
});

test("Back asks before it leaves what is not saved", async ({ page, open }) => {
  await open("/settings?tab=quiet");
  await page.getByRole("link", { name: "General" }).click();
  await page.getByLabel("Port", { exact: true }).fill("1");
  await page.goBack();
  await confirm(page, "Cancel");
  await expect(page.getByLabel("Port", { exact: true })).toHaveValue("1");
  await page.goBack();
  await confirm(page, "Leave");
  await expect(page.getByRole("heading", { name: "Quiet hours" })).toBeVisible();
});
