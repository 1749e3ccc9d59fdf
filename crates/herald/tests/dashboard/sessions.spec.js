// Now: the agents' sessions, and a client's permission request.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { HERALD } from "./support/herald.js";
import { expect, expectAccessible, test } from "./support/index.js";

/** The decision that a hook gives Claude Code. */
async function askPermission(herald, input) {
  const hook = promisify(execFile)(HERALD, ["hook"], { env: herald.env });
  const event = { hook_event_name: "PermissionRequest", session_id: "s", cwd: "/src/shop" };
  hook.child.stdin.end(JSON.stringify({ ...event, tool_name: "Write", tool_input: input }));
  return JSON.parse((await hook).stdout).hookSpecificOutput.decision;
}

test("sessions are listed as they change, those waiting first", async ({ page, herald, open }) => {
  await open("/now");
  await herald.api("PUT /v1/sessions/a", { client: "codex", project: "<b>api</b>" });
  const far = { client: "gemini", project: "docs", host: "box", state: "waiting" };
  await herald.api("PUT /v1/sessions/b", far);
  await expect(page.locator(".session")).toHaveText([
    /docs @ box.*Gemini CLI.*Waiting/,
    /<b>api<\/b>.*Codex.*Working/,
  ]);
  await expect(page.getByText("No agent is waiting")).toBeHidden();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Forget" }).first().click();
  await expect(page.locator(".session")).toHaveCount(1);
  await herald.api("PUT /v1/sessions/a", { terminal: { tmux: { socket: herald.home, id: 1 } } });
  await page.getByRole("button", { name: "Open" }).click();
  await expect(page.locator(".toast")).toContainText("tmux");

  await page.getByRole("button", { name: "I'm away" }).click();
  await expect(page.getByRole("button", { name: "I'm back" })).toBeVisible();
  expect((await herald.api("GET /v1/presence")).reason).toBe("set");
});

test("a long input is shown whole, and allowed or denied", async ({ page, herald, open }) => {
  await open("/now");
  await expect.poll(async () => (await herald.ask({ title: "?" })).answerable).toBeUndefined();
  await herald.api("POST /v1/dismissAll", {});
  const content = `${"line\n".repeat(300)}the end\u202e`;
  const allowing = askPermission(herald, { file_path: "/src/shop/a.txt", content });
  await expect(page.locator(".subject").first()).toContainText("the end\\u{202e}");
  await expectAccessible(page);
  await page.waitForTimeout(600);
  await page.getByRole("button", { name: "Allow" }).click();
  expect(await allowing).toEqual({ behavior: "allow" });

  const denying = askPermission(herald, { file_path: "/etc/hosts" });
  await expect(page.getByText("/etc/hosts")).toBeVisible();
  await page.getByRole("textbox", { name: "Reason to deny" }).fill("Not that file");
  await page.getByRole("button", { name: "Deny" }).click();
  expect(await denying).toEqual({ behavior: "deny", message: "Not that file" });
});
