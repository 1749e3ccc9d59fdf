// Quick send: the form, its previews, and the code that it copies.

import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { HERALD, LONG_ID, REPOSITORY } from "./support/herald.js";
import { expect, expectAccessible, test } from "./support/index.js";
import { box, button, choice, drawn, errorBeside, rowOf, status } from "./support/compose.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

async function addValue(page, key, value) {
  await button(page, "Add value").click();
  await box(page, "Key").last().fill(key);
  await box(page, "Value").last().fill(value);
}

async function addButton(page, label, effect) {
  await button(page, "Add button").click();
  const row = rowOf(page, "Buttons").last();
  await box(row, "Label").fill(label);
  await choice(row, "Does").selectOption(effect);
  return row;
}

async function sent(page, herald) {
  await expect(status(page)).toContainText("Sent at");
  return (await herald.history())[0].notification;
}

test("every field reaches the notification", async ({ page, herald, open }) => {
  await open("/send");
  await expect(status(page)).toHaveText("Choose an app to send as.");
  await expect(button(page, "Send now")).toBeDisabled();
  await expectAccessible(page);

  await choice(page, "App").fill("acme ci");
  await box(page, "Id").fill("run-7");
  await box(page, "Title").fill("Built {branch} {unknown}");
  await box(page, "Subtitle").fill("<b>bold</b>");
  await box(page, "Body").fill("One\nTwo");
  await box(page, "Click URL").fill("https://example.com/?b={branch}");
  await addValue(page, "branch", "a&b");
  const link = await addButton(page, "Open", "Open a link");
  await box(link, "Link").fill("https://example.com/log");
  const callback = await addButton(page, "Retry", "Call back");
  await box(callback, "Callback URL").fill(`${herald.origin}/hook`);
  await box(callback, "Payload (JSON)").fill('{"run": 7}');
  const command = await addButton(page, "Clean", "Run a command");
  await box(command, "Command").fill("true");
  await choice(command, "Style").selectOption("Destructive");
  await choice(page, "Sound").selectOption("Ping");
  await choice(page, "Stay on screen").selectOption("Auto-dismiss");
  await page.getByLabel("Seconds").fill("600");
  await choice(page, "Snooze menu").selectOption("On");
  await choice(page, "Priority").selectOption("High");
  await choice(page, "Reminder").selectOption({ index: 1 });
  await box(page, "Reminder title").fill("Look");
  await page.getByLabel("Due").fill("2031-03-01T09:30");
  await choice(page, "Layout").selectOption("Compact");
  await page.getByLabel("Pick a colour").fill("#0a7ea4");
  await page.getByLabel("Show time").uncheck();
  await expectAccessible(page);
  await page.keyboard.press("Control+Enter");

  expect(await sent(page, herald)).toMatchObject({
    app: "acme ci",
    id: "run-7",
    title: "Built a&b {unknown}",
    subtitle: "<b>bold</b>",
    body: "One\nTwo",
    url: "https://example.com/?b=a%26b",
    metadata: { branch: "a&b" },
    buttons: [
      { label: "Open", url: "https://example.com/log" },
      { label: "Retry", callback: { url: `${herald.origin}/hook`, payload: { run: 7 } } },
      { label: "Clean", command: "true", style: "destructive" },
    ],
    sound: "Ping",
    persistent: false,
    timeout: 600,
    snooze: true,
    priority: "high",
    reminder: { title: "Look", due: "2031-03-01T09:30" },
    layout: "compact",
    accentColor: "#0A7EA4",
    showTimestamp: false,
  });
  const designer = page.getByRole("link", { name: "Design template" });
  await expect(designer).toHaveAttribute("href", /\/ui\/designer\?app=acme%20ci$/);
});

test("“until dismissed” also beats the app's own time-out", async ({ page, herald, open }) => {
  await open("/send?app=ci");
  await box(page, "Title").fill("Stay");
  await choice(page, "Stay on screen").selectOption("Until dismissed");
  await button(page, "Send now").click();
  expect(await sent(page, herald)).toMatchObject({ persistent: true, timeout: 0 });
});

test("Play asks for the chosen sound, or else the app's", async ({ page, herald, open }) => {
  await herald.notify({ title: "Hello" });
  await herald.api("PUT /v1/apps/settings", { app: "ci", sound: "Frog" });
  await open("/send?app=ci");
  const play = async () => {
    const asked = page.waitForRequest("**/person/sound");
    await button(page, "Play").click();
    return (await asked).postDataJSON().sound;
  };
  expect(await play()).toBe("Frog");
  await choice(page, "Sound").selectOption("A file…");
  await box(page, "Sound file").fill("~/chime.wav");
  expect(await play()).toBe("~/chime.wav");
});

test("the previews follow the form, in light and dark", async ({ page, open }) => {
  await open("/send?app=ci");
  const before = await drawn(page, "Light preview");
  await box(page, "Body").fill("One\nTwo\nThree");
  for (const name of ["Light preview", "Dark preview"]) {
    await expect.poll(async () => (await drawn(page, name)).height).toBeGreaterThan(before.height);
  }
  expect((await drawn(page, "Light preview")).lightness).toBeGreaterThan(200);
  expect((await drawn(page, "Dark preview")).lightness).toBeLessThan(80);
});

