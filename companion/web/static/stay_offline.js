// With no connection a link or a form would lead to an error page, and the keypad could not be loaded again.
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

  const inDoubt = () => !("pocket" in document.body.dataset || document.getElementById("connection")?.hidden);

  /**
   * The warning also shows for an app that answers but cannot save, and then the tap is wanted.
   * @param {Event} event
   * @param {string} url
   * @param {() => void} leave
   */
  function leaveIfAnswered(event, url, leave) {
    event.preventDefault();
    fetchOwn(url, { method: "HEAD", signal: AbortSignal.timeout?.(PATIENCE_MS) }).then(leave, explain);
  }

  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href]");
    if (link instanceof HTMLAnchorElement && inDoubt()) leaveIfAnswered(event, link.href, () => location.assign(link.href));
  });

  let answered = false;
  document.addEventListener("submit", (event) => {
    if (answered || !inDoubt()) return;
    const form = /** @type {HTMLFormElement} */ (event.target);
    leaveIfAnswered(event, location.href, () => {
      answered = true;
      form.requestSubmit(event.submitter);
      answered = false;
    });
  });
})();
