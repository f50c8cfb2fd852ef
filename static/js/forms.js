// Small comforts for plain forms: one submission for a double click, and buttons that need a script.
(() => {
  const DOUBLE_CLICK_MS = 2000;
  const sentAt = new WeakMap();
  document.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt.get(event.target) < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt.set(event.target, event.timeStamp);
  });

  for (const button of document.querySelectorAll("[data-copy]")) {
    const input = document.getElementById(button.dataset.copy);
    button.hidden = false;
    input.addEventListener("focus", () => input.select());
  }
  document.addEventListener("click", async ({ target }) => {
    const button = target.closest("[data-copy]");
    if (!button) return;
    const input = document.getElementById(button.dataset.copy);
    input.select();
    // A site on a home network has no HTTPS, and so no clipboard API.
    const copied = await navigator.clipboard?.writeText(input.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) button.textContent = button.dataset.copied;
  });

  for (const button of navigator.share ? document.querySelectorAll("[data-share]") : []) {
    const url = document.getElementById(button.dataset.share).value;
    button.hidden = false;
    button.addEventListener("click", () => navigator.share({ url }).catch(() => {}));
  }

  for (const button of document.querySelectorAll("[data-use-device-zone]")) {
    const select = document.getElementById(button.dataset.useDeviceZone);
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (!zone || zone === select.value) continue;
    const label = zone.split("/").pop().replaceAll("_", " ");
    button.textContent = button.dataset.label.replace("{zone}", label);
    button.hidden = false;
    button.addEventListener("click", () => {
      if (![...select.options].some((option) => option.value === zone)) select.add(new Option(label, zone));
      select.value = zone;
    });
  }
})();
