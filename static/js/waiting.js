// Keeps the waiting room up to date, without disturbing anything half typed.
(async () => {
  const { pollUrl, gameUrl } = document.currentScript.dataset;
  const { ask, inTouch, parse, warn } = await import("./connection.js");
  const SHORTEST_MS = 2000, LONGEST_MS = 15000, HIDDEN_MS = 60000, PATIENCE_MS = 8000;
  let delay = SHORTEST_MS, timer;

  // A part is replaced when its data-live value has changed.
  async function refresh() {
    const page = parse((await ask(gameUrl)).text);
    if (!page.getElementById("seats")) return location.assign(gameUrl);
    for (const part of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(part.id);
      if (fresh.dataset.live === part.dataset.live) continue;
      const focused = document.activeElement.id;
      part.dataset.live = fresh.dataset.live;
      part.replaceChildren(...fresh.childNodes);
      document.getElementById(focused)?.focus({ preventScroll: true });
    }
  }

  async function poll() {
    try {
      const { response, text } = await ask(pollUrl, { redirect: "manual", patience: PATIENCE_MS });
      // Signed out or removed: the game's own page says so.
      if (!response.ok) return location.assign(gameUrl);
      const { is_waiting, version } = JSON.parse(text);
      if (!is_waiting) return location.assign(gameUrl);
      if (String(version) !== document.getElementById("seats").dataset.live) {
        delay = SHORTEST_MS;
        await refresh();
      }
      inTouch();
    } catch {
      warn("stale");
    }
    delay = Math.min(delay * 1.1, LONGEST_MS);
    schedule(document.hidden ? HIDDEN_MS : delay);
  }

  function schedule(wait) {
    clearTimeout(timer);
    timer = setTimeout(poll, wait);
  }

  document.addEventListener("visibilitychange", () => document.hidden || schedule(0));
  for (const type of ["online", "offline"]) addEventListener(type, () => schedule(0));
  schedule(delay);
})();
