// Getting in, being kept out, and losing the daemon.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, expectAccessible, test } from "./support/index.js";

const signInHeading = (page) => page.getByRole("heading", { name: "Sign in to Herald" });

test("a link signs one browser in, which stays so until another revokes it", async ({
  page,
  browser,
  herald,
  open,
}) => {
  await herald.notify({ title: "Private matter" });
  const other = await (await browser.newContext()).newPage();
  await other.goto(`${herald.origin}/ui`);
  await expect(signInHeading(other)).toBeVisible();
  expect(await other.content()).not.toContain("Private matter");
  await expectAccessible(other);

  await other.goto(herald.loginLink);
  await expect(other.getByRole("article", { name: "Private matter" })).toBeVisible();
  expect(other.url()).not.toContain("login");
  await other.reload();
  await expect(other.getByRole("article", { name: "Private matter" })).toBeVisible();

  await page.goto(herald.loginLink);
  await expect(page.getByText("That link has expired or been used.")).toBeVisible();

  await other.evaluate(() => document.querySelector("#confirmation").showModal());
  await open("/settings?tab=browsers");
  await expect(page.getByRole("listitem").filter({ hasText: "Chrome on" })).toHaveCount(2);
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(signInHeading(other)).toBeVisible();
  await expect(other.getByText("Private matter")).toBeHidden();
  await expect(other.locator(":modal")).toHaveCount(0);

  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await expect(signInHeading(page)).toBeVisible();
});

test("the API token opens no page", async ({ page, herald }) => {
  await page.goto(`${herald.origin}/ui/now#login=${herald.read("token")}`);
  await expect(page.getByText("That link has expired or been used.")).toBeVisible();
  await page.evaluate((it) => localStorage.setItem("herald-credential", it), herald.read("token"));
  await page.reload();
  await expect(signInHeading(page)).toBeVisible();
});

test("it works through a forwarded port, as with ssh -L", async ({ page, herald }) => {
  const tunnel = createServer((near) => {
    const far = connect(herald.port, "127.0.0.1");
    for (const end of [near, far]) end.on("error", () => [near, far].map((it) => it.destroy()));
    near.pipe(far).pipe(near);
  });
  await once(tunnel.listen(0, "127.0.0.1").unref(), "listening");
  const { id } = await herald.ask({ title: "Deploy?", choices: ["Yes", "No"] });
  await page.goto(
    herald.loginLink.replace(herald.origin, `http://localhost:${tunnel.address().port}`),
  );
  await page.getByRole("button", { name: "Yes" }).click();
  expect((await herald.api(`GET /v1/questions/${id}?wait=20`)).answer.choices).toEqual(["Yes"]);
  tunnel.close();
});

test("a page says when the daemon is away, and catches up by itself", async ({
  page,
  herald,
  open,
}) => {
  const { id } = await herald.ask({ title: "Which branch?" });
  await open("/now");
  await page.getByRole("textbox").fill("release");
  const { port } = herald;

  await herald.stop();
  await expect(page.locator("#offline")).toBeVisible();
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.getByRole("article").getByRole("alert")).toHaveText("Herald is not answering.");

  await herald.start(port);
  await herald.notify({ title: "Back again" });
  await expect(page.getByRole("article", { name: "Back again" })).toBeVisible();
  await expect(page.locator("#offline")).toBeHidden();
  await expect(page.getByRole("article").getByRole("alert")).toHaveCount(0);
  await page.getByRole("button", { name: "Send" }).click();
  expect((await herald.api(`GET /v1/questions/${id}?wait=20`)).answer.text).toBe("release");
});
