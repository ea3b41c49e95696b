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
   * @param {GroupStep | OneCardStep} place
   * @returns {MysteryKey[]}
   */
  function suitKeys(place) {
    const names = [msg("spades"), msg("hearts"), msg("diamonds"), msg("clubs")];
    return Keys.SUITS.map((suit, at) => ({ label: "♠♥♦♣"[at], spoken: names[at], style: "suit", pressed: place.suit === suit, stay: { ...place, suit } }));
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
    /** @type {(label: string, group: string) => MysteryKey} */
    const key = (label, group) => {
      const cards = MysteryPlay.cardsOf(group);
      const out = MysteryPlay.out(table, position);
      /** @type {MysteryPlace} */
      const go = whom === "everyone" ? { step: "counts", actor, group, out, counts: {} } : { step: "count", actor, whom, group };
      const action = table.practice ? { send: MysteryPlay.move(position, `${actor} asks ${whom} for ${group}`) } : { go };
      const spoken = suit === "kind" ? MysteryPlay.nameOf(position, group) : msg("{first} to {last}", { first: cards[0], last: cards[3] });
      return { label, spoken, dots: cards, style: suit === "kind" ? "" : `run suit-${suit}`, ...(barred(table, position, cards) || action) };
    };
    const runs = Keys.RANKS.slice(0, 11).map((low, at) => {
      const high = Keys.RANKS[(at + 3) % 13];
      const label = `${rankLabel(low)}–${rankLabel(high)}`;
      return suit ? key(label, `${low}${suit}-${high}${suit}`) : { label, style: "unready", say: msg("First tap a suit, or “4 of a kind”.") };
    });
    if (whom === "everyone" && maySeek(table)) runs.push({ label: msg("One card"), style: "quiet", go: { step: "one-card", actor, suit } });
    const kinds = () => Keys.RANKS.map((rank) => key(rankLabel(rank), `set ${rank}`));
    /** @type {MysteryKey} */
    const ofAKind = { label: msg("4 of a kind"), style: "kind", pressed: suit === "kind", stay: { ...place, suit: "kind" } };
    return {
      sentence: sentence(table, actor, whom, msg("[which cards?]")),
      rows: [{ keys: [...suitKeys(place), ofAKind] }, suit === "kind" ? { keys: kinds(), columns: 7, style: "tall" } : { keys: runs, columns: 6, style: "tall" }],
    };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {OneCardStep} place
   * @returns {MysteryScreen}
   */
  function oneCard(table, position, place) {
    const { actor, suit } = place;
    /** @type {MysteryKey[]} */
    const keys = Keys.RANKS.map((rank) => {
      const [label, card] = [rankLabel(rank), rank + suit];
      if (!suit) return { label, style: "unready", say: msg("First tap a suit.") };
      /** @type {Omit<MysteryKey, "label">} */
      const action = table.practice ? { send: MysteryPlay.move(position, `${actor} seeks ${card}`) } : { go: { step: "holder", actor, card, out: MysteryPlay.out(table, position) } };
      return { label, spoken: card, dots: [card], style: `run suit-${suit}`, ...(barred(table, position, [card]) || action) };
    });
    return {
      sentence: sentence(table, actor, "everyone", msg("[which card?]")),
      rows: [{ keys: suitKeys(place), columns: 5 }, { keys, columns: 7, style: "tall" }],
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
