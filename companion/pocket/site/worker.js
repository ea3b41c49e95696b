// Answers the app's requests, one at a time. No answer leaves before what the request changed is stored.
// A slow GET gives way to any later request, and starts again after it.
import { Disk } from "./disk.js";
import { latestRequest } from "./give_way.js";
import { forgetSnapshot, startPython } from "./python.js";

const APP = new URL("app/", location).href;
const ATTEMPTS = 20;
const IDLE_MS = 150;
const GAVE_WAY = {};
const AGAIN_MS = 100; // long enough for the later request to arrive

let running; // a promise of Python, with its disk and app
let queue = Promise.resolve();
let waiting = 0;
let idleTimer;
let begun = 0; // the number of the last request that has had a turn
let handPage; // the request for the hand being played, whose answer is kept for the next start

async function start() {
  const pyodide = await startPython();
  const call = pyodide.runPython("lambda app, head, body, overtaken: app.answer(head, body.to_bytes(), overtaken)");
  return { bridge: pyodide.pyimport("companion.pocket.bridge"), call, disk: new Disk(pyodide.FS) };
}

// The app remembers things, so it is made anew whenever its files change under it.
function reopen(python) {
  python.warming?.destroy();
  python.app?.destroy();
  python.app = python.bridge.Pocket(APP);
  python.warming = python.app.warming();
}

// Each request remembers what it gave way to, since a tap may be waiting behind several slow ones.
function overtaken(request) {
  const latest = latestRequest();
  if (latest <= Math.max(begun, request.gaveWayTo ?? 0)) return false;
  request.gaveWayTo = latest;
  return true;
}

function handle(python, request) {
  const { method, url, headers, body } = request;
  const pair = python.call(python.app, JSON.stringify({ method, url, headers }), body, () => overtaken(request));
  if (!pair) return GAVE_WAY;
  const [head, content] = pair.toJs();
  pair.destroy();
  return { ...JSON.parse(head), body: content };
}

const failure = (status, kind, detail) => ({
  status,
  headers: [["Content-Type", "text/plain; charset=utf-8"], ["X-Companion", "1"]],
  trouble: { kind, detail },
});
const notStored = (error) => failure(507, error.name === "QuotaExceededError" ? "full" : "refused");

const showsHand = ({ status, body }) => status === 200 && /<body [^>]*data-in-hand/.test(new TextDecoder().decode(body));

async function keepHandPage(python) {
  if (!handPage || python.disk.hasPage(handPage.url)) return;
  const response = handle(python, handPage);
  if (response === GAVE_WAY) return;
  if (showsHand(response)) await python.disk.keepPage(handPage, response).catch(console.warn);
  else handPage = undefined;
}

async function answer(request) {
  const python = await (running ??= start());
  begun = Math.max(begun, request.number);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const changed = await python.disk.load().catch((error) => error);
    if (changed instanceof Error) return notStored(changed);
    if (changed) reopen(python);
    const response = handle(python, request);
    if (request.navigation && request.method === "GET" && showsHand(response)) handPage = request;
    try {
      if (await python.disk.save()) return response;
    } catch (error) {
      // With no room left, the games can still be read and backed up.
      return request.method === "GET" ? response : notStored(error);
    }
    await new Promise((resume) => setTimeout(resume, Math.random() * 50 * attempt));
  }
  return failure(503, "busy");
}

// After a crash, out of memory perhaps, the next request starts Python again from what is stored.
async function crashed(error) {
  console.error(error);
  running = undefined;
  await forgetSnapshot();
  return failure(503, "crashed", String(error.message ?? error).trim().split("\n").pop());
}

function warmWhenIdle(delay) {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => {
    queue = queue
      .then(async () => {
        const python = waiting ? null : await running;
        if (!python?.warming) return;
        await keepHandPage(python);
        if (!waiting && !python.warming.next().done) warmWhenIdle(0);
      })
      .catch(crashed);
  }, delay);
}

function inTurn(id, work) {
  waiting++;
  queue = queue.then(async () => {
    const response = await work().catch(crashed);
    if (response === GAVE_WAY) setTimeout(inTurn, AGAIN_MS, id, work);
    else postMessage({ ...response, id });
    waiting--;
    warmWhenIdle(IDLE_MS);
  });
}

inTurn(0, async () => (await (running = start())) && {});
onmessage = ({ data: request }) => inTurn(request.id, () => answer(request));
