// Trying the draft out: without some of its fields, and as a real banner.

import { call } from "../api.js";
import { toast } from "../dialogs.js";
import { on } from "../dom.js";
import { define } from "./commands.js";
import { options, setOptions } from "./options.js";
import { trial } from "./preview.js";
import { isBlocked } from "./problems.js";

on("change", "[data-present], [data-absent]", (/** @type {HTMLInputElement} */ tick) => {
  const { present, absent } = tick.dataset;
  const names = JSON.parse(present ?? absent ?? "");
  const others = options.absent.filter((name) => !names.includes(name));
  const areAbsent = present ? !tick.checked : tick.checked;
  setOptions({ absent: areAbsent ? [...others, ...names] : others });
});

// Several fields are ticked in one visit, so a tick does not close its menu as a button does.
addEventListener(
  "click",
  (event) => {
    const isTick = event.target instanceof Element && event.target.closest("#presence .tick");
    if (isTick) event.stopPropagation();
  },
  { capture: true },
);

define({
  "all-present": () => setOptions({ absent: [] }),

  async "send-test"() {
    // A test has a name of its own.
    if (await isBlocked(({ path }) => path !== "name")) return;
    setOptions({ isSending: true });
    const sending = call("POST /person/draft/test", { trial: trial() });
    await sending.finally(() => setOptions({ isSending: false }));
    toast("Sent a test banner");
  },
});
