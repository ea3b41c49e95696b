// The screens for copying a sheet. It has no turns, and need not say who asked, so a count is "who has how many of which".
/* exported MysterySheet */
"use strict";

const MysterySheet = (() => {
  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @returns {MysteryScreen}
   */
  function first(table, position) {
    const actor = table.me;
    /** @type {MysteryRow} */
    const names = Keys.players(table, (whom) => ({ go: { step: "group", actor, whom } }));
    const note = MysteryPiles.missing(table, position).length ? msg_for("under “More”", "cards to add") : undefined;
    /** @type {MysteryKey[]} */
    const keys = [
      { label: msg("Cards I saw"), go: { step: "sheet-cards", actor, kind: "has", picked: [] } },
      { label: msg("Cards they lack"), go: { step: "sheet-cards", actor, kind: "lacks", picked: [] } },
      { label: msg("Everyone was asked"), go: { step: "sheet-asker", actor } },
      { label: msg("More"), note, style: "quiet", go: { step: "more", actor } },
    ];
    const rest = table.seats.length > 4 ? [{ keys }] : [{ keys: keys.slice(0, 2) }, { keys: keys.slice(2) }];
    return { sentence: msg("Copy an answer: [who was asked?]"), rows: [names, ...rest] };
  }

  /**
   * A request to everyone says nothing of its asker's hand, so here it does matter who asked.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @returns {MysteryScreen}
   */
  function asker(table, { playing }) {
    /** @type {MysteryRow} */
    const names = Keys.players(table, (actor) => playing.includes(actor) && { go: { step: "group", actor, whom: "everyone" } });
    return { sentence: msg("[Who asked everyone?]"), rows: [names] };
  }

  /**
   * A count that jokers may have padded is only a ceiling on the real cards.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {SheetCountStep} place
   * @returns {MysteryScreen}
   */
  function count(table, position, { whom, group }) {
    const padded = MysteryPlay.mayPad(table, whom);
    const cards = MysteryPlay.nameOf(position, group);
    const keys = [0, 1, 2, 3, 4].map((number) => {
      const line = `${table.me} knows ${whom} has ${padded && number ? "at most " : ""}${number} of ${group}`;
      return { label: String(number), send: { line, told: MysteryFacts.about(whom, cards), next: position } };
    });
    const sentence = msg("{whom} showed [how many] of {cards}?", { whom, cards });
    const note = padded ? msg("Jokers may have padded it, so it counts as “at most”.") : undefined;
    return { sentence, rows: [{ keys, style: "tall digits" }, { note }], lit: MysteryPlay.cardsOf(group) };
  }

  /**
   * Takes any number of cards, and then one name for them all.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {SheetCardsStep} place
   * @returns {MysteryScreen}
   */
  function cards(table, position, place) {
    const { kind, picked } = place;
    const most = kind === "has" ? position.piles[0].size : MysteryFacts.MOST_LACKED;
    /** @type {MysteryKey[]} */
    const keys = Keys.cards({ cards: Keys.DECK, picked, most }, (now) => ({ stay: { ...place, picked: now } }));
    const named = picked.join(" ");
    /** @type {MysteryRow} */
    const names = Keys.players(table, (holder) =>
      named ? { send: { line: `${table.me} knows ${holder} ${kind} ${named}`, told: MysteryFacts.about(holder, named), next: position } } : { say: msg("First tap the cards.") },
    );
    const sentence = kind === "has" ? msg("Tap one player’s cards, and then their name") : msg("Tap cards that one player said they lack, and then their name");
    return { sentence, rows: [{ keys, style: "deck" }, names] };
  }

  return { first, asker, count, cards };
})();
