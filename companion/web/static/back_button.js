// The browser's Back closes a drawer or steps back on the keypad, and only then leaves the game.
"use strict";

(() => {
  // From the first tap the page has two entries in the history, and stays on the second.
  const guarded = () => history.state?.playing === true;

  function stepBack() {
    const dialog = document.querySelector("dialog[open]");
    if (dialog instanceof HTMLDialogElement) {
      if (dialog.id !== "cover") dialog.close();
      return dialog.id !== "cover";
    }
    const key = document.querySelector("#keypad [data-back]") ?? document.querySelector("#keypad .mending button");
    if (key instanceof HTMLElement) key.click();
    return key !== null;
  }

  function leave() {
    const home = document.getElementById("to-start");
    const fromSetUp = /\/(new|deal)(\?|$)/.test(document.referrer);
    if (fromSetUp && home instanceof HTMLAnchorElement) location.replace(home.href);
    else history.back();
  }

  window.addEventListener("popstate", () => {
    if (guarded()) return;
    // Forward, since a new entry would have no tap.
    if (stepBack()) history.forward();
    else leave();
  });
  // Back skips an entry that a page adds without a tap, and a script's own click is none.
  window.addEventListener("click", ({ isTrusted }) => isTrusted && !guarded() && history.pushState({ playing: true }, ""), true);
})();
