// Minting a gateway key, which is shown once.

import { call } from "../api.js";
import { find } from "../dom.js";
import { controlsOf, valuesOf } from "../forms.js";
import { showOnce } from "../modals.js";
import { onSubmit } from "../submitting.js";
import { path, refresh } from "./view.js";

onSubmit("#new-key", async (form) => {
  const { client, name, tools } = valuesOf(controlsOf(form));
  const { name: clientName, place = "" } = find("[name=client]:checked", form).dataset;
  const minted = await call(`POST ${path("keys")}`, {
    client,
    name: name.trim() || clientName,
    tools: tools?.length ? tools : undefined,
  });
  const config = minted.connectorConfig;
  const text = typeof config === "string" ? config : JSON.stringify(config, null, 2);
  showOnce(`The key for ${minted.name}`, [
    { name: "Configuration", help: place, text },
    { name: "Key", help: "A client sends it as a bearer token.", text: minted.key },
    { name: "Address", help: "Of this workspace's MCP gateway.", text: minted.mcpURL },
  ]);
  form.reset();
  await refresh();
});
