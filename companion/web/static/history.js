// The line above Undo, which says what it will take back, and what it has taken while there is no connection.
"use strict";

/**
 * @typedef {{ id: string, op: string, target?: string, text?: string, told?: string }} Fields
 * @typedef {{ seat: number, undo: Record<string, string>, echoed: string, after: string }} UndoFacts
 */

/**
 * An action as a noun phrase. One that the server has yet to see is given in the keypad's words.
 * @param {string} target
 * @param {Fields[]} unsent
 * @param {UndoFacts} facts
 * @param {(notation: string) => string} readable
 */
function phraseFor(target, unsent, facts, readable) {
  const own = unsent.find(({ id }) => `${facts.seat}.${id}` === target);
  if (own?.op === "mark") return msg_for("what is undone or redone", "your mark on {card}", { card: readable(own.target ?? "") });
  if (own?.text && own.op !== "move") return msg_for("what is undone or redone", "“{entry}”", { entry: readable(own.told ?? own.text) });
  return facts.undo[target] ?? msg_for("what is undone or redone", "the last change");
}

/**
 * Cards are marked as such, so that a game can cover them.
 * @param {Element} line
 * @param {string} text
 */
function writeLine(line, text) {
  const pip = (/** @type {string} */ card) => Object.assign(document.createElement("span"), { className: /[♥♦]/.test(card) ? "pip red" : "pip", textContent: card });
  if (line.textContent !== text) line.replaceChildren(...text.split(/((?:10|[2-9AJQK])[♠♥♦♣]\ufe0e?)/).map((piece, at) => (at % 2 ? pip(piece) : piece)));
}

/**
 * @param {string | undefined} target The action that the next tap takes back.
 * @param {Fields[]} unsent
 * @param {UndoFacts} facts
 * @param {(notation: string) => string} readable
 */
// eslint-disable-next-line no-unused-vars
function showHistory(target, unsent, facts, readable) {
  const [next, done] = ["#will-undo", "#done"].map((each) => document.querySelector(each));
  if (!next || !done) return;
  // The entry beside the button needs no second telling.
  const beside = target === facts.echoed || target === facts.after;
  writeLine(next, target && !beside ? msg("Undo takes back {action}", { action: phraseFor(target, unsent, facts, readable) }) : "");
  const last = unsent.at(-1);
  if (last) writeLine(done, last.op === "undo" ? msg("Undone: {action}", { action: phraseFor(last.target ?? "", unsent, facts, readable) }) : "");
}
