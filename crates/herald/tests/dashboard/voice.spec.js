// Settings > Voice, and speech in History.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, expectAccessible, test } from "./support/index.js";

test("the engine decides which controls there are", async ({ page, herald, open }) => {
  await open("/settings?tab=voice");
  await page.getByLabel("Default voice").selectOption("English (Great Britain)");
  await page.getByRole("slider", { name: "Speed" }).fill("1.25");
  await expect(page.getByText("1.25×")).toBeVisible();
  await expect
    .poll(() => herald.settings())
    .toMatchObject({ voiceSystem: "en-gb", voiceSpeed: 1.25 });

  await page.getByLabel("Engine").selectOption("Kokoro");
  await expect(page.getByLabel("Default voice")).toHaveValue('"af_heart"');
  await page.getByLabel("Engine").selectOption("Off");
  await expect(page.getByRole("button", { name: "Speak" })).toBeHidden();
});

test("a trial that cannot be heard says why, and is no unsaved setting", async ({ page, open }) => {
  await open("/settings?tab=voice");
  await page.getByLabel("Try it").fill("Hello there");
  await page.getByRole("button", { name: "Speak" }).click();
  await expect(page.getByRole("main").getByRole("status")).toContainText("sound server");
  await expect(page.getByLabel("Try it")).toHaveValue("Hello there");
  await page.getByRole("link", { name: "General" }).click();
  await expect(page.getByRole("heading", { name: "General" })).toBeVisible();
});

test("each app has its own voice", async ({ page, herald, open }) => {
  await herald.api("POST /v1/register", { app: "ci", appName: "Builds" });
  await open("/settings?tab=voice");
  const row = page.getByRole("form", { name: "Builds" });
  await expect(row.getByLabel("Speak")).toBeChecked();
  await row.getByLabel("Speak").uncheck();
  await row.getByLabel("Urgent breaks quiet hours").check();
  await row.getByRole("combobox").selectOption("German");
  await expect
    .poll(async () => (await herald.api("GET /v1/apps/settings?app=ci")).apps[0].voice)
    .toMatchObject({ speak: false, urgentBreaksQuiet: true, voice: "de" });
  await open("/settings?tab=apps&app=ci");
  await expect(page.getByLabel("Urgent breaks quiet hours")).toBeChecked();
});

test("a download shows its progress, and can be cancelled", async ({ page, herald, open }) => {
  const hub = createServer((_, response) => response.write(Buffer.alloc(1000))).unref();
  await once(hub.listen(0, "127.0.0.1"), "listening");
  herald.env.HF_ENDPOINT = `http://127.0.0.1:${hub.address().port}`;
  await herald.whileAway(() => {});
  await open("/settings?tab=voice");

  const kokoro = page.getByRole("group", { name: "Kokoro" });
  await expect(kokoro).toContainText("Missing: kokoro-v1.0.onnx, voices-v1.0.bin.");
  await kokoro.getByRole("button", { name: "Download" }).click();
  await expect(kokoro).toContainText("af_alloy.bin");
  await expect(kokoro.getByRole("progressbar")).toBeVisible();
  await expectAccessible(page);
  await kokoro.getByRole("button", { name: "Cancel" }).click();
  await expect(kokoro).toContainText("Not installed");

  await kokoro.getByText("Install from a folder").click();
  await kokoro.getByRole("textbox").fill(herald.home);
  await kokoro.getByRole("button", { name: "Install" }).click();
  await expect(kokoro).toContainText("has no voices/af_alloy.bin");
});

test("a live banner that spoke can be played again", async ({ page, herald, open }) => {
  await herald.api("PUT /v1/settings/quiet-hours", { adHoc: { minutes: 5 } });
  await herald.notify({ title: "Red", speak: true });
  await open("/");
  await page.getByRole("button", { name: "Play again" }).click();
  await expect(page.getByRole("main")).toContainText("sound server");
});

test("History says what quiet hours held back, and plays it", async ({ page, herald, open }) => {
  await herald.api("PUT /v1/settings/quiet-hours", { adHoc: { minutes: 5 } });
  await herald.api("POST /v1/speak", { app: "ci", text: "Done" });
  await open("/history");
  await expect(page.getByText("Not spoken: quiet hours")).toBeVisible();
  await page.getByRole("button", { name: "Play again" }).click();
  await expect.poll(async () => (await herald.api("GET /v1/voice")).lastError).toMatch(/sound/);
});
