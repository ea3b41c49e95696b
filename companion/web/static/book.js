// Where the order of entries is the evidence, one phone keeps the book while there is no connection.
/* exported Book */
"use strict";

/**
 * @typedef {object} BookFacts What the board says.
 * @property {string} after The last public entry.
 * @property {{ keeper: string, mine: boolean } | null} [book] Given only where several phones log such a hand.
 */

class Book {
  /** @param {Keypad} keypad */
  constructor(keypad) {
    this.keypad = keypad;
  }

  /**
   * Takes note of the connection. Returns the sentence to show if this phone may enter only its own cards.
   * @param {BookFacts} facts
   * @param {boolean} offline
   */
  follow(facts, offline) {
    const other = offline && facts.book && !facts.book.mine ? facts.book.keeper : null;
    this.keypad.keepToOwnCards(other !== null);
    return other === null ? "" : msg("No connection, so {player} keeps the log, and you enter only your own cards.", { player: other });
  }

  /**
   * The fields that tell the server what a new entry was built on.
   * @param {BookFacts} facts
   * @param {{ mark?: string }} draft It has a mark if it was refused, and so is being entered again.
   * @param {{ fields: { id: string, op: string, after: string } }[]} unsent
   */
  static basis(facts, draft, unsent) {
    if (!facts.book) return {};
    const chain = unsent.map(({ fields }) => fields).filter(({ op }) => op === "add");
    // The keypad goes on from the last unsent entry, whatever the board has shown since.
    if (chain.length) return { after: chain[chain.length - 1].after, built_on: chain.map(({ id }) => id).join(" ") };
    return draft.mark ? { after: facts.after } : {};
  }
}
