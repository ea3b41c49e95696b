// The screens for cards that are entered all at once: my hand, those face up, a hand laid open, and the mystery hand.
/* exported MysteryPiles */
"use strict";

const MysteryPiles = (() => {
  /**
   * The piles that are known to lie in sight, and are not entered yet.
   * @param {Table} table
   * @param {MysteryPosition} position
   */
  function missing(table, { piles, playing }) {
    const dealt = (/** @type {Pile} */ { kind }) => ["holds", "sets aside", "face up"].includes(kind);
    return piles.filter((pile) => !pile.entered && (dealt(pile) || (pile.kind === "shows" && !playing.includes(pile.owner))));
  }

  /**
   * @param {Pile} pile
   * @param {string} actor
   * @returns {PileStep}
   */
  const opening = ({ line, kind, seen }, actor) => ({ step: "pile", actor, line, picked: ["holds", "shows", "turns up"].includes(kind) ? seen : [] });

  /**
   * The pile that the keypad asks for before the next turn: a part of the deal, or the hand of who has just gone out.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {string[]} putOff
   * @returns {PileStep | undefined}
   */
  function owed(table, position, putOff) {
    const due = (/** @type {Pile} */ { kind, owner }) => (kind === "shows" ? owner === position.justOut : !position.begun || position.playing.includes(table.me));
    const pile = missing(table, position).find((each) => due(each) && !putOff.includes(each.line));
    return pile && { ...opening(pile, pile.owner || table.me), owed: true };
  }

  /**
   * @param {Pile} pile
   * @returns {[string, string]} The key that leads to it, and what its screen says.
   */
  function wording({ kind, owner, size }) {
    switch (kind) {
      case "holds": return [msg("My hand"), msg("Tap your {size} cards", { size })];
      case "sets aside": return [msg_for("the cards that a player set aside", "My four"), msg("Tap the four that you set aside")];
      case "face up": return [msg("Face-up cards"), counted("Tap the face-up card", "Tap the {count} face-up cards", size)];
      case "shows": return [msg("{who}’s hand", { who: owner }), msg("Tap the {size} cards in {owner}’s hand", { size, owner })];
      case "turns up": return [msg("{who}’s four", { who: owner }), msg("Tap the four that {owner} turns up", { owner })];
      case "mystery": return [msg("Mystery hand"), msg("Tap the four mystery cards")];
    }
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {PileStep} place
   * @returns {MysteryScreen}
   */
  function pile(table, position, place) {
    const { picked } = place;
    const pile = position.piles.find(({ line }) => line === place.line);
    if (!pile) return more(table, position, place.actor);
    const { size, kind } = pile;
    const elsewhere = position.piles.filter((other) => other.at !== pile.at && other.seen.length === other.size);
    const unlikely = Keys.without(elsewhere.flatMap(({ seen }) => seen), "JK");
    const cards = table.rules.includes("sneak") && kind !== "mystery" ? [...Keys.DECK, "JK", "JK"] : Keys.DECK;
    /** @type {MysteryKey[]} */
    const keys = Keys.cards({ cards, picked, most: size, unlikely }, (now) => ({ stay: { ...place, picked: now } }));
    const left = size - picked.length;
    /** @type {MysteryKey[]} */
    const last = [{ label: msg("Save"), ...(left ? { style: "unready", say: counted("Tap {count} more.", "Tap {count} more.", left) } : { style: "main", send: MysteryPlay.pile(table, position, pile, picked, wording(pile)[0]) }) }];
    if (place.owed) last.push({ label: msg("Later"), style: "quiet", putOff: pile.line });
    return { sentence: wording(pile)[1], tally: Keys.tally(picked, size), rows: [{ keys, style: "deck" }, { keys: last }] };
  }

  /**
   * @param {Pile[]} piles
   * @param {string} actor
   * @returns {MysteryKey[]}
   */
  const keysTo = (piles, actor) => piles.map((each) => ({ label: wording(each)[0], go: opening(each, actor) }));

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {string} actor
   * @returns {MysteryScreen}
   */
  function more(table, position, actor) {
    // Turned up in the middle of a closed hand, it would change the result.
    const mystery = position.piles.filter(({ kind, entered }) => kind === "mystery" && !entered && !table.closed);
    const keys = keysTo(missing(table, position), actor);
    keys.push(...keysTo(mystery, actor).map((key) => ({ ...key, note: msg_for("under “Mystery hand”", "it was turned up") })));
    keys.push({ label: msg("Something I know"), note: msg_for("under “Something I know”", "only for you"), go: { step: "fact", actor, picked: [] } });
    return { sentence: msg("What would you like to enter?"), rows: [{ keys, columns: keys.length > 6 ? 3 : 2, style: "whole" }] };
  }

  /**
   * Invites the true cards. In a hand that was closed unfinished, a hand laid open would put its player out.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {string} actor
   * @returns {MysteryScreen}
   */
  function ended(table, position, actor) {
    const piles = position.piles.filter(({ kind, entered }) => !entered && !table.practice && (kind !== "shows" || position.over));
    if (!piles.length) return { sentence: msg("The hand is over."), rows: [], resting: true };
    const keys = keysTo(piles, actor);
    return { sentence: msg("Add the true cards, to check every answer"), rows: [{ keys, columns: keys.length > 6 ? 4 : 3, style: "whole" }], resting: true };
  }

  return { missing, owed, pile, more, ended };
})();