test("a problem shows beside its field, and blocks sending", async ({ page, herald, open }) => {
  await open("/send?app=ci");
  await page.keyboard.press("Control+Enter");
  await expect(errorBeside(box(page, "Title"))).toHaveText("Give it a title.");

  // This one only the daemon knows.
  await box(page, "Title").fill("é".repeat(600));
  await expect(errorBeside(box(page, "Title"))).toContainText("1024");
  await expect(box(page, "Title")).toHaveValue("é".repeat(600));
  await expect(button(page, "Send now")).toBeDisabled();
  await box(page, "Title").fill("Fine");

  await addButton(page, "First", "Just dismiss");
  const payload = box(await addButton(page, "Second", "Call back"), "Payload (JSON)");
  await payload.fill("{run: 7}");
  await button(page, "Remove button").first().click();
  await expect(errorBeside(payload)).toContainText("as JSON");
  await expect(status(page)).toContainText("as JSON");
  await addValue(page, "key", "1");
  await addValue(page, "key", "2");
  await expect(errorBeside(box(page, "Key").last())).toHaveText("This key is used twice.");
  await expectAccessible(page);
  expect(await herald.history()).toEqual([]);

  await payload.clear();
  await button(page, "Remove value").last().click();
  await expect(page.locator("#compose .error")).toHaveCount(0);
  await button(page, "Send now").click();
  expect((await sent(page, herald)).buttons).toEqual([{ label: "Second", callback: {} }]);
});

test("a picture is chosen from a file", async ({ page, herald, open }) => {
  await open("/send?app=ci");
  await box(page, "Title").fill("Look");
  const picker = page.getByLabel("Choose file");
  await picker.setInputFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await expect(errorBeside(box(page, "Image"))).toContainText("is not a picture");
  await picker.setInputFiles(join(REPOSITORY, "docs/images/symbols.png"));
  await expect(box(page, "Image")).toHaveValue(/^data:image/);
  await button(page, "Send now").click();
  await sent(page, herald);
  expect((await herald.history())[0].imagePath).toContain(herald.support);
});

const RUNNERS = {
  curl: ["sh", "send.sh"],
  Python: ["python3", "send.py"],
  Node: ["node", "send.mjs"],
  "herald command": ["sh", "send.sh"],
};

for (const [language, [program, file]] of Object.entries(RUNNERS)) {
  test(`copied as ${language}, it sends the same text`, async ({ page, herald, open }) => {
    const title = `--it's "é" $(echo no) \`echo no\` \${HOME} \\n 🔔 true`;
    const body = `${title}\nJSON\n\t'''"""\\`;
    await open("/send?app=ci");
    await box(page, "Title").fill(title);
    await box(page, "Body").fill(body);
    await addValue(page, title, title);
    const row = await addButton(page, title, "Call back");
    await box(row, "Payload (JSON)").fill('[true, null, 1.5, {}, {"no": false}]');
    const run = async () => {
      await page.getByText("Copy as").click();
      await button(page, language).click();
      await expect(status(page)).toHaveText(`Copied as ${language}.`);

      const snippet = await page.evaluate(() => navigator.clipboard.readText());
      expect(snippet).not.toContain(herald.read("token"));
      writeFileSync(join(herald.home, file), snippet);
      herald.env.PATH = `${dirname(HERALD)}:${herald.env.PATH}`;
      expect(JSON.parse(await herald.run(program, [file]))).toMatchObject({ ok: true });
    };
    await run();
    expect((await herald.history())[0].notification).toMatchObject({
      title,
      body,
      metadata: { [title]: title },
      buttons: [{ label: title, callback: { payload: [true, null, 1.5, {}, { no: false }] } }],
    });

    await box(row, "Payload (JSON)").fill(`[${LONG_ID}]`);
    await run();
    expect(await (await herald.request("GET /v1/history")).text()).toContain(`[${LONG_ID}]`);
  });
}

test("the form is saved as a template, and sent through it", async ({ page, herald, open }) => {
  await herald.api("PUT /v1/templates", { app: "ci", name: "built", title: "Old" });
  const saved = () => herald.api("GET /v1/templates/item?app=ci&name=built");
  await open("/send?app=ci");
  await expect(button(page, "Save as template")).toBeDisabled();
  await box(page, "Id").fill("7");
  await box(page, "Title").fill("Built {branch}");
  await addValue(page, "branch", "main");
  await button(page, "Save as template").click();
  await box(page, "Name").fill("a/b");
  await button(page, "Save").click();
  await expect(errorBeside(box(page, "Name"))).toContainText("Leave out '/'");
  await box(page, "Name").fill("built");
  await button(page, "Save").click();
  await expect(page.getByRole("dialog", { name: "Replace “built”?" })).toBeVisible();
  expect((await saved()).title).toBe("Old");
  await button(page, "Replace").click();
  await expect(status(page)).toHaveText("Saved as the template “built”.");
  expect((await saved()).title).toBe("Built {branch}");
  expect(JSON.stringify(await saved())).not.toContain("main");

  await box(page, "Title").clear();
  await choice(page, "Template").selectOption("built");
  await button(page, "Send now").click();
  expect(await sent(page, herald)).toMatchObject({ template: "built", title: "Built main" });
});

test("unsent work outlasts an update, and goes only after a question", async ({
  page,
  herald,
  open,
}) => {
  await open("/send?app=ci");
  await box(page, "Title").pressSequentially("Half");
  await addButton(page, "Yes", "Just dismiss");
  await herald.notify({ app: "newcomer", title: "Hello" });
  await expect(page.locator("#apps option[value=newcomer]")).toBeAttached();

  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.assign("/ui/now")));
  await (await asked).dismiss();
  await expect(box(page, "Title")).toHaveValue("Half");
  await expect(box(page, "Label")).toHaveValue("Yes");

  await button(page, "Clear").click();
  await button(page.getByRole("dialog"), "Clear").click();
  await expect(box(page, "Title")).toHaveValue("");
  await expect(rowOf(page, "Buttons")).toHaveCount(0);
  await expect(choice(page, "App")).toHaveValue("ci");
});
