// Whether History opens as quickly with 100,000 records as with 1,000. It fails at twice the time.

import { chromium } from "@playwright/test";
import config from "../../../../playwright.config.js";
import { Herald } from "../../tests/dashboard/support/herald.js";

const SIZES = [1000, 100_000];
const APPS = 5;
const SENDERS = 32;
const ROUNDS = 21;
const ALLOWED = 2;

/**
 * @param {Herald} herald
 * @param {number} records
 */
async function fill(herald, records) {
  await herald.api("PUT /v1/settings", { historyCapPerApp: 100_000 });
  let sent = 0;
  const send = async () => {
    while (sent < records) {
      const run = sent++;
      const body = `Commit ${run.toString(16)} on main passed.`;
      await herald.notify({ app: `app-${run % APPS}`, title: `Pipeline run #${run}`, body });
    }
  };
  await Promise.all(Array.from({ length: SENDERS }, send));
}

/** Runs in the page. Notes when the first banner has been drawn into its row. */
function watchForFirstBanner() {
  const note = (/** @type {Event} */ { target }) => {
    if (target instanceof Element && target.matches(".record img")) performance.mark("open");
  };
  document.addEventListener("load", note, { capture: true });
}

/**
 * @param {import("@playwright/test").Page} page
 * @param {string} address
 */
async function timeToOpen(page, address) {
  await page.goto(address);
  const mark = await page.waitForFunction(() => performance.getEntriesByName("open")[0]?.startTime);
  const took = await mark.jsonValue();
  await page.goto("about:blank");
  return took;
}

const browser = await chromium.launch(config.use?.launchOptions);
const daemons = SIZES.map(() => new Herald());
try {
  const page = await browser.newPage();
  await page.addInitScript(watchForFirstBanner);
  for (const [index, herald] of daemons.entries()) {
    await herald.start();
    await fill(herald, SIZES[index]);
    await page.goto(await herald.link("/history"));
    await page.getByText(`${SIZES[index].toLocaleString("en")} notifications`).waitFor();
    await page.goto("about:blank");
  }
  const times = daemons.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, { origin }] of daemons.entries()) {
      times[index].push(await timeToOpen(page, `${origin}/ui/history`));
    }
  }
  const [few, many] = times.map((all) => all.sort((a, b) => a - b)[ROUNDS >> 1]);
  const figures = `${few.toFixed(0)} ms and ${many.toFixed(0)} ms, ratio ${(many / few).toFixed(2)}`;
  console.log(`Opening History, 1,000 and 100,000 records: ${figures}`);
  process.exitCode = many / few <= ALLOWED ? 0 : 1;
} finally {
  await browser.close();
  await Promise.all(daemons.map((herald) => herald.remove()));
}
