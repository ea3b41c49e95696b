// The page around the app. It owns the worker that runs Python, and shows the app's own pages in a frame.
import { keptPage } from "./disk.js";
import { install, watchForUpdate } from "./install.js";
import { keepForPrinting } from "./print.js";

const ROOT = new URL(".", location).href;
const APP = `${ROOT}app/`;
const HAND = `companion hand ${ROOT}`; // a lock that tabs share during a hand, and the page to resume
const INSTALLED = matchMedia("(display-mode: standalone)").matches;
const WARNED = `companion warned ${INSTALLED ? "app" : "tab"} ${ROOT}`;
const LANGUAGE = `companion language ${ROOT}`; // of the app's last page, for the next start

const $ = (selector) => document.querySelector(selector);
const frame = document.createElement("iframe");

let inHand = false;
let endHand = () => {};
let trouble; // what went wrong with the last page
let update; // switches to a newer release
let installPrompt;
let noticesAsked = 0;
let noticeTimer;
let firstPage; // a kept answer for the frame's first address

// These notes are conveniences, so a full or refused store is no matter.
function note(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else if (value) localStorage.setItem(key, value);
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function speak(...tags) {
  const codes = tags.flatMap((tag) => (tag ? [tag, tag.split("-")[0]] : []));
  document.documentElement.lang = codes.find((code) => document.getElementById(`catalogue-${code}`)) ?? "en";
  $("#retry").textContent = msg("Try again");
  $("#dismiss").textContent = msg("Not now");
  $("#notice").setAttribute("aria-label", msg("Notice"));
  frame.title = msg("The app");
}

function splash(text, fraction) {
  $("#status").textContent = text;
  if (fraction === undefined) $("progress").removeAttribute("value");
  else $("progress").value = fraction;
}

function fail({ message }) {
  splash(message);
  $("progress").hidden = true;
  $("#splash").hidden = $("#retry").hidden = false;
  frame.remove();
}

const visit = (path) => frame.contentWindow.location.assign(APP + path);
const BACK_UP = { label: msg("Back up"), act: () => visit("backup") };

async function dueNotice() {
  if (trouble) return { text: trouble, ...BACK_UP, dismiss: () => (trouble = undefined) };
  // The rest wait for the start page, where nothing is half done, and for every tab's hand to end.
  if (frame.contentWindow?.location.href !== APP) return null;
  if (update && (await navigator.locks.query()).held.some((lock) => lock.name === HAND)) {
    // Nothing says when another tab lets go.
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(showNotice, 1000);
  } else if (update) {
    const text = msg("A new version is ready. Your games will be kept.");
    return { text, label: msg_for("button", "Update"), act: update, dismiss: () => (update = undefined) };
  }
  if (note(WARNED) || (await navigator.storage?.persisted?.())) return null;
  const dismiss = () => note(WARNED, "yes");
  const text = INSTALLED
    ? msg("The browser would not promise to keep your games if space runs short. Back up those that matter.")
    : msg("This now works offline. Add it to your home screen, or the browser may clear your games one day.");
  if (installPrompt) return { text, label: msg_for("to the home screen", "Add"), act: () => (dismiss(), installPrompt.prompt()), dismiss };
  return { text, label: msg("OK"), act: dismiss };
}

async function showNotice() {
  const asked = ++noticesAsked;
  const notice = await dueNotice();
  // The browser may answer an earlier question last.
  if (asked !== noticesAsked) return;
  $("#notice").hidden = !notice;
  if (!notice) return;
  if ($("#notice p").textContent !== notice.text) $("#notice p").textContent = notice.text; // or it is read out again
  $("#act").textContent = notice.label;
  $("#dismiss").hidden = !notice.dismiss;
  // An update is looked at again, since another tab may have started a hand.
  $("#act").onclick = async () => {
    if (notice.act !== update || (await dueNotice())?.act === update) notice.act();
    showNotice();
  };
  $("#dismiss").onclick = () => (notice.dismiss(), showNotice());
}

const keepAwake = stayAwake(() => inHand);

function followHand(playing) {
  if (playing === inHand) return;
  inHand = playing;
  endHand();
  if (inHand) {
    const ended = new Promise((resolve) => (endHand = resolve));
    navigator.locks.request(HAND, { mode: "shared" }, () => ended).then(showNotice);
    navigator.storage?.persist?.();
  }
  keepAwake();
}

// The address follows the frame's, so that a reload returns to the same page.
function followPage() {
  const page = frame.contentDocument;
  if (!page?.URL.startsWith(APP)) return;
  const path = page.URL.slice(APP.length);
  const address = `${ROOT}#/${path}`;
  if (location.href !== address) history.replaceState(null, "", address);
  document.title = page.title;
  followHand(page.body?.hasAttribute("data-in-hand") ?? false);
  // A sheet, the rules or the Table page may be looked at in mid-hand, and the hand is still the place to resume.
  if (inHand) note(HAND, path);
  else if (!path || page.body?.classList.contains("play")) note(HAND, null);
}

// A sheet asks to be laid out as wide as its paper and shrunk to fit, which browsers do only outside frames.
function fitPage() {
  const viewport = frame.contentDocument?.querySelector("meta[name=viewport]")?.content;
  const wanted = Number(/\bwidth=(\d+)/.exec(viewport)?.[1] ?? 0);
  frame.style.setProperty("--scale", Math.min(1, $("main").clientWidth / wanted));
}

function onPage() {
  const page = frame.contentDocument;
  if (!page?.URL.startsWith(APP)) return;
  trouble = undefined;
  $("#splash").hidden = true;
  // A sheet may be in another language than the phone, and has no scripts' words.
  if (page.querySelector('script[src*="wording.js"]')) {
    note(LANGUAGE, page.documentElement.lang);
    speak(page.documentElement.lang);
  }
  new MutationObserver(followPage).observe(page, { subtree: true, childList: true, attributeFilter: ["data-in-hand"] });
  page.addEventListener("click", keepInFrame, true);
  page.addEventListener("click", keepAwake, true);
  fitPage();
  keepForPrinting(page);
  followPage();
  showNotice();
  frame.focus();
}

// Such links would go to the network, or start a second Python in another tab.
function keepInFrame({ target }) {
  const link = target.closest?.("a[href]");
  if (link?.href.startsWith(APP)) ["download", "target"].forEach((name) => link.removeAttribute(name));
}

// A download or a failure leaves the page, and all that was typed in it, where it is.
function forNavigation(answer) {
  const headers = new Headers(answer.headers);
  const disposition = headers.get("Content-Disposition") ?? "";
  if (disposition.startsWith("attachment")) {
    ShareSheet.handOver(answer.body, headers);
    if (!$("#splash").hidden) return { status: 303, headers: [["Location", APP]] };
  } else if (!answer.trouble) {
    return answer;
  } else if ($("#splash").hidden) {
    trouble = answer.trouble;
    showNotice();
  } else {
    fail({ message: answer.trouble });
  }
  return { status: 204, headers: [] };
}

const TROUBLES = {
  full: () => msg("Not saved: this phone's storage is full. Free some space, and back up your games."),
  refused: () =>
    msg("Not saved: the browser refused to store it. Allow this site to keep data, outside private browsing."),
  busy: () => msg("Not saved yet: another tab of this app is busy."),
  crashed: (detail) => msg("The app hit a problem: {detail}", { detail }),
};

// The worker has no catalogue, so it gives only the kind of trouble.
function worded(answer) {
  const text = answer.trouble && TROUBLES[answer.trouble.kind](answer.trouble.detail);
  return text ? { ...answer, body: text, trouble: text } : answer;
}

// Resolves once Python is up.
function startWorker() {
  const worker = new Worker("worker.js", { type: "module" });
  const asked = new Map();
  let count = 0;
  navigator.serviceWorker.onmessage = ({ data: request, ports: [port] }) => {
    const kept = request.navigation && request.method === "GET" && request.url === frame.src && firstPage;
    firstPage = undefined;
    // Python is asked all the same, and so is warm by the first tap.
    if (kept) port.postMessage(kept);
    else asked.set(count + 1, (answer) => port.postMessage(request.navigation ? forNavigation(answer) : answer));
    worker.postMessage({ ...request, id: ++count });
  };
  return new Promise((resolve, reject) => {
    asked.set(0, ({ trouble }) => (trouble ? reject(new Error(trouble)) : resolve()));
    worker.onmessage = ({ data }) => (asked.get(data.id)?.(worded(data)), asked.delete(data.id));
    worker.onerror = () => reject(new Error(msg("The app could not start. If its files were cleared, go online.")));
  });
}

function addressed() {
  const { href } = new URL(`./${location.hash ? location.hash.slice(2) : (note(HAND) ?? "")}`, APP);
  return href.startsWith(APP) ? href : APP;
}

async function start() {
  await install(splash);
  splash(msg("Shuffling…"));
  const started = startWorker();
  started.catch(fail);
  frame.src = addressed();
  firstPage = await keptPage(frame.src).catch(() => null);
  if (!firstPage) await started;
  frame.addEventListener("load", onPage);
  $("main").append(frame);
  addEventListener("hashchange", () => frame.contentWindow.location.replace(addressed()));
  await watchForUpdate((takeOver) => ((update = takeOver), showNotice()));
}

$("#retry").onclick = () => location.reload();
document.addEventListener("visibilitychange", showNotice);
addEventListener("resize", fitPage);
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = event;
  showNotice();
});
speak(note(LANGUAGE), ...navigator.languages);
start().catch(fail);
