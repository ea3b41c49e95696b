// A part of the page that fails to arrive says so, and can be asked for again.
"use strict";

(() => {
  /**
   * @typedef {{ elt: HTMLElement, target: HTMLElement, xhr: XMLHttpRequest, requestConfig: { verb: string, path: string } }} Exchange
   * @typedef {{ config: { timeout: number }, ajax(verb: string, path: string, context: object): Promise<void> }} Htmx
   */
  const { htmx } = /** @type {{ htmx: Htmx }} */ (/** @type {unknown} */ (window));
  const PATIENCE_MS = 30_000;
  // In the pocket edition no connection can drop, so a slow answer is waited for.
  if (!document.currentScript?.hasAttribute("data-pocket")) htmx.config.timeout = PATIENCE_MS;

  /** @type {Map<HTMLElement, HTMLElement>} */
  const notices = new Map();
  /** @param {Event} event */
  const exchange = (event) => /** @type {CustomEvent<Exchange>} */ (event).detail;

  /** @param {HTMLElement} target */
  function clear(target) {
    notices.get(target)?.remove();
    notices.delete(target);
    target.classList.remove("failed");
  }

  /** @param {Event} event */
  function failed(event) {
    const { elt, target, xhr, requestConfig } = exchange(event);
    const [notice, cause, button] = ["div", "p", "button"].map((tag) => document.createElement(tag));
    const explained = event.type === "htmx:responseError" && xhr.responseText;
    cause.textContent = explained || msg("This part did not arrive. Check the connection.");
    Object.assign(button, { type: "button", className: "button", textContent: msg("Try again") });
    // A second failure comes back here as an event.
    button.onclick = () => htmx.ajax(requestConfig.verb, requestConfig.path, { source: elt, target }).catch(() => {});
    notice.className = "notice warning dropped";
    notice.setAttribute("role", "alert");
    notice.append(cause, button);
    clear(target);
    notices.set(target, notice);
    target.classList.add("failed");
    target.before(notice);
  }

  for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) document.addEventListener(name, failed);
  document.addEventListener("htmx:beforeRequest", (event) => clear(exchange(event).target));
  window.addEventListener("online", () => [...notices.values()].forEach((notice) => notice.querySelector("button")?.click()));
})();
