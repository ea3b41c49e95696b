// A borrower's keypad asks for the cards that only they saw, with each game's own screens, and then offers Done.
// All that it keeps lasts only as long as the page, so the phone's storage never holds a borrower's card.
/* exported BorrowedKeypad, BorrowedShelf */
"use strict";

/**
 * @typedef {Mend & { owed?: string, turn?: number, asItIs?: string }} OwedMend `asItIs` is the turn without its faces.
 * @typedef {{ start: Place, mend: OwedMend }} Owed web/play/borrowing.py makes these.
 * @typedef {KeypadBoard & { owed: Owed[], explains: boolean }} BorrowedBoard With `explains`, a tapped card gives its reason.
 */

/** Stands in for outbox.js's Shelf. */
class BorrowedShelf {
  /** @type {Map<string, any>} */
  spare = new Map();

  /** @param {string} name */
  get(name) {
    return this.spare.get(name) ?? null;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  put(name, value) {
    this.spare.set(name, value);
  }

  /** @param {string} name */
  drop(name) {
    this.spare.delete(name);
  }

  /** @param {string} kind */
  all(kind) {
    return [...this.spare].filter(([name]) => name.startsWith(`${kind}:`)).map(([, value]) => value);
  }
}

class BorrowedKeypad extends Keypad {
  /** The first cards that are neither in the log nor on their way to it. */
  get owed() {
    const sent = /** @type {BorrowedShelf} */ (this.shelf).all("write").map(({ draft }) => draft?.mend?.owed);
    return /** @type {BorrowedBoard} */ (this.board).owed.find(({ mend }) => !sent.includes(mend.owed));
  }

  /** @returns {OwedMend | undefined} */
  get mend() {
    return this.draft ? this.draft.mend : this.owed?.mend;
  }

  get table() {
    return { ...this.board.table, changing: this.mend?.op === "edit" };
  }

  get position() {
    return this.mend?.position ?? this.present;
  }

  get start() {
    return this.owed?.start ?? { step: "done", actor: this.board.table.me };
  }

  /** @param {Place[]} places */
  fresh(places) {
    return { ...super.fresh(places), mend: this.owed?.mend };
  }

  /**
   * Only an entry is opened this way, since a borrower logs no move.
   * @param {Place} place
   * @param {Mend} [mend]
   */
  jump(place, mend) {
    if (mend) this.resume({ ...this.fresh([place]), mend });
  }

  /** @returns {KeypadScreen<Place, Position>} */
  get screen() {
    if (this.place.step === "done") {
      const done = { label: msg_for("with the borrowed phone", "Done"), style: "main", act: () => document.getElementById("done-button")?.click() };
      const { explains } = /** @type {BorrowedBoard} */ (this.board);
      const sentence = explains ? msg("Tap any card to check it. Done hides your cards.") : msg("Take your time. Done hides your cards.");
      return { sentence, rows: [{ keys: [done] }] };
    }
    const screen = { ...super.screen, actors: [] };
    const { turn, asItIs } = this.mend ?? {};
    if (!asItIs) return screen;
    // A key that is no card would change what the table saw.
    const rows = screen.rows.filter(({ keys }) => !keys || keys.some(({ style }) => style?.includes("card")));
    const label = msg("I don’t remember");
    const forgotten = { label, style: "quiet", send: { line: asItIs, told: label, next: this.present } };
    return { ...screen, tally: msg("Turn {turn}", { turn: turn ?? "" }), rows: [...rows, { keys: [forgotten] }] };
  }
}
