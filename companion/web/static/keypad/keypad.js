// The entry that is being tapped in: its places so far, kept on the phone until it is sent. It draws nothing itself.
/* exported Keypad */
"use strict";

/**
 * @typedef {object} Mend A change to the log's past, which an entry is for.
 * @property {string} op
 * @property {string} target
 * @property {string} after
 * @property {string} title
 * @property {Position} [position] Where the hand stood then. Without it, the present position serves.
 *
 * @typedef {object} Draft
 * @property {number} hand
 * @property {number} seat
 * @property {string} after The last entry when it was begun, so that the server can tell what this phone had not seen.
 * @property {number} begun
 * @property {Place[]} places
 * @property {Record<string, string>} names
 * @property {Mend} [mend]
 * @property {string} [mark] Stays the same if it is refused and entered again.
 *
 * @typedef {{ hand: number, seat: number, after: string, table: Table }} KeypadBoard
 * @typedef {{ get(name: string): any, put(name: string, value: unknown): void, drop(name: string): void }} Kept
 *
 * @typedef {object} KeypadHooks
 * @property {(entry: Entry<Position>, draft: Draft, actor: string) => void} send
 * @property {() => void} draw
 * @property {(actor: string) => MissedTurn | undefined} missedTurnOf
 * @property {(missed: MissedTurn) => void} fillIn
 */

class Keypad {
  /**
   * @param {Kept} shelf
   * @param {KeypadHooks} hooks
   * @param {KeypadBoard} board
   * @param {Position} position
   */
  constructor(shelf, hooks, board, position) {
    this.shelf = shelf;
    this.hooks = hooks;
    this.board = board;
    /** Where the hand stands now, with the entries that wait on this phone. */
    this.present = position;
    /** Why the last tap did nothing. */
    this.said = "";
    /** Whether another phone keeps the book. */
    this.ownCardsOnly = false;
    /** @type {Place | undefined} The start that is on show, until this phone answers it. */
    this.shown = undefined;
    /** @type {Draft | null} */
    this.draft = null;
    this.recall();
  }

  /**
   * Takes in a new board. An entry that is half tapped in carries on undisturbed.
   * @param {KeypadBoard} board
   * @param {Position} position
   */
  update(board, position) {
    const moved = board.hand !== this.board.hand || board.seat !== this.board.seat;
    [this.board, this.present] = [board, position];
    if (moved) this.recall();
    this.shown = this.start;
  }

  recall() {
    this.shown = undefined;
    const kept = this.shelf.get(`draft:${this.board.hand}`);
    this.draft = kept?.seat === this.board.seat ? this.readable(kept) : null;
  }

  /** @param {Draft | OldDraft} draft */
  readable(draft) {
    return "places" in draft ? draft : fromVersion1(draft, this.board.table, this.present);
  }

  get game() {
    return KEYPADS[this.board.table.game];
  }

  get table() {
    return { ...this.board.table, changing: this.draft?.mend?.op === "edit" };
  }

  get position() {
    return this.draft?.mend?.position ?? this.present;
  }

  /** @returns {string[]} */
  get putOff() {
    return this.shelf.get(`put-off:${this.board.hand}`) ?? [];
  }

  /** @returns {Place} */
  get start() {
    const due = this.game.start(this.board.table, this.present, this.putOff);
    return this.shown && this.game.goesOnAsking?.(this.present, this.shown, due) ? this.shown : due;
  }

  /**
   * Gives a place, and after it the question of which turn is meant, if its player was passed over.
   * @param {Place} place
   * @returns {Place[]}
   */
  arrivingAt(place) {
    const missed = !this.draft?.mend && this.game.passedOver?.(this.present, place) && this.hooks.missedTurnOf(place.actor);
    return missed ? [place, { step: "which-turn", actor: place.actor }] : [place];
  }

  get places() {
    return this.draft?.places ?? this.arrivingAt(this.start);
  }

  get place() {
    return this.places[this.places.length - 1];
  }

  /** @returns {KeypadScreen<Place, Position>} */
  get screen() {
    const screen = this.screenOfPlace;
    return (this.ownCardsOnly && !screen.ownCards && this.game.ownCards?.(this.table, this.present)) || screen;
  }

  /** @param {boolean} only */
  keepToOwnCards(only) {
    if (only === this.ownCardsOnly) return;
    this.ownCardsOnly = only;
    this.hooks.draw();
  }

  /** @returns {KeypadScreen<Place, Position>} */
  get screenOfPlace() {
    if (this.place.step === "whose-turn") return this.whoseTurn();
    if (this.place.step === "which-turn") return this.whichTurn();
    return this.game.screen(this.table, this.position, this.place);
  }

  /** @param {Draft | null} draft */
  keep(draft) {
    this.draft = draft;
    this.said = "";
    if (draft) this.shelf.put(`draft:${this.board.hand}`, draft);
    else this.shelf.drop(`draft:${this.board.hand}`);
  }

  /**
   * @param {Place[]} places
   * @returns {Draft}
   */
  fresh(places) {
    const { hand, seat, after, table } = this.board;
    return { hand, seat, after, begun: Date.now(), places, names: table.names };
  }

