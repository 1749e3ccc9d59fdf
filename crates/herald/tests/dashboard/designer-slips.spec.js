// Hasty presses, stray drops and half-typed values: none changes what the person did not mean.

import { TEMPLATE, test } from "./support/designer.js";
import { expect } from "./support/index.js";

const own = (id) => ({ add: { id, label: id, kind: "dismiss" } });
const TALL = { ...TEMPLATE, grid: { ...TEMPLATE.grid, rowSizes: Array(12).fill("auto") } };

test("a second press before the page has caught up deletes nothing more", async ({ design }) => {
  const hiding = { match: "retry", hide: true };
  const designer = await design({ ...TEMPLATE, actionRules: [own("one"), hiding] });
  await designer.press("Actions", designer.inspector);
  const row = designer.inspector.getByRole("group", { name: "one", exact: true });
  const deleter = row.getByRole("button", { name: "Delete" });
  await deleter.focus();
  await deleter.evaluate((button) => [button.click(), button.click()]);
  await expect(designer.inspector.locator("summary", { hasText: "Buttons" })).toBeFocused();
  expect((await designer.save()).actionRules).toEqual([hiding]);
});

test("presses made while the page is behind all count, in order", async ({ design, page }) => {
  const designer = await design();
  await designer.press("Actions", designer.inspector);
  const [logs, retry] = ["Logs", "Retry"].map((name) =>
    designer.inspector.getByRole("group", { name }),
  );
  await designer.press("Look", retry);
  let releaseViews;
  const released = new Promise((resolve) => (releaseViews = resolve));
  await page.route("**/ui/view/designer", (route) => released.then(() => route.continue()));
  await designer.control("Label", retry).fill("Again");
  await designer.control("Style", retry).selectOption({ label: "Prominent" });
  await retry.getByRole("button", { name: "Move up" }).click();
  await logs.getByRole("button", { name: "Hide" }).click();
  const saving = page.waitForResponse("**/person/draft/save");
  await page.keyboard.press("Control+s");
  releaseViews();
  await saving;
  expect((await designer.stored("run")).actionRules).toEqual([
    { match: "retry", relabel: "Again", style: "prominent" },
    { match: "retry", position: 0 },
    { match: "logs", hide: true },
  ]);
});

test("a key is saved as it is typed, and a taken one is refused beside it", async ({
  design,
  page,
}) => {
  const designer = await design({ ...TEMPLATE, extra: { env: "prod", team: "infra" } });
  await designer.press("Actions", designer.inspector);
  await designer.control("Key").last().selectText();
  await page.keyboard.type("squad");
  expect((await designer.save()).extra).toEqual({ env: "prod", squad: "infra" });

  await designer.control("Key").last().fill("env");
  await page.keyboard.press("Tab");
  await page.keyboard.type("ops");
  await page.keyboard.press("Control+s");
  await expect(designer.control("Key").last()).toBeFocused();
  await expect(designer.control("Key").last()).toHaveValue("env");
  await expect(designer.inspector.getByRole("alert")).toHaveText("There is a key “env” already.");
  expect((await designer.stored("run")).extra).toEqual({ env: "prod", squad: "infra" });
});

test("arrows scroll the grid, and a drop misses what is scrolled away", async ({
  design,
  page,
}) => {
  const designer = await design(TALL);
  const before = await designer.cells();
  await designer.select("title");
  for (let row = 1; row < 7; row++) await page.keyboard.press("ArrowDown");
  await expect(designer.slot(7, 1)).toBeInViewport({ ratio: 1 });
  await expect(designer.cell("title")).not.toBeInViewport();
  const progress = designer.palette.getByRole("button", { name: "Progress", exact: true });
  await designer.drag(progress, designer.cell("title"));
  expect(await designer.cells()).toEqual(before);
});

test("retyping a colour leaves the next one alone", async ({ design }) => {
  const symbol = { name: "bell", mode: "palette", colors: ["#ff0000", "#00ff00"] };
  const component = { type: "badge", binding: "{branch}", symbol };
  const designer = await design({ ...TEMPLATE, cells: [{ id: "it", row: 0, col: 0, component }] });
  await designer.select("it");
  await designer.fill("Colour 1", "");
  await designer.fill("Colour 1", "accent");
  expect((await designer.save()).cells[0].component.symbol.colors).toEqual(["accent", "#00ff00"]);
});

test("a style is undone apart from the typing, and toggles off", async ({ design, page }) => {
  const designer = await design();
  const text = designer.control("Text");
  await designer.select("title");
  await page.keyboard.press("Enter");
  await expect(text).toBeFocused();
  await designer.fill("Text", "Built");
  for (const expected of ["**Built**", "Built", "**Built**"]) {
    await text.selectText();
    await designer.press("Bold");
    await expect(text).toHaveValue(expected);
  }
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await expect(text).toHaveValue("Built");
});

test("a clash with a later cell is told beside the earlier one", async ({ design }) => {
  const designer = await design();
  await designer.select("title");
  await designer.fill("Id", "branch");
  await expect(designer.inspector.getByText("Cell id 'branch' is used twice.")).toBeVisible();
});

test("a payload that is nearly JSON is pointed out", async ({ design, page }) => {
  const designer = await design();
  const form = page.getByRole("dialog", { name: "Action" });
  await designer.press("Add action…", designer.palette);
  await designer.press("Callback", designer.palette);
  await designer.fill("Payload", '{"run": 1,}', form);
  await expect(form.getByText(/sent as text, since it is not JSON: trailing comma/)).toBeVisible();
  await designer.fill("Payload", '{"run": 1}', form);
  await designer.control("Label", form).press("Enter");
  await expect(form).toBeHidden();
  expect((await designer.save()).actionRules[0].add.callback.payload).toEqual({ run: 1 });
});

test("a template's own buttons are reached from their warning", async ({ design, page }) => {
  const designer = await design({ ...TEMPLATE, buttons: [{ label: "Make", command: "make" }] });
  await page.locator("#problems > summary").click();
  await page.locator("#problems .issue").first().click();
  await expect(designer.control("Buttons")).toBeFocused();
  await designer.fill("Buttons", "");
  expect((await designer.save()).buttons).toEqual([]);
});
