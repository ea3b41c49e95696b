// Reads what version 1 of a phone's storage kept of an entry that was half tapped in, or that was refused.
/* exported fromVersion1 */
"use strict";

/**
 * @typedef {object} OldPlace
 * @property {string} step
 * @property {Record<string, string>} values In notation, with lists as words.
 * @property {string[]} picked
 * @property {Record<string, number | "?">} [counts]
 * @property {string} [text]
 *
 * @typedef {object} OldDraft
 * @property {number} hand
 * @property {number} seat
 * @property {string} after
 * @property {string} [mark]
 * @property {Mend} [mend]
 * @property {{ steps: Record<string, { pick?: { among?: string } }> }} pad
 * @property {(Omit<OldPlace, "picked"> & { picked?: number[] })[]} trail Its picked cards are places among those offered.
 */

/**
 * Gives the draft at the furthest of its places that the game still has, or nothing if there is none.
 * @param {OldDraft} old
 * @param {Table} table
 * @param {Position} position
 * @returns {Draft | null}
 */
function fromVersion1({ hand, seat, after, mark, mend, pad, trail }, table, position) {
  const game = KEYPADS[table.game];
  const places = trail.map((old) => {
    const among = pad.steps[old.step]?.pick?.among?.replace(/\{(\w+)\}/g, (_, name) => old.values[name] ?? "");
    const offered = among?.split(" ") ?? Keys.DECK;
    return game.fromVersion1(table, position, { ...old, picked: (old.picked ?? []).map((at) => offered[at] ?? "JK") });
  });
  const place = places.findLast(Boolean);
  if (!place) return null;
  return { hand, seat, after, mark, mend, begun: Date.now(), names: table.names, places: [...game.before(table, position, place), place] };
}