  /**
   * Moves to the last of these places. Back at the start nothing is kept, so that the keypad follows the table again.
   * @param {Place[]} places
   */
  moveTo(places) {
    const atStart = !this.draft?.mend && JSON.stringify(places) === JSON.stringify(this.arrivingAt(this.start));
    this.resume(atStart ? null : { ...(this.draft ?? this.fresh(places)), places });
  }

  /** @param {Draft | OldDraft | null} draft One that was refused, or none, to cancel. */
  resume(draft) {
    this.keep(draft && this.readable(draft));
    this.hooks.draw();
  }

  /**
   * Begins part of the way through an entry: for the coach's move, or to change the log.
   * @param {Place} place
   * @param {Mend} [mend]
   */
  jump(place, mend) {
    this.draft = { ...this.fresh([]), mend };
    const places = [...this.game.before(this.table, this.position, place), place];
    this.resume({ ...this.draft, places: places.length > 1 || mend ? places : [this.start, place] });
  }

  /**
   * Begins a turn that goes in front of a later entry.
   * @param {string | undefined} actor By default, whoever was due then.
   * @param {Mend} mend
   */
  insert(actor, mend) {
    const position = mend.position ?? this.present;
    // No turn can follow the hand's end. One that the log is known to miss came before it.
    if (position.over && !actor) this.jump(this.game.start(this.board.table, position, []), mend);
    else this.jump(this.game.turn(this.board.table, position, actor || position.turn || position.playing[0]), mend);
  }

  /** @param {Key<Place, Position>} key */
  press(key) {
    const { places } = this;
    if (key.go) this.moveTo([...places, ...this.arrivingAt(key.go)]);
    else if (key.stay) this.moveTo([...places.slice(0, -1), key.stay]);
    else if (key.send) {
      const [draft, { actor }] = [this.draft ?? this.fresh(places), this.place];
      this.keep(null);
      this.shown = undefined;
      this.hooks.send(key.send, draft, actor);
    } else if (key.putOff) {
      this.shelf.put(`put-off:${this.board.hand}`, [...this.putOff, key.putOff]);
      this.resume(null);
    } else if (key.say) {
      this.said = key.say;
      this.hooks.draw();
    } else key.act?.();
  }

  /**
   * Takes a tap on the grid, if the keypad is asking for that card. Returns whether it did.
   * @param {string} card
   */
  tapGrid(card) {
    const key = this.screen.onGrid?.find(({ label }) => label === card);
    if (key) this.press(key);
    return Boolean(key);
  }

  /** @param {string} text */
  type(text) {
    const places = [...this.places.slice(0, -1), { ...this.place, text }];
    this.keep({ ...(this.draft ?? this.fresh(places)), places });
  }

  back() {
    const places = this.places.slice(0, -1);
    // If the table has gone on meanwhile, the first screen is no longer the turn that is due.
    if (places.length === 1 && !this.draft?.mend && this.draft?.after !== this.board.after) this.resume(null);
    else this.moveTo(places);
  }

  chooseActor() {
    this.moveTo([...this.places, { step: "whose-turn", actor: this.place.actor }]);
  }

  /** The places of the entry itself, without the two screens that ask about its turn. */
  get entryPlaces() {
    return this.places.filter(({ step }) => step !== "whose-turn" && step !== "which-turn");
  }

  /** @param {string} actor */
  takeTurn(actor) {
    const places = this.entryPlaces;
    if (this.draft && !this.draft.mend) this.draft.after = this.board.after;
    this.moveTo([...places.slice(0, -1), { ...places[places.length - 1], actor }]);
  }

  /** @returns {KeypadScreen<Place, Position>} */
  whoseTurn() {
    const { actors = [] } = this.game.screen(this.table, this.position, this.entryPlaces.at(-1));
    const names = Keys.players(this.table, (actor) => {
      if (!actors.includes(actor)) return false;
      const missed = !this.draft?.mend && this.hooks.missedTurnOf(actor);
      return { pressed: actor === this.place.actor, ...(missed ? { go: { step: "which-turn", actor } } : { act: () => this.takeTurn(actor) }) };
    });
    return { sentence: msg("[Whose turn is it?]"), rows: [names] };
  }

  /**
   * A player who was skipped has two turns that their name could mean, and the phone cannot know which.
   * @returns {KeypadScreen<Place, Position>}
   */
  whichTurn() {
    const { actor } = this.place;
    const missed = this.hooks.missedTurnOf(actor);
    // Where the keypad opens on this question, a turn that nobody remembers must not hold up the hand.
    const more = { label: msg("More"), style: "quiet", go: { step: "more", actor } };
    return {
      sentence: msg("A turn was missed for {player}.", { player: actor }),
      actors: this.game.screen(this.table, this.position, this.entryPlaces.at(-1)).actors,
      rows: [
        { question: msg("Which turn is this?") },
        { keys: [{ label: msg("The one being played now"), act: () => this.takeTurn(actor) }] },
        { keys: [{ label: msg("The one that was missed"), act: missed && (() => this.hooks.fillIn(missed)) }, ...(this.draft ? [] : [more])] },
      ],
    };
  }
}
