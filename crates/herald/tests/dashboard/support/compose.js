// Finds the parts of Quick send and the template editor.

import { expect } from "@playwright/test";

const byRole = (role) => (within, name) => within.getByRole(role, { name, exact: true });

export const [box, button, choice] = ["textbox", "button", "combobox"].map(byRole);

export const status = (page) => page.locator("#compose-status");

export const rowOf = (page, section) => byRole("region")(page, section).getByRole("listitem");

export const errorBeside = (control) => control.locator("../..").getByRole("alert");

/** A preview's height, and how light it is at the middle of its top edge. */
export async function drawn(page, name) {
  const image = page.getByAltText(name);
  await expect(image).toBeVisible();
  return image.evaluate(async (shown) => {
    while (!shown.complete) await new Promise(requestAnimationFrame);
    const context = new OffscreenCanvas(shown.naturalWidth, 20).getContext("2d");
    context.drawImage(shown, 0, 0);
    const [lightness] = context.getImageData(shown.naturalWidth / 2, 10, 1, 1).data;
    return { height: shown.naturalHeight, lightness };
  });
}
