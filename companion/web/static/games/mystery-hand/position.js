// Mystery Hand's keypad: its places, and how an entry moves the hand on. The latter follows rules/turn_order.py.
/* exported MysteryPlay */
"use strict";

/**
 * @typedef {object} Pile Cards that are entered all at once. keypad/position.py lists them.
 * @property {string} line How its entry begins: `P2 shows`.
 * @property {"holds" | "sets aside" | "face up" | "shows" | "turns up" | "mystery"} kind
 * @property {string} owner
 * @property {number} at Piles that are the same cards have the same number.
 * @property {number} size
 * @property {string[]} seen
 * @property {boolean} entered
 *
 * @typedef {object} MysteryFields
 * @property {string[]} asked The requests that can earn no extra turn again.
 * @property {string} deciding Who has just asked, and may still declare.
 * @property {string} bound Who has turned up their four, and must declare.
 * @property {string} justOut Whose wrong declaration is the last entry.
 * @property {boolean} begun
 * @property {Pile[]} piles
 * @property {string[]} kinds How each four of a kind is said, from the aces up.
 * @typedef {Position & MysteryFields} MysteryPosition
 *
 * @typedef {Record<string, number | "?">} Counts
 * @typedef {{ step: "turn" | "who-declares" | "bound" | "more" | "ended" | "waiting" | "pass" | "turn-up" | "sheet" | "sheet-asker", actor: string }} PlainStep
 * @typedef {{ step: "group", actor: string, whom: string, suit?: string, rank?: string }} GroupStep `suit` may be `kind`.
 * @typedef {{ step: "one-card", actor: string, suit?: string, rank?: string }} OneCardStep
 * @typedef {{ step: "count", actor: string, whom: string, group: string }} CountStep
 * @typedef {{ step: "counts", actor: string, group: string, out: string[], counts: Counts, was?: Counts }} CountsStep
 * @typedef {{ step: "faces", actor: string, whom: string, group: string, count: number, picked: string[] }} FacesStep
 * @typedef {{ step: "holder", actor: string, card: string, out: string[] }} HolderStep
 * @typedef {{ step: "declare" | "verdict", actor: string, picked: string[] }} DeclareStep
 * @typedef {{ step: "pile", actor: string, line: string, picked: string[], owed?: boolean }} PileStep
 * @typedef {"has" | "lacks" | "exactly" | "at least" | "at most"} FactKind
 * @typedef {{ step: "fact" | "fact-kind", actor: string, holder?: string, picked: string[] }} FactStep
 * @typedef {{ step: "fact-cards" | "fact-number", actor: string, holder: string, kind: FactKind, picked: string[] }} ClaimStep
 * @typedef {{ step: "sheet-count", actor: string, whom: string, group: string }} SheetCountStep
 * @typedef {{ step: "sheet-cards", actor: string, kind: "has" | "lacks", picked: string[] }} SheetCardsStep
 * @typedef {PlainStep | SheetCountStep | SheetCardsStep | GroupStep | OneCardStep | CountStep | CountsStep | FacesStep | HolderStep | DeclareStep | PileStep | FactStep | ClaimStep} MysteryPlace
 *
 * @typedef {Key<MysteryPlace, MysteryPosition>} MysteryKey
 * @typedef {Row<MysteryPlace, MysteryPosition>} MysteryRow
 * @typedef {KeypadScreen<MysteryPlace, MysteryPosition>} MysteryScreen
 * @typedef {Entry<MysteryPosition>} MysteryEntry
 */

