// Deck Head's types, and how each entry moves the hand on. keypad/position.py says where the server has it.
/* exported HeadPlay */
"use strict";

/**
 * @typedef {object} HeadFields
 * @property {Record<string, string>} worn The cards in sight, by seat.
 * @property {string[]} missing The seats whose cards are not entered, from my left round to me.
 * @property {string[]} missed The wrong guesses, such as `P2 7H`.
 * @property {string[]} struck The cards that I have crossed off.
 * @property {number} turns
 * @property {boolean} crossing Whether the last entry is a question of mine that only I can draw anything from.
 * @typedef {Position & HeadFields} HeadPosition
 *
 * @typedef {"same colour as" | "same suit as" | "same value as" | "higher than" | "lower than" | "between"} HeadOpening
 * @typedef {{ step: "turn" | "more" | "look" | "ended" | "waiting", actor: string }} HeadPlainStep
 * @typedef {{ step: "whom" | "number" | "answer", actor: string, opening: HeadOpening, parts: string[] }} HeadQuestionStep
 * @typedef {{ step: "other" | "note", actor: string, text: string }} HeadTextStep
 * @typedef {{ step: "guess", actor: string }} HeadGuessStep
 * @typedef {{ step: "verdict" | "sure", actor: string, card: string }} HeadVerdictStep
 * @typedef {{ step: "wears" | "shows", actor: string, owed?: boolean }} HeadCardStep Its actor is the card's wearer.
 * @typedef {{ step: "cross", actor: string, picked: string[], owed?: boolean }} HeadCrossStep
 * @typedef {HeadPlainStep | HeadQuestionStep | HeadTextStep | HeadGuessStep | HeadVerdictStep | HeadCardStep | HeadCrossStep} HeadPlace
 *
 * @typedef {Key<HeadPlace, HeadPosition>} HeadKey
 * @typedef {Row<HeadPlace, HeadPosition>} HeadRow
 * @typedef {KeypadScreen<HeadPlace, HeadPosition>} HeadScreen
 * @typedef {Entry<HeadPosition>} HeadEntry
 */

const HeadPlay = {
  /** @param {Table} table */
  oneDeck: ({ rules }) => !rules.includes("separate-decks"),

  /** @param {string} text */
  quoted: (text) => `"${text.replaceAll('"', '""')}"`,

  /**
   * @param {HeadPosition} position
   * @param {string} seat
   * @param {string} card
   * @returns {HeadPosition}
   */
  seen: (position, seat, card) => ({ ...position, worn: { ...position.worn, [seat]: card }, missing: Keys.without(position.missing, seat) }),

  /**
   * An entry that uses a turn.
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {string} actor
   * @param {string} did
   * @param {string} told
   * @param {Partial<HeadPosition>} [changes]
   * @returns {HeadEntry}
   */
  turn(table, position, actor, did, told, changes) {
    const [turn] = Keys.clockwise(table, actor, table.seats);
    return { line: `${actor} ${did}`, told, next: { ...position, turn, turns: position.turns + 1, crossing: false, ...changes }, isTurn: true };
  },

  /**
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadVerdictStep} place
   * @param {boolean} right
   */
  guess(table, position, { actor, card }, right) {
    const told = Keys.withAnswer(msg("{actor} guesses {card}", { actor, card }), right ? msg_for("of a guess", "Right") : msg_for("of a guess", "Wrong"));
    if (right) return HeadPlay.turn(table, HeadPlay.seen(position, actor, card), actor, `guesses ${card}: right`, told, { turn: "", over: true });
    return HeadPlay.turn(table, position, actor, `guesses ${card}: wrong`, told, { missed: [...position.missed, `${actor} ${card}`] });
  },

  /**
   * An entry that uses no turn.
   * @param {HeadPosition} position Where the hand stands after it.
   * @param {string} line
   * @param {string} told
   * @returns {HeadEntry}
   */
  aside: (position, line, told) => ({ line, told, next: { ...position, crossing: false } }),

  /**
   * A move in practice. The referee answers it, and the keypad waits until then.
   * @param {HeadPosition} position
   * @param {string} line
   * @param {string} told
   * @returns {HeadEntry}
   */
  move: (position, line, told) => ({ line, told, next: { ...position, turn: "" } }),
};
