// Walking a keypad that the server describes (see games/keypad.py). No rule of any game is here.
"use strict";

const Walk = (() => {
  const { words, total, fill } = WordLists;

  function holds(condition, values) {
    const [, left, test, right] = condition.match(/^(.*?) ?(!=|=|<|\bhas\b|\blacks\b) ?(.*)$/);
    const [a, b] = [fill(left, values).trim(), fill(right, values).trim()];
    if (test === "<") return total(words(a)) < total(words(b));
    if (test === "=" || test === "!=") return (a === b) === (test === "=");
    return words(a).includes(b) === (test === "has");
  }

  const offered = (step, values) => (step.keys || []).filter((key) => (key.when || []).every((each) => holds(each, values)));

  // A place is a step with the values that led there, and what has been tapped on it so far.
  function arrive(pad, name, values) {
    const step = pad.steps[name];
    if (step.fork) return press(pad, offered(step, values)[0], values);
    const place = { step: name, values };
    if (step.pick) {
      const cards = choices(step.pick, values);
      place.picked = [];
      for (const card of words(fill(step.pick.chosen, values))) {
        const index = cards.findIndex((each, at) => each === card && !place.picked.includes(at));
        if (index >= 0) place.picked.push(index);
      }
    }
    if (step.tally) {
      const preset = [...fill(step.tally.preset, values).matchAll(/(P\d+) (\d+|\?)/g)];
      place.counts = Object.fromEntries(preset.map(([, seat, count]) => [seat, count === "?" ? count : Number(count)]));
    }
    return { place };
  }

  const setBy = (key, values) => Object.fromEntries(Object.entries(key.set || {}).map(([name, text]) => [name, fill(text, values)]));
  const carried = (pad, values) => Object.fromEntries((pad.carries || []).filter((name) => name in values).map((name) => [name, values[name]]));

  // Gives {send} for a finished entry, with where the `next` begins if the key says; and otherwise the next {place}.
  function press(pad, key, before) {
    const values = { ...before, ...setBy(key, before) };
    if (!key.send) return arrive(pad, fill(key.go, values), values);
    return { send: fill(key.send, values), values, next: key.then && onward(pad, fill(key.then, values), values) };
  }

  function onward(pad, name, values, kept = { ...carried(pad, values), actor: values.actor }) {
    if (!pad.steps[name]?.fork) return { step: name, values: kept };
    const [key] = offered(pad.steps[name], values);
    const set = setBy(key, values);
    return onward(pad, fill(key.go, { ...values, ...set }), { ...values, ...set }, { ...kept, ...set });
  }

  const seats = (pad) => Object.keys(pad.names).map((_, index) => `P${index + 1}`);
  const actors = (pad, values) => (pad.actors.length && pad.carries?.includes("playing") ? words(values.playing) : pad.actors);

  // Where an entry begins, given the `last` one that is unsent, or else the player whose sent turn is being undone.
  function start(pad, last, undone) {
    const next = last?.draft?.next;
    if (next && next.step in pad.steps) return next;
    if (!(last || undone) || !pad.actors.length) return pad.start;
    const values = { ...carried(pad, { ...pad.start.values, ...last?.draft?.trail.at(-1)?.values }), actor: undone ?? pad.start.values.actor };
    // Whoever went out by the turn that is undone is back in.
    if (undone && values.playing) values.playing = seats(pad).filter((seat) => seat === undone || words(values.playing).includes(seat)).join(" ");
    const playing = actors(pad, values);
    if (last?.tookTurn) values.actor = playing[(playing.indexOf(last.actor) + 1) % playing.length];
    return { step: pad.turn, values };
  }

  // An entry that the server has, and whose Undo still waits, is begun again where it was: unless the log has moved on.
  const added = new Map();
  function startAgain({ seat, after, keypad }, unsent) {
    for (const item of unsent) if (item.fields.op === "add") added.set(`${seat}.${item.fields.id}`, item);
    const undone = unsent.filter(({ fields }) => fields.op === "undo").map(({ fields }) => fields.target);
    const item = added.get(undone.at(-1));
    if (!item || unsent.some(({ fields }) => fields.id === item.fields.id) || !(undone.includes(after) || item.fields.after === after)) return null;
    const [first] = item.draft?.trail ?? [];
    return first?.step in keypad.steps ? { step: first.step, values: first.values } : null;
  }

  const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  const choices = (pick, values) => [...(pick.among ? words(fill(pick.among, values)) : DECK), ...words(fill(pick.extra, values))];
  const tallied = (tally, values) => words(fill(tally.seats, values)).filter((seat) => seat !== values.actor);

  function countedOut(tally, place) {
    const counts = tallied(tally, place.values).map((seat) => place.counts[seat]);
    return !counts.includes(undefined) || total(counts.map(String)) >= tally.most;
  }

  function valuesAt(step, place) {
    const values = { ...place.values };
    if (step.pick) {
      const cards = choices(step.pick, values);
      values[step.pick.into] = place.picked.map((index) => cards[index]).join(" ");
      values.picked = String(place.picked.length);
    }
    if (step.tally) {
      const full = total(Object.values(place.counts).map(String)) >= step.tally.most;
      const shown = tallied(step.tally, values).filter((seat) => place.counts[seat] && !(full && place.counts[seat] === "?"));
      values[step.tally.into] = shown.map((seat) => `${seat} ${place.counts[seat]}`).join(", ") || "nobody";
    }
    if (step.text_into) values[step.text_into] = `"${(place.text || "").replace(/["“”„‟]/g, '""')}"`;
    return values;
  }

  return { words, fill, offered, arrive, press, carried, seats, actors, start, startAgain, choices, tallied, countedOut, valuesAt };
})();
