// Answers the app's requests, one at a time. No answer leaves before what the request changed is stored.
import { Disk } from "./disk.js";
import { forgetSnapshot, startPython } from "./python.js";

const APP = new URL("app/", location).href;
const ATTEMPTS = 20;
const IDLE_MS = 150;

let running; // a promise of Python, with its disk and app
let queue = Promise.resolve();
let waiting = 0;
let idleTimer;

async function start() {
  const pyodide = await startPython();
  const call = pyodide.runPython("lambda app, head, body: app.answer(head, body.to_bytes())");
  return { bridge: pyodide.pyimport("companion.pocket.bridge"), call, disk: new Disk(pyodide.FS) };
}

// The app remembers things, so it is made anew whenever its files change under it.
function reopen(python) {
  python.warming?.destroy();
  python.app?.destroy();
  python.app = python.bridge.Pocket(APP);
  python.warming = python.app.warming();
}

function handle(python, { method, url, headers, body }) {
  const pair = python.call(python.app, JSON.stringify({ method, url, headers }), body);
  const [head, content] = pair.toJs();
  pair.destroy();
  return { ...JSON.parse(head), body: content };
}

const failure = (status, kind, detail) => ({
  status,
  headers: [["Content-Type", "text/plain; charset=utf-8"]],
  trouble: { kind, detail },
});
const notStored = (error) => failure(507, error.name === "QuotaExceededError" ? "full" : "refused");

async function answer(request) {
  const python = await (running ??= start());
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const changed = await python.disk.load().catch((error) => error);
    if (changed instanceof Error) return notStored(changed);
    if (changed) reopen(python);
    const response = handle(python, request);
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
        const warming = waiting ? null : (await running)?.warming;
        if (warming && !warming.next().done) warmWhenIdle(0);
      })
      .catch(crashed);
  }, delay);
}

function inTurn(work) {
  waiting++;
  queue = queue.then(async () => {
    postMessage(await work().catch(crashed));
    waiting--;
    warmWhenIdle(IDLE_MS);
  });
}

inTurn(async () => (await (running = start())) && {});
onmessage = ({ data: request }) => inTurn(() => answer(request));
