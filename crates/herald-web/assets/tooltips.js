// Gives a control that shows only an icon a tooltip, as long as the person's setting has it.

import { onPulse } from "./changes.js";
import { on } from "./dom.js";

let level = "nameAndDescription";

onPulse((pulse) => (level = pulse?.tooltipLevel ?? level));

on("pointerover", ".is-icon[aria-label]", (control) => {
  const description = level === "nameOnly" ? undefined : control.dataset.tip;
  control.title = [control.ariaLabel, description].filter(Boolean).join("\n");
});
