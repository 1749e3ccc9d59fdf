// Answering from the phone, through a real relay to a real daemon.

import { HERALD } from "./support/herald.js";
import { askPermission, button, card, expect, expectUsable, test } from "./support/phone.js";

test("Allow reaches the hook that is waiting", async ({ herald, paired: phone }) => {
  const decision = askPermission(herald, { command: "rm -r build\necho \u202egnp.exe\u200b <b>" });
  const request = phone.getByRole("article");
  await expect(request.locator("figure > pre").first()).toHaveText(
    String.raw`rm -r build\necho \u{202e}gnp.exe\u{200b} <b>`,
  );
  await expect(request.getByText("rm -r build")).toHaveCount(1);
  await expectUsable(phone);
  await button(request, "Allow").tap();
  expect(await decision).toEqual({ behavior: "allow" });
  await expect(request).toContainText("Delivered: Allow");
  await expect(phone.getByText("Nothing is waiting")).toBeVisible();
});

test("Deny reaches the hook with its reason", async ({ herald, paired: phone }) => {
  const decision = askPermission(herald, { command: "git push --force" });
  await phone.getByLabel("Reason, if you deny").fill("Not on main");
  await button(phone, "Deny").tap();
  expect(await decision).toMatchObject({
    behavior: "deny",
    message: expect.stringContaining("Not on main"),
  });
});

test("a request too long to show can only be denied", async ({ herald, paired: phone }) => {
  const decision = askPermission(herald, { command: "echo hello; ".repeat(8000) });
  await expect(phone.getByRole("article")).toContainText("Allow it at your desk");
  await expect(button(phone, "Allow")).toHaveCount(0);
  await expectUsable(phone);
  await button(phone, "Deny").tap();
  expect(await decision).toMatchObject({ behavior: "deny" });
});

test("a long request is shown whole, and signed as it was shown", async ({
  herald,
  paired: phone,
}) => {
  const command = `${"echo 'é \"x\" \\ 🔔'; ".repeat(1000)}reboot`;
  const decision = askPermission(herald, { command });
  await expect(phone.locator("figure > pre").first()).toHaveText(command);
  await button(phone, "Allow").tap();
  expect(await decision).toEqual({ behavior: "allow" });
});

test("Allow heeds no tap for half a second after it appears or moves", async ({
  herald,
  paired: phone,
}) => {
  await phone.clock.install();
  const above = await herald.ask({ title: "Above" });
  await expect(card(phone, "Above")).toBeVisible();
  await phone.clock.pauseAt(Date.now() + 5000);
  const answers = [];
  phone.on("request", (request) => request.url().endsWith("/answer") && answers.push(request));
  const allow = button(phone, "Allow");
  // Coming back online makes the app look again at once, though its timers stand still.
  const expectAfterLooking = (hasHappened) =>
    expect(async () => {
      await phone.evaluate(() => dispatchEvent(new Event("online")));
      await phone.clock.runFor(1);
      await hasHappened();
    }).toPass({ intervals: [200] });
  const expectDeafAfter = async (hasHappened) => {
    await expectAfterLooking(hasHappened);
    await phone.clock.runFor(350);
    await allow.tap({ force: true });
    await expect(phone.locator("fieldset:disabled")).toHaveCount(0, { timeout: 1 });
    await phone.clock.runFor(150);
    await expect(allow).toBeEnabled();
  };
  const decision = askPermission(herald, { command: "make" });
  await expectDeafAfter(() => expect(allow).toBeVisible({ timeout: 300 }));
  await herald.api(`DELETE /v1/questions/${above.id}`);
  await expectDeafAfter(() =>
    expect(card(phone, "Above")).toContainText("No longer needed", { timeout: 300 }),
  );

  // What is below it goes, and the page slides.
  const below = await herald.ask({ title: "Below", body: "line\n".repeat(60) });
  await expectAfterLooking(() => expect(card(phone, "Below")).toBeVisible({ timeout: 300 }));
  await card(phone, "Below").getByRole("textbox").scrollIntoViewIfNeeded();
  await herald.api(`DELETE /v1/questions/${below.id}`);
  await expectDeafAfter(() =>
    expect(card(phone, "Below")).toContainText("No longer needed", { timeout: 300 }),
  );
  expect(answers).toEqual([]);
  await allow.tap();
  expect(await decision).toEqual({ behavior: "allow" });
});

