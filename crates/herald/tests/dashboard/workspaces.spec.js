// Workspaces, their keys, and their activity.

import {
  WORKSPACE,
  everythingIn,
  expect,
  expectAccessible,
  press,
  rule,
  test,
} from "./support/tools.js";

async function enable(page, open, names) {
  await open("/alerts");
  for (const name of names) {
    await page.getByRole("switch", { name }).click();
    await rule(page, "Enable");
  }
}

test("a workspace is made, switched to and deleted, at a phone's width", async ({
  page,
  herald,
  putTool,
  open,
}) => {
  await putTool("note");
  await page.setViewportSize({ width: 390, height: 800 });
  await open("/workspace");
  await expect(page.getByText("The default workspace cannot be deleted.")).toBeVisible();
  await page.getByLabel(/^Workspace: /).click();
  await press(page, "New workspace");
  const dialog = page.getByRole("dialog", { name: "New workspace" });
  await dialog.getByLabel("Name").fill("The studio");
  await dialog.getByLabel("Id").fill("Not an id");
  await press(dialog, "Create");
  await expect(dialog.getByLabel("Id")).toHaveAccessibleErrorMessage(/1 to 32/);
  await expectAccessible(page);
  await dialog.getByLabel("Id").fill("studio");
  await dialog.getByLabel("Id").press("Enter");
  await expect(page.getByText("No custom tools yet")).toBeVisible();

  await page.getByLabel("Workspace: The studio").click();
  await page.getByRole("link", { name: "Default" }).click();
  await expect(page.getByRole("link", { name: /note.*Draft/ })).toBeVisible();
  await page.goBack();
  await expect(page.getByText("No custom tools yet")).toBeVisible();
  await page.getByRole("navigation", { name: "Workspace" }).getByText("Settings").click();
  await press(page, "Delete workspace");
  await press(page.getByRole("dialog"), "Delete workspace");
  await expect(page.getByText("The default workspace cannot be deleted.")).toBeVisible();
  expect((await herald.api("GET /v1/workspaces")).workspaces).toHaveLength(1);
  await open("/inbox?workspace=studio");
  await expect(page.getByText("There is no such workspace")).toBeVisible();
});

test("a key's configuration is shown once, and works until it is revoked", async ({
  page,
  context,
  putTool,
  open,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await Promise.all([putTool("allowed"), putTool("withheld")]);
  await enable(page, open, ["allowed", "withheld"]);
  await open("/connect");
  await expect(page.getByText("herald-mcp --workspace default")).toBeVisible();
  await page.getByLabel("VS Code").check();
  await page.getByText("Limit it to some tools").click();
  await page.getByLabel("allowed").check();
  await expectAccessible(page);
  await press(page, "Create key");
  const dialog = page.getByRole("dialog", { name: "The key for VS Code" });
  await expect(dialog).toContainText("MCP: Open User Configuration");
  await expectAccessible(page);
  await press(dialog, "Copy: Configuration");
  const config = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  const { url, headers } = config.servers["herald-default"];
  await press(dialog, "Done");
  await expect.poll(() => everythingIn(page)).not.toContain(headers.Authorization.slice(-64));

  const list = () =>
    fetch(url, {
      method: "POST",
      headers: {
        ...headers,
        "Content-Type": "application/json",
        Accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
    });
  expect((await (await list()).json()).result.tools).toMatchObject([{ name: "allowed" }]);
  const key = page.getByRole("group", { name: "VS Code" });
  await expect(key).toContainText(/Last used.*Only allowed/);
  await press(key, "Revoke");
  await press(page.getByRole("dialog"), "Revoke");
  await expect(key).toContainText("Revoked");
  expect((await list()).status).toBe(401);
});

test("Activity counts calls, and its log is filtered and paged", async ({
  page,
  herald,
  mock,
  putTool,
  open,
}) => {
  await open("/activity");
  await expect(page.getByText("Nothing has happened yet")).toBeVisible();
  await putTool("note", { params: [{ name: "text", type: "string" }] });
  await putTool("broken", { url: `${mock.origin}/fail` });
  await enable(page, open, ["note", "broken"]);
  await open("/activity");
  await herald.api(`POST ${WORKSPACE}/tools/broken/call`, {});
  for (let call = 1; call <= 30; call++) {
    await herald.api(`POST ${WORKSPACE}/tools/note/call`, { args: { text: `call ${call}` } });
  }
  await expect(page.getByRole("img", { name: /31 calls Succeeded: 30 Failed: 1/ })).toBeVisible();
  await expect(page.locator(".totals td")).toHaveText(["note", "30", "0", "broken", "1", "1"]);
  const entries = page.getByRole("list", { name: "Audit log" }).getByRole("listitem");
  await entries.first().getByText("Called").click();
  await expect(entries.first().getByLabel("Arguments")).toContainText("call 30");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Older" }).click();
  await expect(entries).toContainText([
    /Called broken HTTP error/,
    /Enabled broken.*By you/,
    /Enabled note/,
    /Created broken/,
    /Created note/,
  ]);
  await page.getByRole("combobox", { name: "Outcome" }).selectOption("HTTP error");
  await expect(entries).toContainText([/Called broken/]);
  await expect(entries).toHaveCount(1);
  await page.getByRole("combobox", { name: "Tool" }).selectOption("note");
  await expect(page.getByText("Nothing matches")).toBeVisible();
});

test("what agents and senders write is text on every page", async ({
  page,
  herald,
  putTool,
  open,
}) => {
  const html = `"'></textarea><img class=planted src=x onerror=alert(1)>`;
  const params = [{ name: "text", type: "string", description: html, enum: [html], default: html }];
  await putTool("note", {
    label: html,
    description: html,
    params,
    bodyType: "text",
    body: html,
    enable: true,
  });
  await herald.api("POST /v1/workspaces", { id: "other", name: html });
  await herald.api(`POST ${WORKSPACE}/keys`, { name: html });
  const { url } = await herald.api(`POST ${WORKSPACE}/webhooks`, { name: html });
  await fetch(url, { method: "POST", body: html });
  const expectText = async (selector) => {
    await expect(page.locator(selector)).toContainText("class=planted");
    await expect(page.locator(".planted")).toHaveCount(0);
  };
  for (const path of [
    "alerts",
    "activity",
    "connect",
    "inbox?tab=webhooks",
    "tools",
    "tools?edit=note",
  ]) {
    await open(`/${path}`);
    await expectText("#workspace");
  }
  await press(page, "Preview");
  await expectText("#trial-outcome");
  await press(page, "Review");
  await expectText("#review");
  await open("/inbox");
  await page.locator(".delivery summary").click();
  await expectText(".delivery-body");
  await expectText(".switcher");
});
