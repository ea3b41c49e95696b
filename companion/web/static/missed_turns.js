// A player who was skipped has two turns that a tap on their name could mean. The phone cannot know which, so it asks.
/* exported askWhichTurn, missedTurnOf */
"use strict";

/**
 * @typedef {object} MissedTurn
 * @property {string} gap The player's seat word.
 * @property {string} target The entry that came next.
 * @property {string} after The entry that came before, if the server has it.
 * @property {string} title
 * @property {string} [pad] Where to fetch the keypad as it stood then.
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
 * @param {{seat: number, gaps?: Record<string, MissedTurn>, keypad: {actors: string[], names: Record<string, string>}}} board
 * @param {UnsentEntry[]} unsent
 */
function missedTurnOf(actor, board, unsent) {
  const { actors, names } = board.keypad;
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

/**
 * Catches a tap on the name of a player who has a missed turn, and asks which turn is meant.
 * @param {HTMLElement} keypad
 * @param {object} page
 * @param {(actor: string) => MissedTurn | undefined} page.gapOf
 * @param {(actor: string) => string} page.nameOf
 * @param {(question: HTMLElement) => void} page.show Opens the drawer.
 * @param {(missed: MissedTurn) => void} page.fillIn
 */
function askWhichTurn(keypad, page) {
  let answering = false;

  /** @param {string} actor */
  function takePresentTurn(actor) {
    answering = true;
    /** @type {HTMLElement | null} */ (keypad.querySelector(`[data-actor="${actor}"]`))?.click();
    answering = false;
  }

  /** @type {(id: string, label: string, act: () => void) => HTMLElement} */
  function choice(id, label, act) {
    const button = Object.assign(document.createElement("button"), { type: "button", id, className: "button big", textContent: label });
    button.addEventListener("click", () => (button.closest("dialog")?.close(), act()));
    return button;
  }

  /** @param {MouseEvent} event */
  function catchTap(event) {
    const actor = event.target instanceof Element && event.target.closest("[data-actor]")?.getAttribute("data-actor");
    const missed = actor && !answering && page.gapOf(actor);
    if (!missed) return;
    event.stopPropagation();
    const textContent = msg("A turn was missed for {player}. Which turn is this?", { player: page.nameOf(actor) });
    const question = Object.assign(document.createElement("div"), { className: "stack" });
    question.append(
      Object.assign(document.createElement("h2"), { id: "drawer-title", textContent }),
      choice("present-turn", msg("The one being played now"), () => takePresentTurn(actor)),
      choice("missed-turn", msg("The one that was missed"), () => page.fillIn(missed)),
    );
    page.show(question);
  }

  keypad.addEventListener("click", catchTap, true);
}
