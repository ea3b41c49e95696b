// Pass the phone. The server decides whose cards it sends; this hides those that a page has already, without waiting for it.
"use strict";

(() => {
  const STEP_MS = 100;
  /** How long a borrower's last taps are waited for, in steps. */
  const PATIENCE = 100;
  const { table, who = "", holder } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  /** Set while the phone is lent, for the owner's pages in other tabs and in the browser's memory. */
  const LENT = `companion:1:${table}:lent`;
  const hide = () => document.documentElement.classList.add("passed-on");
  const sending = () => document.body.hasAttribute("data-waiting");

  function followTheLoan() {
    try {
      if (holder === "owner") localStorage.removeItem(LENT);
      else localStorage.setItem(LENT, "true");
    } catch {
      // Where storage is refused, an owner's page learns of the loan when it next asks the server.
    }
  }

  function asTheOwner() {
    function leaveIfLent() {
      try {
        if (!localStorage.getItem(LENT)) return;
      } catch {
        return;
      }
      hide();
      location.replace(who);
    }
    for (const name of ["pageshow", "storage", "visibilitychange"]) addEventListener(name, leaveIfLent);

    const form = document.getElementById("pass-the-phone");
    form?.addEventListener("submit", (event) => {
      form.querySelector("p")?.toggleAttribute("hidden", !sending());
      if (!sending()) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }

  function asTheBorrower() {
    const passing = /** @type {HTMLElement} */ (document.getElementById("passing"));
    const pause = () => new Promise((resume) => setTimeout(resume, STEP_MS));
    let leaving = false;
    let unloading = false;

    /** @param {boolean} forget */
    async function done(forget) {
      hide();
      if (leaving) return;
      leaving = true;
      const request = { method: "POST", headers: { "X-CSRF-Token": document.body.dataset.csrf ?? "", "HX-Request": "true" }, body: new URLSearchParams(forget ? { forget: "" } : {}) };
      for (;;) {
        for (let step = 0; sending() && step < PATIENCE; step++) await pause();
        const answer = await fetchOwn(passing.dataset.coverAt ?? "", request).catch(() => null);
        if (answer) return location.replace(forget && answer.ok ? `${who}?forgotten` : who);
        passing.querySelector("p")?.removeAttribute("hidden");
        for (let step = 0; step < 10; step++) await pause();
      }
    }

    // A reload must ask for the cover, and not send the form again.
    history.replaceState(null, "", who);
    document.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-done]");
      if (button) done(button.getAttribute("data-done") === "forget");
    });
    document.addEventListener("visibilitychange", () => document.hidden && !unloading && done(false));
    addEventListener("pagehide", () => ((unloading = true), hide()));
    addEventListener("pageshow", ({ persisted }) => persisted && location.replace(who));
    if (document.hidden) done(false);
  }

  followTheLoan();
  if (holder === "owner") asTheOwner();
  else if (holder === "borrower") asTheBorrower();
})();
