// Keeps the waiting room up to date, without disturbing anything half typed.
(() => {
  const { pollUrl, gameUrl, homeUrl } = document.currentScript.dataset;
  const SHORTEST_MS = 2000, LONGEST_MS = 15000, HIDDEN_MS = 60000;
  let delay = SHORTEST_MS, timer;

  // A part is replaced when its data-live value has changed.
  async function refresh() {
    const page = new DOMParser().parseFromString(await (await fetch(gameUrl)).text(), "text/html");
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
      const response = await fetch(pollUrl, { redirect: "manual" });
      if (response.status === 404) return location.assign(homeUrl);
      const { is_waiting, version } = await response.json();
      if (!is_waiting) return location.assign(gameUrl);
      if (String(version) !== document.getElementById("seats").dataset.live) {
        delay = SHORTEST_MS;
        await refresh();
      }
    } catch {
      // Offline for now: the next poll tries again.
    }
    delay = Math.min(delay * 1.1, LONGEST_MS);
    schedule(document.hidden ? HIDDEN_MS : delay);
  }

  function schedule(wait) {
    clearTimeout(timer);
    timer = setTimeout(poll, wait);
  }

  document.addEventListener("visibilitychange", () => document.hidden || schedule(0));
  schedule(delay);
})();
