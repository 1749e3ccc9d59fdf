// Follows a request for access while the person decides on their desktop.

const POLL_MILLISECONDS = 2000;

const rid = document.querySelector("[data-rid]")?.getAttribute("data-rid") ?? "";

/** @returns {Promise<{status: string, redirect?: string}>} */
async function standing() {
  try {
    const response = await fetch(`/authorize/status?${new URLSearchParams({ rid })}`);
    if (response.ok) return await response.json();
    if (response.status === 404) return { status: "expired" };
  } catch {
    // The relay may be restarting.
  }
  return { status: "pending" };
}

async function follow() {
  const { status, redirect } = await standing();
  for (const part of document.querySelectorAll("[data-status]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-status") !== status);
  }
  if (redirect) location.replace(redirect);
  else if (status === "pending") setTimeout(follow, POLL_MILLISECONDS);
}

setTimeout(follow, POLL_MILLISECONDS);

export {};
