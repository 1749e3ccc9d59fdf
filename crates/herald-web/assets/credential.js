// This browser's credential. It is no cookie, because those go to every port of a host.

const KEY = "herald-credential";
const changes = new EventTarget();

addEventListener("storage", ({ key }) => {
  if (key === KEY || key === null) changes.dispatchEvent(new Event("change"));
});

export function credential() {
  return localStorage.getItem(KEY);
}

/** @param {string} secret */
export function keepCredential(secret) {
  localStorage.setItem(KEY, secret);
  changes.dispatchEvent(new Event("change"));
}

/** @param {string | null} refused Another tab may have signed in since it was sent. */
export function forgetCredential(refused) {
  if (credential() !== refused) return;
  localStorage.removeItem(KEY);
  changes.dispatchEvent(new Event("change"));
}

/** @param {() => void} listener Hears of this tab's changes and of others'. */
export function onCredential(listener) {
  changes.addEventListener("change", listener);
}

/** Settles once there is one. */
export async function signedIn() {
  while (!credential()) {
    await new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
  }
}
