// Keeps the site on the phone, and passes the app's requests to an open tab, whose worker runs Python.
// The build puts RELEASE above this: a version, for each file its source, hash and size, and `notRunning`, a sentence in each language.

const ROOT = new URL(".", location).href;
const CACHE = `companion files ${ROOT}`;
const FILES = new Map(Object.entries(RELEASE.files));
const TYPES = {
  css: "text/css; charset=utf-8",
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  json: "application/json",
  mjs: "text/javascript; charset=utf-8",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
  woff2: "font/woff2",
};
const news = new BroadcastChannel(`companion ${ROOT}`);

// Files are kept by hash, so releases share what they have in common.
const keyOf = (name) => `${ROOT}kept/${FILES.get(name).hash}/${name}`;

async function download(name, onBytes) {
  const { from, hash } = FILES.get(name);
  const packed = from !== name;
  // The query gets past a host's stale copy of a file whose name does not change.
  const response = await fetch(ROOT + from + (packed ? "" : `?${hash.slice(0, 12)}`), { cache: "no-cache" });
  if (!response.ok) throw Object.assign(new Error(), { name: "NotServed", file: from, status: response.status });
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  let bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  // Some hosts add a script to pages or minify them, so only the packed files must match.
  if (packed) {
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    bytes = await new Response(unpacked).arrayBuffer().catch(() => new ArrayBuffer(0));
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== hash) {
      throw Object.assign(new Error(), { name: "Damaged", file: from });
    }
  }
  const type = TYPES[name.split(".").pop()] ?? "application/octet-stream";
  return new Response(bytes, { headers: { "Content-Type": type } });
}

async function kept(name, onBytes = () => {}) {
  const cache = await caches.open(CACHE);
  const found = await cache.match(keyOf(name));
  if (found) return found;
  await cache.put(keyOf(name), await download(name, onBytes));
  return cache.match(keyOf(name));
}

async function install() {
  const total = [...FILES.values()].reduce((sum, file) => sum + file.size, 0);
  let loaded = 0;
  const onBytes = (count) => news.postMessage({ loaded: (loaded += count), total });
  try {
    await Promise.all([...FILES.keys()].map((name) => kept(name, onBytes)));
  } catch (error) {
    news.postMessage({ failure: { name: error.name, message: error.message, file: error.file, status: error.status } });
    throw error;
  }
}

async function activate() {
  await clients.claim();
  if (registration.installing || registration.waiting) return;
  const cache = await caches.open(CACHE);
  const wanted = new Set([...FILES.keys()].map((name) => new URL(keyOf(name)).href));
  for (const request of await cache.keys()) {
    if (!wanted.has(request.url)) await cache.delete(request);
  }
}

// Resolves to nothing if the tab closes before it answers.
function ask(tab, request) {
  const { port1, port2 } = new MessageChannel();
  let watch;
  return new Promise((resolve) => {
    watch = setInterval(async () => (await clients.get(tab.id)) || resolve(), 1000);
    port1.onmessage = ({ data }) => resolve(data);
    tab.postMessage(request, [port2]);
  }).finally(() => {
    clearInterval(watch);
    port1.close();
  });
}

// Any tab can answer, since all share one store. The one in front is sure to be awake.
async function tabs() {
  const rank = (tab) => 2 * tab.focused + (tab.visibilityState === "visible");
  const isShell = (tab) => [ROOT, `${ROOT}index.html`].includes(tab.url.split(/[?#]/)[0]);
  return (await clients.matchAll({ type: "window" })).filter(isShell).sort((a, b) => rank(b) - rank(a));
}

// The browser may stop and restart this worker at any time, so the numbers follow the clock.
let latest = 0;

async function relay(request) {
  const message = {
    number: (latest = Math.max(latest + 1, Date.now())),
    method: request.method,
    url: request.url,
    headers: { "accept-language": navigator.languages.join(), ...Object.fromEntries(request.headers) },
    body: new Uint8Array(await request.arrayBuffer()),
    navigation: request.mode === "navigate",
  };
  for (const tab of await tabs()) {
    const answer = await ask(tab, message);
    if (!answer) continue;
    const { status, body } = answer;
    const headers = new Headers(answer.headers);
    if (status >= 300 && status < 400 && headers.has("Location")) {
      return Response.redirect(new URL(headers.get("Location"), request.url), status);
    }
    return new Response([204, 205, 304].includes(status) ? null : body, { status, headers });
  }
  return new Response(Object.values(RELEASE.notRunning).join("\n"), { status: 503, headers: { "X-Companion": "1" } });
}

function respond(request) {
  const path = request.url.slice(ROOT.length).split("#")[0];
  const name = path.split("?")[0] || "index.html";
  if (FILES.has(name)) return kept(name);
  if (name === "version") return new Response(RELEASE.version);
  if (name === "latest") return new Response("", { headers: { "X-Latest": latest } });
  if (!name.startsWith("app/")) return undefined;
  // A link opened in a tab of its own needs the shell around it.
  if (request.destination === "document") return Response.redirect(`${ROOT}#${path.slice("app".length)}`);
  return relay(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(skipWaiting());
  if (event.data === "claim") event.waitUntil(clients.claim());
});
addEventListener("fetch", (event) => {
  const response = event.request.url.startsWith(ROOT) && respond(event.request);
  if (response) event.respondWith(response);
});
