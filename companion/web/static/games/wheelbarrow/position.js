// Wheelbarrow's keypad: its places, and where a hand stands. The latter follows rules/progress.py.
/* exported BarrowPlay */
"use strict";

/**
 * @typedef {object} Round A round of betting.
 * @property {number} number From 1, or 0 at a table with no betting.
 * @property {string[]} waiting Who has yet to speak, in order.
 * @property {boolean} lifted Whether there is a bet to answer.
 * @property {number} level
 * @property {Record<string, number>} staked
 *
 * @typedef {object} Seen The cards as they were logged.
 * @property {string[]} faceUp
 * @property {string} centre
 * @property {Record<string, string[]>} hands
 * @property {string[]} doubtful Those of them that may be somewhere else.
 * @property {boolean} doubted Whether an entry is doubted. Any other doubt is of a turn that may yet be logged.
 *
 * @typedef {object} BarrowFields keypad/position.py makes them.
 * @property {string[]} order Every seat, from the dealer's left.
 * @property {"" | "won" | "held"} result What the server made of a hand that is over.
 * @property {Record<string, number>} laps The rounds of turns that are behind each player.
 * @property {Record<string, number>} played How many turns are logged for each.
 * @property {boolean} gaps Whether a turn or a bet is missing, so that any card may have moved.
 * @property {Record<string, { card: string, undecided: boolean }>} looks Those that can still be ended.
 * @property {{ hand: string[], barrow: string[] }} deal My hand and the face-up cards as dealt, once entered.
 * @property {boolean} dealt Whether play has got as far as the wheelbarrow.
 * @property {boolean} revealed Whether play has got as far as the mystery card.
 * @property {boolean} turnedUp Whether that card is known to all.
 * @property {string[]} shown
 * @property {string[]} bettors Who has neither given up nor gone all in.
 * @property {boolean} amounts Whether bets have amounts.
 * @property {boolean} counted Whether those amounts can be trusted.
 * @property {Round} round
 * @property {Seen} seen
 * @typedef {Position & BarrowFields} BarrowPosition
 *
 * @typedef {"bets" | "raises" | "is all in"} Lift
 * @typedef {{ verb: "punctures" | "puts it back" | "folds" | "mucks" | "checks" | "calls" | "has no chips left" | "betting done" }
 *   | { verb: Lift, amount?: number }
 *   | { verb: "swaps", gives: string, takes: string }
 *   | { verb: "keeps", gives?: string, takes?: string }
 *   | { verb: "peeks", card?: string, undecided?: boolean }
 *   | { verb: "holds" | "wheelbarrow" | "mystery" | "shows", cards: string[] }
 *   | { verb: "winners", ranks: string[][] }} Deed What an entry says was done.
 *
 * @typedef {{ step: "turn" | "bet" | "reveal" | "reveal-any" | "show", actor: string }} MoveStep
 * @typedef {{ step: "look" | "kept" | "decide" | "leave", actor: string, card?: string, undecided?: boolean }} LookStep
 *   Where a look of mine is changed, `card` is the one that I saw, and `undecided` whether a later entry ends the look.
 * @typedef {{ step: "more" | "who-folds" | "no-chips" | "whose-look" | "who-shows" | "ended" | "waiting", actor: string }} MenuStep
 * @typedef {{ step: "swap" | "take" | "give", actor: string, takes?: string, gives?: string }} SwapStep
 * @typedef {{ step: "amount", actor: string, verb: Lift, digits: string }} AmountStep
 * @typedef {{ step: "hand" | "barrow", actor: string, picked: string[], owed?: boolean }} DealStep
 * @typedef {{ step: "show-any", actor: string, picked: string[] }} ShowStep
 * @typedef {{ step: "show-rest", actor: string, picked: string[] }} ShowRestStep
 * @typedef {{ step: "ruling", actor: string, ranks: string[][] }} RulingStep
 * @typedef {{ step: "advised", actor: string, title: string, deed: Deed }} AdvisedStep
 * @typedef {MoveStep | LookStep | MenuStep | SwapStep | AmountStep | DealStep | ShowStep | ShowRestStep | RulingStep | AdvisedStep} BarrowPlace
 *
 * @typedef {Key<BarrowPlace, BarrowPosition>} BarrowKey
 * @typedef {Omit<BarrowKey, "label">} BarrowAction
 * @typedef {KeypadScreen<BarrowPlace, BarrowPosition>} BarrowScreen
 */

const BarrowPlay = (() => {
  const [HAND_SIZE, CORNERS, TURNS_EACH] = [3, 5, 2];

  /** @type {(position: BarrowPosition) => number} How many rounds of turns are complete. */
  const lap = ({ playing, laps }) => Math.min(...playing.map((seat) => laps[seat]));

  /** @type {(position: BarrowPosition) => string} Who takes the next turn with the cards, if anybody. */
  const nextTurn = (position) => position.order.find((seat) => position.playing.includes(seat) && position.laps[seat] === lap(position) && lap(position) < TURNS_EACH) ?? "";

  /** @type {(position: BarrowPosition) => string[]} */
  const withTurnsLeft = ({ playing, played }) => playing.filter((seat) => played[seat] < TURNS_EACH);

  /** @type {(position: BarrowPosition) => string[]} */
  const unshown = ({ playing, shown }) => Keys.without(playing, ...shown);

  /**
   * What the hand is waiting for.
   * @param {BarrowPosition} position
   */
  function stage(position) {
    if (position.over || position.playing.length < 2) return "over";
    if (position.round.waiting.length) return "bets";
    if (!position.revealed && nextTurn(position)) return position.dealt ? "turns" : "deal";
    if (!position.turnedUp) return "reveal";
    return unshown(position).length ? "showdown" : "over";
  }

  /**
   * Whether the log may be behind the table as this player takes a turn. The server then takes any cards.
   * @param {BarrowPosition} position
   * @param {string} actor
   */
  const behind = (position, actor) => position.gaps || actor !== nextTurn(position);

  return { HAND_SIZE, CORNERS, TURNS_EACH, lap, nextTurn, withTurnsLeft, unshown, stage, behind };
})();
