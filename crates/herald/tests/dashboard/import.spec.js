// Importing an OpenAPI document through the picker.

import {
  WORKSPACE,
  card,
  everythingIn,
  expect,
  expectAccessible,
  press,
  rule,
  test,
} from "./support/tools.js";

function documentOf(origin, paths) {
  return JSON.stringify({
    openapi: "3.1.0",
    info: { title: "Kilns", version: "1" },
    servers: [{ url: origin }],
    security: [{ token: [] }],
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    paths,
  });
}

test("chosen operations become tools that share a secret and are enabled together", async ({
  page,
  herald,
  mock,
  putTool,
  open,
}) => {
  await putTool("shop_taken");
  const upload = {
    operationId: "upload",
    requestBody: { required: true, content: { "image/png": {} } },
  };
  const paths = {
    "/kilns": { get: { operationId: "listKilns" }, post: { operationId: "addKiln" } },
    "/photos": { post: upload, get: { operationId: "listPhotos" } },
    "/taken": { get: { operationId: "taken" } },
  };
  await open("/workspace");
  await page.getByLabel("Or paste the document").fill('{"swagger": "2.0"}');
  await press(page, "List operations");
  await expect(page.getByLabel("Or paste the document")).toHaveAccessibleErrorMessage(/Swagger/);
  await page.getByLabel("Or paste the document").fill(documentOf(mock.origin, paths));
  await page.getByLabel("Prefix").fill("shop_");
  await page.getByLabel("Allow private addresses").check();
  await press(page, "List operations");

  const picker = card(page, "Choose operations");
  await expect(picker.getByLabel(/POST \/photos.*Not supported.*image\/png/)).toBeDisabled();
  await picker.getByLabel("GET /photos").uncheck();
  await expectAccessible(page);
  await press(picker, "Import");
  await expect(card(page, "Imported 2 tools")).toContainText(/shop_list_kilns.*Skipped.*taken/);

  const finish = card(page, "Finish this import");
  await expect(finish).toContainText(`Sent only to ${mock.origin}.`);
  await finish.getByLabel("token").fill("kiln-token-93");
  await expectAccessible(page);
  await press(finish, "Save secrets");
  await expect(finish.getByLabel("token")).toBeHidden();
  expect(await everythingIn(page)).not.toContain("kiln-token-93");
  await press(finish, "Enable all");
  await expect(page.getByRole("dialog")).toContainText("Let agents use these 2 tools?");
  await rule(page, "Enable all");
  await expect(finish).toBeHidden();

  for (const name of ["shop_list_kilns", "shop_add_kiln"]) {
    await herald.api(`POST ${WORKSPACE}/tools/${name}/call`, {});
  }
  const sent = mock.requests.map(({ method, headers }) => `${method} ${headers.authorization}`);
  expect(sent).toEqual(["GET Bearer kiln-token-93", "POST Bearer kiln-token-93"]);
});

test("a large file is narrowed by the filter, and an empty choice is not sent", async ({
  page,
  herald,
  mock,
  open,
}) => {
  const paths = {};
  for (let number = 0; number < 1234; number++) {
    const tags = [number % 40 === 0 ? "glazes" : "kilns"];
    paths[`/items/${number}`] = {
      get: { operationId: `item${number}`, tags, description: "Long. ".repeat(400) },
    };
  }
  await open("/workspace");
  const buffer = Buffer.from(documentOf(mock.origin, paths));
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "kilns.json", mimeType: "application/json", buffer });
  await page.getByLabel("Allow private addresses").check();
  await press(page, "List operations");
  const picker = card(page, "Choose operations");
  const importing = picker.getByRole("button", { name: "Import" });
  await expect(picker).toContainText("0 of 1,234 chosen");
  await expect(importing).toBeDisabled();
  await press(picker, "Select matches");
  await expect(picker).toContainText("at most 200 tools");
  await expect(importing).toBeDisabled();

  await press(picker, "Select none");
  await picker.getByLabel("Filter operations").fill("GLAZES get");
  await expect(picker.getByRole("listitem")).toHaveCount(31);
  await press(picker, "Select matches");
  await picker.getByLabel("Filter operations").fill("/items/1233");
  await picker.getByLabel("GET /items/1233").check();
  await importing.click();
  await expect(card(page, "Imported 32 tools")).toBeVisible();
  expect((await herald.api(`GET ${WORKSPACE}/tools`)).tools).toHaveLength(32);
});
