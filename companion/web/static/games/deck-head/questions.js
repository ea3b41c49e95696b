// The screens for a question as it is spoken: its kind, whose cards, and the answer.
// A question's `parts` are in notation: players, numbers, signs, brackets, `and` and `or`.
/* exported HeadQuestions */
"use strict";

const HeadQuestions = (() => {
  const SIGNS = [..."+−×÷"];
  const MOST_BRACKETS = 3;
  const MOST_TERMS = 20;

  /** @type {() => Record<HeadOpening, [label: string, clause: string]>} */
  const wordings = () => ({
    "same colour as": [msg("Same colour"), msg("same colour as {others}")],
    "same suit as": [msg("Same suit"), msg("same suit as {others}")],
    "same value as": [msg("Same value"), msg("same value as {others}")],
    "higher than": [msg("Higher than"), msg("higher than {others}")],
    "lower than": [msg("Lower than"), msg("lower than {others}")],
    between: [msg("Between"), msg("between {others}")],
  });
  /** @type {() => Record<string, string>} */
  const joiners = () => ({ and: msg_for("between the players tapped", "and"), or: msg_for("between the players tapped", "or") });

  /**
   * Works out what a question holds so far, and what it has room for.
   * @param {Table} table
   * @param {HeadQuestionStep} place
   */
  function soFar({ seats, rules }, { opening, parts }) {
    const count = (/** @type {string[]} */ ...some) => parts.filter((part) => some.includes(part)).length;
    const named = parts.filter((part) => seats.includes(part));
    const joined = count("and", "or") > 0;
    return {
      named,
      // Somebody must be left to answer.
      room: seats.length - 2 - named.length,
      depth: count("(") - count(")"),
      numbers: rules.includes("numbers"),
      isSum: !joined && parts.length > named.length,
      maySum: !joined && ["same value as", "higher than", "lower than"].includes(opening) && count(...SIGNS) + 1 < MOST_TERMS,
    };
  }

  /**
   * @param {Table} table
   * @param {HeadQuestionStep} place
   * @param {string[]} blank What is asked for next.
   */
  function sentence({ practice }, { actor, opening, parts }, ...blank) {
    const others = [...parts.map((part) => joiners()[part] ?? part), ...blank].join(" ").replaceAll("( ", "(").replaceAll(" )", ")");
    const question = wordings()[opening][1].replace("{others}", others);
    return practice ? msg("You ask: {question}", { question }) : msg("{actor} asks: {question}", { actor, question });
  }

  /**
   * @param {HeadQuestionStep} place
   * @param {HeadQuestionStep["step"]} step
   * @param {string[]} parts
   */
  const adding = (place, step, ...parts) => ({ go: { ...place, step, parts: [...place.parts, ...parts] } });

  /**
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadPlainStep} place
   * @returns {HeadScreen}
   */
  function turn(table, position, { actor }) {
    /** @type {(opening: HeadOpening) => HeadKey} */
    const key = (opening) => {
      const [label] = wordings()[opening];
      if (opening === "between" && table.seats.length < 4) return { label, style: "unready", say: msg("That takes four players, so that one is left to answer.") };
      return { label, go: { step: "whom", actor, opening, parts: [] } };
    };
    /** @type {HeadKey[]} */
    const others = [{ label: msg_for("a key: to name one’s card", "Guess"), go: table.closed ? undefined : { step: "guess", actor } }];
    const note = Keys.without(position.missing, table.me).length ? msg_for("under “More”", "cards to add") : undefined;
    if (!table.practice) others.push({ label: msg("More"), note, style: "quiet", go: { step: "more", actor } });
    const rows = [
      { keys: [key("same colour as"), key("same suit as"), key("same value as")] },
      { keys: [key("higher than"), key("lower than"), key("between")] },
      { keys: others },
    ];
    if (table.practice) return { sentence: msg("You ask: is my card [what?]"), rows };
    return { sentence: msg("{actor} asks: is my card [what?]", { actor }), rows, actors: position.playing };
  }

  /**
   * @param {Table} table
   * @param {HeadQuestionStep} place
   * @returns {HeadScreen}
   */
  function whom(table, place) {
    const { named, room, depth, numbers, maySum } = soFar(table, place);
    const half = place.opening === "between" && !named.length;
    /** @type {HeadRow} */
    const names = Keys.players(table, (seat) => room > 0 && seat !== place.actor && !named.includes(seat) && (half ? adding(place, "whom", seat, "and") : adding(place, "answer", seat)));
    /** @type {HeadKey[]} */
    const keys = [];
    // A bracket matters only in a sum of three terms.
    const mayOpen = maySum && depth < MOST_BRACKETS && (numbers || room > depth + 1);
    if (numbers || table.seats.length > 4) keys.push({ label: "(", spoken: msg("open bracket"), style: "quiet", ...(mayOpen && adding(place, "whom", "(")) });
    if (numbers) keys.push({ label: msg("Number"), style: "quiet", ...(maySum && adding(place, "number")) });
    return { sentence: sentence(table, place, msg_for("whose card a question names", "[whom?]")), rows: [{ ...names, style: "players tall" }, { keys, columns: 2 }] };
  }

  /**
   * @param {Table} table
   * @param {HeadQuestionStep} place
   * @returns {HeadScreen}
   */
  function number(table, place) {
    const keys = Array.from({ length: 14 }, (_, at) => ({ label: String(at + 1), ...adding(place, "answer", String(at + 1)) }));
    return { sentence: sentence(table, place, msg("[which number?]")), rows: [{ keys, columns: 7, style: "tall" }] };
  }

  /**
   * Gives the keys that make a question longer. A table at which none can has none.
   * @param {Table} table
   * @param {HeadQuestionStep} place
   * @returns {HeadKey[]}
   */
  function lengthening(table, place) {
    const { opening, parts } = place;
    const { named, room, depth, numbers, isSum, maySum } = soFar(table, place);
    if (table.seats.length < 4 && !numbers) return [];
    const mayJoin = opening.startsWith("same") && !isSum && room > 0;
    const fifthAlike = opening === "same value as" && named.length > 2 && HeadPlay.oneDeck(table);
    const spoken = [msg("plus"), msg("minus"), msg("times"), msg("divided by")];
    const keys = [
      { label: joiners().and, ...(mayJoin && !parts.includes("or") && !fifthAlike && adding(place, "whom", "and")) },
      { label: joiners().or, ...(mayJoin && !parts.includes("and") && adding(place, "whom", "or")) },
      ...SIGNS.map((label, at) => ({ label, spoken: spoken[at], style: "dh-sign", ...(maySum && (numbers || room > 0) && adding(place, "whom", label)) })),
    ];
    const closing = { label: ")", spoken: msg("close bracket"), ...(depth > 0 && adding(place, "answer", ")")) };
    return numbers || table.seats.length > 4 ? [...keys, closing] : keys;
  }

  /**
   * Gives the answers, which stand in the same places for every question.
   * @param {(answer: string, told: string) => Omit<HeadKey, "label">} action
   * @returns {HeadRow}
   */
  const answers = (action) => ({
    keys: [
      { label: msg("Yes"), style: "main", ...action("yes", msg("Yes")) },
      { label: msg("No"), style: "main", ...action("no", msg("No")) },
      { label: msg("I missed it"), style: "quiet", ...action("?", "?") },
    ],
  });

  /**
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadQuestionStep} place
   * @returns {HeadScreen}
   */
  function answer(table, position, place) {
    const { actor, opening, parts } = place;
    const { named, depth, isSum } = soFar(table, place);
    const asks = `asks ${isSum && opening === "same value as" ? "equal to" : opening} ${parts.join(" ")}`;
    const wanting = depth ? msg("First close the bracket.") : !named.length && msg("A question must name another player, to compare your card with theirs.");
    const unready = wanting && { style: "unready", say: wanting };
    const [hint, asked] = [`${actor} ${asks}`, sentence(table, place)];
    /** @type {HeadRow[]} */
    const rows = [{ question: msg("What was the answer?"), hint }, answers((said, told) => unready || { send: HeadPlay.turn(table, position, actor, `${asks}: ${said}`, Keys.withAnswer(asked, told)) })];
    if (table.practice) {
      const ask = { label: msg_for("a key: to put a question", "Ask"), ...(unready || { style: "main", send: HeadPlay.move(position, hint, asked) }) };
      rows.splice(0, 2, { hint }, { keys: [ask] });
    } else if (![actor, ...named].includes(table.me)) {
      // The hint then works the answer out from cards that their wearers must not see.
      rows[0] = { question: table.open ? msg("You may answer. Hold here to check.") : msg("You may answer."), hint, style: "private" };
    }
    return { sentence: asked, rows: [...rows, { keys: lengthening(table, place) }] };
  }

  /**
   * A question that the keys cannot put, in the players' own words.
   * @param {Table} table
   * @param {HeadPosition} position
   * @param {HeadTextStep} place
   * @returns {HeadScreen}
   */
  function other(table, position, { actor, text }) {
    const asked = msg("{actor} asks: {question}", { actor, question: text || msg("Other question") });
    const row = answers((said, told) => ({ send: HeadPlay.turn(table, position, actor, `asks ${HeadPlay.quoted(text)}: ${said}`, Keys.withAnswer(asked, told), { crossing: actor === table.me }) }));
    return { sentence: msg("What did {actor} ask? Everybody sees this.", { actor }), rows: [{ field: text }, row] };
  }

  /**
   * Reads a question, whole or not, from its notation.
   * @param {string} actor
   * @param {string} question
   * @returns {HeadQuestionStep | undefined}
   */
  function read(actor, question) {
    const written = question.replace("equal to", "same value as");
    const opening = /** @type {HeadOpening[]} */ (Object.keys(wordings())).find((each) => written.startsWith(each));
    if (!opening) return undefined;
    /** @type {string[]} */
    const parts = written.slice(opening.length).match(/\w+|\S/g) ?? [];
    if (opening === "between" && parts.length === 1) parts.push("and");
    return { step: /[\d)]$/.test(parts.join("")) ? "answer" : "whom", actor, opening, parts };
  }

  return { turn, whom, number, answer, other, read };
})();
