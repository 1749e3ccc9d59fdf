// Waking the phone: from the relay, through a push service, to the worker's notification.

import {
  askPermission,
  button,
  card,
  expect,
  expectUsable,
  test as base,
} from "./support/phone.js";

const test = base.extend({
  /** The phone's worker, once notifications are on. */
  worker: async ({ paired: phone, herald, relay, pushService }, use) => {
    const context = phone.context();
    await context.grantPermissions(["notifications"]);
    await phone.reload();
    await expect(phone.getByText("Notifications are on")).toBeVisible();
    await expect.poll(async () => (await herald.api("GET /v1/phones")).phones[0].push).toBe(true);
    const [worker] = context.serviceWorkers();
    const devtools = await context.newCDPSession(phone);
    const registered = new Promise((resolve) =>
      devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) => {
        if (registrations.length) resolve(registrations[0].registrationId);
      }),
    );
    await devtools.send("ServiceWorker.enable");
    const address = { origin: relay.origin, registrationId: await registered };

    // Under the app's lock, since listing them loses one that is appearing.
    await worker.evaluate(() => {
      self.list = (filter) =>
        navigator.locks.request("notifications", () => self.registration.getNotifications(filter));
    });
    const shown = () =>
      worker.evaluate(async () =>
        (await self.list()).map(({ title, body, tag, actions }) => ({
          title,
          body,
          tag,
          actions: actions.map((it) => it.title),
        })),
      );
    const deliver = (data) =>
      devtools.send("ServiceWorker.deliverPushMessage", { ...address, data });
    /** Hands the next push to the browser, and gives it with its notification. */
    const receive = async () => {
      const push = await pushService.next();
      await deliver(push.text);
      const find = async () => (await shown()).find(({ tag }) => tag === JSON.parse(push.text).id);
      await expect.poll(find).toBeDefined();
      return { ...push, ...(await find()) };
    };
    const tap = (tag, action = "") =>
      worker.evaluate(
        async ([tag, action]) => {
          const [notification] = await self.list({ tag });
          const event = new self.NotificationEvent("notificationclick", { notification, action });
          // An event that a script made can neither be prolonged nor raise a window.
          event.waitUntil = (work) => work.catch(() => {});
          self.dispatchEvent(event);
        },
        [tag, action],
      );
    await use({ shown, deliver, receive, tap });
  },
});

test("a question buzzes, and is answered from its notification", async ({
  herald,
  relay,
  phone,
  worker,
}) => {
  await expectUsable(phone);
  await phone.goto("about:blank");
  const question = await herald.ask({
    title: "Ship it?",
    body: "Tests pass ✓",
    choices: ["Ship", "Hold"],
  });
  const { headers, claims, tag, body, actions } = await worker.receive();
  expect(headers).toMatchObject({ urgency: "high", ttl: "86400", topic: tag.slice(2) });
  expect(claims.sub).toBe(relay.origin);
  expect(claims.exp).toBeLessThan(Date.now() / 1000 + 86_400);
  expect([body, actions]).toEqual(["Ship it?\nTests pass ✓", ["Ship", "Hold"]]);
  await worker.tap(tag, "1");
  expect(await herald.answerTo(question)).toMatchObject({ choices: ["Hold"], via: "phone" });
  expect(await worker.shown()).toEqual([]);
});

test("a notification offers nothing that it cannot show whole, and never Allow", async ({
  herald,
  worker,
}) => {
  const choices = ["Yes", "No"];
  for (const question of [
    { title: "Three", choices: [...choices, "Maybe"] },
    { title: "Several", choices, multiple: true },
    { title: "Long", choices, body: "word ".repeat(50) },
    { title: "Longer than a push", choices, body: "🔔".repeat(4000) },
  ]) {
    await herald.ask(question);
    expect(await worker.receive()).toMatchObject({
      body: expect.stringContaining(question.title),
      actions: [],
    });
  }
  askPermission(herald, { command: "ls" });
  expect((await worker.receive()).actions).toEqual([]);
});

test("an answer from a notification is told if it is late or still on its way", async ({
  herald,
  phone,
  worker,
}) => {
  await phone.goto("about:blank");
  const withdrawn = await herald.ask({ title: "First?", choices: ["Yes"] });
  const first = await worker.receive();
  await herald.ask({ title: "Second?", choices: ["Yes"] });
  const second = await worker.receive();
  await herald.api(`DELETE /v1/questions/${withdrawn.id}`);
  await worker.tap(first.tag, "0");
  const told = (title, body) =>
    expect.poll(worker.shown).toContainEqual(expect.objectContaining({ title, body }));
  await told("First?", "Too late. No longer needed");
  await herald.stop();
  await worker.tap(second.tag, "0");
  await told("Second?", "Waiting for delivery: Yes");
});

test("a tap opens its item, and what is settled loses its notification", async ({
  herald,
  phone,
  worker,
}) => {
  const questions = [];
  for (const title of ["One", "Two", "Three"]) {
    const question = await herald.ask({ title, choices: ["a", "b", "c", "d", "e", "f"] });
    questions.push({ ...question, tag: (await worker.receive()).tag });
  }
  const [one, two, three] = questions;
  await worker.tap(three.tag);
  await expect(card(phone, "Three")).toBeFocused();
  await expect(card(phone, "Three")).toBeInViewport();
  await herald.api(`DELETE /v1/questions/${one.id}`);
  await expect.poll(worker.shown).toMatchObject([{ tag: two.tag }]);

  await phone.goto("about:blank");
  await herald.api(`DELETE /v1/questions/${two.id}`);
  await herald.ask({ title: "Four" });
  const four = await worker.receive();
  await expect.poll(worker.shown).toMatchObject([{ tag: four.tag }]);
  await phone.goto(`/phone/#item=${four.tag}`);
  await expect(card(phone, "Four")).toBeFocused();
});

test("a push that cannot be read still shows something", async ({ worker }) => {
  await worker.deliver("not JSON");
  await expect.poll(worker.shown).toMatchObject([{ body: "Open the app to see what is new." }]);
});

test("a dropped subscription is made again, and one turned off stays off", async ({
  herald,
  phone,
  pushService,
  worker,
}) => {
  const hasPush = async () => (await herald.api("GET /v1/phones")).phones[0].push;
  pushService.subscriptions[0].isGone = true;
  await herald.ask({ title: "Lost" });
  await expect.poll(() => pushService.subscriptions.length).toBe(2);
  await expect.poll(hasPush).toBe(true);
  await herald.ask({ title: "Heard" });
  expect((await worker.receive()).body).toBe("Heard");

  await button(phone, "Turn off").tap();
  await expect.poll(hasPush).toBe(false);
  await phone.reload();
  await button(phone, "Turn on").tap();
  await expect.poll(hasPush).toBe(true);
});

test("Chromium finds the app installable", async ({ phone }) => {
  await phone.goto("/phone/");
  const devtools = await phone.context().newCDPSession(phone);
  expect((await devtools.send("Page.getAppManifest")).errors).toEqual([]);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // A test's browser is a private one, where nothing is installed.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});
