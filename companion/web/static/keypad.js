// Draws the keypad, and keeps the half-entered turn.
"use strict";

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  if (tag === "button") made.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "onclick") made.addEventListener("click", value);
    else if (value !== undefined) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

// Notation as a player reads it. It makes text nodes only, so a name can never become markup.
function display(text, names) {
  const pieces = text.split(/(\bP\d+\b|\b[A2-9TJQK][SHDC]\b|\bJK\b|(?:10|[2-9AJQK])?[♠♥♦♣])/);
  return pieces.map((piece, index) => {
    if (index % 2 === 0 || piece === "JK") return piece === "JK" ? msg("Joker") : piece;
    if (piece[0] === "P") return piece in names ? element("span", { "data-name": piece }, names[piece]) : piece;
    const card = piece.replace(/^T/, "10").replace(/[SHDC]$/, (suit) => "♠♥♦♣"["SHDC".indexOf(suit)]);
    return element("b", { class: `pip${/[♥♦]/.test(card) ? " red" : ""} suit-${"SHDC"["♠♥♦♣".indexOf(card.at(-1))]}` }, `${card}\ufe0e`);
  });
}

class Keypad {
  // `hooks`: send(text, draft) for a finished entry, and hint(text), which promises a sentence.
  constructor(root, shelf, hooks) {
    Object.assign(this, { root, shelf, hooks, hints: new Map() });
    window.addEventListener("resize", () => root.querySelector("#prompt") && !root.querySelector("input, #go-on") && this.draw());
  }

  // `start` is where a fresh entry begins. A half-entered one carries on undisturbed.
  update(facts, start) {
    if (facts.stamp !== this.facts?.stamp) this.hints.clear();
    if (facts.hand !== this.facts?.hand) this.draft = this.shelf.get(`draft:${facts.hand}`);
    Object.assign(this, { facts, offered: start });
    const draft = this.draft;
    if (draft && draft.seat !== facts.seat) this.keep(null);
    else if (draft && !draft.mend && draft.trail.every((place) => place.step in facts.keypad.steps)) {
      draft.pad = facts.keypad;
      for (const place of draft.trail) place.values = { ...place.values, ...this.carried };
    }
    // Redrawing under a finger would swallow its tap, so it is done only if something has changed.
    const look = JSON.stringify([facts.keypad, this.start, this.draft?.trail, facts.hand]);
    if (look !== this.look) this.draw();
    this.look = look;
  }

  // Cards that the server asks for can be put off with Later, until the log moves on.
  get asking() {
    return `${this.facts.hand} ${this.facts.after} ${this.offered.step}`;
  }

  get carried() {
    return Walk.carried(this.facts.keypad, this.offered.values);
  }

  get start() {
    const { hand, over, keypad } = this.facts;
    if (keypad.owed && !over && this.offered === keypad.start && !this.shelf.get(`later:${hand}`)) return keypad.owed;
    const putOff = this.shelf.get("later") === this.asking;
    return putOff ? { step: this.facts.keypad.turn, values: { ...this.carried, actor: this.offered.values.actor } } : this.offered;
  }

  fresh() {
    const { hand, seat, after, keypad: pad } = this.facts;
    return { hand, seat, after, pad, begun: Date.now(), trail: [Walk.arrive(pad, this.start.step, this.start.values || {}).place] };
  }

  keep(draft) {
    this.draft = draft;
    this.look = null;
    if (draft) this.shelf.put(`draft:${this.facts.hand}`, draft);
    else this.shelf.drop(`draft:${this.facts.hand}`);
  }

  // A draft's `after` stays as it was at its first tap, so the server can tell what this phone had not seen.
  change(how) {
    const draft = this.draft || this.fresh();
    this.look = null;
    const kept = how(draft, draft.trail.at(-1)) === null ? null : draft;
    // Sending an entry has drawn the next one's start already.
    if (!kept && !this.draft && this.look) return;
    this.keep(kept);
    this.draw();
  }

  resume(draft) {
    this.shelf.drop("folded");
    this.keep(draft);
    this.draw();
  }

  // From the coach, the grid, or an entry that is being mended. Back leads to the start of a turn.
  jump(start, mend, pad = this.facts.keypad) {
    const values = { ...pad.start.values, ...(!mend && this.carried), ...start.values };
    const trail = start.step === pad.turn ? [] : [Walk.arrive(pad, pad.turn, { ...Walk.carried(pad, values), actor: values.actor }).place];
    const draft = { ...this.fresh(), pad, mend, trail };
    this.resume(this.follow(draft, Walk.arrive(pad, start.step, values)) === null ? null : draft);
  }

  follow(draft, outcome) {
    if (outcome.place) return draft.trail.push(outcome.place);
    this.keep(null);
    draft.next = outcome.next;
    this.hooks.send(outcome.send, draft, outcome.values);
    return null;
  }

