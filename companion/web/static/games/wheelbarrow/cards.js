// The screens for cards that are dealt, turned up or shown, and the deck from which any unseen card is picked.
/* exported BarrowCards */
"use strict";

const BarrowCards = (() => {
  /** @type {(actor: string) => BarrowKey} */
  const more = (actor) => ({ label: msg("More"), style: "quiet", go: { step: "more", actor } });

  /**
   * The whole deck. A card that was seen elsewhere is faded, and cannot be picked if the server would refuse it.
   * @param {{ picked?: string[], most?: number, elsewhere: string[], refused: string[] }} pick
   * @param {(picked: string[]) => BarrowAction} action
   * @returns {Row<BarrowPlace, BarrowPosition>}
   */
  function deck({ picked = [], most = 1, elsewhere, refused }, action) {
    const keys = Keys.cards({ cards: Keys.DECK, picked, most, unlikely: elsewhere }, (now) => {
      const [card] = Keys.without(now, ...picked);
      return refused.includes(card) ? { say: msg("The log has {card} somewhere else. If that is wrong, fix the log.", { card }) } : action(now);
    });
    return { keys, style: "deck" };
  }

  /**
   * The cards that cannot be in one place, since they were seen in another.
   * @param {BarrowPosition} position
   * @param {string[]} here The cards that were seen in it.
   * @param {boolean} behind Whether the log may have missed their moving.
   */
  function notIn({ seen }, here, behind) {
    const elsewhere = Keys.without([...seen.faceUp, seen.centre, ...Object.values(seen.hands).flat()], ...here);
    return { elsewhere, refused: behind ? [] : Keys.without(elsewhere, ...seen.doubtful) };
  }

  /**
   * @param {number} left How many cards are still to be picked.
   * @param {() => BarrowAction} sending
   * @returns {BarrowKey}
   */
  const save = (left, sending) => ({ label: msg("Save"), ...(left ? { style: "unready", say: counted("Tap {count} more.", "Tap {count} more.", left) } : { style: "main", ...sending() }) });

  /**
   * My hand or the face-up cards, as they were dealt.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {DealStep} place
   * @returns {BarrowScreen}
   */
  function deal(table, position, place) {
    const { step, picked } = place;
    const mine = step === "hand";
    const [most, elsewhere] = mine ? [BarrowPlay.HAND_SIZE, position.deal.barrow] : [BarrowPlay.CORNERS, position.deal.hand];
    const last = [save(most - picked.length, () => BarrowEntries.sending(table, position, table.me, { verb: mine ? "holds" : "wheelbarrow", cards: picked }))];
    if (place.owed) last.push({ label: msg("Later"), style: "quiet", putOff: step });
    return {
      sentence: mine ? msg("Tap the three cards that you were dealt") : msg("Tap the five that were dealt face up"),
      rows: [deck({ picked, most, elsewhere, refused: elsewhere }, (now) => ({ stay: { ...place, picked: now } })), { keys: last }],
      tally: Keys.tally(picked, most),
      ownCards: mine,
    };
  }

  /**
   * Turning up the mystery card, which takes one tap if this phone knows it.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {MoveStep} place
   * @returns {BarrowScreen}
   */
  function reveal(table, position, { step, actor }) {
    const { centre } = position.seen;
    /** @param {string[]} cards */
    const send = (cards) => BarrowEntries.sending(table, position, actor, { verb: "mystery", cards });
    const sentence = msg("The mystery card is [which card?]");
    if (!centre || step === "reveal-any") {
      return { sentence, rows: [deck(notIn(position, [centre], position.gaps || Boolean(BarrowPlay.nextTurn(position))), send), { keys: [more(actor)] }] };
    }
    /** @type {BarrowKey} */
    const other = { label: msg("Another card"), style: "quiet", go: { step: "reveal-any", actor } };
    const question = { question: msg("Is it {card}?", { card: centre }), style: "private" };
    return { sentence, rows: [question, { keys: [{ label: msg("Yes"), style: "main", ...send([centre]) }] }, { keys: [other, more(actor)] }] };
  }

  /**
   * A hand at the showdown. Only the cards that are not known are picked, unless the player says that those are wrong.
   * @param {Table} table
   * @param {BarrowPosition} position
   * @param {MoveStep | ShowRestStep | ShowStep} place
   * @returns {BarrowScreen}
   */
  function show(table, position, place) {
    const { actor } = place;
    const held = position.seen.hands[actor];
    const known = place.step === "show-any" ? [] : held;
    const picked = "picked" in place ? Keys.without(place.picked, ...known) : [];
    const most = BarrowPlay.HAND_SIZE - known.length;
    const send = () => BarrowEntries.sending(table, position, actor, { verb: "shows", cards: [...known, ...picked] });
    const mayMuck = !position.over && !table.closed && position.playing.includes(actor) && (position.revealed || !BarrowPlay.nextTurn(position));
    /** @type {BarrowKey[]} */
    const instead = [
      { label: msg("Other cards"), style: "quiet", go: known.length ? { step: "show-any", actor, picked: [] } : undefined },
      { label: msg_for("what a poker player does", "Mucks"), style: "quiet", ...(mayMuck && BarrowEntries.sending(table, position, actor, { verb: "mucks" })) },
      more(actor),
    ];
    // Cards that are picked for one player must not pass to another.
    const actors = picked.length || table.changing ? [] : BarrowPlay.unshown(position);
    const sentence = msg("{actor} shows [which cards?]", { actor });
    if (!most) {
      const question = { question: msg("Is it {cards}?", { cards: known.join(" ") }), style: "private" };
      return { sentence, actors, rows: [question, { keys: [{ label: msg("Yes"), style: "main", ...send() }] }, { keys: instead }] };
    }
    const step = place.step === "show-any" ? place.step : "show-rest";
    const cards = deck({ picked, most, ...notIn(position, held, position.gaps) }, (now) => ({ stay: { step, actor, picked: now } }));
    cards.keys = cards.keys?.map((key) => (known.includes(key.label) ? { label: key.label, spoken: key.spoken, style: key.style, pressed: true } : key));
    return {
      sentence: known.length ? msg("{actor} shows {cards} and [what else?]", { actor, cards: known.join(" ") }) : sentence,
      rows: [cards, { keys: [save(most - picked.length, send), ...instead] }],
      actors,
      secret: true,
    };
  }

  return { more, deck, notIn, deal, reveal, show };
})();
