// Walking a keypad that the server describes (see games/keypad.py). No rule of any game is here.
"use strict";

const Walk = (() => {
  const words = (text) => (text || "").split(/[\s,]+/).filter(Boolean);
  const fill = (text, values) => (text || "").replace(/\{(\w+)\}/g, (_, name) => values[name] ?? "");

  function holds(condition, values) {
    const [, left, test, right] = condition.match(/^(.*?) ?(!=|=|\bhas\b|\blacks\b) ?(.*)$/);
    const [a, b] = [fill(left, values).trim(), fill(right, values).trim()];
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

  // Gives {send} for a finished entry, and otherwise the next {place}.
  function press(pad, key, values) {
    const set = Object.entries(key.set || {}).map(([name, text]) => [name, fill(text, values)]);
    const next = { ...values, ...Object.fromEntries(set) };
    return key.send ? { send: fill(key.send, next), values: next } : arrive(pad, fill(key.go, next), next);
  }

  const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  const choices = (pick, values) => [...(pick.among ? words(fill(pick.among, values)) : DECK), ...words(fill(pick.extra, values))];
  const tallied = (tally, values) => words(fill(tally.seats, values)).filter((seat) => seat !== values.actor);

  function valuesAt(step, place) {
    const values = { ...place.values };
    if (step.pick) {
      const cards = choices(step.pick, values);
      values[step.pick.into] = place.picked.map((index) => cards[index]).join(" ");
      values.picked = String(place.picked.length);
    }
    if (step.tally) {
      const shown = tallied(step.tally, values).filter((seat) => place.counts[seat]);
      values[step.tally.into] = shown.map((seat) => `${seat} ${place.counts[seat]}`).join(", ") || "nobody";
    }
    if (step.text_into) values[step.text_into] = `"${(place.text || "").replace(/["“”„‟]/g, '""')}"`;
    return values;
  }

  return { words, fill, offered, arrive, press, choices, tallied, valuesAt };
})();
