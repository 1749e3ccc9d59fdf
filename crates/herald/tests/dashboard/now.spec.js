// Now: answering, pressing, snoozing and dismissing.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { HERALD } from "./support/herald.js";
import { expect, expectAccessible, test } from "./support/index.js";

const card = (page, name) => page.getByRole("article", { name });
const titles = (page) => page.getByRole("article").getByRole("heading");

test("one press answers a question that an agent asked over MCP", async ({
  page,
  herald,
  open,
}) => {
  await open("/now");
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
  await expectAccessible(page);

  const agent = new Client({ name: "test", version: "1" });
  const server = { command: `${HERALD}-mcp`, args: ["--agent", "codex"], env: herald.env };
  await agent.connect(new StdioClientTransport(server));
  const question = { question: "Drop the table?", choices: ["Drop it", "Keep it"] };
  const asking = agent.callTool({ name: "ask_user", arguments: question });

  await expect(page).toHaveTitle("(1) Now · Herald");
  await page.getByRole("button", { name: "Keep it" }).click();
  const { state, answer } = JSON.parse((await asking).content[0].text);
  expect([state, answer.choices, answer.via]).toEqual(["answered", ["Keep it"], "dashboard"]);
  await expect(page).toHaveTitle("Now · Herald");
  await agent.close();
});

test("what has waited longest comes first, and then the newest banners", async ({
  page,
  herald,
  open,
}) => {
  await herald.notify({ title: "Old banner", body: "**Bold** and `code`", snooze: true });
  await herald.ask({ title: "Old question", choices: ["a", "b"], multiple: true });
  await herald.notify({ title: "New banner", url: "https://example.com" });
  await herald.ask({ title: "New question" });
  await open("/now");
  await expect(titles(page)).toHaveText([
    "Old question",
    "New question",
    "New banner",
    "Old banner",
  ]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "Dismiss all" }).click();
  await expect(titles(page)).toHaveText(["Old question", "New question"]);
});

test("a half-typed answer keeps its words, cursor and keyboard through updates", async ({
  page,
  herald,
  open,
}) => {
  const earlier = await herald.ask({ title: "Earlier" });
  const question = await herald.ask({ title: "Name it" });
  await open("/now");
  await card(page, "Name it").getByRole("textbox").pressSequentially("café lait");
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowLeft");

  await herald.notify({ title: "Meanwhile" });
  await herald.api(`DELETE /v1/questions/${earlier.id}`);
  await expect(titles(page)).toHaveText(["Name it", "Meanwhile"]);

  page.once("dialog", (leaving) => leaving.dismiss());
  await page.evaluate(() => location.assign("/ui/history"));
  await page.keyboard.type("au ");
  await page.keyboard.press("Enter");
  expect((await herald.answerTo(question)).text).toBe("café au lait");
});

test("an empty answer is refused beside its field, and several choices go together", async ({
  page,
  herald,
  open,
}) => {
  const choices = ["Linux", "macOS", "Windows"];
  const question = await herald.ask({ title: "Where?", choices, multiple: true, allowText: true });
  await open("/now");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(card(page, "Where?").getByRole("alert")).toBeVisible();

  await page.getByLabel("Windows").check();
  await page.getByLabel("Linux").check();
  await page.getByRole("textbox").fill("in that order");
  await page.getByRole("button", { name: "Send" }).click();
  expect(await herald.answerTo(question)).toMatchObject({
    choices: ["Linux", "Windows"],
    text: "in that order",
  });
});

test("a press that lands just as a choice appears answers nothing", async ({
  page,
  herald,
  open,
}) => {
  await page.clock.install();
  const question = await herald.ask({ title: "Sure?", choices: ["Yes", "No"] });
  await page.clock.pauseAt(Date.now() + 60_000);
  await open("/now");
  await page.getByRole("button", { name: "Yes" }).click({ force: true });
  await page.clock.resume();
  await page.getByRole("button", { name: "No" }).click();
  expect((await herald.answerTo(question)).choices).toEqual(["No"]);
});

test("a banner is snoozed, replied to and dismissed", async ({ page, herald, open }) => {
  await herald.notify({ id: "later", title: "Later" });
  await herald.notify({ id: "chat", title: "Chat", buttons: [{ label: "Reply", reply: {} }] });
  await open("/now");

  await card(page, "Later").getByLabel("Snooze").click();
  await card(page, "Later").getByRole("button", { name: "1 hour" }).click();
  await expect(card(page, "Later")).toContainText("Snoozed until");

  await card(page, "Chat").getByRole("textbox").fill("On my way");
  await card(page, "Chat").getByRole("button", { name: "Reply" }).click();
  expect((await herald.api("GET /v1/replies/wait?id=chat")).reply.text).toBe("On my way");

  await card(page, "Later").getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByText("Nothing is waiting for you")).toBeVisible();
});

test("a command runs only once the person has read and allowed it", async ({
  page,
  herald,
  open,
}) => {
  const made = join(herald.home, "made");
  const command = `touch ${made}`;
  await herald.api("POST /v1/register", { app: "ci", allowCommands: true });
  await herald.notify({ title: "Failed", buttons: [{ label: "Retry", command }] });
  await open("/now");

  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByRole("region", { name: /Run this command/ })).toContainText(command);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByRole("button", { name: "Run once" })).toBeEnabled();
  expect(existsSync(made)).toBe(false);

  await page.getByRole("button", { name: "Run once" }).click();
  await expect.poll(() => existsSync(made)).toBe(true);
});

test("a half-typed reply outlasts its banner, until it is discarded", async ({
  page,
  herald,
  open,
}) => {
  const buttons = [{ label: "Reply", reply: {} }];
  for (const id of ["Typed in", "Untouched"]) await herald.notify({ id, title: id, buttons });
  await open("/now");
  const field = card(page, "Typed in").getByRole("textbox");
  await field.fill("On my");
  await herald.api("POST /v1/dismissAll", { app: "ci" });
  await expect(titles(page)).toHaveText(["Typed in"]);
  await expect(page.getByText("What you typed was not sent.")).toBeVisible();
  await page.keyboard.type(" way");
  await expect(field).toHaveValue("On my way");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Discard" }).click();
  await expect(titles(page)).toHaveCount(0);
});

test("an answer that is too long is refused, not cut", async ({ page, herald, open }) => {
  const question = await herald.ask({ title: "The log?" });
  await open("/now");
  await page.getByRole("textbox").fill("é".repeat(2001));
  await page.keyboard.press("Enter");
  await expect(card(page, "The log?").getByRole("alert")).toHaveText(
    "Shorten this from 4002 bytes to 4000.",
  );
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Enter");
  expect((await herald.answerTo(question)).text).toBe("é".repeat(2000));
  await expect(titles(page)).toHaveCount(0);
});

test("a banner that reports progress keeps its buttons pressable", async ({
  page,
  herald,
  open,
}) => {
  const buttons = [{ label: "Stop", url: "https://ci.example/stop" }];
  await herald.notify({ id: "build", title: "Step 1", buttons });
  await open("/now");
  const stop = page.getByRole("button", { name: "Stop" });
  await expect(stop).toBeEnabled();
  await stop.evaluate((button) => {
    new MutationObserver(() => (window.wasGuardedAnew = true)).observe(button, {
      attributeFilter: ["aria-disabled"],
    });
  });
  await herald.notify({ id: "build", title: "Step 2", buttons });
  await expect(titles(page)).toHaveText(["Step 2"]);
  expect(await page.evaluate(() => window.wasGuardedAnew)).toBeUndefined();
});
