// Asks for news, one request after another. A server that can do so holds each until there is some,
// so a quiet table costs a phone one request every few seconds. Any other is asked at a steady pace.
/* exported Poller */
"use strict";

class Poller {
  /** Longer than a server holds a poll. */
  static PATIENCE_MS = 12000;

  /**
   * @param {(signal: AbortSignal) => Promise<unknown> | unknown} ask Makes one request, or none.
   * @param {() => number} pace The least time from one request to the next, in milliseconds.
   */
  constructor(ask, pace) {
    this.ask = ask;
    this.pace = pace;
    this.asking = new AbortController();
    this.timer = 0;
    // A held request may die unnoticed when the phone sleeps or changes network.
    document.addEventListener("visibilitychange", () => this.restart());
    for (const event of ["online", "offline"]) addEventListener(event, () => this.restart());
  }

  /** Whether a request was given up by `restart`, which is no sign of trouble. */
  static dropped = (/** @type {AbortSignal | undefined} */ signal) => signal?.reason === "dropped";

  async restart() {
    clearTimeout(this.timer);
    this.asking.abort("dropped");
    if (document.hidden) return;
    const asking = (this.asking = new AbortController());
    const start = performance.now();
    const overdue = setTimeout(() => asking.abort(), Poller.PATIENCE_MS);
    try {
      await this.ask(asking.signal);
    } finally {
      clearTimeout(overdue);
      if (asking === this.asking) this.timer = setTimeout(() => this.restart(), start + this.pace() - performance.now());
    }
  }
}
