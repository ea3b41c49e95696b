// In practice the recent moves share a small screen with the marks, so taking up the pencil folds the keypad.
"use strict";

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest("[data-pen], [data-mark]"))) return;
  const [stage, grid] = ["#stage:has(~ #recent:not([hidden]))", "#stage .grid"].map((each) => document.querySelector(each));
  const fold = document.querySelector("#fold[aria-expanded=true]");
  if (stage && grid && fold instanceof HTMLElement && grid.getBoundingClientRect().bottom + stage.scrollTop > stage.getBoundingClientRect().bottom) fold.click();
});
