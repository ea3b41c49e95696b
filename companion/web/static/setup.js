// The set-up form: rows of players come and go here, and the server says which rules suit them.
(() => {
  "use strict";
  const form = document.getElementById("setup");
  const seats = document.getElementById("seats");
  const rules = document.getElementById("rules");
  const addButton = document.getElementById("add-player");
  const same = document.getElementById("same-players");
  let dealerChosen = "dealerChosen" in form.dataset || seats.lastElementChild.querySelector("[name=dealer]:checked") === null;

  const helps = () => [...seats.querySelectorAll("[name=help]")];
  const myName = () => seats.querySelector(".seat:has([name=me]:checked) [name=name]")?.value.trim().toLowerCase();
  let me = myName();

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
      const up = row.querySelector("[data-up]");
      up.setAttribute("aria-label", msg("Move player {number} up", { number: seat + 1 }));
      up.disabled = seat === 0;
      row.querySelector("[name=help]")?.setAttribute("aria-label", msg("Help for player {number}", { number: seat + 1 }));
    });
    for (const level of form.querySelectorAll("[name=level]")) level.checked = helps().every((help) => help.value === level.value);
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
    for (const radio of row.querySelectorAll("[type=radio]")) radio.checked = radio.defaultChecked = false;
    for (const person of row.querySelectorAll("[name=person]")) person.value = -1;
    for (const help of row.querySelectorAll("[name=help]")) help.value = helps().at(-1).value;
    const name = row.querySelector("[name=name]");
    name.value = "";
    name.removeAttribute("aria-invalid");
    row.querySelector(".error")?.remove();
    seats.append(row);
    name.focus();
    changed();
  });

  seats.addEventListener("click", (event) => {
    const row = event.target.closest(".seat");
    if (event.target.closest("[data-remove]")) row.remove();
    else if (event.target.closest("[data-up]")) row.after(row.previousElementSibling ?? "");
    else return;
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
    const { name, value } = event.target;
    dealerChosen ||= name === "dealer";
    if (name === "level") for (const help of helps()) help.value = value;
    if (name === "game" && same) same.search = new URLSearchParams({ same: 1, game: value });
    // Somebody who puts the order right by typing the names again is still themselves.
    if (name === "me") me = myName();
    else if (name === "name" && me && value.trim().toLowerCase() === me) event.target.closest(".seat").querySelector("[name=me]").checked = true;
    changed();
  });

  same?.addEventListener("click", (event) => {
    event.preventDefault();
    location.replace(same.href);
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
