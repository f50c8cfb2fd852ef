// Offers the device's time zone to the sign-up form, or to an account that has none yet.
(() => {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!zone) return;
  for (const input of document.querySelectorAll("input[data-device-zone]")) input.value = zone;

  const url = document.currentScript.dataset.reportTo;
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (!url || !token) return;
  const body = new URLSearchParams({ time_zone: zone, csrfmiddlewaretoken: token });
  fetch(url, { method: "POST", body, redirect: "manual" })
    .then(async (response) => {
      if (response.status !== 200) return;
      const label = await response.text();
      for (const mention of document.querySelectorAll("[data-zone-label]")) mention.textContent = label;
      document.getElementById("quiet-hours")?.removeAttribute("hidden");
    })
    .catch(() => {});
})();
