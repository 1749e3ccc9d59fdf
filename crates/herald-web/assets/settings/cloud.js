// Settings > Cloud: pairing, and the forms that take or show a secret.

import { call } from "../api.js";
import { onCalled } from "../calls.js";
import { toast } from "../dialogs.js";
import { controlsOf, valuesOf } from "../forms.js";
import { showOnce } from "../modals.js";
import { onSubmit } from "../submitting.js";

/**
 * Sends a form and empties it.
 * @param {HTMLFormElement} form
 * @param {string} route
 */
async function send(form, route) {
  const reply = await call(route, valuesOf(controlsOf(form)));
  form.reset();
  return reply;
}

onSubmit("#join", async (form) => {
  await call("PUT /v1/relay/settings", valuesOf(controlsOf(form)));
  // The page itself says why a pairing failed.
  await call("POST /v1/relay/deploy").catch(() => {});
});

onSubmit("#new-agent-key", async (form) => {
  const { name, key, connectorConfig } = await send(form, "POST /v1/relay/keys");
  showOnce(`The key for ${name}`, [
    { name: "Key", help: "An agent sends it as a bearer token.", text: key },
    { name: "Configuration", help: "Use the part for your agent.", text: connectorConfig },
  ]);
});

onSubmit("#pairing-secret", async (form) => {
  await send(form, "PUT /v1/relay/settings");
  toast("Saved");
});

onSubmit("#operator-token", async (form) => {
  await send(form, "POST /v1/relay/token");
  toast("Stored");
});

onCalled(({ roundTrip, detail, pairingSecret }) => {
  if (roundTrip !== undefined) toast(detail, roundTrip ? "news" : "problem");
  if (pairingSecret) {
    const help = "Whoever has it can pair a desktop with your relay.";
    showOnce("The pairing secret", [{ name: "Secret", help, text: pairingSecret }]);
  }
});
