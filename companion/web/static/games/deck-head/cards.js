// The screens that take cards outside a turn: those on the heads, my own at the end, and those that I cross off.
/* exported HeadCards */
"use strict";

const HeadCards = (() => {
  /** What is put off by Later, which serves for all the heads. */
  const HEADS = "heads";

  /** @param {HeadPosition} position */
  const crossingNow = ({ turns }) => `cross ${turns}`;

  /**
   * Gives the cards that the keypad should ask for before the next turn, if any.
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {string[]} putOff
   * @returns {HeadPlace | undefined}
   */
  function owed({ me }, position, putOff) {
    const [actor] = Keys.without(position.missing, me);
    if (actor && !putOff.includes(HEADS)) return { step: "wears", actor, owed: true };
    return position.crossing && !putOff.includes(crossingNow(position)) ? { step: "cross", actor: me, picked: [], owed: true } : undefined;
  }

  /**
   * A card that is on another head looks like the rest, since its wearer may be watching.
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadCardStep} place
   * @returns {HeadScreen}
   */
  function head(table, position, { step, actor, owed }) {
    const taken = HeadPlay.oneDeck(table) ? Object.keys(position.worn).flatMap((seat) => (seat === actor ? [] : position.worn[seat])) : [];
    const say = msg("That card is already on another head, and a deck has only one.");
    /** @type {HeadKey[]} */
    const keys = Keys.cards({ cards: Keys.DECK, picked: [], most: 1 }, ([card]) =>
      taken.includes(card) ? { say } : { send: HeadPlay.aside(HeadPlay.seen(position, actor, card), `${actor} ${step} ${card}`, msg("{actor} wears {card}", { actor, card })) },
    );
    const had = actor === table.me ? msg("Look at your card. [What was it?]") : msg("{actor} had [which card?]", { actor });
    const later = owed ? [{ keys: [{ label: msg("Later"), style: "quiet", putOff: HEADS }] }] : [];
    return { sentence: step === "wears" ? msg("{actor} wears [which card?]", { actor }) : had, rows: [{ keys, style: "deck" }, ...later] };
  }

  /**
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadCrossStep} place
   * @returns {HeadScreen}
   */
  function cross(table, position, place) {
    const { actor, picked, owed } = place;
    const unlikely = table.open && !table.changing ? Keys.without(Keys.DECK, ...table.open) : [];
    /** @type {HeadKey[]} */
    const keys = Keys.cards({ cards: Keys.DECK, picked, most: Keys.DECK.length - 1, unlikely }, (now) => ({ stay: { ...place, picked: now } }));
    const send = HeadPlay.aside({ ...position, struck: [...position.struck, ...picked] }, `${actor} crosses off ${picked.join(" ")}`, Keys.withAnswer(msg("Cross off cards"), picked.join(" ")));
    /** @type {HeadKey[]} */
    const last = [{ label: msg("Cross off"), ...(picked.length ? { style: "main", send } : { style: "unready", say: msg("First tap the cards that cannot be yours.") }) }];
    if (owed) last.push({ label: msg_for("no cards", "None"), style: "quiet", putOff: crossingNow(position) });
    return { sentence: msg("Which can’t be yours? Only you see this."), rows: [{ keys, style: "deck" }, { keys: last }] };
  }

  /**
   * Gives the way to the next head whose card was skipped.
   * @param {Table} table
   * @param {HeadPosition} position
   * @returns {HeadKey}
   */
  function skipped({ me, changing }, { missing }) {
    const [actor] = Keys.without(missing, me);
    return { label: msg("Add a player’s card"), note: actor, go: actor && !changing ? { step: "wears", actor } : undefined };
  }

  return { owed, head, cross, skipped };
})();
