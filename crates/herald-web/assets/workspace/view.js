// The view that the address names, and the workspace that it is of.

import { find } from "../dom.js";
import { liveView, main, query } from "../page.js";
import { amendAddress } from "../places.js";

/** Renders the view again, as it is at that moment or later. */
export let refresh = async () => {};

export function showView() {
  const page = location.pathname.split("/").filter(Boolean).at(-1);
  refresh = liveView(main, "workspace", () => ({ ...query(), page }));
}

/**
 * Changes the address in place, and shows what it then names.
 * @param {Record<string, unknown>} parameters
 */
export function show(parameters) {
  amendAddress(parameters);
  return refresh();
}

export function workspace() {
  return find("#workspace").dataset.id ?? "";
}

/**
 * The path of a route within the workspace.
 * @param {string[]} segments
 */
export function path(...segments) {
  return `/v1/workspaces/${[workspace(), ...segments].map(encodeURIComponent).join("/")}`;
}
