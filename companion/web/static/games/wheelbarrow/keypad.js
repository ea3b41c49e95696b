// Wheelbarrow's keypad as a whole: where an entry begins, and which screen each place has.
"use strict";

(() => {
  /** @typedef {GameKeypad<BarrowPlace, BarrowPosition>} BarrowKeypad */

  /**
   * The coach's move, which one tap makes.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {AdvisedStep} place
   * @returns {BarrowScreen}
   */
  function advised(table, position, { actor, title, deed }) {
    const whole = deed.verb === "keeps" && !table.practice ? { ...deed, takes: BarrowTurns.lookedAt(position, actor) } : deed;
    const keys = [{ label: msg("Yes"), style: "main", ...BarrowEntries.sending(table, position, actor, whole) }];
    return { sentence: msg("The coach’s move"), rows: [{ question: msg_for("asks whether to make a move", "{title}?", { title }), style: "private" }, { keys, style: "tall" }], ownCards: actor in position.looks };
  }

  /** @type {BarrowKeypad["screen"]} */
  function screen(table, position, place) {
    switch (place.step) {
      case "hand":
      case "barrow": return BarrowCards.deal(table, position, place);
      case "turn": return BarrowTurns.turn(table, position, place);
      case "swap": return BarrowTurns.swap(table, position, place);
      case "take":
      case "give": return BarrowTurns.unseen(table, position, place);
      case "look":
      case "kept": return BarrowTurns.look(table, position, place);
      case "decide":
      case "leave": return BarrowTurns.decide(table, position, place);
      case "bet": return BarrowBets.bet(table, position, place);
      case "amount": return BarrowBets.amount(table, position, place);
      case "reveal":
      case "reveal-any": return BarrowCards.reveal(table, position, place);
      case "show":
      case "show-rest":
      case "show-any": return BarrowCards.show(table, position, place);
      case "more": return BarrowMore.more(table, position, place);
      case "who-folds":
      case "no-chips":
      case "whose-look":
      case "who-shows": return BarrowMore.who(table, position, place.step);
      case "ruling": return BarrowMore.ruling(table, position, place);
      case "ended": return BarrowMore.ended(table, position, place);
      case "advised": return advised(table, position, place);
      case "waiting": return { sentence: msg("The others are playing."), rows: [], resting: true };
    }
  }

  /** @type {BarrowKeypad["start"]} */
  function start(table, position, putOff) {
    const { me } = table;
    const stage = BarrowPlay.stage(position);
    const playing = position.playing.includes(me);
    /** @param {"hand" | "barrow"} step */
    const owed = (step) => !table.practice && !position.deal[step].length && !putOff.includes(step);
    if (stage === "over" || table.closed) return { step: "ended", actor: me };
    if (playing && stage !== "showdown" && owed("hand")) return { step: "hand", actor: me, picked: [], owed: true };
    if (playing && me in position.looks) return { step: "decide", actor: me };
    if (table.practice && position.turn !== me) return { step: "waiting", actor: me };
    if (stage === "bets") return { step: "bet", actor: position.turn || position.round.waiting[0] };
    if (stage === "reveal") return { step: "reveal", actor: me };
    if (stage === "showdown") return { step: "show", actor: BarrowPlay.unshown(position)[0] };
    return owed("barrow") ? { step: "barrow", actor: me, picked: [], owed: true } : { step: "turn", actor: position.turn || BarrowPlay.nextTurn(position) };
  }

  /** @type {BarrowKeypad["turn"]} */
  function turn(table, position, actor) {
    const left = BarrowPlay.withTurnsLeft(position);
    if (BarrowPlay.stage(position) === "bets" && position.bettors.includes(actor)) return { step: "bet", actor };
    return left.length && !position.over ? { step: "turn", actor: left.includes(actor) ? actor : left[0] } : { step: "more", actor };
  }

  /** @type {BarrowKeypad["before"]} */
  function before(table, position, place) {
    const { actor } = place;
    switch (place.step) {
      case "look":
      case "kept": return actor in position.looks ? [] : [{ step: "turn", actor }];
      case "swap": return [{ step: "turn", actor }];
      case "give": return [{ step: "turn", actor }, { step: "swap", actor }];
      case "amount": return [{ step: "bet", actor }];
      default: return [];
    }
  }

  /** @type {BarrowKeypad["fromVersion1"]} */
  function fromVersion1(table, position, { step, values, picked }) {
    const { actor, line = "", sum = "", takes, gives } = values;
    const [kind] = step.split("-");
    if (step === "holds" || (step === "redo-3" && line.endsWith("holds"))) return { step: "hand", actor: table.me, picked };
    if (step === "barrow" || step === "redo-5") return { step: "barrow", actor: table.me, picked };
    if (kind === "show") return { step: "show-rest", actor, picked };
    if (kind === "bets" || kind === "raises" || step === "all-in") return { step: "amount", actor, verb: kind === "bets" || kind === "raises" ? kind : "is all in", digits: sum };
    if (kind === "give" && step !== "give-first") return { step: position.seen.hands[actor].length ? "swap" : "give", actor, takes };
    if (kind === "take" && step !== "take-any") return { step: "swap", actor, gives };
    if (kind === "see" || step === "looked") return { step: "look", actor };
    return step === "turn" || step === "bet" ? { step, actor } : undefined;
  }

  /** @type {BarrowKeypad["passedOver"]} */
  const passedOver = ({ order, laps }, { step, actor }) => step === "turn" && order.slice(order.indexOf(actor)).some((seat) => laps[seat] > laps[actor]);

  /** @type {BarrowKeypad} */
  const keypad = { start, turn, screen, before, fromVersion1, passedOver, ownCards: (table, position) => BarrowMore.ownCards(table, position) };
  KEYPADS.wheelbarrow = keypad;
})();
