// The live preview of a caption. The server draws the letters, as it will for the real thing.
"use strict";

const PAUSE_MILLISECONDS = 150;
const captionForm = document.querySelector("[data-caption]");
const captionPreview = document.querySelector(".caption-preview");
const photo = captionPreview.querySelector(".photo");
const lettering = captionPreview.querySelector(".lettering");
let letteringTimer;

// Not where the browser cannot show the photo, or the server has drawn on it already.
const isLive = () => photo.naturalWidth > 0 && !("captioned" in photo.dataset);

function drawLettering() {
  if (!isLive()) return;
  const { top, bottom, in_bar } = captionForm.elements;
  const query = new URLSearchParams({
    top: top.value,
    bottom: bottom.value,
    in_bar: in_bar.checked,
    width: photo.naturalWidth,
    height: photo.naturalHeight,
  });
  lettering.src = `${captionPreview.dataset.lettering}?${query}`;
}

lettering.addEventListener("load", () => (lettering.hidden = false));
lettering.addEventListener("error", () => (lettering.hidden = true));

if (captionForm) {
  photo.addEventListener("load", () => {
    photo.hidden = false;
    drawLettering();
  });
  captionForm.addEventListener("input", () => {
    clearTimeout(letteringTimer);
    letteringTimer = setTimeout(drawLettering, PAUSE_MILLISECONDS);
  });
  captionForm.elements.file?.addEventListener("change", ({ target }) => {
    photo.hidden = lettering.hidden = true;
    delete photo.dataset.captioned;
    URL.revokeObjectURL(photo.src);
    photo.src = target.files.length ? URL.createObjectURL(target.files[0]) : "";
  });
  captionForm.elements.preview.addEventListener("click", (event) => {
    if (!isLive()) return;
    event.preventDefault();
    drawLettering();
    captionPreview.scrollIntoView({ block: "nearest" });
  });
}
