// History: searching, and what can be done to records.

import { call } from "../api.js";
import { confirm } from "../dialogs.js";
import { download, find, findAll, hasCommandKey, on, onCommand } from "../dom.js";
import { markSaved } from "../html.js";
import { liveView, main, query, start } from "../page.js";
import { amendAddress, followLinks } from "../places.js";
import { selectByClick, selectOnly, selected } from "./selection.js";

const TYPING = "input[type=search]";

start(() => {
  const refresh = liveView(main, "history", query);
  followLinks(refresh);

  /** @param {string} words */
  const search = (words) => {
    amendAddress({ pages: null, q: words });
    refresh();
  };
  const clearSearch = () => {
    searchField().value = "";
    search("");
  };
  on("input", TYPING, () => search(searchField().value));
  onCommand("clear-search", clearSearch);
  // So that Back shows the words that it searches for.
  addEventListener("popstate", () => markSaved(searchField()));
  on("keydown", TYPING, (field, event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    if (searchField().value) clearSearch();
    else field.blur();
  });
});

on("keydown", "body", (_, event) => {
  if (main.hidden || document.querySelector("dialog[open]")) return;
  if (event.key === "f" && hasCommandKey(event)) {
    event.preventDefault();
    searchField().focus();
    searchField().select();
  } else if (event.target instanceof Element && event.target.matches(TYPING)) return;
  else if (event.key === "Escape") selectOnly([]);
  else if (event.key === "Delete") remove(selected());
});

on("click", ".record-banner", async (banner, event) => {
  const row = rowOf(banner);
  if (selectByClick(row, event)) return;
  // The press was most likely meant for one of the choices in the picture.
  if (row.matches("[data-is-waiting]")) return location.assign("/ui/now");
  if (row.dataset.link) open(row.dataset.link, "_blank", "noreferrer");
  await dismiss([row]);
});

onCommand("select-none", () => selectOnly([]));
onCommand("dismiss-selected", () => dismiss(selected()));
onCommand("delete-selected", () => remove(selected()));
onCommand("export-selected", () => exportRows(selected()));

onCommand("export-row", (button) => {
  const row = rowOf(button);
  return exportRows(selected().includes(row) ? selected() : [row]);
});

onCommand("export-app", async ({ dataset: { app } }) => {
  save(app ?? "all", (await call("GET /v1/history/export", { app })).items);
});

onCommand("delete-group", async (button) => {
  const rows = findAll(".record", button.closest(".record-group") ?? button);
  const question = `Delete these ${rows.length} notifications?`;
  if (await confirm({ question, label: "Delete", isDestructive: true })) await remove(rows);
});

/** @returns {HTMLInputElement} */
function searchField() {
  return find(TYPING);
}

/** @param {Element} part */
function rowOf(part) {
  return /** @type {HTMLElement} */ (part.closest(".record"));
}

/**
 * @param {string} route
 * @param {HTMLElement[]} rows
 */
function callForEach(route, rows) {
  return Promise.all(rows.map((row) => call(route, JSON.parse(row.dataset.key ?? ""))));
}

/** @param {HTMLElement[]} rows */
function dismiss(rows) {
  return callForEach(
    "POST /v1/dismiss",
    rows.filter((row) => row.matches(".is-unread")),
  );
}

/** @param {HTMLElement[]} rows */
function remove(rows) {
  return callForEach("DELETE /v1/history/item", rows);
}

/** @param {HTMLElement[]} rows */
async function exportRows(rows) {
  save("selection", await callForEach("POST /person/record", rows));
}

/**
 * @param {string} name
 * @param {unknown[]} records
 */
function save(name, records) {
  const content = new Blob([JSON.stringify(records, null, 2)], { type: "application/json" });
  download(`herald-history-${name}.json`, content);
}
