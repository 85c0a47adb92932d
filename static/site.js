// Makes pages quicker to use; every one of them also works without this file.
"use strict";

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function announce(text) {
  one("#announcer").textContent = text;
}

// Freddy knows the visitor's time of day.
document.cookie = `utc_offset=${-new Date().getTimezoneOffset()}; path=/; max-age=31536000; samesite=lax`;

// Shortcuts. Speech input types stray letters, so the footer can switch them off.

const shortcutsSwitch = one("#shortcuts");
shortcutsSwitch.checked = !document.cookie.split("; ").includes("shortcuts=off");
shortcutsSwitch.addEventListener("change", () => {
  document.cookie = `shortcuts=off; path=/; max-age=${shortcutsSwitch.checked ? 0 : 31536000}; samesite=lax`;
});

const currentEntry = () => one("[data-entry].current") ?? one("[data-entry]");

function markEntry(entry) {
  one("[data-entry].current")?.classList.remove("current");
  entry?.classList.add("current");
}

function goToEntry(entry) {
  entry?.focus({ preventScroll: true });
  entry?.scrollIntoView({ block: "nearest" });
}

// A decision reloads the queue, so the place in it is noted for the page that follows.
function notePlace(href, position) {
  sessionStorage.place = JSON.stringify({ href, position });
}

function returnToPlace() {
  const entries = all("[data-entry]");
  const place = entries.length && JSON.parse(sessionStorage.place ?? "null");
  if (!place || place.href !== location.href) return;
  delete sessionStorage.place;
  const entry = entries.at(Math.min(place.position, entries.length - 1));
  markEntry(entry);
  if (!one("main > .notice.error")) goToEntry(entry);
}

function moveInQueue(step) {
  const entries = all("[data-entry]");
  const entry = entries[entries.indexOf(currentEntry()) + step];
  const turn = one(`.pagination a[rel=${step > 0 ? "next" : "prev"}]`);
  if (entry) goToEntry(entry);
  else if (turn) {
    notePlace(turn.href, step > 0 ? 0 : -1);
    turn.click();
  }
}

// Enter in a field also clicks its form's button.
document.addEventListener("click", ({ target }) => {
  const entry = target.closest("[data-entry]") ?? currentEntry();
  if (entry && target.closest("form button, [data-key]")) {
    notePlace(location.href, all("[data-entry]").indexOf(entry));
  }
});

// On a Greek or French layout, the key's place stands in for the character that it types.
function keyOf(event) {
  if (/^[a-z0-9/]$/i.test(event.key)) return event.key.toLowerCase();
  if (event.shiftKey || event.key.length > 1) return undefined;
  return /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase();
}

// A typed 1 waits a moment, in case it is the start of a 10.
const TEN_MILLISECONDS = 700;
let typedOne;

function typeVote(button) {
  if (typedOne?.button.isConnected) {
    if (button.value !== "10") return;
    clearTimeout(typedOne.timer);
    typedOne.button.classList.remove("pressed");
  } else if (button.value === "1" && !isSettling(button)) {
    button.classList.add("pressed");
    const timer = setTimeout(() => {
      typedOne = undefined;
      button.click();
    }, TEN_MILLISECONDS);
    typedOne = { button, timer };
    return;
  }
  typedOne = undefined;
  button.click();
}

// The stylesheet keeps taps off a ballot for a moment after a vote, since its item is still unread.
const isSettling = (button) => button.closest(".ballot").getAnimations().length > 0;

const TYPED_INTO = "textarea, select, input:not([type=checkbox], [type=radio], [type=submit])";

function closeMenus(except) {
  for (const menu of all(".menu[open]")) menu.open = menu.contains(except);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    one(".menu[open] summary")?.focus();
    closeMenus(null);
  }
  // A held Enter would press the same button on every page that follows.
  if (event.repeat && event.key === "Enter" && event.target.closest("button")) event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (!shortcutsSwitch.checked || event.target.closest(TYPED_INTO)) return;

  const key = keyOf(event);
  const entry = currentEntry();
  if (entry && (key === "j" || key === "k")) return moveInQueue(key === "j" ? 1 : -1);

  const controls = all(`[data-key="${key}"]`);
  const control =
    controls.find((each) => entry?.contains(each)) ??
    controls.find((each) => !each.closest("[data-entry]"));
  if (!control) return;
  event.preventDefault();
  if (control.matches(TYPED_INTO)) control.focus();
  else if (control.closest(".ballot")) typeVote(control);
  else control.click();
});

document.addEventListener("focusin", ({ target }) => {
  const entry = target.closest("[data-entry]");
  if (entry) markEntry(entry);
  closeMenus(target);
});

// Small controls

async function copyLink(button) {
  const { copy, verbatim } = button.dataset;
  const url = verbatim === undefined ? new URL(copy, location).href : copy;
  try {
    await navigator.clipboard.writeText(url);
    button.textContent = button.dataset.done;
    announce(button.dataset.done);
  } catch {
    prompt(button.textContent, url); // Browsers keep the clipboard from plain HTTP.
  }
}

