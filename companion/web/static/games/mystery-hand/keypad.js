// Mystery Hand's keypad as a whole: where an entry begins, and which screen each place has.
"use strict";

(() => {
  /**
   * A screen that asks for one tap, to make a move that is already chosen.
   * @param {string} sentence
   * @param {string} label
   * @param {MysteryEntry} send
   * @param {{ lit?: string[], question?: string }} [more]
   * @returns {MysteryScreen}
   */
  const confirming = (sentence, label, send, { lit, question } = {}) => ({ sentence, lit, rows: [{ question }, { keys: [{ label, send, style: "main" }], style: "tall" }] });

  /**
   * In practice the referee gives the answer, so a move that has come this far needs only to be made.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {CountStep | CountsStep | HolderStep} place
   */
  function asking(table, position, place) {
    const { actor } = place;
    const whom = place.step === "count" ? place.whom : "everyone";
    const [line, name, lit] =
      place.step === "holder"
        ? [`${actor} seeks ${place.card}`, place.card, [place.card]]
        : [`${actor} asks ${whom} for ${place.group}`, MysteryPlay.nameOf(position, place.group), MysteryPlay.cardsOf(place.group)];
    const sentence = MysteryRequests.sentence(table, actor, whom, name);
    return confirming(sentence, msg_for("a key: to put a question", "Ask"), MysteryPlay.move(position, line, sentence), { lit });
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {PlainStep} place
   * @returns {MysteryScreen}
   */
  function waiting(table, position, { actor }) {
    if (position.deciding !== actor) return { sentence: msg("The others are playing."), rows: [], resting: true };
    const keys = [
      { label: msg_for("a key that makes the move", "Declare"), go: MysteryRequests.declaring(table, position, actor) },
      { label: msg("Not yet"), style: "main", send: MysteryPlay.move(position, `${actor} passes`, msg("Not yet")) },
    ];
    return { sentence: msg("Declare now?"), rows: [{ keys, style: "tall" }] };
  }

  /** @type {GameKeypad<MysteryPlace, MysteryPosition>["screen"]} */
  function screen(table, position, place) {
    const { actor } = place;
    const declare = msg_for("a key that makes the move", "Declare");
    switch (place.step) {
      case "turn": return MysteryRequests.turn(table, position, place);
      case "group": return MysteryRequests.group(table, position, place);
      case "one-card": return MysteryRequests.oneCard(table, position, place);
      case "declare": return MysteryRequests.declare(table, position, place);
      case "count": return (table.practice ? asking : MysteryAnswers.count)(table, position, place);
      case "counts": return (table.practice ? asking : MysteryAnswers.counts)(table, position, place);
      case "holder": return (table.practice ? asking : MysteryAnswers.holder)(table, position, place);
      case "faces": return MysteryAnswers.faces(table, position, place);
      case "verdict": {
        if (!table.practice) return MysteryAnswers.verdict(table, position, place);
        const [cards, question] = [place.picked.join(" "), msg("A wrong declaration ends your game.")];
        const sentence = msg("You declare {cards}", { cards });
        return confirming(sentence, declare, MysteryPlay.move(position, `${actor} declares ${cards}`, sentence), { lit: place.picked, question });
      }
      case "who-declares": {
        /** @type {MysteryRow} */
        const names = Keys.players(table, (seat) => [actor, position.deciding].includes(seat) && { go: MysteryRequests.declaring(table, position, seat) });
        return { sentence: msg("[Who declares?]"), rows: [names] };
      }
      case "bound": {
        const sentence = table.practice ? msg("You must now declare") : msg("{actor} must now declare", { actor });
        return { sentence, rows: [{ keys: [{ label: declare, style: "main", go: MysteryRequests.declaring(table, position, actor) }], style: "tall" }] };
      }
      case "turn-up": return confirming(msg("Turn up your four? You must then declare."), msg("Turn them up"), MysteryPlay.move(position, `${actor} turns up`, msg("Turn them up")));
      case "pass": return confirming(msg("Declare now?"), msg("Not yet"), { line: `${actor} passes`, told: msg("Not yet"), next: { ...position, deciding: "" } });
      case "waiting": return waiting(table, position, place);
      // In practice the referee knows the cards, so the coach's way to my four only turns them up.
      case "pile": return table.practice ? screen(table, position, { step: "turn-up", actor }) : MysteryPiles.pile(table, position, place);
      case "more": return MysteryPiles.more(table, position, actor);
      case "ended": return MysteryPiles.ended(table, position, actor);
      case "fact": return MysteryFacts.whose(table, place);
      case "fact-kind": return MysteryFacts.kind(place);
      case "fact-cards": return MysteryFacts.cards(table, position, place);
      case "fact-number": return MysteryFacts.number(table, position, place);
      case "sheet": return MysterySheet.first(table, position);
      case "sheet-asker": return MysterySheet.asker(table, position);
      case "sheet-count": return MysterySheet.count(table, position, place);
      case "sheet-cards": return MysterySheet.cards(table, position, place);
    }
  }

  /** @type {GameKeypad<MysteryPlace, MysteryPosition>["start"]} */
  function start(table, position, putOff) {
    const { me, practice } = table;
    if (table.sheet) return MysteryPiles.owed(table, position, putOff) ?? { step: "sheet", actor: me };
    if (position.over || table.closed) return { step: "ended", actor: me };
    if (practice && position.turn !== me) return { step: "waiting", actor: me };
    if (position.bound) return { step: "bound", actor: position.bound };
    return (!practice && MysteryPiles.owed(table, position, putOff)) || { step: "turn", actor: position.turn };
  }

  /** @type {GameKeypad<MysteryPlace, MysteryPosition>["before"]} */
  function before(table, position, place) {
    const { actor } = place;
    /** @type {MysteryPlace} */
    const turn = table.practice ? start(table, position, []) : { step: "turn", actor };
    if (turn.step !== "turn" || table.sheet) return [];
    switch (place.step) {
      case "count":
      case "counts": {
        const suit = place.group.startsWith("set ") ? "kind" : place.group[1];
        return [turn, { step: "group", actor, whom: place.step === "count" ? place.whom : "everyone", suit }];
      }
      case "faces": return [...before(table, position, { ...place, step: "count" }), { ...place, step: "count" }];
      case "holder": return [turn, { step: "one-card", actor, suit: place.card[1] }];
      case "verdict": return [turn, { step: "declare", actor, picked: place.picked.slice(0, 3) }];
      case "group":
      case "one-card":
      case "declare": return [turn];
      default: return [];
    }
  }

  /** @type {GameKeypad<MysteryPlace, MysteryPosition>["fromVersion1"]} */
  function fromVersion1(table, position, { step, values, picked, counts = {} }) {
    const { actor, whom, group, suit, card, owner } = values;
    const out = MysteryPlay.out(table, position);
    const piles = { hand: `${table.me} holds`, aside: `${table.me} sets aside`, "face-up": "face up:", shows: `${owner} shows`, "turn-up": `${owner} turns up`, reveal: "mystery:" };
    const line = Object.entries(piles).find(([name]) => name === step)?.[1];
    if (line) return { step: "pile", actor, line, picked, owed: values.dealing === "yes" };
    if (step === "tally") return { step: "counts", actor, group, out, counts };
    if (step === "holder") return { step: "holder", actor, card, out };
    if (step === "seek" || step === "rank") return { step: "one-card", actor, suit };
    if (step === "declare") return { step: "declare", actor, picked: picked.slice(0, 3) };
    if (step === "verdict") return { step: "verdict", actor, picked: values.declared.split(" ") };
    if (step.startsWith("fact")) return { step: "fact", actor, picked };
    if (whom && group) return { step: "count", actor, whom, group };
    return whom ? { step: "group", actor, whom, suit: step === "set" ? "kind" : suit } : { step: "turn", actor };
  }

  /** @type {GameKeypad<MysteryPlace, MysteryPosition>} */
  const keypad = { start, screen, before, fromVersion1, turn: (table, position, actor) => ({ step: "turn", actor }) };
  KEYPADS["mystery-hand"] = keypad;
})();
