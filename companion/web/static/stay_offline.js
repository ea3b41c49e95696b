// With no connection a link would lead to the browser's error page, and the keypad could not be loaded again.
"use strict";

(() => {
  const PATIENCE_MS = 3000;
  const drawer = /** @type {HTMLDialogElement} */ (document.getElementById("drawer"));

  function explain() {
    const textContent = msg("No connection, so this cannot be shown just now.");
    const notice = Object.assign(document.createElement("p"), { id: "drawer-title", className: "notice warning", textContent });
    document.getElementById("drawer-content")?.replaceChildren(notice);
    if (!drawer.open) drawer.showModal();
  }

  // The warning also shows for a server that answers but cannot save, and then the link is wanted.
  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href]");
    if (!(link instanceof HTMLAnchorElement) || "pocket" in document.body.dataset || document.getElementById("connection")?.hidden) return;
    event.preventDefault();
    fetch(link.href, { method: "HEAD", signal: AbortSignal.timeout?.(PATIENCE_MS) }).then(() => location.assign(link.href), explain);
  });
})();
