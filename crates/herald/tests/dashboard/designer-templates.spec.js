// Opening, saving, leaving, importing and exporting templates in the Designer.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { APP, TEMPLATE, test } from "./support/designer.js";
import { LONG_ID, REPOSITORY } from "./support/herald.js";
import { expect } from "./support/index.js";

const fromGallery = (name) =>
  JSON.parse(readFileSync(join(REPOSITORY, `docs/gallery/${name}.json`)));
const listed = (page) => page.getByRole("region", { name: "Templates" }).getByRole("listitem");

test("a template that is saved unchanged comes back equal", async ({ design, page, herald }) => {
  const templates = ["forecast", "order", "pipeline", "playing", "release", "symbols"].map(
    fromGallery,
  );
  templates.push({ name: "old", layout: "hero", showBody: false, buttons: [{ label: "OK" }] });
  for (const it of templates) await herald.api("PUT /v1/templates", { ...it, app: APP });
  const designer = await design();
  for (const { name } of templates) {
    const before = await designer.stored(name);
    await page.getByRole("link", { name, exact: true }).click();
    await expect(designer.control("Template name", page)).toHaveValue(name);
    await designer.grid.locator(".cell").first().click();
    expect(await designer.save(name)).toEqual(before);
  }
});

test("a version 1 template gets its grid once it is edited", async ({ design }) => {
  const designer = await design({ app: APP, name: "run", layout: "compact", sound: "Tink" });
  await designer.select("title");
  await designer.fill("Max lines", "3");
  const saved = await designer.save();
  expect(saved).toMatchObject({ layoutVersion: 2, sound: "Tink", grid: { rows: 2 } });
});

test("a bad or taken name is refused, and a free one renames", async ({ design, page, herald }) => {
  await herald.api("PUT /v1/templates", { ...TEMPLATE, name: "taken" });
  const designer = await design();
  for (const [name, reason] of [
    ["a/b", "Leave out '/'"],
    ["taken", "There is a template named 'taken'"],
  ]) {
    await designer.fill("Template name", name, page);
    await designer.press("Save");
    await expect(page.locator(".editor-bar .error")).toContainText(reason);
    await expect(designer.control("Template name", page)).toBeFocused();
  }
  await designer.fill("Template name", "fresh", page);
  await designer.save("fresh");
  await expect(listed(page)).toHaveText(["fresh", "taken"]);
});

test("a template is made, duplicated, made the default and deleted", async ({
  design,
  page,
  herald,
}) => {
  const designer = await design(null, null);
  const command = async (name) => {
    await page.getByLabel("This template").click();
    await designer.press(name, page.locator(".library"));
  };
  await designer.press("New");
  await designer.press("Copy of “Hero”");
  await expect(designer.cell("image")).toBeVisible();
  await designer.save("hero");
  await command("Set as issuer default");
  await expect(listed(page)).toHaveText(["heroDefault"]);
  expect((await herald.api(`GET /v1/manifest?app=${APP}`)).defaultTemplate).toBe("hero");
  await command("Duplicate");
  await expect(designer.control("Template name", page)).toHaveValue(/^hero.+/);
  await command("Delete");
  await designer.press("Delete", page.getByRole("dialog"));
  await expect(listed(page)).toHaveText(["heroDefault"]);
});

test("leaving unsaved work asks first", async ({ design, page, herald }) => {
  const designer = await design();
  await herald.api("PUT /v1/templates", { ...TEMPLATE, name: "second" });
  const asking = page.getByRole("dialog", { name: "Save your changes?" });
  await designer.drag(designer.cell("title"), designer.slot(2, 1));

  const closing = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await closing).type()).toBe("beforeunload");
  await (await closing).dismiss();

  await designer.control("Issuer", page).selectOption("herald");
  await designer.press("Cancel", asking);
  await expect(designer.control("Issuer", page)).toHaveValue(APP);

  await page.getByRole("link", { name: "second" }).click();
  await designer.press("Save", asking);
  await expect(page).toHaveURL(/template=second/);
  expect((await designer.stored("run")).cells[0].row).toBe(1);

  await designer.settled();
  await designer.drag(designer.cell("title"), designer.slot(2, 2));
  await page.getByRole("link", { name: "History" }).click();
  await asking.getByRole("button", { name: "Discard" }).click();
  await expect(page).toHaveURL(/history/);
  expect((await designer.stored("second")).cells[0].row).toBe(0);
});

