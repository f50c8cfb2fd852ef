{% load static %}// Shows pushed notices. It caches nothing, and stays out of the way of pages.
self.addEventListener("install", () => self.skipWaiting());

// One notification for each game. A shared `tag` would swap in the new one without a sound in
// Firefox, and does nothing in Safari, so the new one is shown afresh and the older are closed.
async function show({ title, body, url }) {
  const shown = await self.registration.getNotifications().catch(() => []);
  await self.registration.showNotification(title, { body, data: url, icon: "{% static 'img/icon-192.png' %}" });
  for (const older of shown) if (older.data === url) older.close();
}

self.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
