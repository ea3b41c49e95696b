// The operations on lists of words that a keypad's strings may use. games/keypad.py describes them.
/* exported WordLists */
"use strict";

const WordLists = (() => {
  /** @param {string | undefined} text */
  const words = (text) => (text || "").split(/[\s,]+/).filter(Boolean);
  /** @param {string[]} list */
  const total = (list) => list.reduce((sum, word) => sum + (/^-?\d+$/.test(word) ? Number(word) : 0), 0);
  /** @param {string[]} list */
  const pairs = (list) => new Map(list.flatMap((word, at) => (at % 2 ? [[list[at - 1], word]] : [])));

  /** @type {Record<string, (...lists: string[][]) => (string | number)[]>} */
  const operations = {
    without: (a, b) => a.filter((word) => !b.includes(word)),
    among: (a, b) => a.filter((word) => b.includes(word)),
    first: (a) => a.slice(0, 1),
    at: (a, [place]) => a.slice(Number(place) - 1, Number(place)),
    round: (a, [x]) => [...a.slice(a.indexOf(x) + 1), ...a.slice(0, Math.max(0, a.indexOf(x)))],
    count: (...lists) => [lists.flat().length],
    after: (a, [x]) => [a[(a.indexOf(x) + 1) % a.length] ?? ""],
    swap: (a, [x], y) => a.flatMap((word) => (word === x ? y : word)),
    sum: (...lists) => [total(lists.flat())],
    minus: (a, b) => [total(a) - total(b)],
    get: (a, [x]) => [pairs(a).get(x) ?? ""],
    put: (a, b, y) => [...new Map([...pairs(a), ...pairs(b.flatMap((word) => y.flatMap((other) => [word, other])))])].flat(),
    whose: (a, [y]) => [...pairs(a)].flatMap(([word, other]) => (other === y ? [word] : [])),
    drop: (a, b) => [...pairs(a)].filter((pair) => !pair.some((word) => b.includes(word))).flat(),
  };

  /**
   * It makes one pass, so braces in what a player typed stay as they are.
   * @param {string | undefined} text
   * @param {Record<string, string>} values
   * @returns {string}
   */
  const fill = (text, values) =>
    (text || "").replace(/\{(\w+(?: \w+| \{[\w ]+\})*)\}/g, (_, /** @type {string} */ inside) => {
      const [name, ...rest] = inside.split(/ (?![\w ]*\})/);
      if (!rest.length) return values[name] ?? "";
      return operations[name](...rest.map((each) => words(/^[a-z]/.test(each) ? values[each] : fill(each, values)))).join(" ");
    });

  return { words, total, fill };
})();
