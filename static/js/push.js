// Turns web push on or off for this browser, by filling in the form and posting it.
const form = document.getElementById("push");
const button = form.querySelector("button");
const status = form.querySelector("[role=status]");

async function fingerprint(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function turnOn(existing) {
  // Asked first, because Safari allows the question only straight after a tap.
  if (await Notification.requestPermission() !== "granted") {
    status.textContent = status.dataset.blocked;
    return;
  }
  // One that the site doesn't know may be dead, or made for another key.
  await existing?.unsubscribe();
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
  const { endpoint, keys } = subscription.toJSON();
  form.elements.endpoint.value = endpoint;
  form.elements.p256dh.value = keys.p256dh;
  form.elements.auth.value = keys.auth;
  form.submit();
}

async function turnOff(subscription) {
  form.action = form.dataset.off;
  form.elements.endpoint.value = subscription.endpoint;
  await subscription.unsubscribe();
  form.submit();
}

if ("serviceWorker" in navigator && "PushManager" in window) {
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  const isOn = subscription && form.dataset.devices.includes(await fingerprint(subscription.endpoint));
  status.textContent = isOn ? status.dataset.on : status.dataset.off;
  button.textContent = isOn ? button.dataset.turnOff : button.dataset.turnOn;
  button.hidden = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    (isOn ? turnOff : turnOn)(subscription).catch(() => {
      status.textContent = status.dataset.failed;
    });
  });
}
