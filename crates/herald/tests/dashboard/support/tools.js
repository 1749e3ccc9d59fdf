// What tests of a workspace's pages share: a server for tools to call, and ways to set the scene.

import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { test as base, expect } from "./index.js";

export { expect, expectAccessible } from "./index.js";

export const WORKSPACE = "/v1/workspaces/default";

export const test = base.extend({
  /** Notes each request, and echoes it. A path that holds `fail` is answered 500. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it.
  mock: async ({}, use) => {
    const requests = [];
    const server = createServer(async (request, response) => {
      const { method, url, headers } = request;
      const seen = { method, url, headers, body: String(await buffer(request)) };
      requests.push(seen);
      response.writeHead(url.includes("fail") ? 500 : 200, { "Content-Type": "application/json" });
      response.end(JSON.stringify(seen));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    await use({ origin: `http://127.0.0.1:${server.address().port}`, requests });
    server.closeAllConnections();
    server.close();
  },

  /** Saves a tool as an agent would. It calls the mock, unless `changes` say otherwise. */
  putTool: async ({ herald, mock }, use) => {
    await use(async (name, changes = {}) => {
      const definition = {
        description: "Adds a note to the kiln's log.",
        method: "POST",
        url: `${mock.origin}/notes`,
        allowPrivate: true,
        ...changes,
      };
      return (await herald.api(`PUT ${WORKSPACE}/tools/${name}`, definition)).tool;
    });
  },
});

export async function toolNamed(herald, name) {
  return (await herald.api(`GET ${WORKSPACE}/tools/${name}`)).tool;
}

/** One of a form's cards. */
export function card(page, title) {
  return page.getByRole("region", { name: title, exact: true });
}

export function press(within, name) {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Answers the review that is open. */
export async function rule(page, answer) {
  const review = page.getByRole("dialog", { name: "Review" });
  await press(review, answer);
  await expect(review).toBeHidden();
}

/** Adds a row to a card's list, and fills its fields by their labels. */
export async function addRow(section, noun, values) {
  await press(section, `Add ${noun}`);
  const row = section.getByRole("listitem").last();
  for (const [label, value] of Object.entries(values)) {
    await row.getByLabel(label, { exact: true }).fill(value);
  }
  return row;
}

/** All of the page, with what is typed in it. */
export async function everythingIn(page) {
  const typed = await page
    .locator("input, textarea")
    .evaluateAll((all) => all.map((it) => it.value));
  return [await page.content(), ...typed].join("\n");
}
