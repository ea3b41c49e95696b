// The screens for a turn as it is spoken: whom, and then which cards.
/* exported MysteryRequests */
"use strict";

const MysteryRequests = (() => {
  /** @param {string} rank */
  const rankLabel = (rank) => rank.replace("T", "10");

  /** @param {Table} table */
  const maySeek = (table) => !table.rules.includes("no-exact-card") && !MysteryPlay.twoSided(table);

  /**
   * The request as far as it has been said.
   * @param {Table} table
   * @param {string} actor
   * @param {string} whom
   * @param {string} cards
   */
  function sentence({ practice }, actor, whom, cards) {
    if (whom === "everyone") return practice ? msg("You ask everyone for {cards}", { cards }) : msg("{actor} asks everyone for {cards}", { actor, cards });
    return practice ? msg("You ask {whom} for {cards}", { whom, cards }) : msg("{actor} asks {whom} for {cards}", { actor, whom, cards });
  }

  /**
   * Where a player's declaration begins. In the blind form they first turn up their own four.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {string} actor
   * @returns {MysteryPlace}
   */
  function declaring(table, position, actor) {
    const picked = actor === table.me && table.slotted?.length === 4 ? table.slotted : [];
    const four = position.piles.find(({ kind, owner }) => kind === "turns up" && owner === actor);
    if (!table.rules.includes("two-blind") || !four || four.entered) return { step: "declare", actor, picked };
    return table.practice ? { step: "turn-up", actor } : { step: "pile", actor, line: four.line, picked: four.seen };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {PlainStep} place
   * @returns {MysteryScreen}
   */
  function turn(table, position, { actor }) {
    const { playing, deciding } = position;
    /** @type {MysteryRow} */
    const names = Keys.players(table, (whom) => whom !== actor && playing.includes(whom) && { go: { step: "group", actor, whom } });
    /** @type {MysteryKey} */
    const everyone = { label: msg_for("whom to ask", "Everyone"), go: { step: "group", actor, whom: "everyone" }, style: "everyone" };
    /** @type {MysteryKey[]} */
    const others = [];
    if (maySeek(table)) others.push({ label: msg("For one card"), go: { step: "one-card", actor }, style: "one-card" });
    const declares = table.practice ? msg_for("a key that makes the move", "Declare") : msg_for("what a player does", "Declares");
    /** @type {MysteryPlace} */
    const declared = deciding && deciding !== actor ? { step: "who-declares", actor } : declaring(table, position, actor);
    // A closed hand takes no declaration, and an old turn cannot become a pile of cards.
    others.push({ label: declares, go: table.closed || (table.changing && declared.step === "pile") ? undefined : declared, style: "declare" });
    if (!table.practice) {
      const note = MysteryPiles.missing(table, position).length ? msg_for("under “More”", "cards to add") : undefined;
      others.push({ label: msg("More"), note, style: "quiet", go: table.changing ? undefined : { step: "more", actor } });
    }
    /** @type {MysteryRow[]} */
    let rows = [names, { keys: [everyone] }, { keys: others }];
    if (MysteryPlay.twoSided(table)) rows = [{ ...names, style: "players tall" }, { keys: others }];
    else if (table.seats.length > 4) rows = [names, { keys: [everyone, ...others] }];
    if (table.practice) return { sentence: msg("You ask [whom?]"), rows };
    return { sentence: msg("{actor} asks [whom?]", { actor }), rows, actors: playing };
  }

  /**
   * Makes the keys for a suit and a rank. People say either first, so whichever is tapped second completes the choice.
   * @param {GroupStep | OneCardStep} place
   * @param {string[]} ranks
   * @param {(rank: string) => string} labelOf
   * @param {(rank: string, suit: string) => Omit<MysteryKey, "label">} choose
   * @returns {[MysteryKey[], MysteryKey[]]}
   */
  function suitsAndRanks(place, ranks, labelOf, choose) {
    const names = [msg("spades"), msg("hearts"), msg("diamonds"), msg("clubs")];
    const suits = Keys.SUITS.map((suit, at) => {
      const action = place.rank ? { ...choose(place.rank, suit), dots: undefined } : { stay: { ...place, suit } };
      return { ...action, label: "♠♥♦♣"[at], spoken: names[at], style: "suit", pressed: place.suit === suit };
    });
    const keys = ranks.map((rank) => {
      const [label, pressed] = [labelOf(rank), place.rank === rank];
      if (place.suit) return { label, style: `run suit-${place.suit}`, ...choose(rank, place.suit) };
      return { label, style: "run", pressed, stay: { ...place, rank: pressed ? undefined : rank } };
    });
    return [suits, keys];
  }

  /**
   * Why I may not ask for these in practice, if I may not. At a real table, the table is the authority.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {string[]} cards
   */
  function barred({ practice, rules }, position, cards) {
    const held = cards.every((card) => MysteryPlay.myHand(position)?.includes(card));
    return practice && held && !rules.includes("keep-em-guessing") && { say: msg("You hold {cards}, so you may not ask for that.", { cards: cards.join(" ") }) };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {GroupStep} place
   * @returns {MysteryScreen}
   */
  function group(table, position, place) {
    const { actor, whom, suit } = place;
    /** @type {(group: string) => Omit<MysteryKey, "label">} */
    const choose = (group) => {
      const cards = MysteryPlay.cardsOf(group);
      const out = MysteryPlay.out(table, position);
      /** @type {MysteryPlace} */
      const go = whom === "everyone" ? { step: "counts", actor, group, out, counts: {} } : { step: table.sheet ? "sheet-count" : "count", actor, whom, group };
      const told = sentence(table, actor, whom, MysteryPlay.nameOf(position, group));
      const action = table.practice ? { send: MysteryPlay.move(position, `${actor} asks ${whom} for ${group}`, told) } : { go };
      const spoken = suit === "kind" ? MysteryPlay.nameOf(position, group) : msg("{first} to {last}", { first: cards[0], last: cards[3] });
      return { spoken, dots: cards, ...(barred(table, position, cards) || action) };
    };
    /** @param {string} low */
    const top = (low) => Keys.RANKS[(Keys.RANKS.indexOf(low) + 3) % 13];
    const [suits, runs] = suitsAndRanks(
      place,
      suit === "kind" ? [] : Keys.RANKS.slice(0, 11),
      (low) => `${rankLabel(low)}–${rankLabel(top(low))}`,
      (low, suit) => choose(`${low}${suit}-${top(low)}${suit}`),
    );
    if (whom === "everyone" && maySeek(table)) runs.push({ label: msg("One card"), style: "quiet", go: { step: "one-card", actor, suit } });
    const kinds = () => Keys.RANKS.map((rank) => ({ label: rankLabel(rank), ...choose(`set ${rank}`) }));
    /** @type {MysteryKey} */
    const ofAKind = { label: msg("4 of a kind"), style: "kind", pressed: suit === "kind", stay: { ...place, suit: "kind", rank: undefined } };
    const cards = place.rank ? msg("[which suit?]") : msg("[which cards?]");
    return {
      sentence: table.sheet && whom !== "everyone" ? msg("{whom} was asked for {cards}", { whom, cards }) : sentence(table, actor, whom, cards),
      rows: [{ keys: [...suits, ofAKind] }, suit === "kind" ? { keys: kinds(), columns: 7, style: "tall" } : { keys: runs, columns: 6, style: "tall" }],
    };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {OneCardStep} place
   * @returns {MysteryScreen}
   */
  function oneCard(table, position, place) {
    const { actor } = place;
    /** @type {(card: string) => Omit<MysteryKey, "label">} */
    const choose = (card) => {
      /** @type {Omit<MysteryKey, "label">} */
      const action = table.practice ? { send: MysteryPlay.move(position, `${actor} seeks ${card}`, sentence(table, actor, "everyone", card)) } : { go: { step: "holder", actor, card, out: MysteryPlay.out(table, position) } };
      return { spoken: card, dots: [card], ...(barred(table, position, [card]) || action) };
    };
    const [suits, ranks] = suitsAndRanks(place, Keys.RANKS, rankLabel, (rank, suit) => choose(rank + suit));
    return {
      sentence: sentence(table, actor, "everyone", place.rank ? msg("[which suit?]") : msg("[which card?]")),
      rows: [{ keys: suits, columns: 5 }, { keys: ranks, columns: 7, style: "tall" }],
      onGrid: Keys.DECK.map((card) => ({ label: card, ...choose(card) })),
    };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {DeclareStep} place
   * @returns {MysteryScreen}
   */
  function declare(table, position, place) {
    const { actor, picked } = place;
    // The deck covers the grid, so for my own declaration it fades what is ruled out.
    const unlikely = actor === table.me && table.open && !table.changing ? Keys.without(Keys.DECK, ...table.open) : [];
    /** @type {MysteryKey[]} */
    const keys = Keys.cards({ cards: Keys.DECK, picked, most: 4, unlikely }, (now) => (now.length === 4 ? { go: { step: "verdict", actor, picked: now } } : { stay: { ...place, picked: now } }));
    const sentence = table.practice ? msg("You declare [which four?]") : msg("{actor} declares [which four?]", { actor });
    /** @type {MysteryRow[]} */
    const ready = picked.length === 4 ? [{ keys: [{ label: msg("Declare these"), style: "main", go: { step: "verdict", actor, picked } }] }] : [];
    return { sentence, tally: Keys.tally(picked, 4), rows: [{ keys, style: "deck" }, ...ready] };
  }

  return { sentence, declaring, turn, group, oneCard, declare };
})();
