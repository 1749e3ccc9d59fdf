// Building, testing and editing a custom tool.

import {
  WORKSPACE,
  addRow,
  card,
  everythingIn,
  expect,
  expectAccessible,
  press,
  rule,
  test,
  toolNamed,
} from "./support/tools.js";

const SECRET = "sk-kiln-4f9a1c77e2";

test("a tool is built, tested and enabled, and its secret is never seen again", async ({
  page,
  herald,
  mock,
  open,
}) => {
  const replies = [];
  await page.route(/\/ui\/(view|api\/v1|api\/person\/tool)\//, async (route) => {
    const response = await route.fetch();
    replies.push(await response.text());
    await route.fulfill({ response });
  });
  await open("/tools");
  await expectAccessible(page);
  await page.getByRole("link", { name: "New tool" }).click();
  await page.getByLabel("Integration name").fill("Kiln log");
  await page.getByLabel("Tool name").fill("log_note");
  await page.getByLabel("Description").fill("Adds a note to the kiln's log.");
  await page.getByLabel("URL").fill(`${mock.origin}/notes`);
  await page.getByLabel("Body template").fill('{"note":"{{note}}"}');
  await page.getByLabel("Allow private addresses").check();
  await addRow(card(page, "Input schema"), "parameter", { Name: "note" });
  await addRow(card(page, "Headers"), "header", { Name: "X-Key", Value: "{{api_key}}" });
  await addRow(card(page, "Secrets"), "secret", { Name: "api_key", Value: SECRET });
  await expectAccessible(page);
  await press(page, "Save as draft");
  await expect(page.locator(".page-heading")).toContainText(/Kiln log.*Draft/);
  await expect(page.getByLabel("Tool name")).not.toBeEditable();

  const panel = card(page, "Test");
  await press(panel, "Preview");
  await expect(panel.getByLabel("note")).toHaveAccessibleErrorMessage(/Missing required argument/);
  await panel.getByLabel("note").fill('say "hi"\nthen {{api_key}}');
  await press(panel, "Preview");
  await expect(panel.getByLabel("Request")).toContainText("X-Key: [redacted:api_key]");
  expect(mock.requests).toEqual([]);
  await press(panel, "Send");
  await expect(panel.getByLabel("Result")).toContainText(/OK.*HTTP 200.*ms.*\[redacted:api_key\]/s);
  const body = String.raw`{"note":"say \"hi\"\nthen {{api_key}}"}`;
  expect(mock.requests).toMatchObject([
    { method: "POST", url: "/notes", headers: { "x-key": SECRET }, body },
  ]);
  await expectAccessible(page);

  await press(page, "Enable");
  await rule(page, "Enable");
  await expect(page.locator(".page-heading")).toContainText("Enabled");
  const called = await herald.api(`POST ${WORKSPACE}/tools/log_note/call`, { args: { note: "x" } });
  expect(called.ok).toBe(true);
  expect(await everythingIn(page)).not.toContain(SECRET);
  for (const name of ["tools", "alerts", "activity"]) {
    await open(`/${name}`);
    await expect(page.locator("#page")).toContainText("log_note");
    expect(await everythingIn(page)).not.toContain(SECRET);
  }
  await page.unrouteAll({ behavior: "ignoreErrors" });
  expect(replies.join()).toContain("[redacted:api_key]");
  expect(replies.join()).not.toContain(SECRET);
});

test("each refusal shows at its field, and a new tool replaces no other", async ({
  page,
  herald,
  mock,
  putTool,
  open,
}) => {
  await putTool("taken");
  await open("/tools?new=http");
  const refused = async (field, words, remedy) => {
    await press(page, "Save and enable");
    await expect(field).toHaveAccessibleErrorMessage(words);
    await expect(field).toBeFocused();
    await field.fill(remedy);
  };
  await page.getByLabel("Tool name").fill("taken");
  await refused(page.getByLabel("Tool name"), "Another tool has this name.", "fresh");
  await refused(page.getByLabel("Description"), /10 to 1024/, "Reads the kiln's log.");
  await refused(page.getByLabel("URL"), /required/, `${mock.origin}/log`);
  await page.getByLabel("Allow private addresses").check();
  await page.getByLabel("Body template").fill("{");
  await refused(page.getByLabel("Body template"), /Not valid JSON/, "{}");

  await addRow(card(page, "Input schema"), "parameter", { Name: "day" });
  const second = await addRow(card(page, "Input schema"), "parameter", { Name: "day" });
  await refused(second.getByLabel("Name"), /earlier parameter/, "kiln");
  const header = await addRow(card(page, "Headers"), "header", { Name: "X-A", Value: "{{b}}" });
  await refused(header.getByLabel("Value"), /not declared/, "b");
  const secret = await addRow(card(page, "Secrets"), "secret", {
    Name: "key",
    Value: "k".repeat(9000),
  });
  await refused(secret.getByLabel("Value"), /too large/, SECRET);

  await page.getByLabel("Method").selectOption("GET");
  await expect(page.getByLabel("Body template")).toBeHidden();
  await press(page, "Save and enable");
  await expect(page.locator(".page-heading")).toContainText("Enabled");
  expect(await toolNamed(herald, "fresh")).toMatchObject({ method: "GET", state: "enabled" });
});

