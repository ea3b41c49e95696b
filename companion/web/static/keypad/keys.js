// What every game's keypad is made of. A game gives a screen for each place in an entry, and a key says what comes next.
// Players are seat words (`P2`) and cards are codes (`TD`), also in labels, so no user's text is ever in a screen.
/* exported KEYPADS, Keys */
"use strict";

/**
 * @typedef {object} Table What stays the same from entry to entry. web/play/keypad_data.py makes it.
 * @property {string} game
 * @property {string[]} seats
 * @property {string} me
 * @property {Record<string, string>} names
 * @property {Record<string, string[]>} shorter What stands for each name where it does not fit, longest first.
 * @property {Record<string, string>} initials
 * @property {string[]} rules The variants and house rules.
 * @property {boolean} practice Whether the keypad sends moves without their answers.
 * @property {boolean} [sheet] Whether it is a copied sheet, which has no turns.
 * @property {boolean} closed Whether the hand is closed, so that no entry may change its result.
 * @property {boolean} mayOverrule
 * @property {string[] | null} open The cards that could still be hidden, as far as this seat's help allows.
 * @property {string[]} [slotted] The cards in the slots of a player who works it out.
 * @property {boolean} [changing] Whether the entry will replace an old one, and so must be of its kind.
 *
 * @typedef {object} Position Where a hand stands. Each game adds its own fields.
 * @property {string} turn Whose turn it is, or nothing.
 * @property {string[]} playing
 * @property {boolean} over
 *
 * @typedef {{ step: string, actor: string }} Place How far an entry has been tapped in. Each game adds its own fields.
 */

/**
 * @template {Position} S
 * @typedef {object} Entry
 * @property {string} line In record notation.
 * @property {string} told The same in the player's language, for as long as the server has not worded it.
 * @property {S} next Where the hand then stands. The keypad goes on from it until the server answers.
 * @property {boolean} [isTurn] Whether it uses the actor's turn.
 */

/**
 * A key with none of `go`, `stay`, `send`, `say`, `putOff` and `act` is greyed, and keeps its place.
 * @template {Place} P
 * @template {Position} S
 * @typedef {object} Key
 * @property {string} label
 * @property {P} [go] The next screen. Back returns to this one.
 * @property {P} [stay] This screen, changed.
 * @property {Entry<S>} [send]
 * @property {string} [say] Why the tap can do nothing, and what to do instead.
 * @property {string} [putOff] Names cards that the keypad asked for, so that it stops asking.
 * @property {() => void} [act] For the screens that all games share.
 * @property {string} [note] A small second line.
 * @property {string} [spoken] What a screen reader says, where the label is not enough.
 * @property {string} [style] Classes: `main`, `quiet`, `card`, `suit`, `unlikely`, `private` for what Discreet covers, and
 *   `telling` where its look or its note is drawn from my hand, which Discreet leaves out.
 * @property {boolean} [pressed]
 * @property {string[]} [dots] Cards, each drawn as a dot that is filled if the card could still be hidden.
 */

/**
 * A row of keys, a question, or a text field. `tall` rows take the height of two.
 * @template {Place} P
 * @template {Position} S
 * @typedef {object} Row
 * @property {Key<P, S>[]} [keys]
 * @property {number} [columns] By default, one for each key.
 * @property {string} [question]
 * @property {string} [note] A small line under the question.
 * @property {string} [hint] A half-made entry, for which the server gives that small line.
 * @property {string} [field] The text so far. What is typed is kept in the place's `text`.
 * @property {string} [style]
 */

/**
 * @template {Place} P
 * @template {Position} S
 * @typedef {object} KeypadScreen
 * @property {string} sentence The entry as it is spoken so far. What is asked for next stands in square brackets.
 * @property {Row<P, S>[]} rows Three, in all but a pick from the whole deck, so that the keypad keeps its height.
 * @property {string[]} [actors] Who else could be taking this turn. The actor's name then opens a choice of them.
 * @property {string[]} [lit] The cards to light on the grid.
 * @property {Key<P, S>[]} [onGrid] What a tap on a card of the grid does meanwhile, by the card as a label.
 * @property {string} [tally] How many cards are picked.
 * @property {boolean} [secret] Whether Discreet covers the cards in its sentence and its question.
 * @property {boolean} [ownCards] Whether it takes only this seat's cards, and so is open while another keeps the book.
 * @property {boolean} [resting] Whether nothing is waiting to be entered, so that the keypad may give up its room.
 */

