// Keeps a party's page up to date. Without this file, the page reloads itself.

// A screen that waits for the last vote asks most often, since the reveal may come at any moment.
const WAITING_MILLISECONDS = 500;
const USUAL_MILLISECONDS = 1000;
const BUSY_MILLISECONDS = 2000;
const TIMEOUT_MILLISECONDS = 10000;
// An item that was hidden or deleted moves no counter, so the big screen looks now and then.
const FULL_LOOK_MILLISECONDS = 10000;

const party = document.querySelector("#party");
const offline = document.querySelector("#party-offline");
const isScreen = party.classList.contains("screen");
let shownAt, pollTimer, isPolling, isSending;

const request = (url, options) =>
  fetch(url, {
    headers: { "X-Requested-With": "fetch" },
    signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
    ...options,
  });

function startTimer() {
  const { secondsLeft } = party.dataset;
  shownAt = performance.now();
  const bar = party.querySelector(".party-timer span");
  if (!bar || !secondsLeft || bar.getAnimations().length) return;
  const easing = matchMedia("(prefers-reduced-motion)").matches ? "steps(10)" : "linear";
  bar.animate({ scale: ["1 1", "0 1"] }, { duration: 1000 * secondsLeft, fill: "forwards", easing });
}

function swapIn(fresh) {
  const focused = document.activeElement;
  const changed = [...fresh.children].filter((part) => {
    const old = document.getElementById(part.id);
    if (old.dataset.version === part.dataset.version) return false;
    old.replaceWith(part);
    return true;
  });
  const isNewStage = changed.some((part) => part.id === "party-stage");
  if (isNewStage || fresh.className !== party.className) scrollTo(0, 0);
  party.removeAttribute("data-waiting");
  for (const { name, value } of fresh.attributes) party.setAttribute(name, value);
  if (!focused.isConnected) document.querySelector("main").focus({ preventScroll: true });
  if (isNewStage) {
    if (isScreen) party.querySelector("video, audio")?.play().catch(() => {});
    else if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
  }
  const news = changed.flatMap((part) =>
    "announce" in part.dataset ? [part] : [...part.querySelectorAll("[data-announce]")],
  );
  // These two come from site.js.
  if (news.length) announce(news.map((each) => each.innerText).join("\n"));
  prepareControls();
  startTimer();
}

async function show(response) {
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("body > #party");
  // They were removed or signed out, or the party is gone. The whole page says which.
  if (!fresh || fresh.classList.contains("screen") !== isScreen) location.reload();
  else if (Number(fresh.dataset.revision) >= Number(party.dataset.revision)) swapIn(fresh);
}

async function look() {
  const response = await request(party.dataset.pollUrl);
  if (!response.ok || response.redirected) return show(response);
  const { revision, step, awaited, due } = await response.json();
  party.querySelector("[data-awaited]")?.replaceChildren(awaited);
  const isBehind = isScreen
    ? revision > party.dataset.revision || performance.now() - shownAt > FULL_LOOK_MILLISECONDS
    : step > party.dataset.step;
  if (isBehind || due) await show(await request(party.dataset.stateUrl));
}

function pollSoon() {
  const isWaiting = "waiting" in party.dataset;
  const isBusy = party.querySelector(".party-turn form, .party-awards");
  const pause = isWaiting ? WAITING_MILLISECONDS : isBusy ? BUSY_MILLISECONDS : USUAL_MILLISECONDS;
  clearTimeout(pollTimer);
  pollTimer = setTimeout(poll, pause);
}

async function poll() {
  if (isPolling || (document.hidden && !isScreen)) return;
  isPolling = true;
  try {
    await look();
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
  isPolling = false;
  pollSoon();
}

async function send(form, button) {
  isSending = true;
  button?.classList.add("pressed");
  try {
    const body = new URLSearchParams(new FormData(form, button));
    await show(await request(form.action, { method: "POST", body }));
  } catch {
    offline.hidden = false;
  }
  button?.classList.remove("pressed");
  isSending = false;
  pollSoon();
}

party.addEventListener("submit", (event) => {
  if (!("live" in event.target.dataset)) return;
  event.preventDefault();
  if (!isSending) send(event.target, event.submitter);
});

function wake() {
  if (document.hidden) return;
  navigator.wakeLock?.request("screen").catch(() => {});
  poll();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", poll);
startTimer();
wake();
