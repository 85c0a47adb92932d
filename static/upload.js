// The upload form: drop, paste, preview, progress, and several files one after the other.
// Without this script it is a plain form.
(() => {
  "use strict";

  const form = document.querySelector("form[data-upload]");

  const part = (name) => document.querySelector(`[data-${name}]`);
  const input = form.elements.file;
  const words = form.dataset;
  const feedback = part("feedback");
  const progress = part("progress");
  const PLAYERS = { image: "img", audio: "audio", video: "video" };
  const KINDS = { image: "picture", audio: "sound", video: "video" };
  const family = (file) => file.type.split("/")[0];
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const notice = (textContent) => create("p", { className: "notice error", textContent });
  let request = null;
  const previewUrls = [];

  function complain(...messages) {
    feedback.replaceChildren(...messages.map(notice));
    feedback.focus();
  }

  // Choosing files

  function previewOf(file) {
    const tag = PLAYERS[family(file)];
    if (!tag) return create("span", { textContent: file.name });
    const options = tag === "img" ? { alt: file.name } : { controls: true, playsInline: true, preload: "metadata" };
    const player = create(tag, { ...options, src: URL.createObjectURL(file) });
    previewUrls.push(player.src);
    // The site takes more formats than any one browser can show.
    const textContent = input.files.length > 1 ? file.name : words.noPreview;
    player.addEventListener("error", () => player.replaceWith(create("span", { textContent })));
    return player;
  }

  function showPreviews() {
    for (const url of previewUrls.splice(0)) URL.revokeObjectURL(url);
    const count = input.files.length;
    part("preview").replaceChildren(...[...input.files].map(previewOf));
    part("preview").classList.toggle("several", count > 1);
    part("remove").hidden = !count;
    part("post").textContent = count > 1 ? words.postAll.replace("COUNT", count) : words.postOne;
    // What is typed goes with every file, so it stays in sight.
    const show = (name, wanted) => {
      form.elements[name].closest(".field").hidden = !wanted && !form.elements[name].value;
    };
    show("title", count < 2);
    show("body", count < 2);
    show("description", count === 1);
  }

  function moveToSubjectThatTakes(kinds) {
    const subjects = [...form.querySelectorAll("data[data-kinds]")];
    const current = subjects.find((subject) => subject.value === form.elements.subject.value);
    const taken = (subject) => kinds.filter((kind) => subject.dataset.kinds.includes(kind)).length;
    const most = Math.max(...subjects.map(taken));
    const fitting = subjects.filter((subject) => taken(subject) === most);
    if (!fitting.length || fitting.includes(current)) return;
    const next = fitting.find((subject) => subject.lang === current.lang) ?? fitting[0];
    form.elements.subject.value = next.value;
  }

  function choose(files) {
    const chosen = new DataTransfer();
    const complaints = [];
    for (const file of files) {
      const limit = words[`${family(file)}Limit`] ?? words.largestLimit;
      if (file.size <= limit * 1e6) chosen.items.add(file);
      else complaints.push(`${file.name}: ${words.tooBig.replace("LIMIT", limit)}`);
    }
    input.files = chosen.files;
    feedback.replaceChildren();
    showPreviews();
    moveToSubjectThatTakes([...input.files].map((file) => KINDS[family(file)]));
    if (complaints.length) complain(...complaints);
    else if (input.files.length) part("post").scrollIntoView({ block: "nearest" });
  }

  function take(event, files) {
    if (!files.length) return;
    event.preventDefault();
    if (!request) choose([...files]);
  }

  // The service worker has kept what the share sheet sent, under this page's URL.
  async function takeShare() {
    const kept = await window.caches?.match(location.href, { cacheName: "shares" });
    if (!kept) return;
    const share = await kept.formData();
    form.elements.title.value ||= share.get("title") ?? "";
    form.elements.body.value ||= [share.get("text"), share.get("url")].filter(Boolean).join("\n");
    const files = share.getAll("file").filter((file) => file.size);
    if (files.length) choose(files);
    else moveToSubjectThatTakes(["text"]);
  }

  async function forgetShare() {
    if (await window.caches?.has("shares")) await (await caches.open("shares")).delete(location.href);
  }

  // Sending

  function setBusy(busy) {
    progress.hidden = !busy;
    for (const control of [input, ...document.querySelectorAll("main button:not([data-cancel])")]) {
      control.disabled = busy;
    }
    if (busy) progress.scrollIntoView({ block: "nearest" });
    else request = null;
  }

  // Resolves to the finished request, whose status is 0 if it failed or was cancelled.
  function send(fields, place = "") {
    // Signing in again in another tab changes the token.
    const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/);
    if (token) fields.set("csrfmiddlewaretoken", token[1]);

    function showProgress({ loaded, total }) {
      const bar = progress.querySelector("progress");
      if (loaded < total) bar.value = loaded / total;
      else bar.removeAttribute("value");
      part("stage").textContent = place + (loaded < total ? words.sending : words.working);
    }

    request = new XMLHttpRequest();
    request.open("POST", form.action);
    request.responseType = "document";
    request.setRequestHeader("X-Requested-With", "XMLHttpRequest");
    request.upload.addEventListener("progress", showProgress);
    showProgress({ loaded: 0, total: 1 });
    return new Promise((resolve) => {
      request.addEventListener("loadend", ({ target }) => resolve(target));
      request.send(fields);
    });
  }

  function showProblem(reply) {
    const answer = reply.response?.querySelector("[data-feedback]");
    if (answer) {
      for (const note of answer.querySelectorAll("[data-without-script]")) note.remove();
      feedback.replaceChildren(...answer.childNodes);
      feedback.focus();
    } else if (reply.status === 413) {
      complain(words.tooBigForServer);
    } else if (!reply.wasCancelled) {
      complain(reply.status === 200 || reply.status === 403 ? words.signedOut : words.failed);
    }
  }

  async function sendOne(fields) {
    if (fields.get("held")) fields.delete("file"); // The site has it already.
    const reply = await send(fields);
    const next = reply.getResponseHeader("X-Next-Page");
    if (next) {
      await forgetShare().catch(() => {});
      return location.assign(next);
    }
    setBusy(false);
    showProblem(reply);
  }

  function resultIn(reply, name) {
    if (reply.status !== 413) return reply.response?.querySelector("[data-result]");
    const result = create("div");
    result.dataset.result = "refused";
    result.append(notice(`${name}: ${words.tooBigForServer}`));
    return result;
  }

  function showResults() {
    part("results").focus({ preventScroll: true });
    part("results").scrollIntoView();
  }

  function countResults() {
    const count = (selector) => document.querySelectorAll(selector).length;
    const text = words.summary.replace("POSTED", count("[data-result=posted]"));
    part("results").querySelector("h2").textContent = text.replace("TOTAL", count("[data-result]"));
  }

  // One request each, so that a failure costs one file. Those not posted stay in the form.
  async function sendEach(fields, files) {
    const left = new Set(files);
    let stoppedBy;
    for (const old of document.querySelectorAll("[data-result=refused]")) old.parentNode.remove();
    for (const [position, file] of files.entries()) {
      fields.set("file", file);
      fields.set("batch", file.name);
      const reply = await send(fields, `${position + 1}/${files.length} `);
      const result = resultIn(reply, file.name);
      if (!result) {
        stoppedBy = reply;
        break;
      }
      const row = create("div", { className: "card upload-result" });
      const picture = part("preview").children[position];
      row.append(picture.matches("img") ? create("img", { src: URL.createObjectURL(file), alt: "" }) : "", result);
      // Those that need the member's attention come first.
      const firstPosted = document.querySelector("[data-result=posted]")?.parentNode;
      part("results").insertBefore(row, (result.dataset.result !== "posted" && firstPosted) || null);
      countResults();
      part("results").hidden = false;
      if (result.dataset.result !== "refused") left.delete(file);
    }
    setBusy(false);
    choose([...left]);
    if (!left.size) await forgetShare().catch(() => {});
    if (stoppedBy) showProblem(stoppedBy);
    else showResults();
  }

  form.addEventListener("submit", (event) => {
    const fields = new FormData(form, event.submitter);
    if (fields.getAll("held").length > 1) return;
    event.preventDefault();
    if (request) return;
    setBusy(true);
    // Leaving the page would lose the questions about earlier files.
    const isBatch = input.files.length > 1 || (input.files.length && part("result"));
    if (isBatch) sendEach(fields, [...input.files]);
    else sendOne(fields);
  });

  // "Post it anyway", for one file of several.
  part("results").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (request) return;
    const asked = event.target.closest("[data-result]");
    const fields = new FormData(event.target, event.submitter);
    fields.set("batch", asked.querySelector("bdi").textContent);
    const reply = await send(fields);
    request = null;
    const result = resultIn(reply);
    if (!result) return showProblem(reply);
    asked.replaceWith(result);
    countResults();
    announce(result.innerText);
  });

  part("cancel").addEventListener("click", () => Object.assign(request ?? {}, { wasCancelled: true }).abort?.());
  window.addEventListener("pageshow", (event) => event.persisted && setBusy(false));

  const dropzone = input.closest(".dropzone");
  part("hint").hidden = !matchMedia("(hover: hover)").matches;
  part("more").open ||= matchMedia("(width >= 48rem)").matches;
  input.addEventListener("change", () => choose([...input.files]));
  part("remove").addEventListener("click", () => {
    choose([]);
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
  showPreviews();
  takeShare();
})();