test("one tap chooses, several are ticked, and text is typed", async ({
  herald,
  paired: phone,
}) => {
  const single = await herald.ask({ title: "Which store?", choices: ["SQLite", "Postgres"] });
  const choices = ["Lint", "Types", "Tests"];
  const several = await herald.ask({
    title: "Which checks?",
    choices,
    multiple: true,
    allowText: false,
  });
  const typed = await herald.ask({ title: "Name the branch", expiresSeconds: 3600 });
  await expect(phone.getByRole("article")).toHaveCount(3);
  await card(phone, "Which checks?").getByLabel("Tests").check();
  await expectUsable(phone);

  await button(phone, "Postgres").tap();
  expect(await herald.answerTo(single)).toMatchObject({ choices: ["Postgres"], via: "phone" });
  await card(phone, "Which checks?").getByLabel("Lint").check();
  await button(card(phone, "Which checks?"), "Send").tap();
  expect((await herald.answerTo(several)).choices).toEqual(["Lint", "Tests"]);

  const naming = card(phone, "Name the branch");
  await button(naming, "Send").tap();
  await expect(naming.getByRole("alert")).toHaveText("Give an answer first.");
  await naming.getByRole("textbox").fill("é".repeat(2001));
  await button(naming, "Send").tap();
  await expect(naming.getByRole("alert")).toHaveText("Shorten this from 4002 bytes to 4000.");
  await naming.getByRole("textbox").fill("café\nau lait");
  await button(naming, "Send").tap();
  expect(await herald.answerTo(typed)).toMatchObject({ text: "café\nau lait", via: "phone" });
  await expect(naming).toContainText("Delivered");
  await expectUsable(phone);
});

test("a half-typed answer keeps its words and keyboard, and outlives a reload", async ({
  herald,
  paired: phone,
}) => {
  const earlier = await herald.ask({ title: "Earlier" });
  await herald.ask({ title: "Name it" });
  const field = card(phone, "Name it").getByRole("textbox");
  await field.pressSequentially("café");
  await herald.api(`DELETE /v1/questions/${earlier.id}`);
  await herald.ask({ title: "Later" });
  await expect(phone.getByRole("article").getByRole("heading")).toHaveText([
    "Name it",
    "Later",
    "Earlier",
  ]);
  await phone.keyboard.type(" noir");
  await phone.reload();
  await expect(field).toHaveValue("café noir");
});

test("the loser of a race is told who won", async ({ page, herald, open, paired: phone }) => {
  const question = await herald.ask({ title: "Drop the table?", choices: ["Drop it", "Keep it"] });
  await open("/now");
  // The tap is made first, but is slower on its way.
  await phone.evaluate(() => {
    const [send, released] = [fetch, new Promise((resolve) => (window.release = resolve))];
    window.fetch = async (url, options) => (
      url.endsWith("/answer") && (await released),
      send(url, options)
    );
  });
  await button(phone, "Drop it").tap();
  await button(page, "Keep it").click();
  expect(await herald.answerTo(question)).toMatchObject({
    choices: ["Keep it"],
    via: "dashboard",
  });
  await phone.evaluate(() => window.release());
  const told = "Too late. Answered on the dashboard: Keep it";
  await expect(card(phone, "Drop the table?")).toContainText(told);
  await expect(phone.locator("#toast")).toHaveText(told);
  await expectUsable(phone);
});

test("an answer waits for a desktop that is stopped, and is then delivered", async ({
  herald,
  paired: phone,
}) => {
  const question = await herald.ask({ title: "Ship it?", choices: ["Ship", "Hold"] });
  await expect(card(phone, "Ship it?")).toBeVisible();
  await herald.whileAway(async () => {
    await expect(phone.getByText("Study has been offline since")).toBeVisible();
    await button(phone, "Ship").tap();
    await expect(card(phone, "Ship it?")).toContainText("Waiting for delivery: Ship");
    await expectUsable(phone);
  });
  await expect(card(phone, "Ship it?")).toContainText("Delivered: Ship");
  expect(await herald.answerTo(question)).toMatchObject({ choices: ["Ship"], via: "phone" });
  await expect(phone.getByText("offline since")).toBeHidden();
});

