// Keeps Python's data folder in IndexedDB, in blocks, so that an entry writes little however many games there are.
//
// Every tab has its own copy of the folder. A save names the revision that it started from, and is refused
// if another tab has saved since. No lock is held, so a tab that the phone has frozen holds nobody up.

const BLOCK = 32768;
const FOLDER = "/data";
const NOTHING = { revision: "none", sizes: {} };

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// The connection is made anew each time, since phones drop those of a sleeping page.
async function transact(mode, work, durability = "strict") {
  const opening = indexedDB.open(`companion data ${new URL(".", location).pathname}`);
  opening.onupgradeneeded = () => opening.result.createObjectStore("disk");
  const database = await result(opening);
  try {
    const transaction = database.transaction("disk", mode, { durability });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("The browser gave up storing."));
    });
    const store = transaction.objectStore("disk");
    const done = result(store.get("head")).then((head) => work(store, head ?? NOTHING));
    done.catch(() => transaction.error || transaction.abort());
    return (await Promise.all([done, committed]))[0];
  } finally {
    database.close();
  }
}

const blocksOf = (name, first = 0) => IDBKeyRange.bound([name, first], [name, Infinity]);

function sameBlock(bytes, before, start) {
  const end = Math.min(start + BLOCK, bytes.length);
  if (!before || Math.min(start + BLOCK, before.length) !== end) return false;
  for (let at = start; at < end; at++) if (bytes[at] !== before[at]) return false;
  return true;
}

const version = async () => (await fetch("version")).text();

// The hand being played can be shown before Python is up, if nothing has changed since its page was kept.
export async function keptPage(url) {
  const [release, page] = await Promise.all([
    version(),
    transact("readonly", async (store, { revision }) => {
      const found = await result(store.get("page"));
      return found?.revision === revision && found;
    }),
  ]);
  return page && page.url === url && page.release === release && page.language === navigator.languages.join() ? page.response : null;
}

export class Disk {
  #revision = null;
  #paged; // the revision and address of the page last kept
  #stored = new Map();

  constructor(fs) {
    this.fs = fs;
    fs.mkdirTree(FOLDER);
  }

  #names() {
    return this.fs.readdir(FOLDER).filter((name) => this.fs.isFile(this.fs.stat(`${FOLDER}/${name}`).mode));
  }

  // Make the folder what is stored. Says whether that took any change.
  async load() {
    const found = await transact("readonly", async (store, { revision, sizes }) => {
      if (revision === this.#revision) return null;
      const files = new Map();
      for (const [name, size] of Object.entries(sizes)) {
        const bytes = new Uint8Array(size);
        (await result(store.getAll(blocksOf(name)))).forEach((block, index) => bytes.set(block, index * BLOCK));
        files.set(name, bytes);
      }
      return { revision, files };
    });
    if (!found) return false;
    for (const name of this.#names()) this.fs.unlink(`${FOLDER}/${name}`);
    for (const [name, bytes] of found.files) this.fs.writeFile(`${FOLDER}/${name}`, bytes);
    [this.#revision, this.#stored] = [found.revision, found.files];
    return true;
  }

  hasPage(url) {
    return this.#paged === `${this.#revision} ${url}`;
  }

  async keepPage({ url }, response) {
    this.#paged = `${this.#revision} ${url}`;
    const page = { url, response, revision: this.#revision, language: navigator.languages.join(), release: await version() };
    await transact("readwrite", (store, head) => head.revision === page.revision && store.put(page, "page"), "relaxed");
  }

  #changes(files) {
    const changes = [];
    for (const [name, bytes] of files) {
      for (let start = 0; start < bytes.length; start += BLOCK) {
        if (sameBlock(bytes, this.#stored.get(name), start)) continue;
        changes.push((store) => store.put(bytes.slice(start, start + BLOCK), [name, start / BLOCK]));
      }
    }
    for (const [name, before] of this.#stored) {
      const size = files.get(name)?.length ?? 0;
      if (size < before.length) changes.push((store) => store.delete(blocksOf(name, Math.ceil(size / BLOCK))));
    }
    return changes;
  }

  // Store what changed, all or nothing. False if another tab got there first.
  // Unless it succeeds, the next `load` undoes the changes.
  async save() {
    const files = new Map(this.#names().map((name) => [name, this.fs.readFile(`${FOLDER}/${name}`)]));
    const changes = this.#changes(files);
    if (!changes.length) return true;
    const [from, revision] = [this.#revision, crypto.randomUUID()];
    const sizes = Object.fromEntries([...files].map(([name, bytes]) => [name, bytes.length]));
    this.#revision = null;
    const saved = await transact("readwrite", (store, head) => {
      if (head.revision !== from) return false;
      changes.forEach((change) => change(store));
      store.put({ revision, sizes }, "head");
      store.delete("page");
      return true;
    });
    if (saved) [this.#revision, this.#stored] = [revision, files];
    return saved;
  }
}
