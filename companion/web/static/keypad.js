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
    if (piece[0] === "P") return names[piece] ?? piece;
    const card = piece.replace(/^T/, "10").replace(/[SHDC]$/, (suit) => "♠♥♦♣"["SHDC".indexOf(suit)]);
    return element("b", { class: /[♥♦]/.test(card) ? "pip red" : "pip" }, `${card}\ufe0e`);
  });
}

class Keypad {
  // `hooks`: send(text, draft) for a finished entry, and hint(text), which promises a sentence.
  constructor(root, shelf, hooks) {
    Object.assign(this, { root, shelf, hooks, hints: new Map() });
  }

  // `start` is where a fresh entry begins. A half-entered one carries on undisturbed.
  update(facts, start) {
    if (facts.stamp !== this.facts?.stamp) this.hints.clear();
    if (facts.hand !== this.facts?.hand) this.draft = this.shelf.get(`draft:${facts.hand}`);
    Object.assign(this, { facts, offered: start });
    const draft = this.draft;
    if (draft && draft.seat !== facts.seat) this.keep(null);
    else if (draft && !draft.mend && draft.trail.every((place) => place.step in facts.keypad.steps)) draft.pad = facts.keypad;
    // Redrawing under a finger would swallow its tap, so it is done only if something has changed.
    const look = JSON.stringify([facts.keypad, this.start, this.draft?.trail, facts.hand]);
    if (look !== this.look) this.draw();
    this.look = look;
  }

  // Cards that the server asks for can be put off with Later, until the log moves on.
  get asking() {
    return `${this.facts.hand} ${this.facts.after} ${this.offered.step}`;
  }

  get start() {
    const putOff = this.shelf.get("later") === this.asking;
    return putOff ? { step: this.facts.keypad.turn, values: { actor: this.offered.values.actor } } : this.offered;
  }

  fresh() {
    const { hand, seat, after, keypad: pad } = this.facts;
    return { hand, seat, after, pad, trail: [Walk.arrive(pad, this.start.step, this.start.values || {}).place] };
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
    this.keep(how(draft, draft.trail.at(-1)) === null ? null : draft);
    this.draw();
  }

  resume(draft) {
    this.keep(draft);
    this.draw();
  }

  // From the coach, or from an entry that is being mended. Back leads to the start of a turn.
  jump(start, mend, pad = this.facts.keypad) {
    const values = { ...pad.start.values, ...start.values };
    const trail = start.step === pad.turn ? [] : [Walk.arrive(pad, pad.turn, { actor: values.actor }).place];
    const draft = { ...this.fresh(), pad, mend, trail };
    this.resume(this.follow(draft, Walk.arrive(pad, start.step, values)) === null ? null : draft);
  }

  follow(draft, outcome) {
    if (outcome.place) return draft.trail.push(outcome.place);
    this.keep(null);
    this.hooks.send(outcome.send, draft, outcome.values);
    return null;
  }

