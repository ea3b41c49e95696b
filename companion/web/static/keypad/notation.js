// Notation as a player reads it. Only elements and text nodes are made, so a name can never become markup.
/* exported element, display */
"use strict";

/**
 * @param {string} tag
 * @param {Record<string, string | number | boolean | undefined | (() => void)>} attributes A function handles clicks.
 * @param {...(Node | string | false | undefined | (Node | string | false | undefined)[])} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  if (tag === "button") made.setAttribute("type", "button");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener("click", value);
    else if (value !== undefined) made.setAttribute(name, String(value));
  }
  made.append(...children.flat().flatMap((child) => child || []));
  return made;
}

/**
 * Turns seat words into names, and codes such as `TD` into cards. A run stays on one line.
 * @param {string} text
 * @param {Record<string, string>} names
 * @returns {(HTMLElement | string)[]}
 */
function display(text, names) {
  const pieces = text.replace(/\b([A2-9TJQK][SHDC])[-–](?=[A2-9TJQK][SHDC]\b)/g, "$1\u2060–\u2060").split(/(\bP\d+\b|\b[A2-9TJQK][SHDC]\b|\bJK\b|(?:10|[2-9AJQK])?[♠♥♦♣])/);
  return pieces.map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece === "JK") return msg("Joker");
    if (piece[0] === "P") return piece in names ? element("span", { "data-name": piece, class: `seat-${piece}` }, names[piece]) : piece;
    const card = piece.replace(/^T/, "10").replace(/[SHDC]$/, (suit) => "♠♥♦♣"["SHDC".indexOf(suit)]);
    const suit = "SHDC"["♠♥♦♣".indexOf(card.slice(-1))];
    return element("b", { class: `pip${"HD".includes(suit) ? " red" : ""} suit-${suit}` }, `${card}\ufe0e`);
  });
}
