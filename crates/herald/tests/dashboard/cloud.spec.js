// Settings > Cloud, and the relay's own pages.

import { createHash } from "node:crypto";
import { HERALD } from "./support/herald.js";
import { expect, expectAccessible, test } from "./support/index.js";

const VERIFIER = "v".repeat(43);

async function pairedRelay(herald) {
  const relay = await herald.startRelay();
  await relay.pair();
  return relay;
}

async function register(relay, metadata) {
  return (await (await relay.post("/register", JSON.stringify(metadata))).json()).client_id;
}

test("a relay is paired, given a key, and turned off", async ({ page, herald, open }) => {
  const relay = await herald.startRelay();
  await open("/settings?tab=cloud");
  const join = page.locator("#join");
  await join.getByLabel("Address").fill("http://relay.example.com");
  await join.getByRole("button", { name: "Pair" }).click();
  await expect(join.getByRole("alert")).toContainText("https");
  await join.getByLabel("Address").fill(relay.origin);
  await join.getByLabel("Pairing secret").fill("not the secret");
  await join.getByRole("button", { name: "Pair" }).click();
  await expect(join.getByRole("alert")).toContainText("refused the pairing secret");
  await expectAccessible(page);
  await join.getByLabel("Pairing secret").fill(relay.secret);
  await join.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("Online", { exact: true })).toBeVisible();

  await page.getByLabel("New key").fill("ci-bot");
  await page.getByRole("button", { name: "Create" }).click();
  const key = await page.locator("#shown-once pre").first().textContent();
  await page.getByRole("button", { name: "Done" }).click();
  await relay.post("/v1/notify", JSON.stringify({ title: "<b>Built</b>" }), key);
  await expect(page.locator("[data-key='Last relay items']")).toContainText(
    /<b>Built<\/b>.*Displayed/,
  );
  expect(await page.content()).not.toContain(key);

  await page.getByText("Advanced").click();
  await expect(page.getByLabel("Notifications waiting")).toBeDisabled();
  await page
    .getByLabel("Operator token")
    .fill(await herald.run(HERALD, ["relay", "operator-token"]));
  await page.getByRole("button", { name: "Store" }).click();
  await page.getByLabel("Notifications waiting").fill("7");
  await page.keyboard.press("Tab");
  await expect
    .poll(async () => (await herald.api("GET /v1/relay/settings")).settings.maxQueue)
    .toBe(7);
  await page.getByRole("button", { name: "Test", exact: true }).click();
  await expect(page.getByText("came back, and was displayed")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Reveal" }).click();
  await expect(page.locator("#shown-once pre")).toHaveText(relay.secret);
  await page.getByRole("button", { name: "Done" }).click();

  relay.server.kill();
  await page.getByRole("button", { name: "Turn off anyway" }).click();
  await page.waitForTimeout(600);
  await page.locator("#confirmation-yes").click();
  await expect(join).toBeVisible();
  await page.getByRole("link", { name: "host yourself" }).click();
  await expect(page.getByRole("heading", { name: "TLS behind nginx" })).toBeVisible();
});

test("the relay's page follows an approval in Settings", async ({
  page,
  context,
  herald,
  open,
}) => {
  const relay = await pairedRelay(herald);
  const redirect_uri = `${relay.origin}/health`;
  const client_id = await register(relay, { client_name: "A & B", redirect_uris: [redirect_uri] });
  const code_challenge = createHash("sha256").update(VERIFIER).digest("base64url");
  const asking = {
    response_type: "code",
    code_challenge_method: "S256",
    code_challenge,
    state: "s 1",
  };
  const browser = await context.newPage();
  await browser.goto(
    `${relay.origin}/authorize?${new URLSearchParams({ client_id, redirect_uri, ...asking })}`,
  );
  await expect(browser.getByRole("heading")).toHaveText("A & B wants to connect to Herald");
  await expectAccessible(browser);

  await open("/settings?tab=cloud");
  await page.bringToFront();
  const connector = page.getByRole("group", { name: "A & B" });
  await expect(connector).toContainText("Asking");
  await page.waitForTimeout(600);
  await connector.getByRole("button", { name: "Approve" }).click();
  await browser.waitForURL(/\/health\?code=.*&state=s\+1$/);
  const code = new URL(browser.url()).searchParams.get("code");
  const grant = { grant_type: "authorization_code", code, code_verifier: VERIFIER };
  const tokens = await relay.post(
    "/token",
    new URLSearchParams({ client_id, redirect_uri, ...grant }),
  );
  const { access_token } = await tokens.json();
  const notify = async () => (await relay.post("/v1/notify", '{"title":"t"}', access_token)).status;
  expect(await notify()).toBe(202);

  await connector.getByRole("button", { name: "Revoke" }).click();
  await page.waitForTimeout(600);
  await page.locator("#confirmation-yes").click();
  await expect(connector).toBeHidden();
  expect(await notify()).toBe(401);
});

test("the code in Settings approves on the relay's page", async ({
  page,
  context,
  herald,
  open,
}) => {
  const relay = await pairedRelay(herald);
  const client_id = await register(relay, {
    grant_types: ["urn:ietf:params:oauth:grant-type:device_code"],
  });
  const begun = await (
    await relay.post("/device_authorization", new URLSearchParams({ client_id }))
  ).json();
  await open("/settings?tab=cloud");
  const code = await page.locator(".approval-code").textContent();

  const browser = await context.newPage();
  await browser.goto(begun.verification_uri_complete);
  await browser.getByRole("button", { name: "Continue" }).click();
  await browser.getByLabel("6 digits").fill("wrong");
  await browser.getByRole("button", { name: "Approve" }).click();
  await expect(browser.getByRole("alert")).toContainText("4 tries left");
  await browser.getByLabel("6 digits").fill(code);
  await browser.keyboard.press("Enter");
  await expect(browser.getByText("Approved.")).toBeVisible();
  await page.bringToFront();
  await expect(page.getByRole("group", { name: "An app" })).toContainText("cloud.an-app");
});
