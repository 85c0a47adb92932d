// Subscribes this browser to push messages, on the page where they are chosen.
"use strict";

async function digestOf(text) {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function preparePush(form) {
  await navigator.serviceWorker.register(document.querySelector("link[rel=manifest]").dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  let subscription = await pushManager.getSubscription();
  const stored = subscription && JSON.parse(form.dataset.browsers)[await digestOf(subscription.endpoint)];
  const boxes = [...form.querySelectorAll("[type=checkbox]")];
  for (const box of boxes) box.checked = Boolean(stored?.[box.name]);
  form.querySelector("#push-unavailable").hidden = true;
  form.querySelector("fieldset").hidden = false;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!stored && !boxes.some((box) => box.checked)) return;
    try {
      if (!stored) {
        // One that the site does not know may have been made under a former key.
        if (subscription) await subscription.unsubscribe();
        subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.siteKey });
      }
    } catch {
      form.querySelector("#push-failed").hidden = false;
      return;
    }
    const { endpoint, keys } = subscription.toJSON();
    form.elements.endpoint.value = endpoint;
    form.elements.public_key.value = keys.p256dh;
    form.elements.secret.value = keys.auth;
    form.submit();
  });
}

if ("PushManager" in window) preparePush(document.querySelector("#push"));
