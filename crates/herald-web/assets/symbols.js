// The symbol browser: a dialog in which the person finds an icon.

import { view } from "./api.js";
import { whenBack } from "./changes.js";
import { find, findAll, on, onCommand } from "./dom.js";
import { morph } from "./html.js";
import { noteUse, recall, remember, toggleFavourite } from "./symbols/memory.js";
import { neighbour } from "./symbols/tiles.js";

const FIRST_TILES = 180;
const START = { words: "", shelf: "all", chosen: "", limit: FIRST_TILES };

const dialog = Object.assign(document.createElement("dialog"), { id: "symbols" });
dialog.setAttribute("aria-labelledby", "symbols-title");
document.body.append(dialog);

let browsing = START;
let drawing = Promise.resolve();

/**
 * @param {string} current The name to start from, which may be blank.
 * @returns {Promise<string | null>} Null if the person cancels.
 */
export async function pickSymbol(current) {
  if (dialog.open) return null;
  dialog.replaceChildren();
  await browse({ ...START, chosen: current.trim() });
  resize(recall().size);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue) noteUse(dialog.returnValue);
  return dialog.returnValue || null;
}

/** @param {Partial<typeof START>} changes */
function browse(changes) {
  const wanted = (browsing = { ...browsing, ...changes });
  const draw = async () => {
    if (wanted !== browsing) return;
    const html = await view("symbols", { ...recall(), ...wanted });
    if (wanted === browsing) morph(dialog, html);
  };
  /** @param {import("./api.js").Refusal} refusal */
  const drawLater = (refusal) => {
    if (refusal.code === "offline") whenBack().then(draw);
    throw refusal;
  };
  return (drawing = drawing.then(draw, draw).catch(drawLater));
}

/** @param {HTMLElement | undefined} tile */
function choose(tile) {
  tile?.focus();
  return tile && browse({ chosen: tile.dataset.key });
}

/** @param {number} size */
function resize(size) {
  /** @type {HTMLInputElement} */ (find("#symbols-size")).valueAsNumber = size;
  dialog.style.setProperty("--symbol-size", `${size}px`);
  remember({ size });
}

on("input", "#symbols-search", (/** @type {HTMLInputElement} */ { value }) =>
  browse({ words: value, limit: FIRST_TILES }),
);
on("change", ".symbols-shelves input", (/** @type {HTMLInputElement} */ { value }) =>
  browse({ shelf: value, limit: FIRST_TILES }),
);
on("input", "#symbols-size", (/** @type {HTMLInputElement} */ slider) =>
  resize(slider.valueAsNumber),
);
on("click", ".symbol-tile", (tile) => choose(tile));
on("dblclick", ".symbol-tile", (tile) => dialog.close(tile.dataset.key));
on("click", "#symbols [data-variant]", (button) => browse({ chosen: button.dataset.variant }));

onCommand("more-symbols", () => browse({ limit: browsing.limit * 2 }));
onCommand("cancel-symbol", () => dialog.close());
onCommand("use-symbol", () => dialog.close(browsing.chosen));
onCommand("star-symbol", () => {
  toggleFavourite(browsing.chosen);
  return browse({});
});
onCommand("copy-symbol", async () => {
  await navigator.clipboard.writeText(browsing.chosen);
  // A toast would lie behind the dialog.
  find("[role=status]", dialog).textContent = `Copied ${browsing.chosen}`;
});

dialog.addEventListener("keydown", async (event) => {
  // The shortcuts of the page behind are not for here.
  event.stopPropagation();
  const { key, target } = event;
  if (!(target instanceof HTMLElement) || event.isComposing) return;
  if (target.matches("#symbols-search") && (key === "Enter" || key === "ArrowDown")) {
    event.preventDefault();
    await drawing;
    choose(findAll(".symbol-tile")[0]);
  } else if (target.matches(".symbol-tile") && key === "Enter") {
    event.preventDefault();
    // The selected tile stands for whichever of its variants is chosen.
    dialog.close(target.ariaSelected === "true" ? browsing.chosen : target.dataset.key);
  } else if (target.matches(".symbol-tile") && neighbour(target, key)) {
    event.preventDefault();
    choose(neighbour(target, key));
  }
});
