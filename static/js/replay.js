// Steps through a replay in place, by its links or the arrow keys.
(() => {
  const KEYS = { ArrowLeft: "step-back", ArrowRight: "step-on" };
  let steps = Promise.resolve();

  async function follow(linkId) {
    const { href } = document.getElementById(linkId);
    try {
      const page = new DOMParser().parseFromString(await (await fetch(href)).text(), "text/html");
      const focused = document.activeElement.id;
      for (const part of document.querySelectorAll("[data-step]")) {
        part.replaceChildren(...page.getElementById(part.id).childNodes);
      }
      document.getElementById(focused)?.focus({ preventScroll: true });
      history.replaceState(null, "", href);
    } catch {
      location.assign(href);
    }
  }

  // One after another, so that quick taps all count.
  function queue(event, linkId) {
    if (!linkId || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    steps = steps.then(() => follow(linkId));
  }

  document.getElementById("replay-steps").addEventListener("click", (event) => queue(event, event.target.closest("a")?.id));
  document.addEventListener("keydown", (event) => queue(event, KEYS[event.key]));
})();
