// Shows push messages. Part of the site's one service worker.

addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  const icon = "{{ static("icon.png") }}";
  // With its URL as the tag, a message that is delivered twice shows once.
  event.waitUntil(registration.showNotification(title, { body, icon, tag: url, data: url }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
