// The upload form: drop, paste, preview and progress. Without this script it is a plain form.
(() => {
  "use strict";

  const form = document.querySelector("form[data-upload]");

  const part = (name) => form.querySelector(`[data-${name}]`);
  const input = form.elements.file;
  const words = form.dataset;
  const feedback = part("feedback");
  const progress = part("progress");
  const PLAYERS = { image: "img", audio: "audio", video: "video" };
  const KINDS = { image: "picture", audio: "sound", video: "video" };
  const family = (file) => file.type.split("/")[0];
  let request = null;
  let previewUrl = null;

  function complain(message) {
    const notice = document.createElement("p");
    notice.className = "notice error";
    notice.textContent = message;
    feedback.replaceChildren(notice);
    feedback.focus();
  }

  function showPreview(file) {
    URL.revokeObjectURL(previewUrl);
    part("preview").replaceChildren();
    part("remove").hidden = !file;
    part("description").hidden = !file && !form.elements.description.value;
    const tag = file && PLAYERS[family(file)];
    if (!tag) return;
    const player = document.createElement(tag);
    if (tag === "img") player.alt = file.name;
    else Object.assign(player, { controls: true, playsInline: true, preload: "metadata" });
    // The site takes more formats than any one browser can show.
    player.addEventListener("error", () => player.replaceWith(words.noPreview));
    player.src = previewUrl = URL.createObjectURL(file);
    part("preview").append(player);
  }

  function moveToSubjectThatTakes(kind) {
    const subjects = [...form.querySelectorAll("data[data-kinds]")];
    const current = subjects.find((subject) => subject.value === form.elements.subject.value);
    const fitting = subjects.filter((subject) => subject.dataset.kinds.includes(kind));
    if (!fitting.length || fitting.includes(current)) return;
    const next = fitting.find((subject) => subject.lang === current.lang) ?? fitting[0];
    form.elements.subject.value = next.value;
  }

  function fileChanged() {
    feedback.replaceChildren();
    const [file] = input.files;
    const limit = file && (words[`${family(file)}Limit`] ?? words.largestLimit);
    if (file && file.size > limit * 1e6) {
      input.value = "";
      complain(words.tooBig.replace("LIMIT", limit));
    }
    showPreview(input.files[0]);
    if (input.files.length) moveToSubjectThatTakes(KINDS[family(file)]);
  }

  function take(event, files) {
    if (!files.length) return;
    event.preventDefault();
    if (request) return;
    const chosen = new DataTransfer();
    chosen.items.add(files[0]);
    input.files = chosen.files;
    fileChanged();
  }

  function setBusy(busy) {
    progress.hidden = !busy;
    for (const button of form.querySelectorAll("button[type=submit]")) button.disabled = busy;
    if (!busy) request = null;
  }

  function showProgress({ loaded, total }) {
    const bar = progress.querySelector("progress");
    if (loaded < total) bar.value = loaded / total;
    else bar.removeAttribute("value");
    part("stage").textContent = loaded < total ? words.sending : words.working;
  }

  function showReply({ target: reply }) {
    const next = reply.getResponseHeader("X-Next-Page");
    if (next) return location.assign(next);
    setBusy(false);
    const answer = reply.response?.querySelector("[data-feedback]");
    if (answer) {
      for (const note of answer.querySelectorAll("[data-without-script]")) note.remove();
      feedback.replaceChildren(...answer.childNodes);
      feedback.focus();
    } else if (reply.status === 413) {
      complain(words.tooBigForServer);
    } else {
      complain(reply.status === 200 || reply.status === 403 ? words.signedOut : words.failed);
    }
  }

  function send(event) {
    event.preventDefault();
    if (request) return;
    const fields = new FormData(form, event.submitter);
    if (fields.get("held")) fields.delete("file"); // The site has it already.
    // Signing in again in another tab changes the token.
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
    if (token) fields.set("csrfmiddlewaretoken", token[1]);

    request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.responseType = "document";
    request.setRequestHeader("X-Requested-With", "XMLHttpRequest");
    request.upload.addEventListener("progress", showProgress);
    request.addEventListener("load", showReply);
    request.addEventListener("abort", () => setBusy(false));
    request.addEventListener("error", () => {
      setBusy(false);
      complain(words.failed);
    });
    setBusy(true);
    showProgress({ loaded: 0, total: 1 });
    progress.scrollIntoView({ block: "nearest" });
    request.send(fields);
  }

  form.addEventListener("submit", send);
  part("cancel").addEventListener("click", () => request?.abort());
  window.addEventListener("pageshow", (event) => event.persisted && setBusy(false));

  const dropzone = input.closest(".dropzone");
  part("hint").hidden = !matchMedia("(hover: hover)").matches;
  input.addEventListener("change", fileChanged);
  part("remove").addEventListener("click", () => {
    input.value = "";
    fileChanged();
    input.focus();
  });
  document.addEventListener("paste", (event) => {
    // Word processors copy a picture of the text along with the text itself.
    const typing = event.target.matches?.("textarea, input[type=text]");
    if (!(typing && event.clipboardData.getData("text/plain"))) {
      take(event, event.clipboardData.files);
    }
  });
  // The whole page takes the drop, since a near miss would open the file and lose the form.
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    dropzone.classList.add("dragging");
  });
  document.addEventListener("dragleave", () => dropzone.classList.remove("dragging"));
  document.addEventListener("drop", (event) => {
    dropzone.classList.remove("dragging");
    take(event, event.dataTransfer.files);
  });
  showPreview(input.files[0]);
})();
