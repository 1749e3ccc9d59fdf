// Making and changing webhooks, whose addresses and secrets are shown once.

import { call } from "../api.js";
import { onCalled } from "../calls.js";
import { toast } from "../dialogs.js";
import { controlsOf, valuesOf } from "../forms.js";
import { isEdited } from "../html.js";
import { showOnce } from "../modals.js";
import { onSubmit } from "../submitting.js";
import { path, show } from "./view.js";

onSubmit("#webhook", async (form) => {
  const { id } = form.dataset;
  // Only what was edited, so that a new name does not answer a request for a weaker check.
  const sent = controlsOf(form).filter((it) => it.checkVisibility() && (!id || isEdited(it)));
  const route = id ? `PUT ${path("webhooks", id)}` : `POST ${path("webhooks")}`;
  const reply = await call(route, valuesOf(sent));
  if (reply.url || reply.secret) reveal(reply);
  else toast("Saved");
  await show({ new: null, edit: null });
});

onCalled((reply) => reply.webhook && reply.url && reveal(reply));

/** @param {{webhook: {name: string}, url?: string, secret?: string}} reply */
function reveal({ webhook, url, secret }) {
  return showOnce(webhook.name, [
    { name: "Address", help: "Have the sender POST to it.", text: url },
    { name: "Signing secret", help: "The sender signs each delivery with it.", text: secret },
  ]);
}
