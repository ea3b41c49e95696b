// An entry in the player's language, for as long as the server has not worded it.
/* exported barrowWords */
"use strict";

/**
 * @param {string} actor
 * @param {Deed} deed
 * @returns {string}
 */
function barrowWords(actor, deed) {
  switch (deed.verb) {
    case "holds": return Keys.withAnswer(msg("My cards"), deed.cards.join(" "));
    case "wheelbarrow": return Keys.withAnswer(msg("Face-up cards"), deed.cards.join(" "));
    case "mystery": return msg("The mystery card is {card}", { card: deed.cards[0] });
    case "shows": return msg("{actor} shows {cards}", { actor, cards: deed.cards.join(" ") });
    case "swaps": return msg("{actor} takes {takes} and gives {gives}", { actor, takes: deed.takes, gives: deed.gives });
    case "peeks": return msg("{actor} looks at the mystery card", { actor });
    case "keeps": return msg("{actor} keeps the mystery card", { actor });
    case "puts it back": return msg("{actor} puts the mystery card back", { actor });
    case "punctures": return msg("{actor} punctures", { actor });
    case "checks": return msg("{actor} checks", { actor });
    case "calls": return msg("{actor} calls", { actor });
    case "bets": return deed.amount ? msg("{actor} bets {amount}", { actor, amount: deed.amount }) : msg("{actor} bets", { actor });
    case "raises": return deed.amount ? msg("{actor} raises to {amount}", { actor, amount: deed.amount }) : msg("{actor} raises", { actor });
    case "is all in": return deed.amount ? msg("{actor} is all in for {amount}", { actor, amount: deed.amount }) : msg("{actor} is all in", { actor });
    case "has no chips left": return msg("{actor} has no chips left", { actor });
    case "folds": return msg("{actor} folds", { actor });
    case "mucks": return msg("{actor} mucks", { actor });
    case "betting done": return msg("Betting done");
    case "winners": return Keys.withAnswer(msg("Name the winner"), deed.ranks.flat().join(", "));
  }
}