test("what is not edited survives exactly, and constraints can be edited", async ({
  page,
  herald,
  putTool,
  open,
}) => {
  const params = [
    { name: "mode", type: "string", enum: ["", "a\nb", " c"], default: "", description: "\nHow" },
    { name: "heat", type: "integer", enum: [900, 1200], default: 900 },
    { name: "tags", type: "array", default: ["a"], schema: { items: { type: "string" } } },
  ];
  const before = await putTool("fire", { params, bodyType: "text", body: "\n{{mode}}\r\nend" });
  await open("/tools?edit=fire");
  await page.getByLabel("Integration name").fill("Fire the kiln");
  await press(page, "Save");
  await expect(page.getByRole("heading", { name: "Fire the kiln" })).toBeVisible();
  expect(await toolNamed(herald, "fire")).toMatchObject({
    params: before.params,
    body: before.body,
    state: "draft",
  });

  const [, heat, tags] = await card(page, "Input schema").getByRole("listitem").all();
  await heat.getByText("More: allowed values, default").click();
  await heat.getByLabel("Allowed values").fill("1000\n1100\n");
  await heat.getByLabel("Default").fill("1100");
  await tags.getByText("More: default, schema").click();
  await tags.getByLabel("JSON Schema").fill("{");
  await press(page, "Save");
  await expect(tags.getByLabel("JSON Schema")).toHaveAccessibleErrorMessage(/JSON object/);
  await tags.getByLabel("JSON Schema").fill('{"maxItems": 3}');
  await press(page, "Save");
  await expect
    .poll(async () => (await toolNamed(herald, "fire")).params)
    .toMatchObject([params[0], { enum: [1000, 1100], default: 1100 }, { schema: { maxItems: 3 } }]);
});

test("a blank secret is kept, a removed one is deleted, and an unset one is flagged", async ({
  page,
  herald,
  mock,
  putTool,
  open,
}) => {
  const headers = [{ name: "X-Keys", value: "{{kept}} {{unset}}" }];
  await putTool("note", { headers, secrets: { kept: SECRET, spare: "spare-value", unset: "" } });
  await open("/tools");
  await page.getByRole("link", { name: /note.*Draft.*Secret not set/ }).click();
  const rows = card(page, "Secrets").getByRole("listitem");
  await rows.nth(2).getByLabel("Value").fill("now-it-is-set");
  await press(rows.nth(1), "Remove secret");
  await press(page, "Save");
  await expect(page.getByPlaceholder("Stored. Leave blank")).toHaveCount(2);
  expect(await everythingIn(page)).not.toContain("now-it-is-set");
  expect((await toolNamed(herald, "note")).secrets.map((it) => it.name)).toEqual(["kept", "unset"]);
  await press(card(page, "Test"), "Send");
  await expect(page.getByLabel("Result")).toContainText("HTTP 200");
  expect(mock.requests[0].headers["x-keys"]).toBe(`${SECRET} now-it-is-set`);
});

test("secrets go to a new origin only when the person moves them", async ({
  page,
  herald,
  mock,
  putTool,
  open,
}) => {
  await putTool("note", { secrets: { api_key: SECRET } });
  await open("/tools?edit=note");
  const warning = page.getByRole("dialog", { name: "Send its secrets somewhere new?" });
  const move = async (origin, answer) => {
    await page.getByLabel("URL").fill(`${origin}/notes`);
    await press(page, "Save");
    await expect(warning).toContainText(`would now go to ${origin}`);
    await press(warning, answer);
  };
  const stored = () => toolNamed(herald, "note");
  const elsewhere = mock.origin.replace("127.0.0.1", "localhost");

  await move(elsewhere, "Cancel");
  await expect(page.getByText("Unsaved changes")).toBeVisible();
  expect(await stored()).toMatchObject({ origin: mock.origin });
  await move(elsewhere, "Move secrets");
  await expect(page.locator(".page-heading")).toContainText(elsewhere);
  expect(await stored()).toMatchObject({ origin: elsewhere, secrets: [{ set: true }] });
  await move(mock.origin, "Erase secrets");
  await expect.poll(stored).toMatchObject({ origin: mock.origin, secrets: [{ set: false }] });
});

test("the form follows the daemon until it is edited, and then keeps what is typed", async ({
  page,
  herald,
  putTool,
  open,
}) => {
  await putTool("note");
  await open("/tools?edit=note");
  await putTool("note", { label: "Renamed" });
  await expect(page.getByLabel("Integration name")).toHaveValue("Renamed");

  const row = await addRow(card(page, "Headers"), "header", { Name: "X-Typed" });
  await putTool("note", { label: "Again" });
  await expect(page.getByText("This tool has changed since you began.")).toBeVisible();
  await expect(row.getByLabel("Name")).toHaveValue("X-Typed");
  await expect(row.getByLabel("Name")).toBeFocused();
  await press(page, "Discard my changes");
  await expect(page.getByLabel("Integration name")).toHaveValue("Again");
  await expect(row).toBeHidden();

  await page.getByLabel("Integration name").fill("Mine");
  await page.locator(".back").click();
  await press(page.getByRole("dialog", { name: "Leave without saving?" }), "Cancel");
  await herald.api(`DELETE ${WORKSPACE}/tools/note`);
  await expect(page.getByText("There is no tool named note.")).toBeVisible();
  await press(page, "Save");
  await expect(page.locator(".page-heading")).toContainText(/Mine.*Draft/);

  await press(page, "Delete");
  await press(page.getByRole("dialog"), "Delete");
  await expect(page.getByText("No custom tools yet")).toBeVisible();
});
