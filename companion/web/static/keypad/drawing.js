// Draws the keypad's screen, and lights on the grid the cards that are being asked for.
/* exported KeypadDrawing */
"use strict";

class KeypadDrawing {
  /**
   * @param {HTMLElement} root
   * @param {Keypad} keypad
   * @param {(draft: string) => Promise<string>} fetchHint
   */
  constructor(root, keypad, fetchHint) {
    this.root = root;
    this.keypad = keypad;
    this.fetchHint = fetchHint;
    /** What was drawn last, as JSON. */
    this.look = "";
    /** @type {Map<string, Promise<string>>} */
    this.hints = new Map();
    // The ruler is sized in rem, so labels are fitted again when the reader changes the size of text.
    // They also are when the keypad comes out from behind the result, where nothing could be measured.
    const ruler = element("div", { id: "ruler" });
    root.after(ruler);
    let size = "";
    const sizes = new ResizeObserver(() => {
      const [was, now] = [size, (size = `${root.clientWidth} ${ruler.clientHeight}`)];
      if (was && was !== now && this.look && !root.querySelector("input")) this.draw(true);
    });
    for (const each of [root, ruler]) sizes.observe(each);
  }

  /** @param {string} text */
  words(text) {
    return display(text, this.keypad.table.names);
  }

  /** Lets something else have the keypad's place. */
  forget() {
    this.look = "";
    this.light([]);
  }

  /** @param {string[]} cards */
  light(cards) {
    for (const cell of document.querySelectorAll("#stage .cell.asked")) cell.classList.remove("asked");
    for (const card of cards) document.querySelector(`#stage :is(#cell-${card}, [data-cell="${card}"])`)?.classList.add("asked");
  }

  /** Redrawing under a finger would swallow its tap, so it is done only if the screen differs. */
  draw(anyway = false) {
    const { root, keypad } = this;
    const { screen, places, place, draft, table } = keypad;
    this.light(screen.lit ?? []);
    root.dataset.step = place.step;
    const hinted = screen.rows.some((row) => row.hint) && keypad.board.after;
    const shape = (/** @type {string} */ name, /** @type {any} */ value) => {
      if (name === "onGrid") return undefined;
      if (name === "dots") return value?.map((/** @type {string} */ card) => table.open?.includes(card));
      return ["go", "stay", "send", "act"].includes(name) ? Boolean(value) : name === "field" ? value !== undefined : value;
    };
    const look = JSON.stringify([screen, places.length, Boolean(draft), draft?.mend?.title, keypad.said, table.names, hinted], shape);
    if (look === this.look && !anyway) return;
    this.look = look;

    const focused = [...root.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
    const scrolled = root.querySelector(".deck")?.scrollTop;
    const parts = [
      draft?.mend?.title && element("div", { class: "mending" }, draft.mend.title, element("button", { onclick: () => keypad.resume(null) }, msg("Cancel"))),
      this.sentence(screen),
      element("div", { class: "rows" }, screen.rows.map((row, at) => this.row(row, at))),
      keypad.said && element("p", { class: "said", role: "alert" }, this.words(keypad.said)),
    ];
    root.replaceChildren(...parts.flatMap((part) => part || []));
    root.classList.toggle("secret-cards", Boolean(screen.secret));
    root.classList.toggle("my-move", place.actor === table.me);
    root.classList.toggle("resting", Boolean(screen.resting) && !draft);
    document.body.toggleAttribute("data-picking", screen.rows.some((row) => row.style?.includes("deck")));
    fitLabels(root, table.shorter);
    if (scrolled) root.querySelector(".deck")?.scrollTo(0, scrolled);
    const buttons = [...root.querySelectorAll("button")];
    if (focused >= 0) (buttons.slice(focused).find((each) => !each.disabled) ?? buttons[0])?.focus({ preventScroll: true });
  }

  /** @param {KeypadScreen<Place, Position>} screen */
  sentence({ sentence, actors = [], tally }) {
    const { keypad } = this;
    const pieces = sentence.split(/\[(.*?)\]/).map((piece, at) => (at % 2 ? element("span", { class: "blank" }, this.words(piece)) : this.words(piece)));
    const line = element("p", { id: "prompt" }, ...pieces);
    const { actor } = keypad.place;
    const name = line.querySelector(`[data-name="${actor}"]`);
    if (name && actors.length > 1) {
      const label = msg("{player}. Change whose turn it is", { player: name.textContent ?? "" });
      name.replaceWith(element("button", { id: "actor", class: `seat-${actor}`, "aria-label": label, onclick: () => keypad.chooseActor() }, this.words(actor)));
    }
    const back = keypad.draft !== null && keypad.places.length > 1 && element("button", { "data-back": "", onclick: () => keypad.back() }, msg("Back"));
    return element("div", { class: "prompt" }, back, line, tally && element("span", { class: "picked" }, tally));
  }

  /**
   * @param {Row<Place, Position>} row
   * @param {number} at
   */
  row({ keys, columns, question, note, hint, field, style = "" }, at) {
    if (field !== undefined) return this.field(field);
    if (!keys) {
      const small = element("small", { class: "hint", role: "status" }, this.words(note ?? ""));
      if (hint) this.hint(hint).then((sentence) => small.append(...display(sentence, {})));
      return element("div", { class: `question ${style}` }, question && element("p", {}, this.words(question)), small);
    }
    const block = element("div", { class: `keys ${style}` }, keys.map((key, index) => this.key(key, at, index)));
    block.style.setProperty("--columns", String(columns ?? keys.length));
    return block;
  }

  /**
   * A tap takes the key as it is by then, since the position may have changed while the screen looks the same.
   * @param {Key<Place, Position>} key
   * @param {number} row
   * @param {number} index
   */
  key(key, row, index) {
    const { keypad } = this;
    const { names, open } = keypad.table;
    const press = () => keypad.press(keypad.screen.rows[row]?.keys?.[index] ?? { label: "" });
    const spoken = key.spoken && element("span", {}, this.words(spokenCards(key.spoken))).textContent;
    const dots = open && key.dots?.map((card) => element("i", { class: open.includes(card) ? "open" : undefined }));
    const classes = `key ${key.style ?? ""}${key.label in names ? ` seat-${key.label}` : ""}`;
    const button = element(
      "button",
      { class: classes, "data-key": key.label, "aria-pressed": key.pressed, "aria-label": spoken ?? undefined, onclick: press },
      element("span", {}, this.words(key.label)),
      key.note && element("small", {}, this.words(key.note)),
      dots ? element("span", { class: "dots" }, dots) : undefined,
    );
    button.toggleAttribute("disabled", !(key.go || key.stay || key.send || key.say || key.putOff || key.act));
    return button;
  }

  /** @param {string} text */
  field(text) {
    const input = /** @type {HTMLInputElement} */ (element("input", { "aria-labelledby": "prompt", maxlength: 200, autocomplete: "off" }));
    input.value = text;
    input.addEventListener("input", () => this.keypad.type(input.value));
    return input;
  }

  /** @param {string} draft */
  hint(draft) {
    const name = `${this.keypad.board.after} ${draft}`;
    const sentence = this.hints.get(name) ?? this.fetchHint(draft);
    this.hints = new Map([[name, sentence]]);
    sentence.then((found) => found || this.hints.delete(name));
    return sentence;
  }
}
