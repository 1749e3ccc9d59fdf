// Says what installing or testing the MCP server came to.

import { onCalled } from "../calls.js";
import { toast } from "../dialogs.js";
import { find, onCommand } from "../dom.js";

const report = () => /** @type {HTMLDialogElement} */ (find("#report"));

onCalled(({ message, touched, config, agent, registrationError }) => {
  if (message === undefined) return;
  if (touched === undefined) return toast(message);
  const said = config ? "Paste this into the client's MCP settings." : message;
  find("#report-title").textContent = agent ? `${agent.name} is set up` : "Installed";
  find("#report-message").textContent = [said, registrationError].filter(Boolean).join(" ");
  find("#report-detail").textContent = config ?? touched;
  const copy = find("[data-copies]", report());
  copy.dataset.copies = config ?? "";
  copy.hidden = !config;
  report().showModal();
});

onCommand("close-report", () => report().close());
