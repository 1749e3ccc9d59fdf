// Editing components and actions in the Designer, and what its preview makes of them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { APP, MANIFEST, TEMPLATE, test } from "./support/designer.js";
import { REPOSITORY } from "./support/herald.js";
import { expect, expectAccessible } from "./support/index.js";

const tab = (designer, name) =>
  designer.press(name, designer.inspector.getByRole("radiogroup").first());

test("an edit redraws the preview and is saved", async ({ design }) => {
  const designer = await design();
  await designer.select("title");
  const before = await designer.picture();
  await designer.fill("Font size", "20");
  expect(await designer.picture()).not.toBe(before);
  await designer.choose("Weight", "Bold");
  await designer.choose("When empty", "Keep space");
  await designer.press("Bottom trailing");
  await designer.fill("Row", "2");
  expect((await designer.save()).cells[0]).toMatchObject({
    row: 1,
    align: "bottomTrailing",
    component: { fontSize: 20, weight: "bold", emptyBehavior: "keep" },
  });
});

test("an error stands beside its field, and its entry leads back there", async ({
  design,
  page,
}) => {
  const designer = await design();
  await designer.select("title");
  await designer.fill("Font size", "12x");
  const size = designer.control("Font size");
  await expect(size).toHaveValue("12x");
  await expect(size).toHaveAttribute("aria-invalid", "true");
  await expect(designer.inspector.locator(".error")).toHaveText("Font size must be a number.");

  await designer.select("branch");
  await page.getByText("1 error").click();
  await page
    .locator("#problems")
    .getByRole("button", { name: /^title/ })
    .click();
  await expect(size).toBeFocused();
  await expect(size).toHaveValue("12x");

  await designer.press("Send test");
  await expect(page.locator("#toasts")).toContainText("title: Font size must be a number");
  expect(await designer.herald.history()).toEqual([]);
});

test("every component of the palette can be placed and inspected", async ({ design, page }) => {
  const designer = await design();
  await designer.slot(2, 1).click();
  for (const tile of await designer.palette.locator(".tiles button").all()) {
    const name = await tile.textContent();
    await tile.click();
    await designer.settled();
    await expect(designer.control("Type").locator(":checked")).toHaveText(name);
    // An animation has no file yet.
    const errors = ["Lottie", "Rive"].includes(name) ? 1 : 0;
    await expect(page.locator("#problems .is-error")).toHaveCount(errors);
  }
});

test("text is styled from its bar, and goes to lines and back", async ({ design }) => {
  const designer = await design();
  await designer.select("title");
  const text = designer.control("Text");
  await text.selectText();
  await designer.press("Bold");
  await expect(text).toHaveValue("**{title}**");
  const bold = await designer.picture();
  await designer.press("Edit as lines");
  expect((await designer.save()).cells[0].component).toEqual({
    type: "text",
    lines: [{ runs: [{ text: "{title}", weight: "bold" }] }],
  });
  expect(await designer.picture()).toBe(bold);
  await designer.press("Edit as markup");
  await expect(text).toHaveValue("**{title}**");
});

test("a symbol is picked, coloured and set in motion", async ({ design, page }) => {
  const designer = await design();
  await designer.select("branch");
  await designer.fill("Symbol", "no.such");
  await expect(designer.inspector.getByText(/Unknown symbol 'no.such'/)).toBeVisible();
  await designer.fill("Symbol", "bell");
  await designer.press("Browse symbols");
  await page.getByRole("button", { name: "Use symbol" }).click();
  await designer.press("Symbol style");
  await designer.fill("Colour 1", "#ff0000");
  const filming = page.waitForRequest((it) => it.postData()?.includes('"inMotion":true'));
  await designer.choose("Effect", "Pulse");
  // Asked for again, since the browser does not keep what it has made into a blob.
  const film = await page.request.fetch(await filming);
  // The chunk that makes a PNG an animation.
  expect((await film.body()).includes("acTL")).toBe(true);
  expect((await designer.save()).cells[1].component.symbol).toEqual({
    name: "bell",
    colors: ["#ff0000"],
    effect: { kind: "pulse" },
  });
});

