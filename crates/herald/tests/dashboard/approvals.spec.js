// Granting approvals in Settings, and taking them back.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./support/index.js";

const approvals = async (herald) =>
  (await herald.api("GET /v1/apps/settings?app=ci")).apps[0].approvals;

test("an app's commands run unasked from Allow until Revoke", async ({ page, herald, open }) => {
  const runs = join(herald.home, "runs");
  writeFileSync(runs, "");
  const press = async () => {
    const buttons = [{ label: "Retry", command: `echo ran >> ${runs}` }];
    await herald.notify({ title: "Failed", buttons });
    await open("/now");
    await page.getByRole("button", { name: "Retry" }).click();
  };
  await herald.api("POST /v1/register", { app: "ci", allowCommands: true });

  await open("/settings?tab=apps&app=ci");
  await page.getByRole("button", { name: "Allow" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Allow" }).click();
  await expect(page.getByText("Allowed", { exact: true })).toBeVisible();
  await press();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();

  await open("/settings?tab=apps&app=ci");
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("Asks each time")).toBeVisible();
  await press();
  await expect(page.getByRole("button", { name: "Run once" })).toBeVisible();
  expect(readFileSync(runs, "utf8")).toBe("ran\n");
});

test("a callback's host is allowed only as the person saw it", async ({ page, herald, open }) => {
  const register = (host) =>
    herald.api("POST /v1/register", { app: "ci", callbackURL: `https://${host}/hook` });
  await register("ci.example");
  await open("/settings?tab=apps&app=ci");
  await page.getByRole("button", { name: "Allow" }).click();
  await expect.poll(() => approvals(herald)).toMatchObject({ callbackHostApproved: "ci.example" });
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("Asks each time")).toBeVisible();

  await page.route("**/person/approve", async (route) => {
    await register("other.example");
    await route.continue();
  });
  await page.getByRole("button", { name: "Allow" }).click();
  await expect(page.getByText("Nothing was allowed: the host has changed.")).toBeVisible();
  expect((await approvals(herald)).callbackHostApproved ?? null).toBeNull();
});

test("a template's code is confirmed as it stands, and a change undoes that", async ({
  page,
  herald,
  open,
}) => {
  const save = (command) =>
    herald.api("PUT /v1/templates", {
      app: "ci",
      name: "failure",
      followUp: { after: 60, action: { id: "page", label: "Page me", command } },
    });
  await save("make retry");
  await open("/settings?tab=actions");
  const template = page.getByRole("group", { name: "failure" });
  await expect(template).toContainText(/Not confirmed yet.*make retry/);
  await expect(page.getByText("Asks first")).toBeVisible();
  await template.getByRole("button", { name: "Confirm" }).click();
  await expect(page.getByText("Runs unattended")).toBeVisible();

  await save("make clean");
  await expect(template).toContainText(/Changed since confirmed.*make clean/);
  await page.route("**/person/approve", async (route) => {
    await save("make trouble");
    await route.continue();
  });
  await template.getByRole("button", { name: "Confirm" }).click();
  await expect(page.getByText("the template's code has changed")).toBeVisible();

  await herald.api("PUT /v1/templates", { app: "ci", name: "failure" });
  await expect(template).toContainText("Code removed");
  await template.getByRole("button", { name: "Revoke" }).click();
  await expect(template).toBeHidden();
  expect((await herald.api("GET /v1/actions/approvals")).items).toEqual([]);
});

test("each script says how it would run", async ({ page, herald, open }) => {
  await open("/settings?tab=actions");
  const folder = join(herald.support, "scripts");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "deploy"), "#!/bin/sh\n", { mode: 0o700 });
  writeFileSync(join(folder, "notes.txt"), "");
  writeFileSync(join(folder, "page.py"), "");
  await page.getByRole("button", { name: "Refresh" }).click();
  await expect(page.locator(".entry:has(.status)")).toContainText([
    /deploy.*Executable/,
    /notes.txt.*Not runnable/,
    /page.py.*Run by python/,
  ]);
});
