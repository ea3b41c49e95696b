// Brings the board into line with the server's new one, changing only what differs. That is quicker than drawing it
// afresh, and a button that stays keeps its focus, and the tap that is on its way to it.
/* exported redraw */
"use strict";

/**
 * @param {HTMLElement} board
 * @param {string} html
 */
function redraw(board, html) {
  const { Idiomorph, htmx } = /** @type {any} */ (window);
  // What fetches its own content must do so again, and only a new element does.
  for (const fetching of board.querySelectorAll("[hx-get]")) fetching.remove();
  const skipIfSame = (/** @type {Node} */ old, /** @type {Node} */ fresh) => !old.isEqualNode(fresh);
  Idiomorph.morph(board, html, { morphStyle: "innerHTML", callbacks: { beforeNodeMorphed: skipIfSame } });
  for (const fetching of board.querySelectorAll("[hx-get]")) htmx.process(fetching);
}
