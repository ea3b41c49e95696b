// What a pen does to a card's mark in a live hand. tables/marks.py says how a mark is written.
/* exported Pencil */
"use strict";

const Pencil = (() => {
  /** @param {string} word */
  const isLack = (word) => word.startsWith("-");

  /**
   * The mark after a tap with this pen. A second tap rubs out, and a new word replaces those that it denies.
   * @param {string | undefined} mark
   * @param {string} pen
   */
  function after(mark, pen) {
    const words = (mark ?? "").split(" ").filter(Boolean);
    if (words.includes(pen)) return words.filter((word) => word !== pen).join(" ");
    const kept = words.filter((word) => (isLack(pen) ? `-${word}` !== pen : isLack(word) && word !== `-${pen}`));
    return [...kept, pen].join(" ");
  }

  /**
   * Shows a mark that the server has yet to answer, as templates/grid.html will.
   * @param {HTMLElement} cell
   * @param {string} mark
   */
  function draw(cell, mark) {
    /** @param {string} word */
    const tagOf = (word) => document.querySelector(`[data-pen="${word}"]`)?.getAttribute("data-tag") ?? "";
    const words = mark.split(" ").filter(Boolean);
    const place = words.find((word) => !isLack(word));
    const lacking = words.filter(isLack).sort();
    cell.dataset.marked = mark;
    cell.classList.remove("possible", "certain", "out", "mine", "held");
    cell.classList.add(place === "in" ? "certain" : place ? "out" : "possible");
    const struck = Object.assign(document.createElement("s"), { textContent: lacking.map(tagOf).join("") });
    cell.querySelector("small")?.replaceChildren(place ? tagOf(place) : "", ...(lacking.length ? [struck] : []));
  }

  return { after, draw };
})();