  press(key) {
    this.change((draft, place) => {
      const step = draft.pad.steps[place.step];
      const outcome = Walk.press(draft.pad, key, Walk.valuesAt(step, place));
      if (!draft.mend && !key.send && place.step === this.facts.keypad.owed?.step) {
        this.shelf.put(`later:${this.facts.hand}`, true);
        if (place.step !== this.offered.step) return null;
      }
      if (draft.mend || !step.pick || outcome.place?.step !== draft.pad.turn) return this.follow(draft, outcome);
      this.shelf.put("later", this.asking);
      return null;
    });
  }

  back() {
    this.change((draft) => {
      draft.trail.pop();
      const [first] = draft.trail;
      const untouched = draft.trail.length === 1 && (draft.after !== this.facts.after || first.values.actor === this.start.values?.actor);
      return untouched && !draft.mend && !first.picked ? null : draft;
    });
  }

  draw() {
    const draft = this.draft || this.fresh();
    const place = draft.trail.at(-1);
    const step = draft.pad.steps[place.step];
    const values = Walk.valuesAt(step, place);
    const show = (text) => display(Walk.fill(text, values), draft.pad.names);
    const focused = [...this.root.querySelectorAll("button")].indexOf(document.activeElement);
    const scrolled = this.root.querySelector(".deck")?.scrollTop;
    const { pad } = draft;
    const folded = Boolean(this.shelf.get("folded"));
    const actors = (place.step === pad.turn || step.opens_turn) && !this.facts.practice && Walk.actors(pad, values).length > 1;
    const back = draft.trail.length > 1 && !folded && element("button", { onclick: () => this.back(), "data-back": "" }, msg("‹ Back"));
    const count = step.pick?.most > 1 && element("span", {}, msg_for("cards picked", "{picked} of {most}", { picked: place.picked.length, most: step.pick.most }));
    const body = () => [
      actors && this.actors(pad, values),
      step.hint && this.hint(Walk.fill(step.hint, values)),
      step.pick && this.cards(step, place, values),
      step.tally && this.tally(step, place, pad),
      step.text_into && this.textField(place),
      ...this.keys(step, place, values, pad, show),
    ];
    this.root.replaceChildren(
      ...[
        draft.mend && element("div", { class: "mending" }, draft.mend.title, element("button", { onclick: () => this.resume(null) }, msg("Cancel"))),
        element("div", { class: "prompt" }, back, element("p", { id: "prompt" }, show(step.prompt)), count, (step.keys || folded) && this.foldKey(folded)),
        ...(folded ? [] : body()),
      ].filter(Boolean),
    );
    this.root.dataset.step = place.step;
    this.root.classList.toggle("my-move", values.actor === `P${this.facts.seat + 1}`);
    this.root.classList.toggle("resting", folded || (!this.draft && (this.facts.over || !step.keys)));
    fitLabels(this.root, this.facts.keypad.shorter);
    if (scrolled) this.root.querySelector(".deck")?.scrollTo(0, scrolled);
    const buttons = this.root.querySelectorAll("button");
    if (focused >= 0) (buttons[focused] || buttons[0])?.focus({ preventScroll: true });
  }

  foldKey(folded) {
    const fold = () => {
      const goOn = this.root.querySelector("#go-on");
      this.shelf.put("folded", !folded);
      this.draw();
      if (goOn) this.root.append(goOn);
    };
    const label = folded ? msg("Show the keypad") : msg("Fold the keypad away");
    return element("button", { id: "fold", onclick: fold, "aria-expanded": !folded, "aria-label": label });
  }

  // Every seat has a column, in use or not, so that no player ever moves.
  bySeat(pad, attributes, column) {
    const seats = Walk.seats(pad);
    const block = element("div", attributes, seats.map((seat) => element("div", { class: `seat-${seat}` }, column(seat))));
    block.style.setProperty("--columns", seats.length > 8 ? 5 : seats.length);
    return block;
  }

  actors(pad, values) {
    const choose = (seat) =>
      this.change((draft) => {
        const here = draft.trail.pop();
        draft.trail = [...(here.step === pad.turn ? [] : draft.trail), Walk.arrive(pad, here.step, { ...here.values, actor: seat }).place];
        draft.after = this.facts.after;
        return !draft.mend && this.start.step === here.step && seat === this.start.values?.actor ? null : draft;
      });
    return this.bySeat(pad, { class: "by-seat actors", role: "group", "aria-label": msg("Whose turn") }, (seat) => {
      const playing = Walk.actors(pad, values).includes(seat);
      const chip = playing ? { onclick: () => choose(seat), "aria-pressed": seat === values.actor, "data-actor": seat } : { disabled: "" };
      return element("button", { class: "seat-name", ...chip }, display(seat, pad.names));
    });
  }

