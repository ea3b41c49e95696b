// The screens for what is seldom needed, and for what can follow the result.
/* exported BarrowMore */
"use strict";

const BarrowMore = (() => {
  /**
   * Who could be named on each screen that asks for a player.
   * @param {Table} table
   * @param {BarrowPosition} position
   */
  function candidates(table, position) {
    const playing = position.over || table.closed ? [] : position.playing;
    return {
      "who-folds": playing,
      "no-chips": table.rules.includes("betting") ? playing.filter((seat) => position.bettors.includes(seat)) : [],
      "whose-look": playing.filter((seat) => seat in position.looks),
      "who-shows": position.turnedUp && !table.changing ? Keys.without(position.order, ...position.shown) : [],
    };
  }

  /**
   * Every key that leads to one of these entries. It is greyed if the entry cannot be made.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {string} actor
   */
  function keys(table, position, actor) {
    const { me, changing } = table;
    const named = candidates(table, position);
    const left = position.over ? [] : BarrowPlay.withTurnsLeft(position);
    const mover = [BarrowPlay.nextTurn(position), ...left].find((seat) => left.includes(seat)) ?? "";
    /** @type {(label: string, may: unknown, go: BarrowPlace, note?: string) => BarrowKey} */
    const key = (label, may, go, note) => ({ label, note, go: may ? go : undefined });
    /** @type {(label: string, step: keyof typeof named) => BarrowKey} */
    const asking = (label, step) => key(label, named[step].length, { step, actor });
    return {
      hand: key(msg("My cards"), !position.deal.hand.length && !changing, { step: "hand", actor: me, picked: [] }, msg_for("my cards", "as dealt")),
      barrow: key(msg("Face-up cards"), !position.deal.barrow.length && !changing, { step: "barrow", actor: me, picked: [] }, msg_for("my cards", "as dealt")),
      reveal: key(msg("Mystery card"), !position.turnedUp && !changing, { step: "reveal", actor: me }, msg_for("the mystery card", "turn it up")),
      turn: key(msg("A turn"), mover, { step: "turn", actor: mover }, msg_for("a turn", "not yet logged")),
      look: asking(msg("How a look ended"), "whose-look"),
      show: asking(msg("Show a hand"), "who-shows"),
      fold: asking(msg("Somebody folds"), "who-folds"),
      chips: asking(msg("No chips left"), "no-chips"),
      ruling: key(msg("Name the winner"), table.mayOverrule && !changing, { step: "ruling", actor, ranks: [[]] }),
    };
  }

  /**
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {MenuStep} place
   * @returns {BarrowScreen}
   */
  const more = (table, position, { actor }) => ({ sentence: msg("What would you like to enter?"), rows: [{ keys: Object.values(keys(table, position, actor)), columns: 3, style: "whole" }] });

  /**
   * What is left to a phone while another keeps the log.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @returns {BarrowScreen}
   */
  const ownCards = (table, position) => ({ sentence: msg("Another phone keeps the log for now"), rows: [{ keys: [keys(table, position, table.me).hand] }] });

  /**
   * In a hand that was closed unfinished, more cards could give it a result.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {MenuStep} place
   * @returns {BarrowScreen}
   */
  function ended(table, position, { actor }) {
    const held = position.result === "held" && !table.closed;
    const sentence = held ? msg("Fix the log, or have the host name the winner.") : msg("The hand is over.");
    if (table.practice || (table.closed && position.result !== "won")) return { sentence, rows: [], resting: true };
    const { reveal, show, ruling } = keys(table, position, actor);
    return { sentence, rows: [{ keys: [reveal, show, ruling] }], resting: !held };
  }

  /**
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {keyof ReturnType<typeof candidates>} step
   * @returns {BarrowScreen}
   */
  function who(table, position, step) {
    /** @type {Record<typeof step, [string, (actor: string) => BarrowAction]>} */
    const screens = {
      "who-folds": [msg("[Who folds?]"), (actor) => BarrowEntries.sending(table, position, actor, { verb: "folds" })],
      "no-chips": [msg("[Whose last chip has gone in?]"), (actor) => BarrowEntries.sending(table, position, actor, { verb: "has no chips left" })],
      "whose-look": [msg("[Who looked at the mystery card?]"), (actor) => ({ go: { step: "look", actor } })],
      "who-shows": [msg("[Who shows a hand?]"), (actor) => ({ go: { step: "show", actor } })],
    };
    const [sentence, action] = screens[step];
    const named = candidates(table, position)[step];
    return { sentence, rows: [Keys.players(table, (seat) => named.includes(seat) && action(seat))] };
  }

  /**
   * The host's word on the winners, and on who comes next for a side pot.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {RulingStep} place
   * @returns {BarrowScreen}
   */
  function ruling(table, position, place) {
    const [earlier, now] = [place.ranks.slice(0, -1), place.ranks.at(-1) ?? []];
    const ranks = place.ranks.filter((rank) => rank.length);
    /** @type {Row<BarrowPlace, BarrowPosition>} */
    const names = Keys.players(table, (seat) => {
      const pressed = now.includes(seat);
      return !earlier.flat().includes(seat) && { pressed, stay: { ...place, ranks: [...earlier, pressed ? Keys.without(now, seat) : [...now, seat]] } };
    });
    const list = new Intl.ListFormat(document.documentElement.lang);
    const named = place.ranks.map((rank) => list.format(rank) || msg_for("the pot goes to", "[whom?]")).reduce((first, second) => msg_for("after “The pot goes to”", "{first}, then {second}", { first, second }));
    const sidePot = now.length > 0 && ranks.flat().length < table.seats.length && position.bettors.length < position.playing.length;
    /** @type {BarrowKey} */
    const next = { label: msg("Who is next?"), note: msg("side pot"), style: "quiet", go: sidePot ? { ...place, ranks: [...ranks, []] } : undefined };
    const save = ranks.length ? { style: "main", ...BarrowEntries.sending(table, position, place.actor, { verb: "winners", ranks }) } : { style: "unready", say: msg("Tap the winner first.") };
    return { sentence: msg("The pot goes to {named}", { named }), rows: [names, { keys: [next] }, { keys: [{ label: msg("Save"), ...save }] }] };
  }

  return { more, ownCards, ended, who, ruling };
})();