test("the preview takes the last real data, and does without fields", async ({
  design,
  herald,
}) => {
  await herald.notify({ app: APP, title: "Real", commit: "abc123" });
  const designer = await design();
  const seen = designer.palette.getByRole("group", { name: "Seen in notifications" });
  await expect(seen.getByRole("button")).toHaveText("commit abc123");
  await designer.press("Last real");
  expect(await designer.cells()).toContain("Badge branch, row 1, column 2, collapses");

  await designer.press("Sample");
  const whole = await designer.picture();
  const presence = designer.page.locator("#presence");
  await designer.press("Fields", presence);
  await presence.getByLabel("branch").uncheck();
  await presence.getByLabel("title").uncheck();
  await expect(presence).toContainText("2 absent");
  expect(await designer.picture()).not.toBe(whole);
  await designer.press("All present");
  expect(await designer.picture()).toBe(whole);
});

test("an issuer's buttons are renamed, moved, hidden and reset by rules", async ({ design }) => {
  const designer = await design();
  await tab(designer, "Actions");
  const [logs, retry] = ["Logs", "Retry"].map((name) =>
    designer.inspector.getByRole("group", { name }),
  );
  await designer.press("Look", retry);
  await designer.control("Label", retry).pressSequentially("Again");
  await designer.choose("Style", "Prominent", retry);
  await designer.press("Move up", retry);
  await designer.press("Hide", logs);
  expect((await designer.save()).actionRules).toEqual([
    { match: "retry", relabel: "Again", style: "prominent" },
    { match: "retry", position: 0 },
    { match: "logs", hide: true },
  ]);
  await designer.press("Show", logs);
  await designer.press("Reset", retry);
  expect((await designer.save()).actionRules).toBeUndefined();
});

test("an action's form says what is missing, and is one edit or none", async ({ design, page }) => {
  const designer = await design();
  const form = page.getByRole("dialog", { name: "Action" });
  const add = async (kind) => {
    await designer.press("Add action…", designer.palette);
    await designer.press(kind, designer.palette);
    await expect(form).toBeVisible();
  };
  await add("Snooze");
  await designer.press("Cancel", form);
  await expect(page.locator("#saved-state")).toHaveText("Saved");

  await add("Link");
  await designer.press("Done", form);
  await expect(form.locator(".error")).toHaveText("A url action needs 'url'.");
  await expect(designer.control("Address", form)).toBeFocused();
  await designer.fill("Address", "https://ci.example/{branch}", form);
  await designer.fill("Label", "", form);
  await expect(form.locator(".error")).toContainText("Give it a label");
  await designer.choose("Shows", "Icon only", form);
  await designer.press("Done", form);
  await expect(form).toBeHidden();
  expect((await designer.save()).actionRules[0].add).toMatchObject({
    id: "open-link",
    label: "Open link",
    url: "https://ci.example/{branch}",
    symbol: { name: "link", placement: "only" },
  });
  await designer.press("Undo");
  expect((await designer.save()).actionRules).toBeUndefined();
});

test("an actions cell shows the chosen ones, and says who else draws them", async ({ design }) => {
  const button = { id: "one", row: 1, col: 0, component: { type: "button", actionRef: "logs" } };
  const designer = await design({ ...TEMPLATE, cells: [...TEMPLATE.cells, button] });
  await designer.select("buttons");
  await designer.choose("Which", "Chosen");
  await designer.inspector.getByRole("checkbox", { name: "Logs Also in one" }).check();
  expect((await designer.save()).cells[2].component.include).toEqual(["retry", "logs"]);
});

test("the issuer's follow-up is turned off or replaced", async ({ design }) => {
  const designer = await design(TEMPLATE, {
    ...MANIFEST,
    followUp: { after: 600, actionRef: "retry" },
  });
  await tab(designer, "Actions");
  await designer.control("From the issuer: Retry after 10 min").uncheck();
  expect((await designer.save()).followUp).toEqual({ enabled: false });
  await designer.control("If not dismissed").check();
  await designer.choose("Unit", "hours");
  await designer.fill("After", "2");
  await designer.choose("Run", "An action of its own");
  await designer.choose("Kind", "Shell command");
  await designer.fill("Command", "echo late");
  expect((await designer.save()).followUp).toEqual({
    after: 7200,
    action: { id: "follow-up", kind: "command", command: "echo late" },
  });
});