// On a phone, Send opens its own share sheet. Elsewhere the link leads to a page that offers mail.
const isPhone = matchMedia("(pointer: coarse)").matches;

async function pictureToShare(control) {
  const { picture } = control.dataset;
  if (!picture || !navigator.canShare) return {};
  // A browser opens the sheet only within a few seconds of the tap.
  const reply = await fetch(picture, { cache: "force-cache", signal: AbortSignal.timeout(3000) });
  const content = await reply.blob();
  const files = [new File([content], picture.split("/").pop(), { type: content.type })];
  return reply.ok && navigator.canShare({ files }) ? { files } : {};
}

async function share(control) {
  const url = new URL(control.dataset.share, location).href;
  try {
    await navigator.share({ url, ...(await pictureToShare(control).catch(() => ({}))) });
  } catch (error) {
    // The others mean that the visitor closed the sheet, or that it is open already.
    if (control.href && !["AbortError", "InvalidStateError"].includes(error.name)) location.assign(control.href);
  }
}

// The service worker receives what is shared to the installed app.
const registerWorker = () => navigator.serviceWorker?.register(one("link[rel=manifest]").dataset.worker);
if (isPhone || matchMedia("(display-mode: standalone)").matches) registerWorker()?.catch(() => {});

document.addEventListener("click", (event) => {
  const { target } = event;
  closeMenus(target);
  const sender = target.closest("[data-share]");
  if (sender && navigator.share && (isPhone || !sender.href)) {
    event.preventDefault();
    share(sender);
  }
  if (target.closest("[data-copy]")) copyLink(target.closest("[data-copy]"));
  const button = target.closest(".ballot button");
  if (button && (event.detail > 1 || isSettling(button))) event.preventDefault();
});

// Signing in or out in another tab changes the token that this page's forms must carry.
const currentToken = () => /(?:^|; )csrftoken=(\w+)/.exec(document.cookie)?.[1];
const tokenOfPage = currentToken();

function renewToken(form) {
  const field = form.elements.csrfmiddlewaretoken;
  if (field && currentToken() && currentToken() !== tokenOfPage) field.value = currentToken();
}

document.addEventListener(
  "submit",
  (event) => {
    renewToken(event.target);
    const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

function prepareControls() {
  for (const control of all("[data-copy], [data-needs-script]")) control.hidden = false;
  for (const control of all("button[data-share]")) control.hidden = !navigator.share;
  markEntry(currentEntry());
}
prepareControls();
returnToPlace();

// Requests that fail

const failure = one("#failure");
let retry;

function reportFailure({ detail }) {
  const { elt, triggeringEvent } = detail.requestConfig;
  const button = triggeringEvent?.submitter;
  const isVote = Boolean(button?.closest(".ballot"));
  const cause = detail.xhr.status === 429 ? "hurried" : isVote ? "vote" : "other";
  retry = () => (button ?? elt).click();
  one(".pressed")?.classList.remove("pressed");
  failure.hidden = false;
  one("p", failure).textContent = failure.dataset[cause];
  one("button", failure).focus({ preventScroll: true });
}

for (const name of ["sendError", "timeout", "responseError"]) {
  document.addEventListener(`htmx:${name}`, reportFailure);
}
one("button", failure).addEventListener("click", () => retry());

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  failure.hidden = true;
  detail.requestConfig.triggeringEvent?.submitter?.classList.add("pressed");
});

// Swapping the next page in

let shownUrl = location.pathname + location.search;
let shownFace;

document.addEventListener("htmx:beforeSwap", () => {
  shownFace = one("#freddy img");
});

// An <img> keeps its picture until the next has loaded, so reusing it avoids a blink.
function keepFaceWhileLoading() {
  const face = one("#freddy img");
  if (!face || !shownFace || face === shownFace) return;
  face.replaceWith(shownFace);
  Object.assign(shownFace, { src: face.src, alt: face.alt });
}

function followUrl(reply) {
  const url = reply.getResponseHeader("HX-Push-Url") ?? reply.responseURL;
  const { pathname, search } = new URL(url, location);
  if (reply.status >= 400 || pathname + search === shownUrl) return;
  shownUrl = pathname + search;
  history.pushState(null, "", shownUrl);
}

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  one(".pressed")?.classList.remove("pressed");
  prepareControls();
  keepFaceWhileLoading();
  if (target.id === "main") {
    followUrl(detail.xhr);
    scrollTo(0, 0);
    // A button that kept the focus after a click would vote again when Space is meant to scroll.
    if (!document.activeElement.matches(":focus-visible")) target.focus({ preventScroll: true });
  }
  announce(all("[data-announce]", target).map((each) => each.innerText).join("\n"));
});

// Back asks the server again, so that the browser stores no page of a member's.
addEventListener("popstate", () => {
  if (location.pathname + location.search !== shownUrl) location.reload();
});
