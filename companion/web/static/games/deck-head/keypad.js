// Deck Head's keypad as a whole: where an entry begins, and which screen each place has.
"use strict";

(() => {
  /**
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {string} actor
   * @returns {HeadScreen}
   */
  function more(table, position, actor) {
    /** @type {(label: string, go: HeadPlace) => HeadKey} */
    const noTurn = (label, go) => (table.changing ? { label } : { label, go });
    /** @type {HeadKey[]} */
    const keys = [
      { label: msg("Other question"), go: { step: "other", actor, text: "" } },
      noTurn(msg("Cross off cards"), { step: "cross", actor: table.me, picked: [] }),
      noTurn(msg("Note"), { step: "note", actor, text: "" }),
      HeadCards.skipped(table, position),
      // This one saves, so it is kept from under the key that led here.
      { label: msg("Turn passed"), note: actor, send: HeadPlay.turn(table, position, actor, "passes", Keys.withAnswer(msg("Turn passed"), actor)) },
    ];
    return { sentence: msg("What else?"), rows: [{ keys, columns: 2, style: "whole" }] };
  }

  /**
   * The hand's end. It leaves the result in sight, and only offers the cards that are not entered.
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadPlainStep} place
   * @returns {HeadScreen}
   */
  function ended(table, position, { step, actor }) {
    /** @type {HeadKey[]} */
    const keys = step === "look" ? [{ label: msg("Look at your card, and add it"), go: { step: "shows", actor } }] : [];
    const other = HeadCards.skipped(table, position);
    if (other.go && !table.practice) keys.push(other);
    return { sentence: msg("The hand is over."), rows: keys.length ? [{ keys }] : [], resting: true };
  }

  /** @type {GameKeypad<HeadPlace, HeadPosition>["screen"]} */
  function screen(table, position, place) {
    switch (place.step) {
      case "turn": return HeadQuestions.turn(table, position, place);
      case "whom": return HeadQuestions.whom(table, place);
      case "number": return HeadQuestions.number(table, place);
      case "answer": return HeadQuestions.answer(table, position, place);
      case "other": return HeadQuestions.other(table, position, place);
      case "guess": return HeadGuesses.guess(table, position, place);
      case "verdict": return HeadGuesses.verdict(table, position, place);
      case "sure": return HeadGuesses.sure(table, position, place);
      case "wears":
      case "shows": return HeadCards.head(table, position, place);
      case "cross": return HeadCards.cross(table, position, place);
      case "more": return more(table, position, place.actor);
      case "note": {
        const save = { label: msg("Save"), style: "main", ...(place.text.trim() ? { send: HeadPlay.aside(position, `note: ${HeadPlay.quoted(place.text)}`, Keys.withAnswer(msg("Note"), place.text)) } : { say: msg("Type the note first.") }) };
        return { sentence: msg("A note that everybody sees"), rows: [{ field: place.text }, { keys: [save] }] };
      }
      case "look":
      case "ended": return ended(table, position, place);
      case "waiting": return { sentence: msg("The others are playing."), rows: [], resting: true };
    }
  }

  /** @type {GameKeypad<HeadPlace, HeadPosition>["start"]} */
  function start(table, position, putOff) {
    const { me, practice } = table;
    if (position.over || table.closed) return { step: position.over && !practice && position.missing.includes(me) ? "look" : "ended", actor: me };
    if (practice) return { step: position.turn === me ? "turn" : "waiting", actor: me };
    return HeadCards.owed(table, position, putOff) ?? { step: "turn", actor: position.turn };
  }

  /** @type {GameKeypad<HeadPlace, HeadPosition>["before"]} */
  function before(table, position, place) {
    const { actor } = place;
    /** @type {HeadPlace} */
    const turn = { step: "turn", actor };
    if (table.practice && position.turn !== actor) return [];
    switch (place.step) {
      case "answer": return [turn, { ...place, step: "whom", parts: [] }];
      case "verdict": return [turn, { step: "guess", actor }];
      case "whom":
      case "guess":
      case "other": return [turn];
      default: return [];
    }
  }

  /** @type {GameKeypad<HeadPlace, HeadPosition>["fromVersion1"]} */
  function fromVersion1(table, position, { step, values, picked, text = "" }) {
    const { actor, card, question } = values;
    const [verb, seat] = step.split("-");
    if (verb === "wears" || verb === "shows") return { step: verb, actor: table.seats[Number(seat)] };
    if (step === "cross") return { step, actor: table.me, picked };
    if (step === "other" || step === "note") return { step, actor, text };
    if (step === "other-answer") return { step: "other", actor, text: values.text.slice(1, -1).replaceAll('""', '"') };
    if (step === "guess") return { step, actor };
    if (step === "verdict" || verb === "seems") return { step: "verdict", actor, card };
    if (step === "over") return undefined;
    return (step !== "turn" && step !== "more" && HeadQuestions.read(actor, question ?? "")) || { step: "turn", actor };
  }

  /** @type {GameKeypad<HeadPlace, HeadPosition>} */
  const keypad = {
    start,
    screen,
    before,
    fromVersion1,
    turn: (table, position, actor) => ({ step: "turn", actor }),
    // The next head has the same keys, so a card meant for this one would land on it.
    goesOnAsking: ({ missing }, shown, due) => shown.step === "wears" && due.step === "wears" && !missing.includes(shown.actor),
  };
  KEYPADS["deck-head"] = keypad;
})();
