// Check my sheet: the pens, the grid and the counts. copied_sheet.py says how a mark is written.
"use strict";

(() => {
  /**
   * @typedef {object} Sheet What web/check_page.py sends.
   * @property {string[]} marks
   * @property {string[]} photographed Marks that are on the paper, where no tap can rub them out.
   * @property {Record<string, string>} faces By pen, how each mark on a card's own face begins.
   * @property {Record<string, string>} names By seat word.
   * @property {string} me
   * @property {Record<string, string[]>} groups The run and the set that a tap on each card offers.
   * @property {Record<string, string>} labels Each group as a player reads it.
   */

  const COUNT = /^(P\d+) has (?:at (least|most) )?(\d+) of (.+)$/;
  const DOUBLE_TAP_MS = 300;
  const page = document.body.dataset;
  /** @type {Sheet} */
  const sheet = JSON.parse(page.sheet ?? "{}");

  /**
   * @param {string} selector
   * @param {ParentNode} [within]
   */
  const every = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
  /** @param {string} selector */
  const one = (selector) => every(selector)[0];

  const drawer = /** @type {HTMLDialogElement} */ (one("#drawer"));
  const marks = new KeptMarks(sheet.marks, page, draw);
  let pen = one(`[data-pen=has][data-seat=${sheet.me}]`);
  // Counts the openings of the drawer, so that an answer which was overtaken can be dropped.
  let opened = 0;
  // When something last appeared or went away under the finger.
  let moved = 0;

  /**
   * The marks of which a box has one at most, by the pen that makes each.
   * @param {string} card
   * @param {string} [seat] Without one, the box is the card's own face.
   * @returns {Record<string, string>}
   */
  const boxOf = (card, seat) =>
    seat
      ? { has: `${seat} has ${card}`, lacks: `${seat} lacks ${card}` }
      : Object.fromEntries(Object.entries(sheet.faces).map(([kind, opening]) => [kind, `${opening} ${card}`]));

  /**
   * @param {HTMLElement} cell
   * @param {Set<string>} made
   */
  function drawCell(cell, made) {
    const spoken = [cell.dataset.name];
    for (const part of [cell, ...every("[data-box]", cell)]) {
      const seat = part.dataset.box;
      const box = Object.entries(boxOf(cell.dataset.card ?? "", seat));
      const tapped = box.find(([, mark]) => made.has(mark));
      const kind = (tapped ?? box.find(([, mark]) => sheet.photographed.includes(mark)))?.[0];
      part.toggleAttribute("data-photographed", Boolean(kind && !tapped));
      part.dataset.marked = kind ?? "";
      if (kind) spoken.push(one(`[data-pen=${kind}]${seat ? `[data-seat=${seat}]` : ""}`)?.textContent ?? "");
    }
    cell.setAttribute("aria-label", spoken.join(", "));
  }

  /** @param {RegExpMatchArray} found */
  function countChip([mark, seat, limit, number, group]) {
    const values = { who: sheet.names[seat], number, group: sheet.labels[group] };
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
    if (limit === "least") button.textContent = msg("{who}: at least {number} of {group}", values);
    else if (limit) button.textContent = msg("{who}: at most {number} of {group}", values);
    else button.textContent = msg("{who}: {number} of {group}", values);
    button.setAttribute("aria-label", msg("Rub out {count}", { count: button.textContent }));
    button.dataset.rub = mark;
    const item = document.createElement("li");
    item.append(button);
    return item;
  }

  /** @param {string} trouble */
  function draw(trouble) {
    const made = marks.all;
    for (const cell of every("[data-card]")) drawCell(cell, made);
    for (const joker of every("[data-joker]")) {
      const name = joker.dataset.joker;
      if (made.has(`mine ${name}`)) joker.textContent = msg("Joker: in my hand");
      else joker.textContent = made.has(`beside ${name}`) ? msg("Joker: face up") : msg("Joker: not seen");
    }
    const counts = [...made].map((mark) => mark.match(COUNT)).filter((found) => found !== null);
    const listed = counts.map(([mark]) => mark).join();
    if (one("#counts").dataset.listed !== listed) one("#counts").replaceChildren(...counts.reverse().map(countChip));
    one("#counts").dataset.listed = listed;
    Object.assign(one("#trouble"), { textContent: trouble, hidden: !trouble });
    document.body.toggleAttribute("data-waiting", marks.unsent.size > 0);
  }

  /** @param {HTMLElement} button */
  function takePen(button) {
    pen = button;
    for (const each of every("[data-pen]")) each.setAttribute("aria-pressed", String(each === pen));
    one("#prompt").textContent = pen.dataset.prompt ?? "";
  }

  /** @param {Node} content */
  function show(content) {
    one("#drawer-content").replaceChildren(content);
    if (!drawer.open) drawer.showModal();
    drawer.scrollTop = 0;
    moved = performance.now();
  }

  /** @param {string} textContent */
  const say = (textContent) => show(Object.assign(document.createElement("p"), { id: "drawer-title", className: "notice", textContent }));

  /**
   * An answer is asked for only once the server has every mark.
   * @param {string} url
   */
  async function open(url) {
    const turn = ++opened;
    say(msg("Working it out…"));
    let [ok, text] = [false, msg("No connection.")];
    try {
      if (await marks.flush()) {
        const response = await fetchOwn(url, { headers: { "HX-Request": "true" } });
        [ok, text] = [response.ok, await response.text()];
      } else text = marks.trouble;
    } catch {
      // The text already says so.
    }
    if (turn !== opened || !drawer.open) return;
    if (ok) show(document.createRange().createContextualFragment(text));
    else say(text);
  }

  /** @param {string} card */
  const ask = (card) => open(`${page.claim}?card=${card}`);

  /**
   * @param {string} card
   * @param {string} seat
   */
  function offerCounts(card, seat) {
    opened += 1;
    show(/** @type {HTMLTemplateElement} */ (one("#counting")).content.cloneNode(true));
    one("#drawer-title").textContent = seat === sheet.me ? msg("How many do you hold?") : msg("How many does {who} hold?", { who: sheet.names[seat] });
    every("[data-group]").forEach((row, at) => {
      row.dataset.code = sheet.groups[card][at];
      every("legend", row)[0].textContent = sheet.labels[sheet.groups[card][at]];
    });
  }

  /** @type {Record<string, (data: Record<string, string>, button: HTMLElement) => unknown>} */
  const taps = {
    "[data-pen]": (_, button) => takePen(button),
    "[data-card]"({ card }) {
      const { pen: kind = "", seat = "" } = pen.dataset;
      if (kind === "ask") return ask(card);
      if (kind === "count") return offerCounts(card, seat);
      const [box, made] = [boxOf(card, seat), marks.all];
      return marks.change(made.has(box[kind]) ? [] : [box[kind]], Object.values(box).filter((mark) => made.has(mark)));
    },
    "[data-joker]"({ joker }) {
      const round = [`mine ${joker}`, ...(one("[data-pen=beside]") ? [`beside ${joker}`] : [])];
      const at = round.findIndex((mark) => marks.all.has(mark));
      marks.change(round.slice(at + 1, at + 2), [`mine ${joker}`, `beside ${joker}`]);
    },
    "[data-count]"({ count }, button) {
      const limit = one("[name=limit]:checked").getAttribute("value");
      const group = button.closest("[data-group]")?.getAttribute("data-code");
      drawer.close();
      moved = performance.now();
      marks.change([`${pen.dataset.seat} has ${limit}${count} of ${group}`], []);
    },
    "[data-rub]"({ rub, open: onward }) {
      moved = performance.now();
      marks.change([], [rub]);
      if (onward) open(onward);
    },
    "[data-ask]": (data) => ask(data.ask),
    "[data-open]": (data) => open(data.open),
    "[data-close]": () => drawer.close(),
  };

  document.addEventListener("click", ({ target, detail }) => {
    // The second tap of a double would fall on whatever the first had just opened, or uncovered.
    if (!(target instanceof Element) || (detail > 1 && performance.now() - moved < DOUBLE_TAP_MS)) return;
    if (target === drawer) return drawer.close();
    for (const [selector, act] of Object.entries(taps)) {
      const button = target.closest(selector);
      if (button instanceof HTMLElement) return void act(/** @type {Record<string, string>} */ (button.dataset), button);
    }
  });

  takePen(pen);
  draw("");
  marks.flush();
  if (new URLSearchParams(location.search).has("photo")) {
    history.replaceState(null, "", location.pathname);
    one("#check").click();
  }
})();