  press(key) {
    this.change((draft, place) => {
      const step = draft.pad.steps[place.step];
      const outcome = Walk.press(draft.pad, key, Walk.valuesAt(step, place));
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
    const atTurn = place.step === draft.pad.turn;
    const actors = atTurn && !this.facts.practice && draft.pad.actors.length > 1 && this.actors(draft.pad, values.actor);
    const back = draft.trail.length > 1 && element("button", { onclick: () => this.back(), "data-back": "" }, msg("‹ Back"));
    const count = step.pick?.most > 1 && element("span", {}, msg_for("cards picked", "{picked} of {most}", { picked: place.picked.length, most: step.pick.most }));
    this.root.replaceChildren(
      ...[
        draft.mend && element("div", { class: "mending" }, draft.mend.title, element("button", { onclick: () => this.resume(null) }, msg("Cancel"))),
        actors,
        element("div", { class: "prompt" }, back, element("p", { id: "prompt" }, show(step.prompt)), count),
        step.hint && this.hint(Walk.fill(step.hint, values)),
        step.pick && this.cards(step, place, values),
        step.tally && this.tally(step.tally, place, values, draft.pad.names),
        step.text_into && this.textField(place),
        this.keys(step, place, values, show),
      ].filter(Boolean),
    );
    this.root.dataset.step = place.step;
    this.root.classList.toggle("resting", !this.draft && (this.facts.over || !step.keys));
    this.fitLabels();
    if (scrolled) this.root.querySelector(".deck")?.scrollTo(0, scrolled);
    const buttons = this.root.querySelectorAll("button");
    if (focused >= 0) (buttons[focused] || buttons[0])?.focus({ preventScroll: true });
  }

  // Names and fonts vary too much to guess, so a label that overflows is made smaller, and only then broken.
  fitLabels() {
    let keys = [...this.root.querySelectorAll(".keys:not(.tally) .key")];
    for (const size of ["long", "longer"]) {
      keys = keys.filter((key) => key.scrollWidth > key.clientWidth || key.firstChild.offsetHeight > 40);
      for (const key of keys) key.classList.add(size);
    }
  }

  actors(pad, actor) {
    const choose = (seat) =>
      this.change((draft) => {
        draft.trail = [Walk.arrive(pad, pad.turn, { ...draft.trail.at(-1).values, actor: seat }).place];
        draft.after = this.facts.after;
        return !draft.mend && this.start.step === pad.turn && seat === this.start.values?.actor ? null : draft;
      });
    const chip = (seat) =>
      element("button", { onclick: () => choose(seat), "aria-pressed": seat === actor, "data-actor": seat }, element("span", {}, pad.names[seat]));
    const classes = pad.actors.length > 8 ? "actors two-rows" : "actors";
    return element("div", { class: classes, role: "group", "aria-label": msg("Whose turn") }, pad.actors.map(chip));
  }

  keys(step, place, values, show) {
    const short = step.pick && place.picked.length < (step.pick.least || 0);
    // One card saves itself, so its Save key would never be used.
    const needless = step.pick?.at_once && step.pick.most === 1 && !place.picked.length ? step.keys[0] : null;
    const buttons = Walk.offered(step, values).filter((key) => key !== needless).map((key) => {
      const button = element(
        "button",
        { class: `key ${key.style || ""}`, onclick: () => this.press(key), "data-key": Walk.fill(key.label, values) },
        element("span", {}, show(key.label || "")),
        key.note && element("small", {}, show(key.note)),
      );
      if (key.spoken) button.setAttribute("aria-label", element("span", {}, show(key.spoken)).textContent);
      button.disabled = Boolean(short) && key === step.keys[0];
      return button;
    });
    const block = element("div", { class: `keys ${step.layout || ""}` }, buttons);
    block.style.setProperty("--columns", step.columns);
    return block;
  }

  cards(step, place, values) {
    const { pick } = step;
    const cards = Walk.choices(pick, values);
    const barred = Walk.words(Walk.fill(pick.without, values));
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
      const classes = `key card${!pick.among && card[0] === "A" ? " ace" : ""}${card === "JK" ? " long" : ""}${could?.includes(card) === false ? " unlikely" : ""}`;
      const button = element("button", { class: classes, onclick: () => toggle(index), "aria-pressed": picked, "data-card": card }, display(card, {}));
      button.disabled = !picked && barred.includes(card);
      return button;
    });
    const block = element("div", { class: pick.among ? "keys few" : "deck" }, buttons);
    block.style.setProperty("--columns", Math.min(7, cards.length));
    return block;
  }

  tally(tally, place, values, names) {
    const tap = (seat) =>
      this.change((_, here) => {
        const count = here.counts[seat] || 0;
        here.counts[seat] = here.missing ? "?" : count === "?" || count >= tally.most ? 0 : count + 1;
        here.missing = false;
      });
    const seats = Walk.tallied(tally, values).map((seat) =>
      element(
        "button",
        { class: place.counts[seat] ? "key counted" : "key", onclick: () => tap(seat), "data-tally": seat },
        element("span", {}, names[seat]),
        element("b", {}, place.counts[seat] || 0),
      ),
    );
    const miss = () => this.change((_, here) => void (here.missing = !here.missing));
    const missed = element(
      "button",
      { class: "key quiet", onclick: miss, "aria-pressed": Boolean(place.missing), "data-missed": "" },
      msg_for("a key for an answer that was not seen", "Missed"),
      element("small", {}, place.missing ? msg_for("under “Missed”", "tap whose") : msg_for("under “Missed”", "an answer")),
    );
    const block = element("div", { class: "keys tally" }, seats, missed);
    block.style.setProperty("--columns", seats.length === 4 || seats.length === 5 ? 3 : Math.min(4, seats.length + 1));
    return block;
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
