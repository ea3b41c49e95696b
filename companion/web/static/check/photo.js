// Photograph my sheet: shows what was read, puts the app's questions, and takes corrections.
"use strict";

(() => {
  /**
   * @typedef {{ read: string[], unsure: string[], corrections: Record<string, boolean> }} Page See scanning/pages.py.
   * @typedef {{ kind: string, text: string, boxes: string[] }} Question
   * @typedef {{ pages: Page[], check: string, note: string, questions: Question[], onward?: string }} Review
   * @typedef {{ page: Page, earlier: Page[], check: string, said: Record<string, boolean> }} Sent
   * @typedef {{ picture: SheetPicture, sent: Sent, review: Review }} Shown
   */

  const DOUBLE_TAP_MS = 350;
  const WHOLE = -1;
  /** @param {string} name */
  const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`photo-${name}`));
  /** @param {string} selector */
  const canvasAt = (selector) => /** @type {HTMLCanvasElement} */ (document.querySelector(selector));
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("photo"));
  const modal = new BackCloses(dialog);
  const { settings = "", csrf = "", read, review: reviewAt, use: useAt, table, place } = dialog.dataset;
  const key = `companion:1:${table}:photo`;

  /** @type {Shown | undefined} */
  let shown;
  /** @type {number | undefined} The section that the player chose. With none, the view follows the questions. */
  let chosen;
  let [reading, waiting, status, trouble] = [false, false, "", ""];
  // Counts requests, so that an answer which was overtaken can be dropped.
  let requests = 0;
  // What is under the finger, since when, and when it last tapped.
  let [scene, moved, tapped] = ["", 0, 0];

  /**
   * @param {string | undefined} url
   * @param {Blob | object} body
   */
  async function post(url, body) {
    const photo = body instanceof Blob;
    const headers = { "X-CSRF-Token": csrf, "HX-Request": "true", "Content-Type": photo ? "application/octet-stream" : "application/json" };
    const response = await fetchOwn(url ?? "", { method: "POST", headers, body: photo ? body : JSON.stringify(body) }).catch(() => null);
    if (!response?.ok) throw new Error((await response?.text()) || msg("No connection."));
    return response.json();
  }

  /**
   * A live table keeps only facts, so its sheet stays on this phone. That is read, or else replaced by `pages`.
   * @param {Page[]} [pages]
   * @returns {Page[]}
   */
  function keptPages(pages) {
    try {
      if (table && pages) localStorage.setItem(key, JSON.stringify({ place, pages }));
      const kept = JSON.parse(localStorage.getItem(key) ?? "{}");
      return table && kept.place === place ? kept.pages : [];
    } catch {
      return [];
    }
  }

  /**
   * @param {Shown} photo
   * @returns {(id: string) => BoxState}
   */
  function states({ sent, review }) {
    const [{ read: marks, unsure, corrections }] = review.pages;
    const said = { ...corrections, ...sent.page.corrections };
    const [marked, asked] = [new Set(marks), new Set(review.questions.flatMap((each) => each.boxes))];
    return (box) => ({
      marked: said[box] ?? marked.has(box),
      corrected: box in said && (said[box] !== marked.has(box) || unsure.includes(box)),
      asked: asked.has(box),
    });
  }

  /**
   * @param {SheetPicture} picture
   * @param {SheetBox} box
   */
  function tile(picture, { id: box, rect, label, name }) {
    const [button, canvas] = [document.createElement("button"), document.createElement("canvas")];
    picture.draw(canvas, [rect[0] - 0.4, rect[1] - 0.4, rect[2] + 0.8, rect[3] + 0.8], 12);
    Object.assign(button, { type: "button", ariaLabel: name }).dataset.tile = box;
    button.append(canvas, label);
    return button;
  }

  /**
   * @param {Shown} photo
   * @param {number} at
   */
  function drawSection(photo, at) {
    const [{ title, groups }, boxes, stateOf] = [photo.picture.sections[at], part("boxes"), states(photo)];
    if (boxes.dataset.section !== String(at)) {
      boxes.dataset.section = String(at);
      part("section").getElementsByTagName("h3")[0].textContent = title;
      const sets = groups.map((group) => {
        const [set, legend, row] = ["fieldset", "legend", "div"].map((name) => document.createElement(name));
        legend.textContent = group.title;
        row.append(...group.boxes.map((box) => tile(photo.picture, box)));
        set.append(legend, row);
        return set;
      });
      boxes.replaceChildren(...sets);
    }
    for (const button of boxes.getElementsByTagName("button")) {
      const box = button.dataset.tile ?? "";
      const { marked, corrected } = stateOf(box);
      button.ariaPressed = String(marked);
      button.className = corrected ? "corrected" : photo.review.pages[0].unsure.includes(box) ? "in-doubt" : "";
    }
  }

  /**
   * Where a question is answered: in its row, or else on the whole sheet.
   * @param {Shown} photo
   */
  function sectionAsked({ picture, review: { questions: [question] } }) {
    const boxes = question?.kind === "mend" ? question.boxes.flatMap((box) => picture.boxes.get(box) ?? []) : [];
    const sections = boxes.map((box) => box.section);
    const spread = new Set(sections).size > 1 && boxes[0].id.startsWith("card");
    return boxes.length && !spread ? Math.min(...sections) : WHOLE;
  }

  function draw() {
    const photo = reading ? undefined : shown;
    const [question, ...later] = photo?.review.questions ?? [];
    const doubt = chosen === undefined && question?.kind === "box" ? photo?.picture.boxes.get(question.boxes[0]) : undefined;
    const section = photo ? (chosen ?? sectionAsked(photo)) : WHOLE;
    const elsewhere = photo && chosen !== undefined && (question?.kind === "box" || ![WHOLE, chosen].includes(sectionAsked(photo)));
    const visible = {
      overview: photo && section === WHOLE && !doubt,
      note: photo?.review.note,
      doubt,
      where: doubt,
      section: section !== WHOLE,
      whole: doubt || section !== WHOLE,
      again: !photo || (section === WHOLE && !doubt),
      status,
      trouble,
      foot: photo,
      answers: doubt || ["joins", "mine"].includes(question?.kind),
      without: question?.kind === "without",
      next: elsewhere,
      use: !question || trouble,
      resume: shown,
    };
    for (const [name, wanted] of Object.entries(visible)) part(name).hidden = !wanted;
    part("again").classList.toggle("first", Boolean(status) || question?.kind === "photo");
    part("status").classList.toggle("warning", !reading);
    part("status").textContent = status;
    part("note").textContent = photo?.review.note ?? "";
    part("question").textContent = question?.text ?? "";
    part("trouble").textContent = trouble;
    part("left").textContent = later.length ? counted("{count} more question follows.", "{count} more questions follow.", later.length) : "";
    dialog.ariaBusy = String(reading || waiting);
    const now = JSON.stringify([reading, status, section, doubt?.id, chosen === undefined && question?.text]);
    if (now !== scene) [scene, moved, part("stage").scrollTop] = [now, performance.now(), 0];
    if (!photo) return;
    if (doubt) photo.picture.drawRinged(canvasAt("#photo-doubt"), doubt.rect);
    if (section === WHOLE) photo.picture.drawWhole(canvasAt(doubt ? "#photo-where" : "#photo-sheet canvas"), states(photo));
    else drawSection(photo, section);
  }

  /**
   * Sends the page with its corrections, to be questioned or used.
   * @param {Shown} photo
   * @param {string | undefined} url
   */
  async function send(photo, url) {
    const turn = ++requests;
    [waiting, status] = [true, ""];
    draw();
    /** @type {Review | Error} */
    const answer = await post(url, { ...photo.sent, id: part("id").getAttribute("value") }).catch((error) => error);
    if (turn !== requests) return;
    [waiting, trouble] = [false, answer instanceof Error ? answer.message : ""];
    if (!(answer instanceof Error)) {
      if (answer.onward) {
        keptPages(answer.pages);
        return modal.leaveFor(answer.onward);
      }
      photo.review = answer;
    }
    draw();
  }

  /**
   * A photo that cannot be read leaves the last one as it was.
   * @param {Blob} file
   */
  async function take(file) {
    const turn = ++requests;
    [reading, waiting, status, trouble] = [true, false, msg("Reading the photo…"), ""];
    modal.open();
    draw();
    try {
      const found = await post(read, await shrunkPhoto(file, JSON.parse(settings)));
      const sent = { page: found.page, earlier: shown?.review.pages ?? keptPages(), check: shown?.review.check ?? "", said: {} };
      const [picture, review] = await Promise.all([SheetPicture.of(found), post(reviewAt, sent)]);
      if (turn !== requests) return;
      [shown, chosen, status] = [{ picture, sent, review }, undefined, ""];
      delete part("boxes").dataset.section;
    } catch (error) {
      if (turn !== requests) return;
      [chosen, status] = [WHOLE, /** @type {Error} */ (error).message];
    }
    reading = false;
    draw();
  }

  /** @type {Record<string, (photo: Shown, button: HTMLElement, event: MouseEvent) => unknown>} */
  const taps = {
    "[data-tile]"(photo, { dataset: { tile: box = "" } }) {
      photo.sent.page.corrections[box] = !states(photo)(box).marked;
      // The row stays in view, since mending it may take another tap.
      chosen = Number(part("boxes").dataset.section);
      send(photo, reviewAt);
    },
    "[data-answer]"(photo, { dataset: { answer } }) {
      const [{ kind, boxes }] = photo.review.questions;
      if (kind === "box") photo.sent.page.corrections[boxes[0]] = answer === "yes";
      else photo.sent.said[kind] = answer === "yes";
      send(photo, reviewAt);
    },
    "[data-step]"({ picture: { sections } }, { dataset: { step } }) {
      chosen = (Number(part("boxes").dataset.section) + Number(step) + sections.length) % sections.length;
    },
    "#photo-sheet"({ picture }, button, { clientX, clientY, detail }) {
      const { x, y, width, height } = button.getBoundingClientRect();
      chosen = detail ? picture.sectionAt((clientX - x) / width, (clientY - y) / height) : 0;
    },
    "#photo-whole": () => (chosen = WHOLE),
    "#photo-next": () => (chosen = undefined),
    "#photo-use": (photo) => send(photo, useAt),
  };

  dialog.addEventListener("click", (event) => {
    const { target, detail } = event;
    if (!(target instanceof Element) || !shown) return;
    // The second tap of a double would undo the first, or answer a question that nobody has read.
    const since = performance.now() - (detail > 1 ? Math.max(moved, tapped) : moved);
    if (detail && since < DOUBLE_TAP_MS && !target.closest("[data-step]")) return;
    tapped = performance.now();
    for (const [selector, act] of Object.entries(taps)) {
      const button = target.closest(selector);
      if (button instanceof HTMLElement) act(shown, button, event);
    }
    draw();
  });
  part("close").addEventListener("click", () => dialog.close());
  part("resume").addEventListener("click", () => modal.open());
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement && "photo" in target.dataset && target.files?.length)) return;
    take(target.files[0]);
    target.value = "";
  });
})();
