// Whether an edit in the Designer shows its new preview within 3 times the bare preview call.
//
// Both are timed in the page, turn and turn about: the call until its bytes have arrived, and the
// edit from its input event until the new picture has been decoded.

import { chromium } from "@playwright/test";
import config from "../../../../playwright.config.js";
import { Herald } from "../../tests/dashboard/support/herald.js";

const APP = "acme.ci";
const ROUNDS = 101;
const ALLOWED = 3;

/**
 * Runs in the page.
 * @param {{ template: any, text: string }} round
 */
async function timeBoth({ template, text }) {
  const { picture } = await import("/ui/assets/api.js");
  const timed = async (/** @type {() => Promise<unknown>} */ work) => {
    // What the last edit set going must be over, or it would slow this one down.
    await new Promise((resolve) => setTimeout(resolve, 150));
    const began = performance.now();
    await work();
    return performance.now() - began;
  };
  const field = document.querySelector("#properties textarea");
  const image = document.querySelector("#desktops img");
  template.cells.find(({ id }) => id === "title").component.binding = `${text}!`;

  const call = await timed(() =>
    picture("POST /v1/preview", { template, scale: devicePixelRatio }),
  );
  const edit = await timed(async () => {
    const loaded = new Promise((resolve) => (image.onload = resolve));
    field.value = text;
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    await loaded;
    await image.decode();
  });
  return [call, edit];
}

const browser = await chromium.launch(config.use?.launchOptions);
const herald = new Herald();
try {
  await herald.start();
  const builtin = await herald.api(`GET /v1/templates/item?app=${APP}&name=builtin.compact`);
  const template = { ...builtin, name: "measured" };
  await herald.api("PUT /v1/templates", template);
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  await page.goto(await herald.link(`/designer?app=${APP}`));
  await page.getByRole("option", { name: "Text title" }).click();

  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.locator("#page:not([aria-busy])").waitFor();
    rounds.push(await page.evaluate(timeBoth, { template, text: `{title}, run ${round}` }));
  }
  const [call, edit] = [0, 1].map(
    (side) => rounds.map((it) => it[side]).sort((a, b) => a - b)[ROUNDS >> 1],
  );
  const figures = `${call.toFixed(1)} ms and ${edit.toFixed(1)} ms, ratio ${(edit / call).toFixed(2)}`;
  console.log(`A bare preview call, and a Designer edit until its preview shows: ${figures}`);
  process.exitCode = edit / call <= ALLOWED ? 0 : 1;
} finally {
  await browser.close();
  await herald.remove();
}
