// Arranging cells on the Designer's grid, by pointer and by keyboard.

import { APP, test } from "./support/designer.js";
import { expect } from "./support/index.js";

const TITLE = "Text title, row 1, column 1";
const BRANCH = "Badge branch, row 1, column 2";
const BUTTONS = "Actions buttons, row 3, columns 1 to 2";

test.describe("with a display", () => {
  test.use({ hasDisplay: true });

  test("a template made by dragging draws a real banner", async ({ design, page, herald }) => {
    const designer = await design(null);
    const item = (name) => designer.palette.getByRole("button", { name }).first();
    await designer.drag(item(/^title/), designer.slot(1, 1));
    await designer.drag(page.locator("[data-edge=right]"), designer.slot(1, 3));
    await designer.drag(item("Icon button"), designer.slot(1, 4));
    await designer.drag(item(/^failures/), designer.slot(2, 1));
    await designer.drag(item("Retry"), designer.slot(3, 2));
    expect(await designer.cells()).toEqual([
      "Text title, row 1, columns 1 to 3",
      "Icon button iconButton, row 1, column 4",
      "Badge failures, row 2, column 1",
      "Button retry, row 3, column 2",
    ]);
    await designer.press("Template", designer.inspector.getByRole("radiogroup"));
    await designer.fill("Width", "460");
    await designer.fill("Name", "dragged");
    await designer.save("dragged");

    const sent = { app: APP, template: "dragged", title: "Broken", failures: 7 };
    await herald.notify({ ...sent, actionIds: ["logs", "retry"] });
    const [banner] = (await herald.api("GET /v1/banners")).banners;
    expect(banner.frame.width).toBe(460);
    // The template has no place for Logs, which a built-in would have shown.
    expect(banner.controls.map(({ label }) => label).sort()).toEqual(["Dismiss", "Retry"]);
  });

  test("a test banner shows the draft, and saves nothing", async ({ design, herald }) => {
    const designer = await design();
    await designer.press("Template", designer.inspector.getByRole("radiogroup"));
    await designer.fill("Width", "333");
    await designer.press("Send test");
    const widths = async () =>
      (await herald.api("GET /v1/banners")).banners.map(({ frame }) => frame.width);
    await expect.poll(widths).toEqual([333]);
    expect((await designer.stored("run")).grid.width).toBe(400);
  });
});

test("a dragged cell moves, or swaps with the one it lands on", async ({ design }) => {
  const designer = await design();
  await designer.drag(designer.cell("title"), designer.slot(2, 3));
  expect(await designer.cells()).toEqual(["Text title, row 2, column 3", BRANCH, BUTTONS]);
  await designer.drag(designer.cell("branch"), designer.cell("title"));
  expect(await designer.cells()).toEqual([
    "Badge branch, row 2, column 3",
    "Text title, row 1, column 2",
    BUTTONS,
  ]);
});

test("a handle stretches a cell into free slots only", async ({ design, page }) => {
  const designer = await design();
  await designer.select("title");
  await designer.drag(page.locator("[data-edge=right]"), designer.slot(1, 3));
  expect(await designer.cells()).toContain(TITLE);
  await designer.drag(page.locator("[data-edge=bottom]"), designer.slot(3, 1));
  expect(await designer.cells()).toContain("Text title, rows 1 to 2, column 1");
});

test("a dropped field binds a component, and a dropped component replaces it", async ({
  design,
}) => {
  const designer = await design();
  const item = (name) => designer.palette.getByRole("button", { name });
  await designer.drag(item(/^failures/), designer.cell("branch"));
  await designer.drag(item("Time"), designer.cell("title"));
  const [first, second] = (await designer.save()).cells;
  expect(first.component).toEqual({ type: "timestamp" });
  expect(second.component).toEqual({ type: "badge", binding: "{failures}" });
});

test("slots are merged from the bar, and split from the context menu", async ({ design, page }) => {
  const designer = await design();
  await designer.select("branch");
  await designer.slot(2, 3).click({ modifiers: ["Shift"] });
  await designer.settled();
  await designer.press("Merge", page.locator(".editor-bar"));
  expect(await designer.cells()).toContain("Badge branch, rows 1 to 2, columns 2 to 3");
  await designer.cell("branch").click({ button: "right" });
  await designer.press("Split", page.locator(".menu[open]"));
  expect(await designer.cells()).toContain(BRANCH);
  await expect(designer.grid).toBeFocused();
});

test("a track is sized by its menu or its edge, and is added and removed", async ({
  design,
  page,
}) => {
  const designer = await design();
  await page.getByLabel("Column 1: fill").click();
  await designer.press("Auto");
  const edge = page.locator("[data-axis=col] .track-edge").last();
  const { x, y, width, height } = await edge.boundingBox();
  await edge.hover();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 30, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await page.getByLabel("Row 2: auto").click();
  await designer.press("Remove row 2");
  await page.getByLabel("Grid menu").click();
  await designer.press("Add a column");
  const { grid, cells } = await designer.save();
  expect(grid).toMatchObject({ rows: 2, colSizes: ["auto", "fill", 90, "fill"] });
  expect(cells[2].row).toBe(1);
});

test("the keyboard places, moves, resizes, merges, splits and deletes", async ({
  design,
  page,
}) => {
  const designer = await design();
  const cellsAfter = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await designer.settled();
    return designer.cells();
  };
  await designer.grid.focus();
  expect(await cellsAfter("ArrowDown", "Alt+ArrowDown", "Alt+Shift+ArrowRight")).toContain(
    "Text title, row 2, columns 1 to 2",
  );
  expect(await cellsAfter("s", "Alt+ArrowUp")).toEqual([TITLE, BRANCH, BUTTONS]);
  expect(await cellsAfter("Shift+ArrowDown", "m")).toContain("Text title, rows 1 to 2, column 1");
  expect(await cellsAfter("Delete")).toEqual([BRANCH, BUTTONS]);

  await page.keyboard.press("Enter");
  await expect(designer.palette.getByRole("button", { name: "Text", exact: true })).toBeFocused();
  expect(await cellsAfter("Enter", "Control+d")).toEqual([
    BRANCH,
    BUTTONS,
    "Text text, row 1, column 1",
    "Text text-2, row 1, column 3",
  ]);
  expect(await cellsAfter("Control+Backspace")).toHaveLength(3);
});

test("undo and redo go through each edit, and typing counts as one", async ({ design, page }) => {
  const designer = await design();
  await designer.drag(designer.cell("title"), designer.slot(2, 1));
  const text = designer.control("Text");
  await text.press("End");
  await text.pressSequentially(" again");
  await page.keyboard.press("Control+z");
  await expect(text).toHaveValue("{title}");
  await designer.press("Undo");
  expect(await designer.cells()).toContain(TITLE);
  await expect(page.locator("#saved-state")).toHaveText("Saved");
  await designer.press("Redo");
  await page.keyboard.press("Control+Shift+z");
  await expect(text).toHaveValue("{title} again");
});

test("a pane zooms under the pointer, and a divider is remembered", async ({ design, page }) => {
  const designer = await design();
  await designer.preview.hover();
  await page.keyboard.press("Control+=");
  await expect(designer.preview).toHaveCSS("width", "500px");
  await expect(page.locator("[data-zoom-of=canvas]")).toHaveText("100%");

  const { width } = await designer.inspector.boundingBox();
  await page.getByRole("separator", { name: "Width of the inspector" }).press("ArrowLeft");
  await page.reload();
  await expect(designer.inspector).toHaveCSS("width", `${width + 16}px`);
});