/**
 * @template {Place} P
 * @template {Position} S
 * @typedef {object} GameKeypad
 * @property {(table: Table, position: S, putOff: string[]) => P} start Where the next entry begins.
 * @property {(table: Table, position: S, actor: string) => P} turn Where a turn of this player's begins.
 * @property {(table: Table, position: S, place: P) => KeypadScreen<P, S>} screen
 * @property {(table: Table, position: S, place: P) => P[]} before The places that lead to one, for Back after a jump.
 * @property {(table: Table, position: S, old: OldPlace) => P | undefined} fromVersion1 See old_drafts.js.
 * @property {(position: S, place: P) => boolean} [passedOver] Whether a place begins a turn that may have gone by unlogged.
 * @property {(position: S, shown: P, due: P) => boolean} [goesOnAsking] Whether a start stays, though another phone has answered it.
 * @property {(table: Table, position: S) => KeypadScreen<P, S>} [ownCards] Stands in for the screens that are shut while another keeps the book.
 */

/** @type {Record<string, GameKeypad<any, any>>} Each game's scripts add their own. */
const KEYPADS = {};

const Keys = (() => {
  const RANKS = [..."A23456789TJQK"];
  const SUITS = [..."SHDC"];
  const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

  /**
   * @template T
   * @param {T[]} all
   * @param {T[]} some
   */
  const without = (all, ...some) => all.filter((each) => !some.includes(each));

  /**
   * Gives the other seats clockwise from one, which need not be among them.
   * @param {Table} table
   * @param {string} seat
   * @param {string[]} among
   */
  function clockwise({ seats }, seat, among) {
    const at = seats.indexOf(seat);
    return [...seats.slice(at + 1), ...seats.slice(0, at)].filter((each) => among.includes(each));
  }

  /**
   * Gives every player a key, in the same place on every screen. More than four take two rows.
   * @template {Place} P
   * @template {Position} S
   * @param {Table} table
   * @param {(seat: string) => Omit<Key<P, S>, "label"> | false} action
   * @returns {Row<P, S>}
   */
  function players({ seats }, action) {
    const keys = seats.map((seat) => ({ label: seat, ...action(seat) }));
    return seats.length > 4 ? { keys, columns: Math.ceil(seats.length / 2), style: "players tall" } : { keys, style: "players" };
  }

  /**
   * Makes keys for cards that are tapped on and off. A card may be offered twice, as the jokers are.
   * @template {Place} P
   * @template {Position} S
   * @param {object} pick
   * @param {string[]} pick.cards
   * @param {string[]} pick.picked
   * @param {number} pick.most
   * @param {string[]} [pick.unlikely] These are faded, and can still be picked, since the log may be wrong.
   * @param {string[]} [pick.barred]
   * @param {(picked: string[]) => Omit<Key<P, S>, "label">} action What a tap that leaves these picked does.
   * @returns {Key<P, S>[]}
   */
  function cards({ cards, picked, most, unlikely = [], barred = [] }, action) {
    const full = msg("That is {count} already. Tap a gold card to take it back.", { count: most });
    return cards.map((card, at) => {
      const earlier = cards.slice(0, at).filter((each) => each === card).length;
      const pressed = picked.filter((each) => each === card).length > earlier;
      const key = { label: card, spoken: card, pressed, style: `card${unlikely.includes(card) ? " unlikely" : ""}` };
      if (pressed) return { ...key, ...action(picked.filter((_, index) => index !== picked.lastIndexOf(card))) };
      if (barred.includes(card)) return key;
      if (most === 1) return { ...key, ...action([card]) };
      return { ...key, ...(picked.length < most ? action([...picked, card]) : { say: full }) };
    });
  }

  /** @type {(picked: string[], most: number) => string} */
  const tally = (picked, most) => msg_for("cards picked", "{picked} of {most}", { picked: picked.length, most });

  /** @type {(entry: string, answer: string | number) => string} */
  const withAnswer = (entry, answer) => msg_for("an entry, and its answer or its cards", "{entry} ({answer})", { entry, answer });

  return { RANKS, SUITS, DECK, without, clockwise, players, cards, tally, withAnswer };
})();
