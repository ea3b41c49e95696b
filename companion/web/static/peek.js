// Hold to peek. While a finger, the mouse button, Space or Enter is held on an element with `data-peek`, each such
// element has `data-peeking` and the root has the class `peeking`. Stylesheets say what that uncovers.
// While anything is covered, a longer hold anywhere on the baize, the echo, a drawer or a covered key does the same.
// A button with `data-uncover` lifts a game's cover until it is tapped again, or the page is left.
"use strict";

(() => {
  /** Longer than a tap, and than the start of a scroll. */
  const HOLD_MS = 300;
  const root = document.documentElement;
  let timer = 0;
  let held = false;

  /** @param {Event} event */
  const coverUnder = ({ target }) => (target instanceof Element ? target.closest("[data-peek]") : null);

  /** @param {Event} event */
  const overSecrets = ({ target }) =>
    target instanceof Element &&
    target.closest("#slots, #stage, #beside, #recent, #echo, #drawer, #keypad .private") !== null &&
    document.querySelector(".discreet [data-in-hand], .covering") !== null;

  /** @param {boolean} on */
  function show(on) {
    clearTimeout(timer);
    root.classList.toggle("peeking", on);
    for (const cover of document.querySelectorAll("[data-peek]")) cover.toggleAttribute("data-peeking", on);
  }
  const stop = () => show(false);

  document.addEventListener("pointerdown", (event) => {
    held = false;
    if (event.button !== 0) return;
    const peek = () => ((held = true), show(true));
    if (coverUnder(event)) peek();
    else if (overSecrets(event)) timer = setTimeout(peek, HOLD_MS);
    else return;
    // These go to the element first touched, even once a new board has taken it off the page.
    for (const name of ["touchend", "touchcancel"]) event.target?.addEventListener(name, stop, { once: true });
  });
  // A finger that is already peeking may go on to scroll.
  document.addEventListener("pointercancel", (event) => (held && event.pointerType === "touch") || stop());
  // Letting go is not a tap on whatever lies under the finger.
  window.addEventListener("click", (event) => {
    if (!held || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
  document.addEventListener("click", ({ target }) => target instanceof Element && target.closest("[data-uncover]") && root.classList.toggle("uncovered"));
  document.addEventListener("keydown", (event) => {
    // A button inside the cover keeps its own keys.
    if (![" ", "Enter"].includes(event.key) || coverUnder(event) !== event.target) return;
    event.preventDefault();
    show(true);
  });
  // A long press would otherwise open the browser's menu, and end the peek.
  document.addEventListener("contextmenu", (event) => (coverUnder(event) || overSecrets(event)) && event.preventDefault());
  for (const name of ["pointerup", "keyup", "visibilitychange"]) document.addEventListener(name, stop);
  window.addEventListener("blur", stop);
})();
