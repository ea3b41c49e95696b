// A finger that bounces taps once, on every button of every page. A bounce is known by its place, since the first
// tap may draw another button there. A button that only steps through something opts out with `data-repeats`.
"use strict";

(() => {
  const BOUNCE_MS = 250;
  const BOUNCE_PX = 24;
  const KEY = "companion:1:tap";
  let last = { time: -Infinity, x: 0, y: 0, guarded: false };

  /** @param {MouseEvent} event */
  function guard(event) {
    if (!event.detail) return; // From a keyboard, so it has no place.
    const guarded = event.target instanceof Element && event.target.closest("button:not([data-repeats])") !== null;
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, guarded };
    const bounced = tap.time - last.time < BOUNCE_MS && Math.hypot(tap.x - last.x, tap.y - last.y) <= BOUNCE_PX;
    // A button may have appeared under the finger, or moved away from it.
    if (bounced && (guarded || last.guarded)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = tap;
  }

  window.addEventListener("click", guard, true);

  // The first tap may load another page in time for the second, so it is handed on, with the time of day.
  const began = () => Date.now() - performance.now();
  try {
    const handed = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    if (handed && handed.time <= Date.now()) last = { ...handed, time: handed.time - began() };
    window.addEventListener("pagehide", () => {
      if (performance.now() - last.time < BOUNCE_MS) sessionStorage.setItem(KEY, JSON.stringify({ ...last, time: last.time + began() }));
    });
  } catch {
    // Where storage is refused, each page guards only its own taps.
  }
})();
