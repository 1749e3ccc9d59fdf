// Opening a delivery, whose body the list leaves out.

import { call, view } from "../api.js";
import { download, find, onCommand } from "../dom.js";
import { morph } from "../html.js";
import { query } from "../page.js";
import { path, refresh, workspace } from "./view.js";

document.addEventListener(
  "toggle",
  ({ target }) => target instanceof HTMLElement && target.dataset.delivery && toggled(target),
  { capture: true },
);

onCommand("download-delivery", async (button) => {
  const id = Number(button.dataset.body);
  const { items } = await call(`GET ${path("inbox")}`, { after: id - 1, before: id + 1 });
  for (const { body } of items) {
    const isText = typeof body === "string";
    const content = new Blob([isText ? body : JSON.stringify(body, null, 2)]);
    download(`herald-inbox-${id}.${isText ? "txt" : "json"}`, content);
  }
});

/** @param {HTMLElement} delivery */
async function toggled(delivery) {
  const body = find(".delivery-body", delivery);
  if (!delivery.hasAttribute("open")) return body.replaceChildren();
  const id = Number(delivery.dataset.delivery);
  morph(body, await view("delivery", { workspace: workspace(), id }));
  // Among the unread only, it would vanish as it was opened.
  if (query().unread || !delivery.closest(".is-unread")) return undefined;
  await call(`POST ${path("inbox", "read")}`, { ids: [id] });
  return refresh();
}
