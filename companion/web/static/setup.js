// The set-up form: rows of players come and go here, and the server says which rules suit them.
(() => {
  "use strict";
  const form = document.getElementById("setup");
  const seats = document.getElementById("seats");
  const rules = document.getElementById("rules");
  const addButton = document.getElementById("add-player");
  const same = document.getElementById("same-players");
  const dealers = document.getElementById("dealers");
  // Each of these has a row for every player, in the same order.
  const lists = [seats, dealers, document.getElementById("helps")].filter(Boolean);
  let dealerChosen = "dealerChosen" in form.dataset || dealers.lastElementChild.querySelector(":checked") === null;

  const rowsOf = (seat) => lists.map((list) => list.children[seat]);
  const helps = () => [...form.querySelectorAll("[name=help]")];
  const myName = () => seats.querySelector(".seat:has([name=me]:checked) [name=name]")?.value.trim().toLowerCase();
  let me = myName();

  function renumber() {
    const rows = [...seats.children];
    rows.forEach((row, seat) => {
      const name = row.querySelector("[name=name]");
      name.placeholder = msg("Player {number}", { number: seat + 1 });
      name.setAttribute("aria-label", name.placeholder);
      for (const each of rowsOf(seat)) {
        for (const radio of each.querySelectorAll("[type=radio]")) radio.value = seat;
        for (const label of each.querySelectorAll("[data-player]")) label.textContent = name.value.trim() || name.placeholder;
      }
      const remove = row.querySelector("[data-remove]");
      remove.setAttribute("aria-label", msg("Remove player {number}", { number: seat + 1 }));
      remove.disabled = rows.length <= 2;
      const up = dealers.children[seat].querySelector("[data-up]");
      up.setAttribute("aria-label", msg("Move player {number} up", { number: seat + 1 }));
      up.disabled = seat === 0;
    });
    for (const level of form.querySelectorAll("[name=level]")) level.checked = helps().every((help) => help.value === level.value);
    addButton.hidden = rows.length >= Number(form.querySelector("[name=game]:checked").dataset.most);
  }

  function changed() {
    // Until somebody says otherwise the last named deals, so the first named starts.
    if (!dealerChosen || !dealers.querySelector("[name=dealer]:checked")) {
      dealers.lastElementChild.querySelector("[name=dealer]").checked = true;
    }
    renumber();
    htmx.trigger(rules, "refresh");
  }

  addButton.addEventListener("click", () => {
    for (const list of lists) {
      const copy = list.lastElementChild.cloneNode(true);
      for (const radio of copy.querySelectorAll("[type=radio]")) radio.checked = radio.defaultChecked = false;
      for (const person of copy.querySelectorAll("[name=person]")) person.value = -1;
      for (const help of copy.querySelectorAll("[name=help]")) help.value = helps().at(-1).value;
      list.append(copy);
    }
    const row = seats.lastElementChild;
    const name = row.querySelector("[name=name]");
    name.value = "";
    name.removeAttribute("aria-invalid");
    row.querySelector(".error")?.remove();
    name.focus();
    changed();
  });

  form.addEventListener("click", (event) => {
    const button = event.target.closest("[data-remove], [data-up]");
    if (!button) return;
    const seat = [...button.parentElement.parentElement.children].indexOf(button.parentElement);
    for (const row of rowsOf(seat)) {
      if ("remove" in button.dataset) row.remove();
      else row.after(row.previousElementSibling ?? "");
    }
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
