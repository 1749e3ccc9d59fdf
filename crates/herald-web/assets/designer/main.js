// The Designer. The draft lives here; the daemon renders the page from it, and draws its banner.

import "./actions.js";
import "./bundles.js";
import "./cells.js";
import "./dividers.js";
import "./gestures.js";
import "./keys.js";
import "./palette.js";
import "./properties.js";
import "./trials.js";
import "./uploads.js";
import { query, start } from "../page.js";
import { openApp } from "./templates.js";
import { keepCurrent } from "./view.js";

start(async () => {
  const { app, template } = query();
  await openApp(app, template);
  keepCurrent();
});
