// In practice, the computer players move one at a time: by themselves, a tap at a time, or all at once.
/* exported Computers */
"use strict";

/**
 * @typedef {object} Due What the board says of the move that is due.
 * @property {string} after The last entry.
 * @property {string} [computer] The seat word of the computer player whose turn it is.
 * @property {boolean} [deciding] Whether I may still add to my own turn.
 * @property {boolean} [out]
 * @property {{ names: Record<string, string> }} table
 */

class Computers {
  static PAUSE_MS = 1800;
  static LOOK_AGAIN_MS = 200;

  /**
   * @param {HTMLElement} root The keypad's place, which the controls take.
   * @param {{ get(name: string): unknown, put(name: string, value: unknown): void }} shelf
   * @param {() => void} step Asks for the next move.
   */
  constructor(root, shelf, step) {
    this.root = root;
    this.shelf = shelf;
    this.step = step;
    /** @type {Due | null} */
    this.due = null;
    this.hurrying = false;
    this.timer = 0;
    this.moveAt = 0;
    // These stay on the page from move to move, since redrawing under a finger would swallow its tap.
    this.said = document.createElement("p");
    this.pause = Computers.button("pause", () => this.hold(!this.paused));
    this.next = Computers.button("next-move", step);
    this.hurry = Computers.button("hurry", () => {
      this.hurrying = true;
      step();
    });
    this.goOn = Computers.button("go-on", step);
    this.goOn.textContent = msg("That is my turn done");
    this.prompt = Object.assign(document.createElement("div"), { className: "prompt computer" });
    this.controls = Object.assign(document.createElement("div"), { id: "pace", className: "row" });
    this.prompt.append(this.said);
    this.controls.append(this.pause, this.next, this.hurry);
  }

  /**
   * @param {string} id
   * @param {() => void} onclick
   */
  static button(id, onclick) {
    return Object.assign(document.createElement("button"), { id, type: "button", className: "button", onclick });
  }

  get paused() {
    return Boolean(this.shelf.get("paused"));
  }

  /** @param {boolean} paused */
  hold(paused) {
    this.shelf.put("paused", paused);
    this.hurrying = false;
    this.moveAt = 0;
    if (this.due) this.follow(this.due, () => {});
  }

  /**
   * Returns whether the controls have taken the keypad's place.
   * @param {Due} due
   * @param {() => void} drawKeypad
   */
  follow(due, drawKeypad) {
    clearTimeout(this.timer);
    this.goOn.remove();
    // Looking at another tab does not start the pause again.
    const moved = due.after !== this.due?.after;
    if (moved) this.moveAt = Date.now() + Computers.PAUSE_MS;
    this.due = due;
    if (!due.computer || due.deciding) {
      this.hurrying = false;
      drawKeypad();
      if (due.computer) this.root.append(this.goOn);
      return false;
    }
    const reading = document.querySelector('#guide[data-keys=""]') !== null;
    this.draw(due.table.names[due.computer], reading, Boolean(due.out));
    if (this.hurrying) this.wait(moved ? 0 : Computers.LOOK_AGAIN_MS);
    else if (!this.paused && !reading) this.wait(Math.max(Computers.LOOK_AGAIN_MS, this.moveAt - Date.now()));
    return true;
  }

  /**
   * Nobody moves while the player is looking at something else.
   * @param {number} ms
   */
  wait(ms) {
    const away = () => document.hidden || document.querySelector("dialog[open]") !== null;
    this.timer = setTimeout(() => (away() ? this.wait(Computers.PAUSE_MS) : this.step()), ms);
  }

  /**
   * @param {string} player
   * @param {boolean} reading Whether a guided hand has something to say first.
   * @param {boolean} out
   */
  draw(player, reading, out) {
    const waits = reading || (this.paused && !this.hurrying);
    this.said.textContent = waits ? msg("{player} is next.", { player }) : msg("{player} is thinking…", { player });
    this.pause.textContent = this.paused ? msg("Play on") : msg_for("the computer players", "Pause");
    this.next.textContent = reading ? msg("Got it") : msg("Next move");
    this.next.classList.toggle("main", waits);
    this.hurry.textContent = out ? msg("Skip to the end") : msg("Skip ahead");
    this.pause.hidden = this.hurry.hidden = reading;
    if (!this.controls.isConnected) this.root.replaceChildren(this.prompt, this.controls);
  }
}