test("a change made elsewhere is announced, and can be reloaded", async ({
  design,
  page,
  herald,
}) => {
  const designer = await design();
  await herald.api("PUT /v1/templates", { ...TEMPLATE, cells: TEMPLATE.cells.slice(0, 1) });
  await designer.press("Reload");
  await expect.poll(() => designer.cells()).toHaveLength(1);
  await expect(page.getByRole("button", { name: "Reload" })).toBeHidden();
});

test("edits outlast a restart of the daemon", async ({ design, page, herald }) => {
  const designer = await design();
  await designer.select("title");
  const before = await designer.picture();
  await herald.whileAway(async () => {
    await expect(page.locator("#offline")).toBeVisible();
    await designer.control("Text").fill("Typed meanwhile");
    await expect(page.locator("#saved-state")).toBeHidden();
    await designer.cell("branch").click();
    await expect(page.locator("[data-cell]")).toHaveAttribute("inert");
  });
  await expect.poll(() => designer.picture()).not.toBe(before);
  expect((await designer.save()).cells[0].component.binding).toBe("Typed meanwhile");
});

test("an export is imported beside its namesake, or dropped on another app", async ({
  design,
  page,
}) => {
  const designer = await design();
  const downloading = page.waitForEvent("download");
  await designer.press("Export…");
  const download = await downloading;
  expect(download.suggestedFilename()).toBe("run.heraldtemplate");

  const chooser = page.waitForEvent("filechooser");
  await designer.press("Import…");
  await (await chooser).setFiles(await download.path());
  const dialog = page.getByRole("dialog", { name: "Import “run”" });
  await expect(dialog.getByRole("button", { name: "Replace" })).toBeVisible();
  await designer.press("Keep both", dialog);
  await expect(listed(page)).toHaveCount(2);
  const copy = await designer.stored(await listed(page).last().textContent());
  expect({ ...copy, name: "run" }).toEqual(await designer.stored("run"));

  await designer.control("Issuer", page).selectOption("herald");
  await expect(page).toHaveURL(/app=herald/);
  const drop = async (bytes) => {
    const dataTransfer = await page.evaluateHandle(
      (content) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(content)], "run.heraldtemplate"));
        return transfer;
      },
      [...bytes],
    );
    await designer.grid.dispatchEvent("drop", { dataTransfer });
  };
  await drop(Buffer.from("no bundle"));
  await expect(page.locator(".toast.is-problem")).toBeVisible();
  await drop(readFileSync(await download.path()));
  await expect(dialog).toContainText("Made for Acme CI");
  await designer.press("Import", dialog);
  await expect(page).toHaveURL(/app=herald&template=run$/);
});

test("reloading a deleted template leaves its draft open", async ({ design, page, herald }) => {
  const designer = await design();
  await designer.select("title");
  await designer.fill("Text", "The only copy");
  await herald.api(`DELETE /v1/templates?app=${APP}&name=run`);
  await designer.press("Reload");
  await designer.press("Discard");
  await expect(page.locator(".toast.is-problem")).toBeVisible();
  expect((await designer.save()).cells[0].component.binding).toBe("The only copy");
});

test("a long number keeps its digits through an edit", async ({ design, herald }) => {
  const add = { id: "ack", label: "Ack", kind: "callback", callback: { payload: [LONG_ID] } };
  const designer = await design({ ...TEMPLATE, actionRules: [{ add }] });
  await designer.select("title");
  await designer.fill("Text", "Edited");
  await designer.save();
  const stored = await herald.request(`GET /v1/templates/item?app=${APP}&name=run`);
  expect(await stored.text()).toContain(`[${LONG_ID}]`);
});

test("columns that saving has fitted are shown as they are stored", async ({ design, page }) => {
  const designer = await design({ ...TEMPLATE, grid: { rows: 3, colSizes: [100, 100, 156] } });
  await designer.press("Template");
  await designer.fill("Column 1 in points", "200");
  await expect(designer.inspector.getByText(/^Column 3 was changed from 156 to 56/)).toBeVisible();
  expect((await designer.save()).grid.colSizes).toEqual([200, 100, 56]);
  await expect(designer.control("Column 3 in points")).toHaveValue("56");
  await expect(page.getByText("was changed from")).toHaveCount(0);
});
