// The Print button above a sheet. The studio's own Print arrives with #print, and then needs no second tap.
"use strict";

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());

addEventListener("load", async () => {
  if (location.hash !== "#print") return;
  // So that Back or a reload does not print again.
  history.replaceState(null, "", location.pathname + location.search);
  // Printing does not wait for the sheets' fonts. If one cannot be had, another stands in.
  await Promise.allSettled([...document.fonts].map((face) => face.load()));
  window.print();
});
