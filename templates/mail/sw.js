{% load static %}// Shows pushed notices. It caches nothing, and stays out of the way of pages.
self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  // One notification for each game: a newer one takes the place of the last.
  const options = { body, tag: url, renotify: true, data: url, icon: "{% static 'img/icon-192.png' %}" };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
