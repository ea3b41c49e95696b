// Whole sentences for scripts, in the page's language. docs/maintainers/wording.md says how a message is written.
/* exported msg, counted, msg_for */
"use strict";

/**
 * @typedef {Record<string, string | number>} Arguments
 * @typedef {object} Catalogue What companion/wording/scripts.py sends.
 * @property {Record<string, Record<string, string[]>>} [messages] Each message's forms, by context and English.
 * @property {number[]} [plurals] The form for each count from 0 to 199.
 */

const { msg, counted, msg_for } = (() => {
  /** @type {Map<string, Catalogue>} */
  const read = new Map();

  /** @returns {Catalogue} That of the page's language, which the pocket edition's shell can change. */
  function catalogue() {
    const { lang } = document.documentElement;
    const found = read.get(lang) ?? JSON.parse(document.getElementById(`catalogue-${lang}`)?.textContent || "{}");
    read.set(lang, found);
    return found;
  }

  /**
   * A placeholder with no argument stays as it is.
   * @param {string} pattern
   * @param {Arguments} values
   */
  const filled = (pattern, values) =>
    pattern.replace(/\{(\w+)\}/g, (whole, name) => String(values[name.toLowerCase()] ?? whole));

  /**
   * For English that is too short to translate without knowing what it is for.
   * @param {string} context
   * @param {string} english
   * @param {Arguments} [values]
   */
  const msg_for = (context, english, values = {}) =>
    filled(catalogue().messages?.[context]?.[english]?.[0] ?? english, values);

  /**
   * @param {string} english
   * @param {Arguments} [values]
   */
  const msg = (english, values) => msg_for("", english, values);

  /**
   * A message whose form depends on a number, which it may show as `{count}`.
   * @param {string} one
   * @param {string} many
   * @param {number} count
   * @param {Arguments} [values]
   */
  function counted(one, many, count, values) {
    const { messages, plurals = [] } = catalogue();
    const form = plurals[count < 100 ? count : 100 + (count % 100)];
    return filled(messages?.[""]?.[one]?.[form] ?? (count === 1 ? one : many), { count, ...values });
  }

  return { msg, counted, msg_for };
})();