const MysteryPlay = {
  /** @param {Table} table */
  twoSided: (table) => table.seats.length === 2 && table.rules.some((rule) => rule.startsWith("two-")),

  /**
   * Whether jokers may be among the cards laid down.
   * @param {Table} table
   * @param {string} whom
   */
  mayPad: ({ rules }, whom) => rules.includes("sneak") && (whom !== "everyone" || rules.includes("jokers-for-everyone")),

  /** @param {string} group In notation: `4D-7D` or `set 5`. */
  cardsOf(group) {
    if (group.startsWith("set ")) return Keys.SUITS.map((suit) => group.slice(-1) + suit);
    return [0, 1, 2, 3].map((step) => Keys.RANKS[(Keys.RANKS.indexOf(group[0]) + step) % 13] + group[1]);
  },

  /**
   * @param {MysteryPosition} position
   * @param {string} group
   */
  nameOf: ({ kinds }, group) => (group.startsWith("set ") ? kinds[Keys.RANKS.indexOf(group.slice(-1))] : group),

  /**
   * My cards, or nothing until all of them are entered.
   * @param {MysteryPosition} position
   */
  myHand: ({ piles }) => piles.find(({ kind, seen, size }) => kind === "holds" && seen.length === size)?.seen,

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   */
  out: (table, position) => Keys.without(table.seats, ...position.playing),

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {string} actor
   * @returns {MysteryPosition}
   */
  passed(table, position, actor) {
    const [turn = actor] = Keys.clockwise(table, actor, position.playing);
    return { ...position, turn, deciding: "", bound: "", justOut: "", begun: true };
  },

  /**
   * A request, with its answer. Four cards shown earn another turn, unless just the same was asked before.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {string} line
   * @param {{ actor: string, told: string, group?: string, whom?: string, shown?: number }} request
   * @returns {MysteryEntry}
   */
  request(table, position, line, { actor, told, group, whom = "", shown = 0 }) {
    const asked = [actor, group, ...(whom === "everyone" ? Keys.without(position.playing, actor) : [whom])].join(" ");
    const earns = !MysteryPlay.twoSided(table) && (whom === "everyone" || !table.rules.includes("extra-turn-only-for-everyone"));
    const next = { ...MysteryPlay.passed(table, position, actor), asked: group ? [...new Set([...position.asked, asked])] : position.asked };
    if (earns && shown >= 4 && !position.asked.includes(asked)) next.turn = actor;
    else if (table.rules.includes("declare-after-request")) next.deciding = actor;
    return { line, told, next, isTurn: true };
  },

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {DeclareStep} place
   * @param {boolean} right
   * @returns {MysteryEntry}
   */
  declaration(table, position, { actor, picked }, right) {
    const playing = right ? position.playing : Keys.without(position.playing, actor);
    const passed = MysteryPlay.passed(table, position, actor);
    const sought = (/** @type {Pile} */ pile) => right && pile.kind === "mystery";
    const piles = position.piles.map((pile) => (sought(pile) ? { ...pile, seen: picked, entered: true } : pile));
    const next = { ...passed, playing, piles, justOut: right ? "" : actor, over: right || playing.length < 2 };
    const cards = picked.join(" ");
    const told = Keys.withAnswer(msg("{actor} declares {cards}", { actor, cards }), right ? msg_for("a declaration", "Right") : msg_for("a declaration", "Wrong"));
    return { line: `${actor} declares ${cards}: ${right ? "right" : "wrong"}`, told, next, isTurn: actor !== position.deciding };
  },

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {Pile} pile
   * @param {string[]} cards
   * @param {string} name What the pile is called.
   * @returns {MysteryEntry}
   */
  pile(table, position, { line, kind, owner, at }, cards, name) {
    const piles = position.piles.map((each) => (each.at === at ? { ...each, seen: cards, entered: each.entered || each.line === line } : each));
    const next = { ...position, piles, justOut: "", over: position.over || kind === "mystery" };
    if (kind === "turns up" && table.rules.includes("two-blind") && !next.over) Object.assign(next, { turn: owner, bound: owner, deciding: "" });
    return { line: `${line} ${cards.join(" ")}`, told: Keys.withAnswer(name, cards.join(" ")), next };
  },

  /**
   * A move in practice. The referee answers it, and the keypad waits until then.
   * @param {MysteryPosition} position
   * @param {string} line
   * @param {string} told
   * @returns {MysteryEntry}
   */
  move: (position, line, told) => ({ line, told, next: { ...position, turn: "", deciding: "", bound: "" } }),
};
