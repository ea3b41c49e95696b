// The phone keeps the ratings of its hands, and sends them with each request, so that none is worked out twice.
"use strict";

(() => {
  const KEY = "companion:1:progress:ratings";

  // Where storage is full or refused, the page itself holds them.
  function kept() {
    const shown = document.getElementById("kept")?.dataset.kept;
    try {
      if (shown !== undefined) localStorage.setItem(KEY, shown);
      return localStorage.getItem(KEY) ?? "";
    } catch {
      return shown ?? "";
    }
  }

  document.addEventListener("htmx:afterSwap", kept);
  document.addEventListener("htmx:configRequest", (event) => {
    /** @type {CustomEvent<{ parameters: Record<string, string> }>} */ (event).detail.parameters.kept = kept();
  });
})();
