// The screens for a round of betting. They refuse whatever `Pot.clash_with` in rules/pot.py would.
/* exported BarrowBets */
"use strict";

const BarrowBets = (() => {
  const MOST_DIGITS = 9;

  /**
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {string} actor
   * @returns {BarrowKey}
   */
  function fold(table, position, actor) {
    const may = position.playing.includes(actor) && !position.over && !table.closed;
    return { label: msg_for("poker move", "Fold"), style: "quiet", ...(may && BarrowEntries.sending(table, position, actor, { verb: "folds" })) };
  }

  /**
   * Which bets a player can make. The others keep their keys, so that a bet on another phone moves none.
   * @param {BarrowPosition} position
   * @param {string} actor
   */
  function open({ round, bettors }, actor) {
    const may = bettors.includes(actor);
    const [fresh, facing] = [may && !round.lifted, may && round.lifted && round.waiting.includes(actor)];
    return { checks: fresh, bets: fresh, calls: facing, raises: facing && bettors.length > 1, "is all in": fresh || facing };
  }

  /**
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {MoveStep} place
   * @returns {BarrowScreen}
   */
  function bet(table, position, { actor }) {
    const { round, bettors } = position;
    const may = open(position, actor);
    /** @type {(verb: "checks" | "calls", label: string) => BarrowKey} */
    const stay = (verb, label) => ({ label, ...(may[verb] && { style: "main", ...BarrowEntries.sending(table, position, actor, { verb }) }) });
    /** @type {(verb: Lift, label: string) => BarrowKey} */
    const lift = (verb, label) => ({ label, ...(may[verb] && (position.amounts ? { go: { step: "amount", actor, verb, digits: "" } } : BarrowEntries.sending(table, position, actor, { verb }))) });
    const call = may.calls && position.counted ? msg_for("poker move", "Call {amount}", { amount: round.level - round.staked[actor] }) : msg_for("poker move", "Call");
    const done = { label: msg("Betting done"), note: round.lifted ? msg_for("poker", "the rest call") : msg_for("poker", "the rest check"), ...BarrowEntries.sending(table, position, actor, { verb: "betting done" }) };
    return {
      sentence: table.practice ? msg("[What do you do?]") : msg("{actor} [does what?]", { actor }),
      actors: table.practice ? [] : bettors.filter((seat) => open(position, seat)["is all in"]),
      rows: [
        { keys: [stay("checks", msg_for("poker move", "Check")), stay("calls", call)] },
        { keys: [lift("bets", msg_for("poker move", "Bet")), lift("raises", msg_for("poker move", "Raise")), lift("is all in", msg_for("poker move", "All in"))] },
        { keys: [fold(table, position, actor), ...(table.practice ? [] : [done, BarrowCards.more(actor)])], columns: 3 },
      ],
    };
  }

  /**
   * Why a bet cannot be saved, if it cannot.
   * @param {BarrowPosition} position
   * @param {AmountStep} place
   */
  function fault(position, { actor, verb, digits }) {
    const { level, staked } = position.round;
    if (!open(position, actor)[verb] || !(position.round.waiting.length || position.gaps)) return msg("The betting has moved on. If this came earlier, tap the next entry in the Log, and “Add one before”.");
    if (!digits) return msg("Tap the amount first.");
    if (verb === "raises" && Number(digits) <= level) return msg("The bet stands at {amount}, so a raise must be to more than that.", { amount: level });
    return Number(digits) < staked[actor] && msg("An all-in includes the {amount} already bet in this round.", { amount: staked[actor] });
  }

  /**
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {AmountStep} place
   * @returns {BarrowScreen}
   */
  function amount(table, position, place) {
    const { actor, verb, digits } = place;
    /** @type {(digit: string) => BarrowKey} */
    const key = (digit) => {
      if (digits + digit === "0") return { label: digit, say: msg("A bet must be at least 1.") };
      return { label: digit, ...(digits.length < MOST_DIGITS ? { stay: { ...place, digits: digits + digit } } : { say: msg("A number can have at most nine digits.") }) };
    };
    const values = { actor, amount: `[${digits || msg_for("a bet", "how much?")}]` };
    const mine = { bets: msg("You bet {amount}", values), raises: msg("You raise to {amount}", values), "is all in": msg("You are all in for {amount}", values) };
    const theirs = { bets: msg("{actor} bets {amount}", values), raises: msg("{actor} raises to {amount}", values), "is all in": msg("{actor} is all in for {amount}", values) };
    const sentence = (table.practice ? mine : theirs)[verb];
    const note = { bets: undefined, raises: msg_for("a raise", "more than {amount}", { amount: position.round.level }), "is all in": msg_for("an all-in", "counting this whole round") }[verb];
    const say = fault(position, place);
    /** @type {BarrowKey[]} */
    const last = [
      { label: msg_for("the amount so far", "Clear"), style: "quiet", stay: digits ? { ...place, digits: "" } : undefined },
      { label: msg("Save"), note, ...(say ? { style: "unready", say } : { style: "main", ...BarrowEntries.sending(table, position, actor, { verb, amount: Number(digits) }) }) },
    ];
    return { sentence, rows: [{ keys: [..."12345"].map(key), style: "digits" }, { keys: [..."67890"].map(key), style: "digits" }, { keys: last }] };
  }

  return { fold, bet, amount };
})();
