// The screens for a turn with the cards: a swap, a look at the mystery card, and how that look ends.
/* exported BarrowTurns */
"use strict";

const BarrowTurns = (() => {
  /**
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {MoveStep} place
   * @returns {BarrowScreen}
   */
  function turn(table, position, { actor }) {
    const actors = BarrowPlay.withTurnsLeft(position);
    /** @type {(label: string, note: string, action: BarrowAction) => BarrowKey} */
    const move = (label, note, action) => ({ label, note, ...(actors.includes(actor) && action) });
    /** @type {BarrowKey[]} */
    const last = [BarrowBets.fold(table, position, actor), BarrowCards.more(actor)];
    return {
      sentence: table.practice ? msg("[What do you do?]") : msg("{actor} [does what?]", { actor }),
      actors: table.practice ? [] : actors,
      rows: [
        { keys: [move(msg_for("a move", "Swap"), msg_for("under “Swap”", "for a face-up card"), { go: { step: "swap", actor } }), move(msg_for("at the mystery card", "Look"), msg_for("under “Look”", "at the mystery card"), { go: { step: "look", actor } })] },
        { keys: [move(msg_for("the move that changes nothing", "Puncture"), msg_for("under “Puncture”", "change nothing"), BarrowEntries.sending(table, position, actor, { verb: "punctures" }))] },
        { keys: table.practice ? [] : last },
      ],
    };
  }

  /**
   * A key for each card of a hand or of the wheelbarrow, with a card back for each one that was not seen.
   * @param {string[]} cards
   * @param {number} size
   * @param {(card: string) => BarrowAction} known
   * @param {BarrowAction} unknown
   * @returns {BarrowKey[]}
   */
  const laidOut = (cards, size, known, unknown) =>
    Array.from({ length: size }, (_, at) => (cards[at] ? { label: cards[at], ...known(cards[at]) } : { label: "?", style: "card face-down", ...unknown }));

  /**
   * @param {Table} table
   * @param {SwapStep} place
   */
  function swapSentence({ practice }, { actor, takes, gives }) {
    if (practice && takes) return msg("You take {takes} and give [which card?]", { takes });
    if (practice) return gives ? msg("You give {gives} and take [which card?]", { gives }) : msg("You take [which card?]");
    if (takes) return msg("{actor} takes {takes} and gives [which card?]", { actor, takes });
    return gives ? msg("{actor} gives {gives} and takes [which card?]", { actor, gives }) : msg("{actor} takes [which card?]", { actor });
  }

  /**
   * What a tap does that leaves a swap like this: it is saved once both cards are known.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {SwapStep} place
   * @param {"go" | "stay"} how
   * @returns {BarrowAction}
   */
  function swapping(table, position, { actor, takes, gives }, how) {
    if (takes && gives) return BarrowEntries.sending(table, position, actor, { verb: "swaps", gives, takes });
    // If no card of the hand was seen, there is nothing to choose from but the deck.
    if (takes && !position.seen.hands[actor].length) return { go: { step: "give", actor, takes } };
    return { [how]: { step: "swap", actor, takes, gives } };
  }

  /**
   * The face-up cards above the player's own. One of each is tapped, in either order.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {SwapStep} place
   * @returns {BarrowScreen}
   */
  function swap(table, position, place) {
    const { actor, takes, gives } = place;
    const { faceUp, hands, doubtful } = position.seen;
    /** @type {(step: "take" | "give") => BarrowAction} */
    const fromDeck = (step) => ({ go: { ...place, step } });
    /** @type {(cards: string[], size: number, step: "take" | "give", label: string) => BarrowKey} */
    const another = (cards, size, step, label) => {
      const sure = Keys.without(cards, ...doubtful).length === size && !BarrowPlay.behind(position, actor);
      return { label, style: "quiet", ...(sure ? { say: msg("By the log, it must be one of these cards. If that is wrong, fix the log.") } : fromDeck(step)) };
    };
    const taking = laidOut(faceUp, BarrowPlay.CORNERS, (card) => ({ style: "card", spoken: msg("Take the {card}", { card }), pressed: card === takes, ...swapping(table, position, { ...place, takes: card }, "stay") }), { spoken: msg("Take a card that is not entered"), ...fromDeck("take") });
    const giving = laidOut(hands[actor], BarrowPlay.HAND_SIZE, (card) => ({ style: "card private", spoken: msg("Give the {card}", { card }), pressed: card === gives, ...swapping(table, position, { ...place, gives: card }, "stay") }), { spoken: msg("Give an unseen card"), ...fromDeck("give") });
    const others = [another(faceUp, BarrowPlay.CORNERS, "take", msg("Took another card")), another(hands[actor], BarrowPlay.HAND_SIZE, "give", msg("Gave another card"))];
    return { sentence: swapSentence(table, place), rows: [{ keys: taking }, { keys: giving, style: "held" }, { keys: table.practice ? [] : others }], secret: Boolean(gives) };
  }

  /**
   * One card of a swap that has no key of its own.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {SwapStep} place
   * @returns {BarrowScreen}
   */
  function unseen(table, position, place) {
    const { step, actor, takes, gives } = place;
    const { faceUp, hands } = position.seen;
    const [field, here, other] = step === "take" ? ["takes", faceUp, gives] : ["gives", hands[actor], takes];
    const { elsewhere, refused } = BarrowCards.notIn(position, here, BarrowPlay.behind(position, actor));
    const cards = BarrowCards.deck({ elsewhere, refused: other ? [...refused, other] : refused }, ([card]) => swapping(table, position, { ...place, [field]: card }, "go"));
    const sentence = step === "give" && !takes ? msg("{actor} gives [which card?]", { actor }) : swapSentence(table, { ...place, [field]: undefined });
    return { sentence, rows: [cards] };
  }

  /**
   * Another player's look is one entry, with how it ended. Mine begins with the card that I saw.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {LookStep} place
   * @returns {BarrowScreen}
   */
  function look(table, position, place) {
    const { step, actor, undecided = true } = place;
    const { centre } = position.seen;
    /** @param {Deed} deed */
    const send = (deed) => BarrowEntries.sending(table, position, actor, deed);
    // A look that another phone has just logged must not be counted as a second turn.
    const begun = actor in position.looks;
    if (actor !== table.me) {
      const keys = [
        { label: msg_for("the mystery card", "Put it back"), ...send({ verb: begun ? "puts it back" : "peeks" }) },
        { label: msg_for("the mystery card", "Kept it"), ...send({ verb: "keeps" }) },
      ];
      return { sentence: msg("{actor} looks at the mystery card", { actor }), rows: [{ question: msg("What became of it?") }, { keys, style: "tall" }] };
    }
    if (begun && step === "look") return decide(table, position, place);
    if (table.practice || (centre && !table.changing)) {
      const keys = [{ label: msg_for("at the mystery card", "Look"), style: "main", ...send(table.practice ? { verb: "peeks" } : { verb: "peeks", card: centre, undecided }) }];
      return { sentence: msg("Look at the mystery card?"), rows: [{ question: msg("That uses your turn.") }, { keys, style: "tall" }] };
    }
    const cards = BarrowCards.deck(BarrowCards.notIn(position, [centre], begun ? position.gaps : BarrowPlay.behind(position, actor)), ([card]) =>
      step === "kept" ? { go: { step: "decide", actor, card } } : send({ verb: "peeks", card, undecided }),
    );
    return { sentence: msg("You look, and see [which card?]"), rows: [cards] };
  }

  /** @type {(position: BarrowPosition, actor: string) => string} The mystery card as a player saw it, or else as it is known. */
  const lookedAt = ({ looks, seen }, actor) => looks[actor]?.card ?? seen.centre;

  /**
   * The end of my own look: I leave one of my cards in the mystery card's place, or put it back.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {LookStep} place
   * @returns {BarrowScreen}
   */
  function decide(table, position, place) {
    const { step, actor, card = lookedAt(position, place.actor) } = place;
    const hand = position.seen.hands[actor];
    /** @param {string} gives */
    const keep = (gives) => BarrowEntries.sending(table, position, actor, { verb: "keeps", gives, takes: table.practice ? undefined : card });
    if (step === "leave") {
      const { elsewhere, refused } = BarrowCards.notIn(position, hand, position.gaps);
      return { sentence: msg("You keep it, and leave [which card?]"), rows: [BarrowCards.deck({ elsewhere, refused: [...refused, card] }, ([gives]) => keep(gives))], ownCards: true };
    }
    const keys = laidOut(hand, BarrowPlay.HAND_SIZE, (gives) => ({ style: "card private", spoken: msg("Give the {card}", { card: gives }), ...keep(gives) }), { spoken: msg("Give an unseen card"), go: { ...place, step: "leave" } });
    const back = BarrowEntries.sending(table, position, actor, actor in position.looks ? { verb: "puts it back" } : { verb: "peeks", card });
    return {
      sentence: card ? msg("The mystery card is {card}", { card }) : msg("You look at the mystery card"),
      rows: [{ question: msg_for("the mystery card", "To keep it, tap the card that you leave.") }, { keys, style: "held" }, { keys: [{ label: msg_for("the mystery card", "Put it back"), ...back }] }],
      secret: true,
      ownCards: true,
    };
  }

  return { turn, swap, unseen, look, lookedAt, decide };
})();
