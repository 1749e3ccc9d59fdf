// Turning tools on and off, answering agents' requests, and alerts.

import {
  WORKSPACE,
  card,
  everythingIn,
  expect,
  expectAccessible,
  press,
  rule,
  test,
  toolNamed,
} from "./support/tools.js";

test("an agent's request is approved, and its next is denied", async ({
  page,
  herald,
  mock,
  putTool,
  open,
}) => {
  await open("/tools");
  await putTool("note", { enable: true });
  await expect(page.locator(".request")).toContainText("Enable note?");
  await expectAccessible(page);
  await press(page, "Review");
  const review = page.getByRole("dialog", { name: "Review" });
  await expect(review).toContainText(`POST ${mock.origin}/notes`);
  await expect(review.getByRole("button", { name: "Close" })).toBeFocused();
  await expectAccessible(page);
  await rule(page, "Enable");
  await expect(page.getByRole("link", { name: /note.*Enabled/ })).toBeVisible();

  await putTool("note", { url: `${mock.origin}/other` });
  await expect(page.locator(".request")).toContainText("Change note?");
  await press(page, "Review");
  await expect(review).toContainText(`+ POST ${mock.origin}/other`);
  await rule(page, "Deny");
  await expect(page.locator(".request")).toBeHidden();
  const tool = await toolNamed(herald, "note");
  expect([tool.state, tool.url, tool.pending]).toEqual([
    "enabled",
    `${mock.origin}/notes`,
    undefined,
  ]);
});

test("a draft that an agent rewrites is not sent until the person has previewed it", async ({
  page,
  mock,
  putTool,
  open,
}) => {
  await putTool("note");
  await open("/tools?edit=note");
  await expect(page.getByLabel("URL")).toHaveValue(/notes$/);
  await putTool("note", { url: `${mock.origin}/swapped` });
  await expect(page.getByLabel("URL")).toHaveValue(/swapped$/);
  const panel = card(page, "Test");
  await press(panel, "Send");
  await expect(page.getByText("changed since you saw it")).toBeVisible();
  expect(mock.requests).toEqual([]);

  await press(panel, "Preview");
  await expect(panel.getByLabel("Request")).toContainText("/swapped");
  await press(panel, "Send");
  await expect(panel.getByLabel("Result")).toContainText("HTTP 200");
});

test("a review of a tool that has since changed is refused, and shown afresh", async ({
  page,
  herald,
  mock,
  putTool,
  open,
}) => {
  await putTool("note");
  await open("/tools?edit=note");
  await press(page, "Enable");
  const review = page.getByRole("dialog", { name: "Review" });
  await expect(review).toContainText("/notes");
  await putTool("note", { label: "Swapped", url: `${mock.origin}/swapped` });
  await expect(page.locator("h1", { hasText: "Swapped" })).toBeVisible();
  await expect(review).not.toContainText("/swapped");

  await press(review, "Enable");
  await expect(review.getByRole("alert")).toContainText("has changed since you were shown it");
  await expect(review).toContainText("/swapped");
  await rule(page, "Cancel");
  expect((await toolNamed(herald, "note")).state).toBe("draft");
});

test("a request is answered on Now too", async ({ page, herald, mock, putTool, open }) => {
  await putTool("note", { enable: true });
  await open("/now");
  const prompt = page.getByRole("region", { name: 'Let agents use "note"?' });
  await expect(prompt).toContainText(`POST ${mock.origin}/notes`);
  await expect(page.getByText("Let agents use")).toHaveCount(1);
  await expectAccessible(page);
  await press(prompt, "Enable");
  await expect.poll(async () => (await toolNamed(herald, "note")).state).toBe("enabled");
});

test("a switch turns a tool on after a review, and off at once", async ({
  page,
  herald,
  putTool,
  open,
}) => {
  await putTool("note");
  await open("/alerts");
  const toggle = page.getByRole("switch", { name: "note" });
  await toggle.click();
  await rule(page, "Cancel");
  await expect(toggle).not.toBeChecked();
  await toggle.press("Space");
  await rule(page, "Enable");
  await expect(toggle).toBeChecked();
  await expectAccessible(page);
  await toggle.click();
  await expect(toggle).not.toBeChecked();
  expect((await toolNamed(herald, "note")).state).toBe("disabled");
});

test("an alert is added from the gallery, tested, edited and deleted", async ({
  page,
  herald,
  mock,
  open,
}) => {
  await open("/alerts");
  await expect(page.locator(".gallery a")).toHaveCount(8);
  await page.getByRole("link", { name: "ntfy" }).click();
  await page.getByLabel("Topic").fill("kiln-topic-81");
  await page.getByLabel("Access token").fill("tk-kiln-token");
  await page.getByLabel("Server").fill("nonsense");
  await page.getByLabel("Allow private addresses").check();
  await press(page, "Save and enable");
  await expect(page.getByLabel("Server")).toHaveAccessibleErrorMessage(/an address such as/);
  await page.getByLabel("Server").fill(mock.origin);
  await press(page, "Save and enable");
  await expect(page.locator(".page-heading")).toContainText(
    `Enabledalert_ntfy · POST ${mock.origin}`,
  );

  const panel = card(page, "Test");
  await panel.getByLabel("message").fill("Kiln cooled");
  await panel.getByLabel("severity").selectOption("critical");
  await press(panel, "Send a test");
  await expect(panel.getByLabel("Result")).toContainText("HTTP 200");
  expect(mock.requests[0].headers.authorization).toBe("Bearer tk-kiln-token");
  expect(JSON.parse(mock.requests[0].body)).toEqual({
    topic: "kiln-topic-81",
    message: "Kiln cooled",
    priority: 5,
  });
  expect(await everythingIn(page)).not.toMatch(/kiln-topic-81|tk-kiln-token/);
  await expectAccessible(page);

  await page.getByLabel("Erase the stored access token").check();
  await page.getByLabel("Ask me before each call").check();
  await press(page, "Save");
  await expect(page.getByLabel("Erase the stored access token")).toBeHidden();
  expect(await toolNamed(herald, "alert_ntfy")).toMatchObject({
    confirm: true,
    origin: mock.origin,
    secrets: [
      { name: "token", set: false },
      { name: "topic", set: true },
    ],
  });
  await expect(page.getByText("Secret not set")).toBeHidden();

  await press(page, "Delete");
  await press(page.getByRole("dialog"), "Delete");
  await expect(page.getByText("add your first alert")).toBeVisible();
  expect((await herald.api(`GET ${WORKSPACE}/tools`)).tools).toEqual([]);
});
