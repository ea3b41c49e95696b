// Hold to peek. An element with `data-peek` has `data-peeking` for as long as a finger, the mouse button,
// Space or Enter is held on it. Stylesheets say what that uncovers. Give it a `tabindex` for the keyboard.
"use strict";

(() => {
  /** @param {Event} event */
  const coverUnder = ({ target }) => (target instanceof Element ? target.closest("[data-peek]") : null);

  /** @param {Event} event */
  const peek = (event) => coverUnder(event)?.setAttribute("data-peeking", "");

  function stop() {
    for (const cover of document.querySelectorAll("[data-peeking]")) cover.removeAttribute("data-peeking");
  }

  document.addEventListener("pointerdown", (event) => event.button === 0 && peek(event));
  document.addEventListener("keydown", (event) => {
    // A button inside the cover keeps its own keys.
    if (![" ", "Enter"].includes(event.key) || coverUnder(event) !== event.target) return;
    event.preventDefault();
    peek(event);
  });
  // A long press would otherwise open the browser's menu, and end the peek.
  document.addEventListener("contextmenu", (event) => coverUnder(event) && event.preventDefault());
  document.addEventListener("focusout", (event) => coverUnder(event)?.removeAttribute("data-peeking"));
  for (const name of ["pointerup", "pointercancel", "keyup", "visibilitychange"]) document.addEventListener(name, stop);
  window.addEventListener("blur", stop);
})();