test("extra data and custom names become fields", async ({ design, page }) => {
  const designer = await design();
  await tab(designer, "Actions");
  await designer.press("Add a pair");
  await designer.control("Key").fill("team");
  await page.keyboard.press("Tab");
  await page.keyboard.type("infra");
  expect((await designer.save()).extra).toEqual({ team: "infra" });
  const group = (name) => designer.palette.getByRole("group", { name }).getByRole("button");
  await expect(group("Extra (yours)")).toHaveText("extra.team infra");

  const custom = designer.control("Custom field", designer.palette);
  await custom.fill("two words");
  await custom.press("Enter");
  await expect(designer.palette.getByRole("alert")).toContainText("A name is letters");
  await custom.fill("owner");
  await custom.press("Enter");
  await expect(group("Custom")).toHaveText("owner");
});

test("files are added under free names, placed and removed", async ({ design, page }) => {
  const designer = await design();
  const upload = async (button, file, name = file) => {
    const buffer = readFileSync(join(REPOSITORY, "docs/gallery", file));
    const chooser = page.waitForEvent("filechooser");
    await designer.press(button);
    await (await chooser).setFiles({ name, buffer, mimeType: "application/octet-stream" });
  };
  for (const file of ["tick-lottie.json", "tick-lottie-2.json"]) {
    await upload("Add…", "tick.lottie.json");
    await expect(designer.palette.getByText(file)).toBeVisible();
  }
  await designer.drag(designer.palette.getByText("tick-lottie-2.json"), designer.slot(2, 1));
  await designer.drag(
    designer.palette.getByRole("button", { name: "Image", exact: true }).first(),
    designer.slot(2, 2),
  );
  await upload("Choose a fixed image…", "cover.png");
  await expect(designer.control("Source").locator(":checked")).toHaveText("Fixed image: cover.png");
  const [animation, image] = (await designer.save()).cells.slice(3).map((it) => it.component);
  expect(animation).toMatchObject({ type: "lottie", path: "tick-lottie-2.json" });
  expect(image.binding).toMatch(/images.cover\.png$/);

  await designer.palette.getByRole("button", { name: "Remove" }).first().click();
  await designer.press("Remove", page.getByRole("dialog"));
  await expect(designer.palette.locator(".asset")).toHaveCount(1);

  await upload("Add…", "tick.lottie.json", "Café (neu).json");
  await expect(designer.palette.getByText("cafe-neu.json")).toBeVisible();
  await upload("Add…", "tick.lottie.json", "完成.json");
  await expect(designer.palette.getByText("asset.json")).toBeVisible();
});

test("HTML in names, fields and labels shows as text", async ({ design, page, herald }) => {
  const html = "<img src=x onerror=alert(1)><b>";
  await herald.notify({ app: APP, title: html, note: html });
  const cell = {
    id: html,
    row: 0,
    col: 0,
    component: { type: "text", binding: `</textarea>${html}` },
  };
  const designer = await design(
    { ...TEMPLATE, name: html, cells: [cell], extra: { [html]: html } },
    { app: APP, appName: html, actions: [{ id: "a", label: html, kind: "callback" }] },
  );
  await designer.grid.locator(".cell").click();
  await expect(designer.control("Text")).toHaveValue(cell.component.binding);
  await expect(page.getByRole("link", { name: html })).toBeVisible();
  await tab(designer, "Actions");
  await expect(designer.inspector.locator(".action-row b")).toHaveText(html);
  await expect(page.locator("img[onerror]")).toHaveCount(0);
});

test("every pane and dialog is accessible", async ({ design, page }) => {
  const designer = await design({ ...TEMPLATE, extra: { team: "infra" } });
  await expectAccessible(page);
  await designer.select("title");
  await designer.fill("Font size", "1");
  await expectAccessible(page);
  for (const name of ["Template", "Actions"]) {
    await tab(designer, name);
    await expectAccessible(page);
  }
  await designer.press("Add action…", designer.inspector);
  await designer.press("Script", designer.inspector);
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectAccessible(page);
});
