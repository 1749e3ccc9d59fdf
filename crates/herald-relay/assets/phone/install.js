// Adding the app to the home screen.

/** Only iOS has this, and there only the home screen's app can be woken. */
export const needsInstalling =
  "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0;

export const isInstalled = matchMedia("(display-mode: standalone)").matches;

/** @type {Promise<Event & {prompt: () => Promise<unknown>}>} */
export const installOffer = new Promise((resolve) => {
  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    resolve(/** @type {any} */ (event));
  });
});
