// An entry whose place only its writer knows waits in the outbox, with all behind it, until they answer.
/* exported Questions */
"use strict";

/**
 * @typedef {object} AskedWrite What the outbox stores.
 * @property {Record<string, string>} fields
 * @property {string} [told]
 * @property {{ asks: "same" | "next", entry: string, told: string }} [question] See `InDoubt` in log/crossed_entries.py.
 */

class Questions {
  /**
   * @param {Kept} shelf
   * @param {{ waiting: AskedWrite[], flush(): unknown }} outbox
   * @param {() => void} changed
   */
  constructor(shelf, outbox, changed) {
    this.shelf = shelf;
    this.outbox = outbox;
    this.changed = changed;
  }

  /**
   * The question that holds up the outbox, if any. An entry that has been undone is dropped unasked.
   * @param {Record<string, string>} names
   * @returns {HTMLElement[]}
   */
  notices(names) {
    const [first, ...behind] = this.outbox.waiting;
    if (!first?.question) return [];
    const { fields, question } = first;
    if (behind.some((each) => each.fields.op === "undo" && each.fields.target === `${fields.seat}.${fields.id}`)) {
      this.shelf.drop(`write:${fields.id}`);
      this.outbox.flush();
      return [];
    }
    const asked = question.asks === "same" ? msg("Did you both log the very same move?") : msg("Did yours come after all that is now in the log?");
    const words = element("p", {}, display(question.told, names), " ", display(msg("Yours: {entry}.", { entry: first.told ?? fields.text }), names), " ", element("b", {}, asked));
    const keys = [true, false].map((yes) => element("button", { onclick: () => this.answer(fields.id, yes) }, yes ? msg("Yes") : msg("No")));
    return [element("div", { id: "question", role: "alert" }, words, ...keys)];
  }

  /**
   * Sends the entry again with its answer. One that does not come next goes back to its writer.
   * @param {string} id
   * @param {boolean} yes
   */
  answer(id, yes) {
    const [{ question, ...write } = { fields: {} }, ...behind] = this.outbox.waiting;
    if (!question || write.fields.id !== id) return this.changed(); // Another tab has answered.
    if (question.asks === "same") {
      const { same_as = "", apart_from = "" } = write.fields;
      this.amend(write, yes ? { same_as: `${same_as} ${question.entry}`, apart_from } : { apart_from: `${apart_from} ${question.entry}` });
    } else if (yes) {
      const builtOnIt = behind.filter(({ fields }) => fields.built_on?.split(" ").includes(id));
      for (const each of [write, ...builtOnIt]) this.amend(each, { after: question.entry });
    } else {
      this.shelf.put(`refused:${id}`, { ...write, cause: question.told });
      this.shelf.drop(`write:${id}`);
    }
    this.outbox.flush();
    this.changed();
  }

  /**
   * @param {AskedWrite} write
   * @param {Record<string, string>} fields
   */
  amend(write, fields) {
    this.shelf.put(`write:${write.fields.id}`, { ...write, fields: { ...write.fields, ...fields } });
  }
}
