// The editor of an app's version 1 templates.

import { expect, expectAccessible, test } from "./support/index.js";
import { box, button, choice, drawn, errorBeside, rowOf, status } from "./support/compose.js";

const put = (herald, template) => herald.api("PUT /v1/templates", { app: "ci", ...template });
const all = async (herald) => (await herald.api("GET /v1/templates?app=ci")).items;
const link = (page, name) => page.getByRole("link", { name, exact: true });

async function save(page) {
  await page.keyboard.press("Control+s");
  await expect(status(page)).toHaveText("Saved.");
}

test("a first template is made from Settings, and shapes a banner", async ({
  page,
  herald,
  open,
}) => {
  await herald.notify({ title: "Hello" });
  await open("/settings?tab=apps&app=ci");
  await link(page, "Edit templates").click();
  await expect(page.getByText("No templates yet")).toBeVisible();
  await expectAccessible(page);
  await link(page, "New template").click();
  await expect(button(page, "Save")).toBeDisabled();
  await expect(button(page, "Delete")).toBeHidden();

  await box(page, "Name").fill("<b>built");
  await choice(page, "Layout").selectOption("Large image");
  await box(page, "Accent colour").fill("#0A7EA4");
  await page.getByLabel("Show subtitle").uncheck();
  await page.getByLabel("Body lines").fill("3");
  await box(page, "Title").fill("Built {branch}");
  await choice(page, "Sound").selectOption("None");
  await choice(page, "Stay until dismissed").selectOption("Off");
  await page.getByLabel("Auto-dismiss after").fill("900");
  await save(page);
  await expect(link(page, "<b>built")).toHaveAttribute("aria-current");
  await expect(button(page, "Delete")).toBeVisible();
  await expectAccessible(page);

  await herald.notify({ template: "<b>built", metadata: { branch: "main" } });
  expect((await herald.history())[0].notification).toMatchObject({
    title: "Built main",
    layout: "hero",
    accentColor: "#0A7EA4",
    showSubtitle: false,
    maxBodyLines: 3,
    persistent: false,
    timeout: 900,
  });

  await choice(page, "Stay until dismissed").selectOption("Inherit");
  await save(page);
  expect((await all(herald))[0]).not.toHaveProperty("persistent");
});

test("what is not touched is saved as it was", async ({ page, herald, open }) => {
  const buttons = [
    { label: "Answer", style: "normal", reply: { placeholder: "Why?" } },
    { label: "Both", url: "https://example.com", command: "true" },
    { label: "Hook", callback: { payload: { id: "LONG" } } },
    { label: "Run", command: "\ntrue\n" },
    { label: "Close" },
  ];
  const template = {
    app: "ci",
    name: "odd",
    title: "Two\nlines ",
    subtitle: "",
    body: "\n<i>a</i>\r\n",
    url: "{link}",
    sound: "~/a.wav",
    timeout: 0,
    priority: "p1",
    maxBodyLines: 99,
    buttons,
    reminder: { due: "2031-03-01" },
    extra: { team: "ops" },
    onClick: "openApp",
  };
  const headers = { Authorization: `Bearer ${herald.read("token")}` };
  const body = JSON.stringify(template).replace('"LONG"', "12345678901234567891");
  await fetch(`${herald.origin}/v1/templates`, { method: "PUT", headers, body });
  const stored = async () => (await herald.request("GET /v1/templates?app=ci")).text();
  const before = await stored();
  expect(before).toContain("12345678901234567891");

  await open("/templates?app=ci");
  await expect(status(page)).toHaveText("No changes.");
  await save(page);
  expect(await stored()).toBe(before);

  await box(rowOf(page, "Buttons").first(), "Label").fill("Respond");
  await save(page);
  expect(await stored()).toBe(before.replace("Answer", "Respond"));
});

test("templates are renamed, duplicated and deleted", async ({ page, herald, open }) => {
  await put(herald, { name: "one", title: "First" });
  await put(herald, { name: "two" });
  const names = async () => (await all(herald)).map(({ name }) => name);
  await open("/templates?app=ci&template=one");

  await box(page, "Name").fill("two");
  await expect(errorBeside(box(page, "Name"))).toHaveText("Another template has this name.");
  await box(page, "Name").fill("a:b");
  await button(page, "Save").click();
  await expect(errorBeside(box(page, "Name"))).toContainText("Leave out");
  await expect(box(page, "Name")).toHaveValue("a:b");
  await box(page, "Name").fill("uno");
  await save(page);
  expect(await names()).toEqual(["two", "uno"]);

  await button(page, "Duplicate").click();
  await expect(box(page, "Name")).toHaveValue("uno copy");
  await expect(box(page, "Title")).toHaveValue("First");
  await button(page, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(box(page, "Name")).toHaveValue("two");
  expect(await names()).toEqual(["two", "uno"]);
});

test("unsaved work is neither left nor replaced unasked", async ({ page, herald, open }) => {
  await put(herald, { name: "one" });
  await put(herald, { name: "two" });
  await open("/templates?app=ci&template=two");
  await link(page, "one").click();
  await expect(box(page, "Name")).toHaveValue("one");
  await put(herald, { name: "one", title: "Theirs" });
  await expect(box(page, "Title")).toHaveValue("Theirs");

  await box(page, "Title").fill("Mine");
  await link(page, "two").click();
  await button(page, "Cancel").click();
  await page.goBack();
  await button(page, "Cancel").click();
  await expect(page).toHaveURL(/template=one/);
  await put(herald, { name: "one", title: "Theirs again" });
  await expect(page.getByText("has changed elsewhere")).toBeVisible();
  await expect(box(page, "Title")).toHaveValue("Mine");
  await button(page, "Reload").click();
  await expect(box(page, "Title")).toHaveValue("Theirs again");
});

test("the preview is filled from the last notification", async ({ page, herald, open }) => {
  await put(herald, { name: "log", body: "{log}" });
  await herald.notify({ title: "Failed", body: "Its own", metadata: { log: "a\nb\nc\nd\ne\nf" } });
  await open("/templates?app=ci");
  const sample = await drawn(page, "Dark preview");
  await page.getByLabel("Fill from the last notification").check();
  const height = async () => (await drawn(page, "Dark preview")).height;
  await expect.poll(height).toBeGreaterThan(sample.height);
  await expect(status(page)).toHaveText("No changes.");
});

test("a grid template leads to the Designer", async ({ page, herald, open }) => {
  const cells = [{ row: 0, col: 0, component: { type: "text", binding: "{title}" } }];
  await put(herald, { name: "a & b", grid: { rows: 1, cols: 1 }, cells });
  await open("/templates?app=ci");
  await expect(page.getByAltText("Preview of a & b")).toBeVisible();
  const href = "/ui/designer?app=ci&template=a+%26+b";
  await expect(link(page, "Open in Designer")).toHaveAttribute("href", href);
  await expectAccessible(page);
});
