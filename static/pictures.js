// Enlarges a picture, and fetches the next one ahead. Every page also works without this file.
"use strict";

function enlarge(link, event) {
  const shown = link.querySelector("img");
  const box = shown.getBoundingClientRect();
  const fullWidth = Number(shown.getAttribute("width"));
  const shape = fullWidth / shown.getAttribute("height");
  const shownWidth = Math.min(box.width, box.height * shape);

  // As wide as the screen if that is a gain; otherwise it is scrolled sideways too.
  const picture = Object.assign(new Image(), { src: link.href, alt: shown.alt });
  const fitsScreen = innerWidth > 1.4 * shownWidth;
  const width = fitsScreen ? Math.min(innerWidth, Math.max(fullWidth, 2 * shownWidth)) : 1.9 * shownWidth;
  picture.style.width = `${width}px`;
  picture.style.height = `${width / shape}px`;
  // The light copy shows until the full one has arrived.
  picture.style.backgroundImage = `url("${shown.currentSrc}")`;

  const close = Object.assign(document.createElement("button"), { textContent: link.dataset.enlarge });
  const dialog = Object.assign(document.createElement("dialog"), { className: "enlarged", ariaLabel: link.title });
  dialog.append(close, picture);
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  // Digits would vote on the page behind.
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  document.body.append(dialog);
  dialog.showModal();
  if (event.detail) {
    const zoom = width / shownWidth;
    dialog.scrollTo(
      (dialog.scrollWidth - innerWidth) / 2 + zoom * (event.clientX - box.x - box.width / 2),
      (dialog.scrollHeight - innerHeight) / 2 + zoom * (event.clientY - box.y - box.height / 2),
    );
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-enlarge]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  enlarge(link, event);
});

// If this fails or comes too late, the vote chooses the next item itself.
async function lookAhead() {
  const holder = document.querySelector("[data-ahead]");
  if (!holder || navigator.connection?.saveData) return;
  const url = holder.dataset.ahead;
  delete holder.dataset.ahead;
  // The picture on the screen gets the connection first.
  await document.querySelector("img.item-media")?.decode().catch(() => {});
  if (!holder.isConnected) return;
  const reply = await fetch(url, { redirect: "error" }).catch(() => undefined);
  const html = reply?.ok ? await reply.text().catch(() => "") : "";
  if (holder.isConnected) holder.innerHTML = html;
}

// The next picture shows while the vote is on its way. If the vote fails, its own picture is back.
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const button = detail.requestConfig.triggeringEvent?.submitter;
  if (!button?.closest(".ballot")) return;
  const next = button.form.querySelector(button.value <= 5 ? "img.after_low" : "img.after_high");
  const frame = document.querySelector(".item-body > .fitted");
  if (!frame || !next?.complete || !next.naturalWidth) return;
  const early = Object.assign(new Image(), { src: next.currentSrc, alt: "", className: "early" });
  frame.append(early);
  detail.xhr.addEventListener("loadend", () => early.remove());
});

addEventListener("load", lookAhead);
document.addEventListener("htmx:afterSwap", lookAhead);
