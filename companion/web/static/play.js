// The play screen: keeps the board fresh, and passes taps to the outbox.
(() => {
  "use strict";
  const POLL_SHARED_MS = 600;
  const POLL_ALONE_MS = 2000;
  const NEWS_MS = 8000;
  const ENDING_MS = 900;

  const page = document.body.dataset;
  const byId = (id) => document.getElementById(id);
  const board = byId("board");
  const borrowed = "borrowed" in page;
  const shelf = borrowed ? new BorrowedShelf() : new Shelf(page.table);
  let facts = readFacts();
  let tab = (!facts.over && shelf.get("tab")) || facts.tab;
  let trouble = null;
  // Counts what has been put on the board, so that an answer which was overtaken can be dropped.
  let showing = 0;

  const place = () => ({ tab, showing: page.showing, playing: facts.over ? "" : 1 });
  const address = (url, values) => `${url}${url.includes("?") ? "&" : "?"}${new URLSearchParams(values)}`;
  // In the pocket edition no connection can drop, so a slow answer is waited for.
  const limit = (wait) => ("pocket" in page ? null : AbortSignal.timeout?.(wait));
  const get = (url, wait = 5000, signal = limit(wait)) => fetchOwn(url, { headers: { "HX-Request": "true" }, signal });

  const outbox = new Outbox(shelf, page.write, page.csrf, {
    place,
    landed: (html) => show(html),
    trouble: (message) => report(message),
    asked: () => (report(null), settle()),
    refused(item) {
      if (item.draft?.hand === facts.hand && !keypad.draft && !facts.book) keypad.resume(item.draft);
      report(null);
      settle();
    },
  });

  const keypad = new (borrowed ? BorrowedKeypad : Keypad)(shelf, {
    send({ line, told, next, isTurn }, draft, actor) {
      const fields = draft.mend ? { op: draft.mend.op, target: draft.mend.target, after: draft.mend.after } : { op: "add", after: draft.after, seen: facts.after };
      if (!draft.mend) Object.assign(fields, Book.basis(facts, draft, unsentEntries()));
      // Entering it again answers any complaint about the same draft.
      for (const item of shelf.all("refused")) if (item.draft?.mark === draft.mark) shelf.drop(`refused:${item.fields.id}`);
      draft.mark ||= String(Math.random());
      write({ ...fields, text: line, apart_from: "" }, { draft, actor, told, tookTurn: !draft.mend && isTurn, due: keypad.present.turn, before: keypad.present, next });
    },
    draw: () => computers.follow(facts, () => drawing.draw()) && drawing.forget(),
    missedTurnOf: (actor) => missedTurnOf(actor, facts, unsentEntries()),
    fillIn: (missed) => taps["[data-gap]"](missed),
  }, facts, facts.position);
  const hint = (draft) => get(address(page.hint, { draft, hand: facts.hand })).then((answer) => (answer.ok ? answer.text() : "")).catch(() => "");
  const drawing = new KeypadDrawing(byId("keypad"), keypad, hint);

  const pencil = new Pencil(board, (target, text) => write({ op: "mark", target, text }));
  const book = new Book(keypad);
  const questions = new Questions(shelf, outbox, settle);
  const computers = new Computers(byId("keypad"), shelf, () => outbox.waiting.length || write({ op: "step", after: facts.after }));

  function write(fields, extra) {
    outbox.add({ hand: facts.hand, seat: facts.seat, ...fields }, extra);
    settle();
  }

  // The board

  function readFacts() {
    return JSON.parse(byId("facts").dataset.json);
  }

  function show(html) {
    showing += 1;
    const before = facts;
    const scrolled = byId("stage").scrollTop;
    const open = [...board.querySelectorAll("details[open]")].map((details) => details.id);
    const echo = byId("echo")?.textContent;
    const turned = [...board.querySelectorAll("[data-turns-over]")].map((card) => card.dataset.turnsOver);
    redraw(board, html);
    facts = readFacts();
    if (facts.over !== before.over) tab = facts.tab;
    // The finger that ended the hand may come down again, where the way onward has just appeared.
    if (facts.over && !before.over) {
      document.body.toggleAttribute("data-just-ended", true);
      setTimeout(() => document.body.toggleAttribute("data-just-ended", false), ENDING_MS);
    }
    if (facts.tab === before.tab || facts.over !== before.over) {
      for (const card of board.querySelectorAll("[data-turns-over]")) card.classList.toggle("turning", !turned.includes(card.dataset.turnsOver));
    }
    // Another game has another stylesheet, another release other scripts, and another seat another layout.
    if (facts.game !== before.game || (facts.seat === null) !== (before.seat === null)) return location.reload();
    for (const id of open) byId(id)?.setAttribute("open", "");
    const urgent = board.querySelector("#stage > [role=alert], #stage > .notice");
    if (byId("echo") && byId("echo").textContent !== echo) byId("announcer").textContent = byId("echo").textContent;
    report(null);
    arrived();
    // Last, since it makes the browser lay the page out.
    if (scrolled && facts.tab === before.tab && !(urgent && facts.after !== before.after)) byId("stage").scrollTop = scrolled;
  }

  function arrived() {
    settle();
    flashNews();
    delete page.loading;
    page.onTab = facts.tab;
    if (byId("guide")) page.guide = byId("guide").dataset.keys;
    else delete page.guide;
    document.body.toggleAttribute("data-in-hand", !facts.over);
    document.body.toggleAttribute("data-covering", board.querySelector(".covering") !== null);
    if (byId("unfinished") && !outbox.waiting.length) refresh({ patient: 1 });
  }

  async function refresh(values, signal) {
    const asked = showing;
    try {
      const answer = await get(address(page.board, { tab, hand: page.showing, playing: place().playing, ...values }), values.patient ? 60000 : 5000, signal);
      const text = await answer.text();
      if (answer.headers.has("HX-Redirect")) location.assign(answer.headers.get("HX-Redirect"));
      else if (answer.status === 200 && text.includes('id="facts"')) {
        if (asked === showing) show(text);
        else if (tab !== facts.tab) refresh({}); // overtaken by a write that was sent from the tab before
      } else if (answer.headers.has("X-Unchanged")) (outbox.waiting.length && !outbox.waiting[0].question) || report(null);
      else throw new Error(answer.ok ? "" : text, { cause: "server" });
    } catch (error) {
      if (Poller.dropped(signal)) return;
      report(error.cause === "server" ? error.message : "");
      if (values.patient) setTimeout(() => asked === showing && refresh(values), 1000);
    }
  }

  // In trouble, the poll is not to be held, since its answer is what clears the warning.
  const poll = (signal) => outbox.sending || refresh({ stamp: facts.stamp, ...(trouble === null && { wait: 1 }) }, signal);
  const pace = () => (facts.shared || trouble !== null ? POLL_SHARED_MS : POLL_ALONE_MS);

  // What the phone knows and the server does not yet

  function report(message) {
    trouble = message;
    const count = outbox.waiting.length;
    const kept = count ? ` ${counted("{count} entry is kept on this phone to send later.", "{count} entries are kept on this phone to send later.", count)}` : "";
    const fragile = count && shelf.spare.size ? ` ${msg("This browser will not store them, so do not reload.")}` : "";
    byId("connection").hidden = trouble === null;
    document.body.toggleAttribute("data-behind", trouble !== null && unsentEntries().length > 0);
    const last = unsent().at(-1);
    const what = !facts.table ? null : last?.fields.op === "undo" ? msg("Undo") : last?.draft && (last.told ?? last.fields.text);
    const echo = what ? [" ", ...display(msg("The last: {entry}", { entry: what }), facts.table.names)] : [];
    byId("connection").replaceChildren((book.follow(facts, trouble === "") || trouble || msg("No connection. Keep logging.")) + kept + fragile, ...echo);
  }

  const unsent = () => outbox.waiting.filter((item) => item.fields.hand === facts.hand);

  function unsentActions() {
    const items = unsent();
    const undone = items.filter((item) => item.fields.op === "undo").map((item) => item.fields.target);
    return items.filter((item) => !["undo", "redo", "step"].includes(item.fields.op) && !undone.includes(`${facts.seat}.${item.fields.id}`));
  }

  const unsentEntries = () => unsentActions().filter((item) => item.fields.op !== "mark");

  function nextTarget(op) {
    const taken = unsent().filter((item) => item.fields.op === op).map((item) => item.fields.target);
    const own = op === "undo" ? unsentActions().map((item) => `${facts.seat}.${item.fields.id}`).reverse() : [];
    return [...own, ...byId(op).dataset.targets.split(" ").filter(Boolean)].find((target) => !taken.includes(target));
  }

  function settle() {
    document.body.toggleAttribute("data-waiting", outbox.waiting.length > 0);
    if (facts.seat === null) return;
    if (trouble !== null) report(trouble);
    for (const op of ["undo", "redo"]) if (byId(op)) byId(op).disabled = !nextTarget(op);
    const marking = unsentActions().filter(({ fields }) => fields.op === "mark").map(({ fields }) => [fields.target, fields.text]);
    pencil.draw({ ...facts.marks, ...Object.fromEntries(marking) }, facts.table);
    const filled = unsentEntries().filter((item) => item.fields.op === "insert").map((item) => `${item.actor} ${item.fields.target}`);
    for (const gap of board.querySelectorAll("[data-gap]")) gap.hidden = filled.includes(`${gap.dataset.gap} ${gap.dataset.target}`);
    const readable = (text) => element("span", {}, display(text, facts.table.names)).textContent;
    if (byId("undo")) showHistory(nextTarget("undo"), unsent().map(({ fields, told }) => ({ told, ...fields })), facts, readable);
    showRefusals();
    keypad.update({ ...facts, table: pencil.asMarked(facts.table) }, positionHere(facts, unsent()));
    keypad.hooks.draw();
  }

  function showRefusals() {
    const notices = shelf.all("refused").map((item) => {
      const dismiss = () => (shelf.drop(`refused:${item.fields.id}`), settle());
      const mine = item.draft && item.draft.mark === keypad.draft?.mark;
      const what = !mine && item.draft && [" ", ...display(msg("Not saved: {entry}", { entry: item.told ?? item.fields.text }), facts.table.names)];
      const retry = !mine && item.draft?.hand === facts.hand && element("button", { onclick: () => (keypad.resume(item.draft), settle()) }, msg("Fix"));
      const cause = item.draft ? display(item.cause, facts.table.names) : item.cause;
      return element("div", {}, element("p", {}, cause, what), retry, element("button", { onclick: dismiss }, msg("OK")));
    });
    byId("refused").replaceChildren(...questions.notices(facts.table.names), ...notices);
  }

  function flashNews() {
    const line = board.querySelector("[data-news]");
    if (!line) return;
    let seen = shelf.get("news");
    if (seen?.count !== line.dataset.news) shelf.put("news", (seen = { count: line.dataset.news, at: Date.now() }));
    line.hidden = Date.now() - seen.at > NEWS_MS;
    setTimeout(() => (line.hidden = true), NEWS_MS);
  }

  function tick() {
    const clock = byId("timer");
    clock.hidden = !facts.timer || Boolean(keypad.present?.over);
    if (clock.hidden) return;
    const turn = `${facts.hand} ${facts.timed_turn + unsentEntries().filter((item) => item.tookTurn).length}`;
    if (shelf.get("timer")?.turn !== turn) shelf.put("timer", { turn, at: Date.now() });
    const left = Math.max(0, facts.timer - Math.floor((Date.now() - shelf.get("timer").at) / 1000));
    clock.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : msg_for("the turn’s time is up", "Time");
    clock.classList.toggle("up", !left);
  }

  // Taps

  function openDrawer(content) {
    if (typeof content === "string") htmx.swap(byId("drawer-content"), content, { swapStyle: "innerHTML" });
    else byId("drawer-content").replaceChildren(content);
    if (!byId("drawer").open) byId("drawer").showModal();
    byId("drawer").scrollTop = 0;
  }

  async function ask(url, then) {
    let message = msg("No connection, so this cannot be shown just now.");
    try {
      const answer = await get(url, 30000);
      const text = await answer.text();
      if (answer.ok) return then(text);
      message = text;
    } catch {
      // The message already says so.
    }
    openDrawer(element("p", { id: "drawer-title", class: "notice warning" }, message));
  }

  function cover(on) {
    shelf.put("covered", on);
    if (on) byId("cover").showModal();
  }

  const taps = {
    "[data-tab]"({ tab: wanted }) {
      tab = wanted;
      if (!facts.over) shelf.put("tab", tab);
      showing += 1;
      refresh({});
    },
    "[data-open]": ({ open }) => ask(open, openDrawer),
    "[data-why]": ({ why, seat }) => ask(address(page.reasons, { card: why, seat: seat ?? "", hand: facts.hand }), openDrawer),
    "[data-op]"({ op, target, text, after }, button) {
      const { hand, seat } = button.closest("[data-hand]")?.dataset ?? {};
      byId("drawer").close();
      write({ op, target, text: text ?? "", after: after ?? "", ...(hand && { hand: Number(hand), seat: Number(seat) }) });
    },
    // With no connection, the present position serves for the missed turn.
    async "[data-gap]"({ gap, pad, target, title, after }) {
      const then = trouble === null && pad ? await get(pad, 2000).then((answer) => answer.json()).catch(() => null) : null;
      keypad.insert(gap, { op: "insert", target, title, after, position: then?.position });
    },
    "[data-reopen]": ({ reopen, target, title }) =>
      ask(reopen, (text) => {
        const { position, start, after, op } = JSON.parse(text);
        byId("drawer").close();
        if (start) keypad.jump(start, { op, target, title, after, position });
        else keypad.insert(undefined, { op, target, title, after, position });
      }),
    "[data-start]": ({ start }) => (facts.computer && !facts.deciding) || (byId("drawer").close(), keypad.jump(JSON.parse(start))),
    "[data-mark]": ({ mark }) => pencil.tapCard(mark),
    "[data-slot]": ({ slot }) => (pencil.tapSlot(slot), tab !== "grid" && pencil.filling && taps["[data-tab]"]({ tab: "grid" })),
    "#undo": () => write({ op: "undo", target: nextTarget("undo") }),
    "#redo": () => write({ op: "redo", target: nextTarget("redo") }),
    "[data-cover]": () => cover(true),
    "[data-close]": (_, button) => button.closest("dialog").close(),
  };

  document.addEventListener("click", (event) => {
    if (event.target === byId("drawer")) return byId("drawer").close();
    const cell = event.target.closest("#stage button.cell");
    if (cell && keypad.tapGrid(cell.id.slice(-2))) return;
    for (const [selector, act] of Object.entries(taps)) {
      const button = event.target.closest(selector);
      if (button) return act(button.dataset, button);
    }
  });
  document.addEventListener("htmx:responseError", ({ detail }) => (detail.target.textContent = detail.xhr.responseText));
  document.addEventListener("htmx:sendError", ({ detail }) => (detail.target.textContent = msg("No connection.")));
  byId("cover").addEventListener("close", () => cover(false));

  function wake() {
    if (document.hidden) return;
    outbox.flush();
    if ("pocket" in page) refresh({ stamp: facts.stamp });
  }
  document.addEventListener("visibilitychange", wake);
  window.addEventListener("online", wake);

  if (shelf.get("covered")) cover(true);
  arrived();
  outbox.flush();
  if (tab !== facts.tab) refresh({});
  if (!("pocket" in page)) new Poller(poll, pace).restart();
  setInterval(tick, 250);
})();
