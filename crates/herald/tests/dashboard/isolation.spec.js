// What other pages and senders' text can do to the dashboard: nothing.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, test } from "./support/index.js";

const PAGES = ["now", "history", "send", "designer", "templates", "settings"];
const WORKSPACE_PAGES = ["tools", "alerts", "inbox", "activity", "connect", "workspace"];

/** A page on another port of the same host, which notes what it is sent. */
async function visitNeighbour(context) {
  const heads = [];
  const server = createServer((request, response) => {
    heads.push(request.headers);
    response.writeHead(200, { "Content-Type": "text/html", Connection: "close" }).end("<body>");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const neighbour = await context.newPage();
  await neighbour.goto(`http://127.0.0.1:${server.address().port}`);
  server.close();
  return { neighbour, heads };
}

test("a page on another loopback port can neither read nor act", async ({
  page,
  context,
  herald,
  open,
}) => {
  await herald.notify({ title: "Still here" });
  await open("/now");
  const credential = await page.evaluate(() => localStorage.getItem("herald-credential"));
  const { neighbour, heads } = await visitNeighbour(context);
  expect(JSON.stringify(heads)).not.toContain(credential);
  expect(await neighbour.evaluate(() => [localStorage.length, document.cookie])).toEqual([0, ""]);

  const outcomes = await neighbour.evaluate(
    async ([origin, secret]) => {
      const headers = { Authorization: `Bearer ${secret}` };
      const attempts = [
        fetch(`${origin}/ui/view/now`, { method: "POST", headers }),
        fetch(`${origin}/ui/api/person/clear`, { method: "POST", headers }),
        fetch(`${origin}/ui/api/person/clear`, { method: "POST", mode: "no-cors" }),
        fetch(`${origin}/ui/api/v1/history`, { credentials: "include" }),
      ];
      return (await Promise.allSettled(attempts)).map((it) => it.status);
    },
    [herald.origin, credential],
  );
  expect(outcomes).toEqual(Array(4).fill("rejected"));
  expect((await herald.history())[0].dismissedAt).toBeUndefined();
});

test("no page can be framed", async ({ context, herald }) => {
  const { neighbour } = await visitNeighbour(context);
  const refusal = neighbour.waitForEvent("requestfailed");
  await neighbour.setContent(`<iframe src="${herald.origin}/ui/now"></iframe>`);
  expect((await refusal).failure().errorText).toBe("net::ERR_BLOCKED_BY_RESPONSE");
});

test("every page has a strict policy and loads nothing from elsewhere", async ({
  page,
  herald,
  open,
}) => {
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await herald.notify({ title: "Built", body: "![chart](http://127.0.0.1:9/chart.png)" });
  for (const name of [...PAGES, ...WORKSPACE_PAGES]) {
    await open(`/${name}`);
    const policy = (await fetch(page.url())).headers.get("Content-Security-Policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';/);
    expect(policy).not.toMatch(/unsafe|http|\*/);
  }
  expect([...origins]).toEqual([herald.origin]);
});

test("a notification full of HTML is text on every page", async ({ page, herald, open }) => {
  const html = `"'></textarea><img class=planted src=x onerror=alert(1)>`;
  const app = "<i class=planted>";
  await herald.api("POST /v1/register", { app, appName: html, bundleId: html });
  const command = { label: html, command: html };
  await herald.api("PUT /v1/templates", { app, name: "<b class=planted>", buttons: [command] });
  const words = { app, title: html, subtitle: html, body: `${html} [x](javascript:alert(1))` };
  for (const id of ["first", "second"])
    await herald.notify({
      ...words,
      id,
      group: html,
      buttons: [{ label: html, url: "https://example.com" }],
    });
  await herald.ask({ ...words, choices: [html, "No"] });

  const at = `app=${encodeURIComponent(app)}`;
  const tabs = ["apps", `apps&${at}`, "actions"].map((tab) => `settings?tab=${tab}`);
  const search = `history?q=${encodeURIComponent(html)}`;
  const editors = ["send", "designer", "templates"].map((name) => `${name}?${at}`);
  for (const path of ["now", "history", search, ...tabs, ...editors]) {
    await open(`/${path}`);
    await expect(page.locator("#page"), path).toContainText("class=planted");
    await expect(page.locator(".planted, [href^=javascript]"), path).toHaveCount(0);
  }
});