test("an answer that waited is too late if the desktop got there first", async ({
  herald,
  relay,
  paired: phone,
}) => {
  const question = await herald.ask({ title: "Ship it?", choices: ["Ship"] });
  await expect(card(phone, "Ship it?")).toBeVisible();
  try {
    await herald.whileAway(async () => {
      await button(phone, "Ship").tap();
      await expect(card(phone, "Ship it?")).toContainText("Waiting for delivery");
      // So that the desktop is back for a while before its link is.
      relay.server.kill("SIGSTOP");
    });
    await herald.api(`DELETE /v1/questions/${question.id}`);
  } finally {
    relay.server.kill("SIGCONT");
  }
  await expect(card(phone, "Ship it?")).toContainText("Too late. No longer needed");
  expect((await herald.api(`GET /v1/questions/${question.id}`)).state).toBe("withdrawn");
});

test("an answer signed by another key is refused", async ({ herald, paired: phone }) => {
  const question = await herald.ask({ title: "Ship it?", choices: ["Ship"] });
  await phone.evaluate(async () => {
    const { loadPairing, savePairing } = await import("/phone/pairing.js");
    const { key } = await (await import("/phone/keys.js")).newKey();
    await savePairing({ ...(await loadPairing()), key });
  });
  await phone.reload();
  await button(phone, "Ship").tap();
  await expect(card(phone, "Ship it?")).toContainText("Not accepted.");
  await expectUsable(phone);
  expect((await herald.api(`GET /v1/questions/${question.id}`)).state).toBe("pending");
});

test("a sender's words are only ever text, and its links only of the web", async ({
  herald,
  paired: phone,
}) => {
  const title = "<img src=x onerror=alert(1)>";
  const body =
    "See https://example.com/a?b=1. Or [this](javascript:alert(1)), `<i>`\n```\na *b*\n```";
  await herald.ask({ title, body });
  await expect(card(phone, title).getByRole("heading")).toHaveText(title);
  await expect(card(phone, title).getByRole("link")).toHaveAttribute(
    "href",
    "https://example.com/a?b=1",
  );
  await expect(card(phone, title).locator("code, pre")).toHaveText(["<i>", "a *b*"]);
  await expect(card(phone, title).locator("img, i")).toHaveCount(0);
  const linkTo = async () => (await import("/phone/prose.js")).linkTo("javascript:alert(1)");
  expect(await phone.evaluate(linkTo)).toBeUndefined();
});

test("what a phone cannot answer says to go to the desk", async ({ herald, paired: phone }) => {
  const event = {
    session_id: "abc123",
    cwd: "/home/me/shop",
    hook_event_name: "Notification",
    notification_type: "elicitation_dialog",
    message: "A server needs your input",
  };
  await herald.run("sh", [
    "-c",
    'echo "$1" | "$0" hook --client claude-code',
    HERALD,
    JSON.stringify(event),
  ]);
  await expect(phone.getByRole("article")).toContainText("needs you at your desk");
  await expect(phone.getByRole("article").getByRole("button")).toHaveCount(0);
  await expectUsable(phone);
});

test("with no network the app says so, keeps an answer, and still opens", async ({
  herald,
  relay,
  paired: phone,
}) => {
  const question = await herald.ask({ title: "Name it" });
  await card(phone, "Name it").getByRole("textbox").fill("Tunnel");
  await phone.evaluate(() => navigator.serviceWorker.ready);
  await phone.context().setOffline(true);
  await expect(phone.getByText("No network", { exact: true })).toBeVisible();
  await button(phone, "Send").tap();
  await expect(phone.getByRole("alert")).toContainText("Not sent. This phone has no network.");
  await expectUsable(phone);
  await phone.context().setOffline(false);
  await expect(phone.getByText("Online", { exact: true })).toBeVisible();
  await button(phone, "Send").tap();
  expect((await herald.answerTo(question)).text).toBe("Tunnel");

  relay.server.kill("SIGKILL");
  await expect(phone.getByText("The relay cannot be reached.")).toBeVisible();
  await phone.reload();
  await expect(phone.getByText("The relay cannot be reached. Herald keeps trying.")).toBeVisible();
  await expectUsable(phone);
});
