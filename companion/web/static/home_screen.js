// Over HTTPS: the screen stays awake during a hand, and a home-screen app hands its files to the share sheet.
"use strict";

(() => {
  const keepAwake = stayAwake(() => document.body.hasAttribute("data-in-hand"));
  new MutationObserver(keepAwake).observe(document.body, { attributeFilter: ["data-in-hand"] });
  keepAwake();

  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-file]");
    if (!(link instanceof HTMLAnchorElement && ShareSheet.installed())) return;
    event.preventDefault();
    const answer = await fetchOwn(link.href).catch(() => null);
    // Anything else is a refusal or a lost connection, which the page itself explains best.
    if (answer?.ok && answer.headers.has("Content-Disposition")) ShareSheet.handOver(await answer.blob(), answer.headers);
    else location.assign(link.href);
  });
})();
