// Says when the site is out of reach, and keeps a form from leading to the browser's error page.

const banner = document.getElementById("connection");

export class NoAnswer extends Error {}

/** `fetch`, with the body read. Anything but the site's own answer throws `NoAnswer`. */
export async function ask(url, { patience = 20_000, ...options } = {}) {
  let response, text;
  try {
    response = await fetch(url, { signal: AbortSignal.timeout(patience), ...options });
    text = await response.text();
  } catch (cause) {
    throw new NoAnswer(url, { cause });
  }
  if (response.status >= 500 || response.status === 429) throw new NoAnswer(url);
  return { response, text };
}

export const parse = (text) => new DOMParser().parseFromString(text, "text/html");

/** Shows the banner's "stale" or "unsent" words. The second says more, so it isn't replaced. */
export function warn(kind) {
  if (banner.textContent !== banner.dataset.unsent) banner.textContent = banner.dataset[kind];
}

/** A poll has been answered. That doesn't send what failed, so its warning stays until `allClear`. */
export function inTouch() {
  if (banner.textContent === banner.dataset.stale) allClear();
}

export function allClear() {
  banner.textContent = "";
}

// A device with no network can still reach a site that runs on it, so the site is tried first.
let reachable;
async function holdWhileOffline(event) {
  const { target: form, submitter } = event;
  if (navigator.onLine || form === reachable || "inPlace" in form.dataset) return;
  event.preventDefault();
  event.stopPropagation();
  try {
    await ask(import.meta.url, { method: "HEAD", cache: "no-store" });
  } catch {
    return warn("unsent");
  }
  reachable = form;
  form.requestSubmit(submitter);
  reachable = undefined;
}

document.addEventListener("submit", holdWhileOffline, { capture: true });
banner.addEventListener("click", () => banner.textContent === banner.dataset.unsent && allClear());
