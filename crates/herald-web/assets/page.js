// What every page does: sign in, show whether the daemon is there, and keep views up to date.

import "./calls.js";
import "./menus.js";
import "./pictures.js";
import "./tooltips.js";
import { Refusal, call, unlessOffline, view } from "./api.js";
import { listen, onChange, onPulse } from "./changes.js";
import { credential, keepCredential, onCredential, signedIn } from "./credential.js";
import { toast } from "./dialogs.js";
import { find } from "./dom.js";
import { explain } from "./forms.js";
import { morph } from "./html.js";
import { inTurns } from "./turns.js";

const BROWSERS = { Firefox: "Firefox", "Edg/": "Edge", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = {
  Windows: "Windows",
  Android: "Android",
  iPhone: "iOS",
  Mac: "macOS",
  Linux: "Linux",
};

export const main = find("#page");
const title = document.title;

/**
 * Runs a page's script once the person is signed in. A `Refusal` that it leaves uncaught, then or
 * later, becomes a toast.
 * @param {() => unknown} page
 */
export async function start(page) {
  addEventListener("unhandledrejection", (event) => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    if (credential()) toast(explain(event.reason), "problem");
  });
  // A link opened in the tab that already shows its page does not load that again.
  addEventListener("hashchange", signIn);
  await signIn();
  onCredential(showWhetherSignedIn);
  showWhetherSignedIn();
  await signedIn();
  onPulse(showPulse);
  listen();
  await page();
}

/**
 * Keeps a view in `element` current.
 * @param {Element} element
 * @param {string} name
 * @param {() => import("./api.js").Input} [state]
 * @returns {() => Promise<void>} Renders it again, as it is at that moment or later.
 */
export function liveView(element, name, state = () => ({})) {
  const render = async () => morph(element, await view(name, state()));
  const refresh = inTurns(() => render().catch(unlessOffline));
  onChange(refresh);
  document.addEventListener("called", refresh);
  refresh();
  return refresh;
}

/** The parameters in the page's address. */
export function query() {
  return Object.fromEntries(new URLSearchParams(location.search));
}

async function signIn() {
  const code = new URLSearchParams(location.hash.slice(1)).get("login");
  if (code === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  const problem = find("#sign-in-problem");
  try {
    const reply = await call("POST /person/sign-in", { code, name: browserName() });
    if (reply.credential) keepCredential(reply.credential);
    problem.hidden = true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(problem, { textContent: explain(error), hidden: false });
  }
}

function browserName() {
  /** @param {Record<string, string>} names */
  const among = (names) =>
    Object.entries(names).find(([it]) => navigator.userAgent.includes(it))?.[1];
  return [among(BROWSERS) ?? "A browser", among(SYSTEMS)].filter(Boolean).join(" on ");
}

/** The page is only hidden, so that unsaved work outlasts signing in again. */
function showWhetherSignedIn() {
  main.hidden = !credential();
  find("#signed-out").hidden = !main.hidden;
  if (!main.hidden) return;
  showPulse(null);
  // A dialog that is hidden still keeps the rest of the page from being used.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {import("./changes.js").Pulse | null} pulse */
function showPulse(pulse) {
  const waiting = pulse?.waiting ?? 0;
  find("#offline").hidden = pulse !== null || !credential();
  Object.assign(find("#waiting-count"), { textContent: String(waiting), hidden: waiting === 0 });
  document.title = waiting ? `(${waiting}) ${title}` : title;
}
