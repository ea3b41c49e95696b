// Back may bring a page out of the browser's memory as it was, or put old answers and frames into a fresh one.
// A page that only shows what the server holds is fetched again, unless the server is out of reach.
"use strict";

addEventListener("pageshow", async ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!persisted && !(arrival?.type === "back_forward" && document.querySelector("iframe"))) return;
  const address = location.href.split("#")[0];
  const answer = await fetchOwn(address).catch(() => null);
  if (answer) location.replace(address);
});
