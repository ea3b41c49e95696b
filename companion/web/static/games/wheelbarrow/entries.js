// An entry's line, and how it moves the hand on. This follows rules/progress.py, pot.py and seen_cards.py.
/* exported BarrowEntries */
"use strict";

const BarrowEntries = (() => {
  const HIGH_FIRST = [..."AKQJT98765432"];

  /** @param {string[]} cards */
  const highFirst = (cards) => HIGH_FIRST.flatMap((rank) => Keys.SUITS.map((suit) => rank + suit)).filter((card) => cards.includes(card));

  /**
   * @param {string} actor
   * @param {Deed} deed
   */
  function line(actor, deed) {
    switch (deed.verb) {
      case "betting done": return deed.verb;
      case "wheelbarrow":
      case "mystery": return `${deed.verb}: ${deed.cards.join(" ")}`;
      case "winners": return `winners: ${deed.ranks.map((rank) => rank.join(" and ")).join(" then ")}`;
      case "holds":
      case "shows": return `${actor} ${deed.verb} ${deed.cards.join(" ")}`;
      case "swaps": return `${actor} swaps ${deed.gives} for ${deed.takes}`;
      case "peeks": return `${actor} peeks${deed.card ? `: ${deed.card}` : ""}${deed.undecided ? ", undecided" : ""}`;
      case "keeps": return `${actor} swaps ${deed.gives ? `${deed.gives} ` : ""}for the mystery${deed.takes ? `: ${deed.takes}` : ""}`;
      case "bets":
      case "raises":
      case "is all in": return `${actor} ${deed.verb}${deed.amount ? `${{ bets: "", raises: " to", "is all in": " for" }[deed.verb]} ${deed.amount}` : ""}`;
      default: return `${actor} ${deed.verb}`;
    }
  }

  // Each of the functions below changes a copy of the position.

  /**
   * Takes cards from wherever they were seen, since the latest sight stands.
   * @param {Seen} seen
   * @param {string[]} cards
   */
  function lift(seen, ...cards) {
    for (const seat of Object.keys(seen.hands)) seen.hands[seat] = Keys.without(seen.hands[seat], ...cards);
    seen.faceUp = Keys.without(seen.faceUp, ...cards);
    seen.doubtful = Keys.without(seen.doubtful, ...cards);
    if (cards.includes(seen.centre)) seen.centre = "";
  }

  /**
   * Changes a hand for a swap. If the card given is not known to have been in it, any of the three may have gone.
   * @param {Seen} seen
   * @param {string} actor
   * @param {string} gives
   * @param {string} takes
   */
  function trade(seen, actor, gives, takes) {
    const slot = seen.hands[actor].indexOf(gives);
    lift(seen, gives, takes);
    if (!gives || seen.hands[actor].length === BarrowPlay.HAND_SIZE) seen.hands[actor] = [];
    if (takes) seen.hands[actor].splice(slot < 0 ? BarrowPlay.HAND_SIZE : slot, 0, takes);
  }

  /** @param {Round} round Whoever has yet to speak in it is taken to have called. */
  function endRound(round) {
    for (const seat of round.waiting.splice(0)) round.staked[seat] = round.level;
  }

  /**
   * @param {BarrowPosition} next
   * @param {string} actor
   */
  function countTurn(next, actor) {
    next.gaps = BarrowPlay.behind(next, actor);
    // A second turn shows that the first round is over, even for somebody who was passed over.
    if (next.laps[actor]) for (const seat of next.order) next.laps[seat] ||= 1;
    next.laps[actor] += 1;
    next.played[actor] += 1;
    next.dealt = true;
    if (!next.seen.doubted) next.seen.doubtful = [];
    endRound(next.round);
  }

  /**
   * @param {BarrowPosition} next
   * @param {string} actor
   */
  function stopBetting(next, actor) {
    next.bettors = Keys.without(next.bettors, actor);
    next.round.waiting = next.bettors.length > 1 || next.round.lifted ? Keys.without(next.round.waiting, actor) : [];
  }

  /**
   * @param {Table} table
   * @param {BarrowPosition} next
   * @param {string} actor
   * @param {Lift | "checks" | "calls"} verb
   * @param {number} [amount]
   */
  function bet(table, next, actor, verb, amount) {
    const { round } = next;
    if (verb === "bets" || verb === "raises" || (verb === "is all in" && (!amount || amount > round.level))) {
      Object.assign(round, { lifted: true, level: Math.max(round.level, amount ?? 0), waiting: Keys.clockwise(table, actor, next.bettors) });
    }
    round.staked[actor] = amount ?? round.level;
    if (verb === "is all in") stopBetting(next, actor);
    else round.waiting = Keys.without(round.waiting, actor);
  }

  /**
   * Opens the round of betting that the hand has come to, unless it has been opened.
   * @param {Table} table
   * @param {BarrowPosition} next
   */
  function openBetting({ rules }, next) {
    const lap = BarrowPlay.lap(next);
    const last = next.revealed || (rules.includes("bet-before-reveal") && lap >= BarrowPlay.TURNS_EACH);
    const number = last ? 4 : lap ? 3 : next.dealt ? 2 : 1;
    if (!rules.includes("betting") || number <= next.round.number || next.playing.length < 2) return;
    const staked = Object.fromEntries(next.order.map((seat) => [seat, 0]));
    next.round = { number, waiting: next.bettors.length > 1 ? [...next.bettors] : [], lifted: false, level: 0, staked };
  }

  /**
   * @param {Table} table
   * @param {BarrowPosition} next
   * @param {string} actor
   * @param {Deed} deed
   */
  function follow(table, next, actor, deed) {
    const { seen, round } = next;
    switch (deed.verb) {
      case "holds":
      case "wheelbarrow": {
        const cards = highFirst(deed.cards);
        // A deal that is entered late does not bring back the cards that have moved since.
        const still = Keys.without(cards, ...seen.faceUp, seen.centre, ...Object.values(seen.hands).flat());
        if (deed.verb === "holds") [next.deal.hand, seen.hands[actor]] = [cards, [...still, ...seen.hands[actor]].slice(-BarrowPlay.HAND_SIZE)];
        else [next.deal.barrow, seen.faceUp, next.dealt] = [cards, [...still, ...seen.faceUp].slice(-BarrowPlay.CORNERS), true];
        return;
      }
      case "swaps": {
        const corner = seen.faceUp.indexOf(deed.takes);
        trade(seen, actor, deed.gives, deed.takes);
        if (seen.faceUp.length < BarrowPlay.CORNERS) seen.faceUp.splice(corner < 0 ? BarrowPlay.CORNERS : corner, 0, deed.gives);
        return;
      }
      case "keeps":
        trade(seen, actor, deed.gives ?? "", deed.takes ?? "");
        seen.centre = deed.gives ?? "";
        return;
      case "peeks":
        if (!deed.card) return;
        lift(seen, deed.card);
        seen.centre = deed.card;
        return;
      case "mystery":
        lift(seen, ...deed.cards);
        next.gaps ||= Boolean(BarrowPlay.nextTurn(next));
        [seen.centre, next.revealed, next.turnedUp] = [deed.cards[0], true, true];
        openBetting(table, next);
        if (table.rules.includes("bet-before-reveal")) endRound(next.round);
        return;
      case "shows":
        lift(seen, ...deed.cards);
        seen.hands[actor] = highFirst(deed.cards);
        next.shown.push(actor);
        if (next.revealed && next.playing.includes(actor)) endRound(round);
        return;
      case "folds":
      case "mucks":
        if (deed.verb === "mucks" && round.staked[actor] === round.level) endRound(round);
        next.playing = Keys.without(next.playing, actor);
        return stopBetting(next, actor);
      case "has no chips left": return stopBetting(next, actor);
      case "checks":
      case "calls": return bet(table, next, actor, deed.verb);
      case "bets":
      case "raises":
      case "is all in": return bet(table, next, actor, deed.verb, deed.amount);
      case "betting done": return endRound(round);
      case "winners": return void (next.over = true);
      case "punctures":
      case "puts it back": return;
    }
  }

  /**
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {string} actor
   * @param {Deed} deed
   * @returns {BarrowPosition}
   */
  function after(table, position, actor, deed) {
    /** @type {BarrowPosition} */
    const next = JSON.parse(JSON.stringify(position));
    const plays = ["swaps", "peeks", "keeps", "punctures", "puts it back"].includes(deed.verb);
    const endsLook = ["keeps", "puts it back"].includes(deed.verb) && actor in position.looks;
    if (plays && !endsLook) countTurn(next, actor);
    follow(table, next, actor, deed);
    if (deed.verb !== "holds") {
      next.looks = Object.fromEntries(Object.entries(next.looks).filter(([seat, look]) => look.undecided && !(plays && seat === actor)));
      if (deed.verb === "peeks") next.looks[actor] = { card: deed.card ?? "", undecided: Boolean(deed.undecided) };
    }
    openBetting(table, next);
    const stage = BarrowPlay.stage(next);
    return { ...next, over: stage === "over", turn: stage === "bets" ? next.round.waiting[0] : stage === "turns" ? BarrowPlay.nextTurn(next) : "" };
  }

  /**
   * Makes a key send an entry. In practice the referee answers it, so the keypad then waits.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {string} actor
   * @param {Deed} deed
   * @returns {BarrowAction}
   */
  function sending(table, position, actor, deed) {
    const next = table.practice ? { ...position, turn: "", looks: {} } : after(table, position, actor, deed);
    return { send: { line: line(actor, deed), told: barrowWords(actor, deed), next, isTurn: next.played[actor] > position.played[actor] } };
  }

  return { sending };
})();
