// The set-up form: rows of players come and go here, and the server says which rules suit them.
(() => {
  "use strict";
  const form = document.getElementById("setup");
  const seats = document.getElementById("seats");
  const rules = document.getElementById("rules");
  const addButton = document.getElementById("add-player");
  let dealerChosen = seats.lastElementChild.querySelector("[name=dealer]:checked") === null;

  function renumber() {
    const rows = [...seats.children];
    rows.forEach((row, seat) => {
      const name = row.querySelector("[name=name]");
      name.placeholder = msg("Player {number}", { number: seat + 1 });
      name.setAttribute("aria-label", name.placeholder);
      for (const radio of row.querySelectorAll("[type=radio]")) radio.value = seat;
      const remove = row.querySelector("[data-remove]");
      remove.setAttribute("aria-label", msg("Remove player {number}", { number: seat + 1 }));
      remove.disabled = rows.length <= 2;
    });
    addButton.hidden = rows.length >= Number(form.querySelector("[name=game]:checked").dataset.most);
  }

  function changed() {
    // Until somebody says otherwise the last named deals, so the first named starts.
    if (!dealerChosen || !seats.querySelector("[name=dealer]:checked")) {
      seats.lastElementChild.querySelector("[name=dealer]").checked = true;
    }
    renumber();
    htmx.trigger(rules, "refresh");
  }

  addButton.addEventListener("click", () => {
    const row = seats.lastElementChild.cloneNode(true);
    const name = row.querySelector("[name=name]");
    name.value = "";
    name.removeAttribute("aria-invalid");
    row.querySelector(".error")?.remove();
    for (const radio of row.querySelectorAll("[type=radio]")) radio.checked = false;
    seats.append(row);
    name.focus();
    changed();
  });

  seats.addEventListener("click", (event) => {
    if (!event.target.closest("[data-remove]")) return;
    event.target.closest(".seat").remove();
    changed();
  });

  seats.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.name !== "name") return;
    event.preventDefault();
    const next = event.target.closest(".seat").nextElementSibling;
    if (next) next.querySelector("[name=name]").focus();
    else event.target.blur();
  });

  form.addEventListener("change", (event) => {
    dealerChosen ||= event.target.name === "dealer";
    changed();
  });

  let open = [];
  rules.addEventListener("htmx:beforeSwap", () => {
    open = [...rules.querySelectorAll("details[open]")].map((details) => details.id);
  });
  rules.addEventListener("htmx:afterSwap", () => {
    for (const id of open) document.getElementById(id).open = true;
  });

  renumber();
})();
