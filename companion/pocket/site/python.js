// Starts Python with the app imported. The first start saves a snapshot of its memory, which later ones resume.
import createModule from "./runtime/pyodide.asm.mjs";
import { loadPyodide } from "./runtime/pyodide.mjs";

const ROOT = new URL(".", location).href;
const LIBRARY = "/pocket";
const SNAPSHOTS = `companion snapshot ${ROOT}`;
const WASM_PAGE = 65536;
const ROOM_FOR_SNAPSHOT = 250e6; // it is a luxury, and must never take the room that games need

const bytesOf = async (name) => new Uint8Array(await (await fetch(ROOT + name)).arrayBuffer());

// The build's archives are not compressed, so each file is a slice, which the file system can take as it is.
function unpack(fs, zip) {
  const view = new DataView(zip.buffer);
  const decoder = new TextDecoder();
  for (let at = 0; view.getUint32(at, true) === 0x04034b50; ) {
    const nameEnd = at + 30 + view.getUint16(at + 26, true);
    const start = nameEnd + view.getUint16(at + 28, true);
    const path = `${LIBRARY}/${decoder.decode(zip.subarray(at + 30, nameEnd))}`;
    at = start + view.getUint32(at + 18, true);
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, zip.subarray(start, at), { canOwn: true });
  }
}

async function load(options) {
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ indexURL: `${ROOT}runtime/`, env: { PYTHONPATH: LIBRARY }, ...options }),
    bytesOf("runtime/wheels.zip"),
    bytesOf("runtime/app.zip"),
  ]);
  archives.forEach((zip) => unpack(pyodide.FS, zip));
  return pyodide;
}

// Pyodide does not make room for a snapshot of memory that had grown.
function resume(snapshot) {
  async function createPyodideModule(settings) {
    const [module, { byteLength }] = await Promise.all([createModule(settings), snapshot]);
    const heapSize = byteLength - (byteLength % WASM_PAGE); // the rest is its header
    while (module.HEAP8.length < heapSize) if (!module._malloc(1 << 20)) throw new Error("Out of memory.");
    return module;
  }
  return load({ _loadSnapshot: snapshot, createPyodideModule });
}

async function keep(key, snapshot) {
  await caches.delete(SNAPSHOTS);
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  if (quota - usage > ROOM_FOR_SNAPSHOT) await (await caches.open(SNAPSHOTS)).put(key, new Response(snapshot));
}

export const forgetSnapshot = () => caches.delete(SNAPSHOTS).catch(console.warn);

export async function startPython() {
  const key = `${ROOT}snapshot/${await (await fetch(`${ROOT}version`)).text()}`;
  try {
    const snapshot = await caches.match(key, { cacheName: SNAPSHOTS });
    if (snapshot) return await resume(snapshot.arrayBuffer());
  } catch (error) {
    console.warn("Starting afresh, as the snapshot would not load.", error);
  }
  const pyodide = await load({ _makeSnapshot: true });
  const mayKeep = pyodide.runPython(
    "import importlib; importlib.invalidate_caches(); from companion.pocket import bridge; bridge.preload()",
  );
  try {
    if (mayKeep) keep(key, pyodide.makeMemorySnapshot()).catch(console.warn);
  } catch (error) {
    console.warn("No snapshot could be taken.", error);
  }
  return pyodide;
}
