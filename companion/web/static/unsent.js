// A phone that has lost its seat or its table cannot send what it logged. Those entries are put by, and shown to its owner.
"use strict";

(() => {
  /**
   * @typedef {object} Write What the outbox stores.
   * @property {number} order
   * @property {string} [told] An earlier release stored only the line of notation.
   * @property {{op: string, text?: string}} fields
   * @property {{names?: Record<string, string>, pad?: {names?: Record<string, string>}}} [draft] Version 1 had `pad`.
   */
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const prefix = `companion:1:${script.dataset.table}:`;
  const seated = "seated" in script.dataset;

  /** @param {string} kind */
  const keysOf = (kind) => Object.keys(localStorage).filter((key) => key.startsWith(`${prefix}${kind}:`));

  /**
   * @param {string} from
   * @param {string} to
   */
  function move(from, to) {
    for (const key of keysOf(from)) {
      localStorage.setItem(key.replace(`${prefix}${from}:`, `${prefix}${to}:`), localStorage.getItem(key) ?? "");
      localStorage.removeItem(key);
    }
  }

  /**
   * Words a write, with names and suits as a player reads them.
   * @param {Write} write
   */
  function readable({ fields, draft, told }) {
    if (!draft || !fields.text) return fields.op === "undo" ? msg("Undo") : fields.op === "mark" ? msg("A pencil mark") : msg("A change to the log");
    return (told ?? fields.text).replace(/\bP\d+\b|\b([A2-9TJQK])([SHDC])\b/g, (word, rank, suit) =>
      rank ? `${rank.replace("T", "10")}${"♠♥♦♣"["SHDC".indexOf(suit)]}\ufe0e` : ((draft.pad ?? draft).names?.[word] ?? word),
    );
  }

  /**
   * @param {string} tag
   * @param {object} properties
   * @param {(Node | string)[]} children
   */
  function made(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  /** @param {Write[]} writes */
  function offer(writes) {
    const send = () => (move("unsent", "write"), location.assign(script.dataset.play ?? ""));
    const discard = () => (keysOf("unsent").forEach((key) => localStorage.removeItem(key)), notice.remove());
    const unseated = "gone" in script.dataset ? msg("Their table is gone, so they cannot be sent.") : msg("Enter them on a phone with a seat, or ask for the seat back and send them.");
    const advice = seated ? msg("Send them only if nobody has entered them since.") : unseated;
    // It starts folded on the play screen, which may lie in the middle of the table.
    const notice = made(
      "details",
      { id: "unsent", className: "notice warning", open: !document.getElementById("board") },
      made("summary", {}, counted("{count} entry from this phone was never sent.", "{count} entries from this phone were never sent.", writes.length)),
      made("ol", { className: "disturbed" }, ...writes.map((write) => made("li", {}, readable(write)))),
      made("p", {}, advice),
      made(
        "div",
        { className: "row" },
        ...(seated ? [made("button", { type: "button", className: "button main", onclick: send }, msg("Send them"))] : []),
        made("button", { type: "button", className: "button", onclick: discard }, msg("Discard them")),
      ),
    );
    const place = document.getElementById("connection") ?? document.querySelector("#why ~ *") ?? document.querySelector("main > *");
    place?.before(notice);
  }

  try {
    if (!seated) move("write", "unsent");
    /** @type {Write[]} */
    const writes = keysOf("unsent").map((key) => JSON.parse(localStorage.getItem(key) ?? ""));
    if (writes.length) offer(writes.sort((one, other) => one.order - other.order));
  } catch {
    // Where storage is refused, nothing outlived its page.
  }
})();
