// A finger that bounces taps once. It is known by its place, since the first tap may draw another key there.
"use strict";

(() => {
  const BOUNCE_MS = 250;
  const BOUNCE_PX = 24;
  let last = { time: -Infinity, x: 0, y: 0, onKeypad: false };

  /** @param {MouseEvent} event */
  function guard(event) {
    if (!event.detail) return; // From a keyboard, so it has no place.
    const onKeypad = event.target instanceof Element && event.target.closest("#keypad button") !== null;
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY, onKeypad };
    const bounced = tap.time - last.time < BOUNCE_MS && Math.hypot(tap.x - last.x, tap.y - last.y) <= BOUNCE_PX;
    // The keypad may have grown under the finger, or shrunk away from it.
    if (bounced && (onKeypad || last.onKeypad)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = tap;
  }

  window.addEventListener("click", guard, true);
})();
