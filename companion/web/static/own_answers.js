// A proxy answers when the app is down, and a Wi-Fi sign-in page answers everything. Only the app's answers
// carry its mark (see web/response_headers.py), so any other is treated as a request that never got through.
/* exported fetchOwn */
"use strict";

const fetchOwn = (() => {
  const MARK = "X-Companion";

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { detail } = /** @type {CustomEvent<{ xhr: XMLHttpRequest }>} */ (event);
    if (detail.xhr.getResponseHeader(MARK)) return;
    event.preventDefault();
    event.target?.dispatchEvent(new CustomEvent("htmx:sendError", { bubbles: true, detail }));
  });

  /**
   * Like `fetch`, and rejects as that does with no connection.
   * @param {string} url
   * @param {RequestInit} [options]
   */
  return async (url, options) => {
    const answer = await fetch(url, options);
    if (answer.headers.has(MARK)) return answer;
    throw new TypeError();
  };
})();