  // A player with no keys, such as the asker, is greyed out. A key that is just the name needs no heading.
  columns(pad, keysOf) {
    return this.bySeat(pad, { class: "by-seat answers" }, (seat) => {
      const keys = keysOf(seat);
      if (keys[0]?.dataset.key === seat) return keys;
      const name = element("button", { class: "seat-name", disabled: "", "aria-label": pad.names[seat] }, display(seat, pad.names));
      return [name, keys.length > 0 && element("div", { role: "group", "aria-label": pad.names[seat] }, keys)];
    });
  }

  keys(step, place, values, pad, show) {
    const short = step.pick && place.picked.length < (step.pick.least || 0);
    // One card saves itself, so its Save key would never be used.
    const needless = step.pick?.at_once && step.pick.most === 1 && !place.picked.length ? step.keys[0] : null;
    const offered = Walk.offered(step, values).filter((key) => key !== needless);
    const draw = (key) => {
      const label = Walk.fill(key.label, values);
      const colour = label in pad.names ? `seat-${label}` : "";
      const button = element(
        "button",
        { class: `key ${key.style || ""} ${colour}`, onclick: () => this.press(key), "data-key": label },
        element("span", {}, show(key.label || "")),
        key.note && element("small", {}, show(key.note)),
      );
      if (key.spoken) button.setAttribute("aria-label", element("span", {}, show(spokenCards(Walk.fill(key.spoken, values)))).textContent);
      button.disabled = Boolean(short) && key === step.keys[0];
      return button;
    };
    const seated = offered.some((key) => key.seat);
    const rest = offered.filter((key) => !key.seat);
    const block = element("div", { class: `keys ${step.layout || ""}` }, rest.map(draw));
    block.style.setProperty("--columns", step.columns);
    return [seated && this.columns(pad, (seat) => offered.filter((key) => key.seat === seat).map(draw)), (rest.length > 0 || !seated) && block];
  }

  cards(step, place, values) {
    const { pick } = step;
    const cards = Walk.choices(pick, values);
    const barred = Walk.words(Walk.fill(pick.without, values));
    const doubtful = Walk.words(Walk.fill(pick.doubtful, values));
    // The picker covers the grid, so when I name the hidden cards it fades those that are ruled out.
    const { hidden, seat, keypad } = this.facts;
    const naming = this.draft?.trail.at(-2)?.step === keypad.turn && !this.draft.mend && values.actor === `P${seat + 1}`;
    const could = naming && !pick.among && pick.most === hidden?.size ? Walk.words(hidden.could) : null;
    const toggle = (index) => {
      let complete = false;
      this.change((_, { picked }) => {
        if (picked.includes(index)) return picked.splice(picked.indexOf(index), 1);
        if (pick.most === 1) picked.length = 0;
        if (picked.length < pick.most) picked.push(index);
        complete = pick.at_once && picked.length === pick.most;
      });
      if (complete) this.press(step.keys[0]);
    };
    const buttons = cards.map((card, index) => {
      const picked = place.picked.includes(index);
      const classes = `key card${!pick.among && card[0] === "A" ? " ace" : ""}${card === "JK" ? " long" : ""}${could?.includes(card) === false || doubtful.includes(card) ? " unlikely" : ""}`;
      const button = element("button", { class: classes, onclick: () => toggle(index), "aria-pressed": picked, "data-card": card }, display(card, {}));
      if (card !== "JK") button.setAttribute("aria-label", spokenCards(card));
      button.disabled = !picked && barred.includes(card);
      return button;
    });
    const block = element("div", { class: pick.among ? "keys few" : "deck" }, buttons);
    block.style.setProperty("--columns", Math.min(7, cards.length));
    return block;
  }

  tally({ tally, keys }, place, pad) {
    const tap = (seat, count) => {
      const wasComplete = Walk.countedOut(tally, place);
      this.change((_, here) => void (here.counts[seat] = count));
      if (!wasComplete && Walk.countedOut(tally, this.draft.trail.at(-1))) this.press(keys[0]);
    };
    const key = (seat, count) => {
      const missed = count === "?" ? { class: "key quiet", "aria-label": msg("I missed the answer") } : { class: "key" };
      return element("button", { ...missed, onclick: () => tap(seat, count), "aria-pressed": place.counts[seat] === count, "data-key": count, "data-tally": seat }, count);
    };
    const counts = [...Array(tally.most + 1).keys(), "?"];
    return this.columns(pad, (seat) => (Walk.tallied(tally, place.values).includes(seat) ? counts.map((count) => key(seat, count)) : []));
  }

  textField(place) {
    const field = element("input", { "aria-labelledby": "prompt", maxlength: 200, autocomplete: "off" });
    field.value = place.text || "";
    field.addEventListener("input", () => {
      const draft = this.draft || this.fresh();
      draft.trail.at(-1).text = field.value;
      this.keep(draft);
    });
    return field;
  }

  hint(text) {
    const line = element("p", { class: "hint", role: "status" });
    if (!this.hints.has(text)) this.hints.set(text, this.hooks.hint(text));
    this.hints.get(text).then((sentence) => {
      if (!sentence) this.hints.delete(text);
      line.append(sentence);
    });
    return line;
  }
}
