// The screens for a fact: what a player saw or half heard of another's hand. What they only concluded is a pencil mark.
/* exported MysteryFacts */
"use strict";

const MysteryFacts = (() => {
  const MOST_COUNTED = 8;
  const MOST_LACKED = 26;

  /** @type {(holder: string, cards: string) => string} */
  const about = (holder, cards) => msg("What you know about {holder} and {cards}", { holder, cards });

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {ClaimStep} place
   * @param {number} [count]
   * @returns {MysteryEntry}
   */
  function fact({ me }, position, { holder, kind, picked }, count) {
    const claim = { has: "has", lacks: "lacks", exactly: `has ${count} of`, "at least": `has at least ${count} of`, "at most": `has at most ${count} of` }[kind];
    return { line: `${me} knows ${holder} ${claim} ${picked.join(" ")}`, told: about(holder, picked.join(" ")), next: position };
  }

  /**
   * @param {Table} table
   * @param {FactStep} place
   * @returns {MysteryScreen}
   */
  function whose(table, place) {
    /** @type {MysteryRow} */
    const names = Keys.players(table, (holder) => ({ go: { ...place, step: "fact-kind", holder } }));
    return { sentence: msg("Whose cards do you know about?"), rows: [names] };
  }

  /**
   * @param {FactStep} place
   * @returns {MysteryScreen}
   */
  function kind({ actor, holder = "", picked }) {
    /** @type {(kind: FactKind, label: string) => MysteryKey} */
    const key = (kind, label) => ({ label, go: { step: "fact-cards", actor, holder, kind, picked } });
    const plain = [key("has", msg_for("a kind of fact", "Has")), key("lacks", msg_for("a kind of fact", "Lacks"))];
    const counts = [key("exactly", msg_for("a kind of fact", "Exactly")), key("at least", msg_for("a kind of fact", "At least")), key("at most", msg_for("a kind of fact", "At most"))];
    const note = msg_for("under “At least”", "so many");
    return { sentence: msg("What do you know about {holder}?", { holder }), rows: [{ keys: plain }, { keys: counts.map((each) => ({ ...each, note })) }] };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {ClaimStep} place
   * @returns {MysteryScreen}
   */
  function cards(table, position, place) {
    const { holder, kind, picked } = place;
    const size = position.piles[0].size;
    const counting = kind !== "has" && kind !== "lacks";
    const most = counting ? Math.min(size, MOST_COUNTED) : kind === "has" ? size : MOST_LACKED;
    const has = msg("Tap the cards that {holder} has", { holder });
    const sentence = counting ? msg("Tap the cards that were counted") : kind === "has" ? has : msg("Tap the cards that are not there");
    /** @type {MysteryKey[]} */
    const keys = Keys.cards({ cards: Keys.DECK, picked, most }, (now) => ({ stay: { ...place, picked: now } }));
    /** @type {MysteryKey} */
    const onward = counting ? { label: msg("How many?"), go: { ...place, step: "fact-number" } } : { label: msg("Save"), send: fact(table, position, place) };
    return { sentence, rows: [{ keys, style: "deck" }, { keys: [picked.length ? { ...onward, style: "main" } : { label: onward.label }] }] };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {ClaimStep} place
   * @returns {MysteryScreen}
   */
  function number(table, position, place) {
    const keys = Array.from({ length: place.picked.length + 1 }, (_, count) => ({ label: String(count), send: fact(table, position, place, count) }));
    const sentence = msg("How many of {named}? Leave out jokers.", { named: place.picked.join(" ") });
    return { sentence, rows: [{ keys, columns: 5, style: "tall digits" }], lit: place.picked, secret: true };
  }

  return { MOST_LACKED, about, whose, kind, cards, number };
})();
