// Settings > Forwarding: a new rule is sent along with those that there are.

import { Refusal, call } from "../api.js";
import { controlsOf, valuesOf } from "../forms.js";
import { onSubmit } from "../submitting.js";

onSubmit("#new-rule", async (form) => {
  const { apps, ...rule } = valuesOf(controlsOf(form));
  const named = apps?.split(",").map((/** @type {string} */ app) => app.trim());
  const rules = [...JSON.parse(form.dataset.rules ?? "[]"), { ...rule, apps: named }];
  try {
    await call("PUT /v1/forwarding", { rules });
  } catch (error) {
    if (error instanceof Refusal) error.field = error.field?.match(/\.(\w+)/)?.[1];
    throw error;
  }
  form.reset();
});
