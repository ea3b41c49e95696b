// Finds the turns that nobody logged, so that the keypad can ask which turn a player's name means.
/* exported missedTurnOf */
"use strict";

/**
 * @typedef {object} MissedTurn
 * @property {string} gap The player's seat word.
 * @property {string} target The entry that came next.
 * @property {string} after The entry that came before, if the server has it.
 * @property {string} title
 * @property {string} [pad] Where to fetch the position as it stood then.
 *
 * @typedef {object} UnsentEntry
 * @property {{id: string, op: string, target?: string}} fields
 * @property {string} [actor] Whose turn it was.
 * @property {string} [due] Whose turn the keypad had offered.
 * @property {boolean} [tookTurn]
 */

/**
 * A player's last turn, if it is missing from the server's log or from the turns that wait on this phone.
 * @param {string} actor
 * @param {{seat: number, gaps?: Record<string, MissedTurn>, table: Table, position: Position}} board
 * @param {UnsentEntry[]} unsent
 */
function missedTurnOf(actor, board, unsent) {
  const [actors, { names }] = [board.position.playing, board.table];
  /** How many seats lie from one player clockwise to another. @type {(from: string, to: string) => number} */
  const seatsFrom = (from, to) => (actors.indexOf(to) - actors.indexOf(from) + actors.length) % actors.length;
  let missed = board.gaps?.[actor];
  for (const entry of unsent) {
    if (entry.actor === actor && (entry.tookTurn || entry.fields.target === missed?.target)) missed = undefined;
    else if (entry.tookTurn && entry.due && entry.actor && seatsFrom(entry.due, actor) < seatsFrom(entry.due, entry.actor)) {
      const title = msg("Filling in a missed turn for {player}", { player: names[actor] });
      missed = { gap: actor, target: `${board.seat}.${entry.fields.id}`, after: "", title };
    }
  }
  return missed;
}
