// Today's five and the challenges. Their pages also work without this file.
"use strict";

function showGuess() {
  const slider = document.querySelector("#guess");
  if (!slider) return;
  const format = { minimumFractionDigits: 1 };
  const shown = slider.valueAsNumber.toLocaleString(document.documentElement.lang, format);
  slider.form.querySelector("output").value = shown;
}

// A phone offers its own list of chats. Elsewhere the text goes to the clipboard.
async function shareText(button) {
  const field = document.getElementById(button.dataset.sendText);
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) {
      return await navigator.share({ text: field.value });
    }
    await navigator.clipboard.writeText(field.value);
  } catch (error) {
    if (error.name === "AbortError") return;
    field.select(); // Plain HTTP has only the older way.
    if (!document.execCommand("copy")) return;
  }
  button.textContent = button.dataset.done;
  announce(button.dataset.done);
}

function countChosen() {
  const counter = document.querySelector("[data-chosen]");
  if (counter) counter.value = counter.form.querySelectorAll("[type=checkbox]:checked").length;
}

for (const update of [showGuess, countChosen]) {
  addEventListener("input", update);
  addEventListener("pageshow", update);
}
document.addEventListener("click", ({ target }) => {
  if (target.dataset.sendText) shareText(target);
});
