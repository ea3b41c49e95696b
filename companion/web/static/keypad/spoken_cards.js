// Cards as a player says them, for screen readers, which would read K♠ as "K black spade suit" or just "K".
/* exported spokenCards */
"use strict";

/**
 * @param {string} text With cards in notation: `Take the KS`.
 * @returns {string} `Take the king of spades`.
 */
function spokenCards(text) {
  const ranks = [
    msg_for("rank", "ace"), msg_for("rank", "two"), msg_for("rank", "three"), msg_for("rank", "four"),
    msg_for("rank", "five"), msg_for("rank", "six"), msg_for("rank", "seven"), msg_for("rank", "eight"),
    msg_for("rank", "nine"), msg_for("rank", "ten"), msg_for("rank", "jack"), msg_for("rank", "queen"),
    msg_for("rank", "king"),
  ];
  const suits = [msg("spades"), msg("hearts"), msg("diamonds"), msg("clubs")];
  return text.replace(/\b([A2-9TJQK])([SHDC])\b/g, (_, rank, suit) =>
    msg_for("card", "{rank} of {suit}", { rank: ranks["A23456789TJQK".indexOf(rank)], suit: suits["SHDC".indexOf(suit)] }),
  );
}
