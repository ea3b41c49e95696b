"""What the pocket edition's tests run in its pages and its worker."""

IN_A_SECOND_PYTHON = """async (texts) => {
  const pyodide = await (await import("./python.js")).startPython();
  const deduce = pyodide.runPython(`
    import json
    from companion.games.records import read_record, view_of
    from companion.games.report import report
    lambda text: json.dumps(report(read_record(text)))`);
  return texts.map((text) => JSON.parse(deduce(text)));
}"""
# Straight to the app and all at once, which taps could not do.
MARK_CARDS = """(cards) => {
  const { write, csrf } = document.body.dataset;
  const { hand, seat } = JSON.parse(facts.dataset.json);
  const mark = (target) => fetch(write, {
    method: "POST",
    body: new URLSearchParams({
      csrf, hand, seat, target, op: "mark", text: "out", id: crypto.randomUUID().replaceAll("-", ""),
    }),
  });
  window.statuses = Promise.all(cards.map(async (card) => (await mark(card)).status));
}"""

ADVICE_AND_THEN_A_TAP = """async () => {
  const { board, write, csrf } = document.body.dataset;
  const answers = [];
  const note = (name) => (answer) => answers.push(`${name} ${answer.status}`);
  const body = new URLSearchParams({ csrf, op: "mark", target: "AS", text: "out", id: "a-tap-in-a-hurry" });
  const advice = [1, 2].map((n) => fetch(board.replace(/board$/, `advice?n=${n}`)).then(note("advice")));
  await new Promise((resume) => setTimeout(resume, 10));
  await Promise.all([...advice, fetch(write, { method: "POST", body }).then(note("tap"))]);
  return answers;
}"""
LOOK_FOR_AN_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  return Boolean((await registration.update().catch(() => registration)).waiting);
}"""
STORE = """async ({ name, version, store, rows }) => {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => opening.result.createObjectStore(store);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction(store, "readwrite"), disk = transaction.objectStore(store);
  disk.clear();
  for (const [key, value] of rows) disk.put(Array.isArray(value) ? new Uint8Array(value) : value, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""
