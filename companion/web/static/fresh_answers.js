// Safari's engine gives a request the answer to an identical one that is still on its way, which may be a turn old.
"use strict";

(() => {
  let asked = 0;
  document.addEventListener("htmx:configRequest", (event) => {
    /** @type {CustomEvent<{ headers: Record<string, string> }>} */ (event).detail.headers["X-Asked"] = String(++asked);
  });
})();
