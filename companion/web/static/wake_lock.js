// Keeps the screen awake, in either edition. A browser may take the lock away at any time, and WebKit grants
// a page its first only after a tap. So whenever the lock is wanted and not held, the next tap asks again.
/* exported stayAwake */
"use strict";

/**
 * @param {() => boolean} inHand
 * @returns {() => void} To be called when `inHand` changes, and at a tap in a frame.
 */
function stayAwake(inHand) {
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let held;

  function ask() {
    const lost = () => {
      if (held === asked) held = undefined;
    };
    const asked = navigator.wakeLock?.request("screen").then((lock) => Object.assign(lock, { onrelease: lost }), lost);
    held = asked;
  }

  function follow() {
    if (inHand() && !document.hidden) return void (held || ask());
    held?.then((lock) => lock?.release());
    held = undefined;
  }

  document.addEventListener("visibilitychange", follow);
  addEventListener("click", follow, true);
  return follow;
}
