// Receives what a phone's share sheet sends. It caches no page, so nothing private outlasts a session.
"use strict";

const SHARE_PATH = "{{ url("posting:shared") }}";
const KEEP_MILLISECONDS = 24 * 3600 * 1000;

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser can, other requests do not wait for this worker to start.
  const bypass = { condition: { not: { urlPattern: SHARE_PATH } }, source: "network" };
  event.waitUntil((async () => event.addRoutes(bypass))().catch(() => {}));
});

// The files stay in the browser until upload.js puts them in the form, so they survive signing in.
async function keepShare(request) {
  const shares = await caches.open("shares");
  for (const old of await shares.keys()) {
    if (new URL(old.url).searchParams.get("at") < Date.now() - KEEP_MILLISECONDS) shares.delete(old);
  }
  const page = `${SHARE_PATH}?at=${Date.now()}`;
  await shares.put(page, new Response(await request.formData()));
  return Response.redirect(page, 303);
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "POST" && new URL(request.url).pathname === SHARE_PATH) {
    event.respondWith(keepShare(request));
  }
});

{% include "notifications/service_worker.js" %}
