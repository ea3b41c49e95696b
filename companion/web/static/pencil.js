// A player's own marks: a tap strikes a card, and a tap on a slot and then on a card fills the slot.
// They are all drawn here, so they show at once and with no connection. log/marks.py says how a mark is written.
/* exported Pencil */
"use strict";

class Pencil {
  /**
   * @param {HTMLElement} board
   * @param {(card: string, mark: string) => void} write
   */
  constructor(board, write) {
    this.board = board;
    this.write = write;
    /** @type {Record<string, string>} */
    this.marks = {};
    /** Whether the next card that is tapped goes into a slot. */
    this.filling = false;
  }

  /**
   * A mark is rubbed out whole. Otherwise a card that is still open is struck, or put in a slot.
   * @param {string} card
   */
  tapCard(card) {
    const open = this.board.querySelector(`#cell-${card}.possible`);
    if (!open && !this.marks[card]) return;
    const mark = this.filling && open ? "in" : this.marks[card] ? "" : "out";
    this.filling = false;
    this.write(card, mark);
  }

  /** @param {string | undefined} card The card in it, which a tap takes out. */
  tapSlot(card) {
    this.filling = !card && !this.filling;
    if (card) this.write(card, "");
    else this.drawSlots();
  }

  /**
   * @param {string} word
   * @returns {string[]} The cards that are marked so.
   */
  marked(word) {
    return Keys.DECK.filter((card) => this.marks[card]?.split(" ").includes(word));
  }

  /**
   * @param {Record<string, string>} marks
   * @param {{ names: Record<string, string>, initials: Record<string, string> }} table
   */
  draw(marks, { names, initials }) {
    this.marks = marks;
    for (const cell of this.board.querySelectorAll("#stage button.cell")) {
      const mark = marks[cell.id.slice(-2)] ?? "";
      if (!(cell instanceof HTMLElement) || mark === (cell.dataset.marked ?? "")) continue;
      const words = mark.split(" ").filter(Boolean);
      const said = words.map((word) => {
        if (word === "out") return msg_for("of a card", "struck by you");
        if (word === "in") return msg_for("of a card", "put in a slot by you");
        const player = names[word.replace("-", "")];
        return word in names ? msg("marked as with {player}", { player }) : msg("marked as not with {player}", { player });
      });
      // Earlier releases had pens for who holds or lacks a card. Those marks still show, and can be rubbed out.
      const letters = words.filter((word) => /P\d/.test(word)).map((word) => element(word in names ? "b" : "s", {}, initials[word.replace("-", "")]));
      cell.querySelector("em")?.remove();
      if (letters.length) cell.append(element("em", {}, letters));
      cell.dataset.label ??= cell.getAttribute("aria-label") ?? "";
      cell.setAttribute("aria-label", [cell.dataset.label, ...said].join(", "));
      cell.dataset.marked = mark;
    }
    this.drawSlots();
  }

  /** The cards that the app has put in slots. */
  get found() {
    return [...this.board.querySelectorAll("[data-found]")].map((slot) => slot.getAttribute("data-found") ?? "");
  }

  /**
   * Gives the keypad the grid as the player has marked it, so that the keys show no more than the grid does.
   * @param {Table} table
   * @returns {Table}
   */
  asMarked(table) {
    if (!table.open || !this.board.querySelector("#slots.pencilled")) return table;
    return { ...table, open: Keys.without(table.open, ...this.marked("out")), slotted: [...new Set([...this.found, ...this.marked("in")])] };
  }

  drawSlots() {
    const mine = Keys.without(this.marked("in"), ...this.found);
    const slots = [...this.board.querySelectorAll("[data-slot]")];
    this.filling &&= mine.length < slots.length;
    slots.forEach((slot, at) => {
      const card = mine[at] ?? "";
      slot.setAttribute("aria-pressed", String(this.filling && at === mine.length));
      if (slot.getAttribute("data-slot") === card) return;
      slot.setAttribute("data-slot", card);
      slot.setAttribute("aria-label", card ? msg("Take {card} out of this slot", { card: spokenCards(card) }) : msg("Fill this slot"));
      slot.replaceChildren(...(card ? display(card, {}) : ["+"]));
    });
    this.board.querySelector("#pencil-help")?.toggleAttribute("hidden", !this.filling);
    this.board.querySelector("#lamp")?.toggleAttribute("hidden", this.filling);
  }
}
