// The marks of a copied sheet. A change shows at once, and is kept on the phone until the server has it.
/* exported KeptMarks */
"use strict";

class KeptMarks {
  /**
   * @param {string[]} saved
   * @param {DOMStringMap} page The sheet's `table`, where to `save` it, and the `csrf` token.
   * @param {(trouble: string) => void} changed Told of every change, and of why the last could not be saved.
   */
  constructor(saved, page, changed) {
    this.saved = saved;
    this.page = page;
    this.changed = changed;
    this.key = `companion:1:${page.table}:marks`;
    /** @type {Map<string, boolean>} Each mark that was made (true) or rubbed out since. */
    this.unsent = new Map();
    this.trouble = "";
    this.queue = Promise.resolve(true);
    this.retry = 0;
    try {
      this.unsent = new Map(JSON.parse(localStorage.getItem(this.key) ?? "[]"));
    } catch {
      // Where storage is refused, changes last only as long as the page.
    }
  }

  /** Oldest first. */
  get all() {
    return new Set([...this.saved, ...this.unsent.keys()].filter((mark) => this.unsent.get(mark) ?? true));
  }

  /**
   * @param {string[]} made
   * @param {string[]} rubbed
   */
  change(made, rubbed) {
    for (const mark of rubbed) this.unsent.set(mark, false);
    for (const mark of made) this.unsent.set(mark, true);
    this.keep();
    this.flush();
  }

  keep() {
    try {
      if (this.unsent.size) localStorage.setItem(this.key, JSON.stringify([...this.unsent]));
      else localStorage.removeItem(this.key);
    } catch {
      // As above.
    }
    this.changed(this.trouble);
  }

  /** Whether the server then has every change. Quick taps travel together. */
  flush() {
    return (this.queue = this.queue.then(() => !this.unsent.size || this.send()));
  }

  async send() {
    const sent = [...this.unsent];
    const body = new URLSearchParams(sent.map(([mark, made]) => [made ? "made" : "rubbed", mark]));
    const headers = { "X-CSRF-Token": this.page.csrf ?? "", "HX-Request": "true" };
    let answered = false;
    clearTimeout(this.retry);
    try {
      const response = await fetchOwn(this.page.save ?? "", { method: "POST", headers, body, signal: AbortSignal.timeout(15000) });
      if (response.ok) this.saved = (await response.json()).marks;
      this.trouble = response.ok ? "" : await response.text();
      answered = response.ok || response.status === 422;
    } catch {
      this.trouble = msg("No connection. Your marks are kept on this phone, and will be sent.");
    }
    if (!answered) this.retry = setTimeout(() => this.flush(), 2000);
    else for (const [mark, made] of sent) if (this.unsent.get(mark) === made) this.unsent.delete(mark);
    this.keep();
    return answered;
  }
}
