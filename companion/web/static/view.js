// The menu, and how this phone shows the cards, at every table. Each choice is a class on the root.
"use strict";

(() => {
  const KEY = "companion:1:view";
  const CHOICES = ["odds", "large", "four-colour", "discreet", "no-lamp"];
  const chosen = document.documentElement.classList;

  function recall() {
    try {
      const stored = (localStorage.getItem(KEY) ?? "").split(" ");
      for (const name of CHOICES) chosen.toggle(name, stored.includes(name));
    } catch {
      // Where storage is refused, a choice lasts as long as the page.
    }
  }

  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.closest("#menu"))) return;
    chosen.toggle(target.name, target.checked);
    try {
      localStorage.setItem(KEY, CHOICES.filter((name) => chosen.contains(name)).join(" "));
    } catch {
      // As above.
    }
  });

  document.addEventListener("click", ({ target }) => {
    const dialog = document.getElementById("menu");
    if (!(dialog instanceof HTMLDialogElement && target instanceof Element)) return;
    if (target === dialog) dialog.close();
    if (!target.closest("[data-menu]")) return;
    for (const box of dialog.querySelectorAll("input")) box.checked = chosen.contains(box.name);
    dialog.showModal();
  });

  window.addEventListener("storage", recall);
  window.addEventListener("pageshow", recall);
  recall();
})();
