// The screens for a guess: the card, the verdict, and a second look if this phone knows better.
/* exported HeadGuesses */
"use strict";

const HeadGuesses = (() => {
  /**
   * Whether this phone can tell that a guess is right, or that it is wrong.
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {string} actor
   * @param {string} card
   * @returns {boolean | undefined}
   */
  function truth(table, { worn, missed, struck }, actor, card) {
    if (actor in worn) return worn[actor] === card;
    const taken = HeadPlay.oneDeck(table) && Object.values(worn).includes(card);
    // What is open now says nothing of an entry that is being changed, since it rests on that entry.
    const ruledOut = actor === table.me && (struck.includes(card) || (!table.changing && table.open?.includes(card) === false));
    return taken || ruledOut || missed.includes(`${actor} ${card}`) ? false : undefined;
  }

  /**
   * @param {Table} table
   * @param {string} actor
   * @param {string} card
   */
  const sentence = ({ practice }, actor, card) => (practice ? msg("You guess {card}", { card }) : msg("{actor} guesses {card}", { actor, card }));

  /**
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadGuessStep} place
   * @returns {HeadScreen}
   */
  function guess(table, position, { actor }) {
    // The deck covers the grid, so for my own guess it fades what is ruled out.
    const unlikely = actor === table.me ? Keys.DECK.filter((card) => truth(table, position, actor, card) === false) : [];
    /** @type {HeadKey[]} */
    const keys = Keys.cards({ cards: Keys.DECK, picked: [], most: 1, unlikely }, ([card]) => ({ go: { step: "verdict", actor, card } }));
    return { sentence: sentence(table, actor, msg("[which card?]")), rows: [{ keys, style: "deck" }] };
  }

  /**
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadVerdictStep} place
   * @returns {HeadScreen}
   */
  function verdict(table, position, place) {
    const { actor, card } = place;
    const about = { sentence: sentence(table, actor, card), lit: [card] };
    if (table.practice) {
      const send = HeadPlay.move(position, `${actor} guesses ${card}`, about.sentence);
      return { ...about, rows: [{}, { keys: [{ label: msg_for("a key: to name one’s card", "Guess"), style: "main", send }] }] };
    }
    /** @type {(label: string, right: boolean) => HeadKey} */
    const key = (label, right) =>
      truth(table, position, actor, card) === !right ? { label, go: { ...place, step: "sure" } } : { label, send: HeadPlay.guess(table, position, place, right) };
    const keys = [key(msg_for("of a guess", "Right"), true), key(msg_for("of a guess", "Wrong"), false)];
    const mayCheck = actor !== table.me && actor in position.worn && table.open;
    const asking = mayCheck ? { question: msg("Was it right? Hold here to check."), hint: `${actor} guesses ${card}`, style: "private" } : { question: msg("Was it right?") };
    return { ...about, rows: [asking, { keys }] };
  }

  /**
   * Its keys are in the row that the verdict leaves empty, so that a second tap cannot confirm the first.
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadVerdictStep} place
   * @returns {HeadScreen}
   */
  function sure(table, position, place) {
    const { actor, card } = place;
    const question = actor === table.me ? msg("You had ruled that card out. Was it really right?") : msg("This phone’s log says otherwise. Look at the card again.");
    const keys = [
      { label: msg_for("of a guess", "It was right"), send: HeadPlay.guess(table, position, place, true) },
      { label: msg_for("of a guess", "It was wrong"), send: HeadPlay.guess(table, position, place, false) },
    ];
    return { sentence: sentence(table, actor, card), rows: [{ question, style: "tall" }, { keys }], lit: [card] };
  }

  return { guess, verdict, sure };
})();
