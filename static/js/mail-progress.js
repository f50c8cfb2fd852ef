// Follows a code or a reset link through the outbox, until it is sent or refused.
(async () => {
  const LONGEST_PAUSE_MS = 15000;
  const box = document.querySelector("[data-mail-progress]");
  let shown = "";
  for (let pause = 500; box.querySelector("[data-unsettled]"); pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const latest = await fetch(box.dataset.mailProgress).then((answer) => (answer.ok ? answer.text() : shown), () => shown);
    if (latest !== shown) box.innerHTML = shown = latest;
  }
})();
