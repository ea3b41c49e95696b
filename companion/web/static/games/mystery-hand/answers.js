// The screens for the answer that a move got at a real table. The digits are in the same place on all of them.
/* exported MysteryAnswers */
"use strict";

const MysteryAnswers = (() => {
  /**
   * @param {number} most
   * @param {(count: number) => Omit<MysteryKey, "label">} action
   * @returns {MysteryRow}
   */
  const digits = (most, action) => ({ keys: Array.from({ length: most + 1 }, (_, count) => ({ label: String(count), ...action(count) })), style: "digits" });

  /** @param {string[]} out Said with the request, in case their declaration is undone before it lands. */
  const absent = (out) => out.map((seat) => `, ${seat} out`).join("");

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {CountStep | FacesStep} place
   * @param {string | number} answer
   * @param {number} shown
   */
  function answered(table, position, { actor, whom, group }, answer, shown) {
    const told = Keys.withAnswer(MysteryRequests.sentence(table, actor, whom, MysteryPlay.nameOf(position, group)), answer);
    return MysteryPlay.request(table, position, `${actor} asks ${whom} for ${group}: ${answer}`, { actor, told, whom, group, shown });
  }

  /**
   * One player's count. My own is filled in from my hand, and whoever saw the faces goes on to them.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {CountStep} place
   * @returns {MysteryScreen}
   */
  function count(table, position, place) {
    const { actor, whom, group } = place;
    const lit = MysteryPlay.cardsOf(group);
    const hand = whom === table.me ? MysteryPlay.myHand(position) : undefined;
    const mine = lit.filter((card) => hand?.includes(card));
    const jokers = hand?.filter((card) => card === "JK") ?? [];
    const padded = MysteryPlay.mayPad(table, whom);
    const sawFaces = [actor, whom].includes(table.me) || MysteryPlay.twoSided(table);
    const row = digits(padded ? 6 : 4, (shown) => {
      const style = hand && shown === mine.length ? "main telling" : "";
      const faces = hand && shown >= mine.length ? [...mine, ...jokers].slice(0, shown) : [];
      if (!shown || !sawFaces) return { style, send: answered(table, position, place, shown, shown) };
      if (faces.length === shown) return { style, send: answered(table, position, place, faces.join(" "), shown) };
      if (shown === 4 && !padded) return { send: answered(table, position, place, lit.join(" "), shown) };
      return { go: { ...place, step: "faces", count: shown, picked: [] } };
    });
    // The asker is named, since their phone is the one that gets my cards.
    const question = whom === table.me ? msg("How many did you show {actor}?", { actor }) : msg("How many did {whom} show?", { whom });
    const note = hand && (mine.length ? msg("You hold {cards}, so tap {count}.", { cards: mine.join(" "), count: mine.length }) : msg("You hold none of them, so tap 0."));
    return {
      sentence: MysteryRequests.sentence(table, actor, whom, MysteryPlay.nameOf(position, group)),
      rows: [{ question, note, style: "private telling" }, row, { keys: [{ label: msg("I missed it"), style: "quiet", send: answered(table, position, place, "?", 0) }] }],
      lit,
    };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {FacesStep} place
   * @returns {MysteryScreen}
   */
  function faces(table, position, place) {
    const { actor, whom, group, count, picked } = place;
    const lit = MysteryPlay.cardsOf(group);
    const hand = MysteryPlay.myHand(position);
    const unlikely = hand ? lit.filter((card) => hand.includes(card) !== (whom === table.me)) : [];
    const cards = MysteryPlay.mayPad(table, whom) ? [...lit, "JK", "JK"] : lit;
    /** @type {MysteryKey[]} */
    const keys = Keys.cards({ cards, picked, most: count, unlikely }, (now) =>
      now.length === count ? { send: answered(table, position, place, now.join(" "), count) } : { stay: { ...place, picked: now } },
    );
    return {
      sentence: MysteryRequests.sentence(table, actor, whom, MysteryPlay.nameOf(position, group)),
      rows: [
        { question: counted("Which one was it?", "Which {count} cards were they?", count) },
        { keys },
        { keys: [{ label: msg("I did not see which"), style: "quiet", send: answered(table, position, place, count, count) }] },
      ],
      lit,
      onGrid: keys,
    };
  }

  /**
   * Everyone's counts, one player at a time from the asker's left. Mine is filled in, unless jokers may pad it.
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {CountsStep} place
   * @returns {MysteryScreen}
   */
  function counts(table, position, place) {
    const { actor, group, out, was } = place;
    const lit = MysteryPlay.cardsOf(group);
    const padded = MysteryPlay.mayPad(table, "everyone");
    const most = padded ? 6 : 4;
    const asked = Keys.clockwise(table, actor, Keys.without(table.seats, ...out));
    const hand = asked.includes(table.me) ? MysteryPlay.myHand(position) : undefined;
    const mine = lit.filter((card) => hand?.includes(card)).length;
    const filled = hand && !was && asked.length > 1 && !(padded && hand.includes("JK"));
    /** @type {Counts} */
    const given = filled ? { [table.me]: mine, ...place.counts } : place.counts;
    // If my hand came in meanwhile and completed the answer, the last player is asked again.
    const whom = asked.find((seat) => !(seat in given)) ?? asked[asked.length - 1];
    const sum = (/** @type {Counts} */ each) => Object.values(each).reduce((/** @type {number} */ all, one) => all + (Number(one) || 0), 0);

    const sentence = MysteryRequests.sentence(table, actor, "everyone", MysteryPlay.nameOf(position, group));

    /** @param {Counts} all */
    const finish = (all) => {
      const named = table.seats.filter((seat) => all[seat] && !(all[seat] === "?" && sum(all) >= most));
      const answer = named.map((seat) => `${seat} ${all[seat]}`).join(", ");
      const request = { actor, told: Keys.withAnswer(sentence, answer || msg("Nobody")), group, whom: "everyone", shown: sum(all) };
      return { send: MysteryPlay.request(table, position, `${actor} asks everyone for ${group}: ${answer || "nobody"}${absent(out)}`, request) };
    };
    /** @type {(count: number | "?") => Omit<MysteryKey, "label">} */
    const answer = (count) => {
      const all = { ...given, [whom]: count };
      if (sum(all) > most) return { say: msg("That makes {total} cards, and there are only {most}. Count again, or go back.", { total: sum(all), most }) };
      return asked.every((seat) => seat in all) ? finish(all) : { go: { ...place, counts: { ...place.counts, [whom]: count } } };
    };
    const likely = was ? was[whom] : whom === table.me && hand ? mine : undefined;
    const soFar = asked.filter((seat) => seat in given).map((seat) => `${seat}\u00a0${given[seat]}`).join(", ");
    const others = asked.filter((seat) => seat !== whom && !(seat in given));
    const rest = { label: msg("The rest had none"), style: sum(given) === most && !filled ? "main" : "quiet", ...(others.length > 0 && finish(given)) };
    return {
      sentence,
      rows: [
        {
          question: whom === table.me ? msg("How many did you show?") : msg("How many did {whom} show?", { whom }),
          note: soFar && msg("So far: {counts}", { counts: soFar }),
          style: filled ? "private telling" : "",
        },
        digits(most, (count) => ({ style: count === likely ? "main telling" : "", ...answer(count) })),
        { keys: [{ label: msg("I missed it"), style: "quiet", ...answer("?") }, rest] },
      ],
      lit,
    };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {HolderStep} place
   * @returns {MysteryScreen}
   */
  function holder(table, position, { actor, card, out }) {
    const sentence = MysteryRequests.sentence(table, actor, "everyone", card);
    /** @param {string} answer */
    const send = (answer, told = answer) => MysteryPlay.request(table, position, `${actor} seeks ${card}: ${answer}${absent(out)}`, { actor, told: Keys.withAnswer(sentence, told) });
    const held = MysteryPlay.myHand(position)?.includes(card);
    /** @type {MysteryRow} */
    const names = Keys.players(table, (seat) => seat !== actor && !out.includes(seat) && { send: send(seat), style: "telling", note: held && seat === table.me ? msg("you hold it") : undefined });
    const rest = { keys: [{ label: msg("Nobody"), send: send("nobody", msg("Nobody")) }, { label: msg("I missed it"), style: "quiet", send: send("?") }] };
    if (table.seats.length > 4) return { sentence: msg("{actor} asks for {card}. [Who showed it?]", { actor, card }), rows: [names, rest], lit: [card] };
    return { sentence, rows: [{ question: msg("Who showed it?") }, names, rest], lit: [card] };
  }

  /**
   * @param {Table} table
   * @param {MysteryPosition} position
   * @param {DeclareStep} place
   * @returns {MysteryScreen}
   */
  function verdict(table, position, place) {
    const keys = [
      { label: msg_for("a declaration", "Right"), send: MysteryPlay.declaration(table, position, place, true) },
      { label: msg_for("a declaration", "Wrong"), send: MysteryPlay.declaration(table, position, place, false) },
    ];
    const sentence = msg("{actor} declares {cards}", { actor: place.actor, cards: place.picked.join(" ") });
    return { sentence, rows: [{ question: msg("Was it right?") }, { keys, style: "tall" }], lit: place.picked };
  }

  return { count, faces, counts, holder, verdict };
})();
