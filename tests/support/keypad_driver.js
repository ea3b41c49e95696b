// Runs the phones' own keypad scripts with no page. It reads one request a line, and answers each with one line.
/* global require, process */
"use strict";

const { readdirSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const vm = require("node:vm");

const folder = process.argv[2];
const scriptsIn = (name) => readdirSync(join(folder, name), { recursive: true }).filter((file) => file.endsWith(".js")).map((file) => join(name, file));
const page = vm.createContext({ document: { documentElement: { lang: "en" }, getElementById: () => null } });
for (const file of ["wording.js", ...scriptsIn("keypad"), ...scriptsIn("games")]) vm.runInContext(readFileSync(join(folder, file), "utf8"), page, file);
const [Keypad, KEYPADS] = vm.runInContext("[Keypad, KEYPADS]", page);

const keysOf = (screen) => screen.rows.flatMap((row) => row.keys ?? []);
const leadsOn = (key) => Boolean(key.go || key.stay || key.send || key.putOff || key.act);
const isPick = (key) => /\bcard\b/.test(key.style ?? "") && key.pressed !== undefined;
const phones = new Map();
const MOST_SCREENS = 20000;

/** A phone with no connection: each entry moves its own position on. */
function open({ id, table, position, start, mend, kept = {} }) {
  const stored = new Map(Object.entries(kept));
  const shelf = { get: (name) => JSON.parse(stored.get(name) ?? "null"), put: (name, value) => stored.set(name, JSON.stringify(value)), drop: (name) => stored.delete(name) };
  const board = { hand: 1, seat: table.seats.indexOf(table.me), after: "", table };
  const phone = { lines: [] };
  const send = ({ line, next }) => (phone.lines.push(line), phone.keypad.update(board, JSON.parse(JSON.stringify(next))));
  phone.keypad = new Keypad(shelf, { send, draw() {}, missedTurnOf() {}, fillIn() {} }, board, position);
  if (start) phone.keypad.jump(start, mend ?? undefined);
  else if (mend?.op === "insert") phone.keypad.insert(undefined, mend);
  phones.set(id, phone);
  return look({ id });
}

function look({ id }) {
  const { keypad, lines } = phones.get(id);
  const { screen, place, said } = keypad;
  const brief = (key) => ({ ...key, go: undefined, stay: undefined, send: key.send?.line, live: leadsOn(key), pick: isPick(key) });
  return { ...screen, rows: screen.rows.map((row) => ({ ...row, keys: row.keys?.map(brief) })), onGrid: screen.onGrid?.map(brief), place, said, lines };
}

/** Takes one of the choices that it last counted, if told which. Fills in any field, and counts the choices until a line is sent. */
function stray({ id, choice }) {
  const phone = phones.get(id);
  const { keypad, lines } = phone;
  const before = lines.length;
  if (choice !== undefined) keypad.press(phone.choices[choice]);
  if (lines.length > before) return 0;
  let { screen } = keypad;
  if (screen.rows.some((row) => "field" in row)) {
    keypad.type('what was "said"');
    screen = keypad.screen;
  }
  phone.choices = keysOf(screen).filter((key) => leadsOn(key) && !key.pressed);
  return phone.choices.length;
}

/** Taps keys by their labels, and stops at one that is not there. Of two jokers, it takes one that is not picked. */
function tap({ id, labels }) {
  const { keypad } = phones.get(id);
  for (const label of labels) {
    const keys = keysOf(keypad.screen);
    const found = keys.filter((key) => key.label === label);
    if (found.length) keypad.press(found.find((key) => !key.pressed) ?? found[0]);
    else if (label === "Back") keypad.back();
    else throw new Error(`No key says ${label} at ${keypad.place.step}, among: ${keys.filter(leadsOn).map((key) => key.label)}`);
  }
  return look({ id });
}

/**
 * Taps each key that can be reached once, and gives the step and the line of those that send. `dice` picks the cards.
 * Picking ends when a tap adds no card, since a pick of one card can be changed for ever.
 */
function sendings({ id, dice }) {
  const { table, position, places } = phones.get(id).keypad;
  const [waiting, tapped, found] = [[{ place: places.at(-1), pickedBefore: -1 }], new Set(), []];
  for (let rolls = 0; waiting.length; ) {
    if (rolls > MOST_SCREENS) throw new Error(`The keys lead on for ever, at ${JSON.stringify(waiting[0].place)}.`);
    const { place, pickedBefore } = waiting.shift();
    const screen = KEYPADS[table.game].screen(table, position, place);
    if (screen.rows.some((row) => row.field === "")) waiting.push({ place: { ...place, text: "some words" }, pickedBefore });
    const keys = keysOf(screen).filter(leadsOn);
    const picked = keys.filter((key) => isPick(key) && key.pressed).length;
    const cards = picked > pickedBefore ? keys.filter((key) => isPick(key) && !key.pressed && !key.style.includes("unlikely")) : [];
    const name = (key) => [place.step, place.line, place.text, key.label, Boolean(key.send)].join();
    const others = keys.filter((key) => !isPick(key) && !tapped.has(name(key)));
    for (const key of others) tapped.add(name(key));
    for (const key of [...others, ...cards.splice(Math.floor(dice[rolls++ % dice.length] * cards.length), 1)]) {
      if (key.send) found.push([place.step, key.send.line]);
      else if (key.go ?? key.stay) waiting.push({ place: key.go ?? key.stay, pickedBefore: key.stay && isPick(key) ? picked : -1 });
    }
  }
  return found;
}

const requests = { open, look, tap, stray, sendings, actor: ({ id }) => phones.get(id).keypad.chooseActor() ?? null, position: ({ id }) => phones.get(id).keypad.position, type: ({ id, text }) => (phones.get(id).keypad.type(text), look({ id })) };
createInterface({ input: process.stdin }).on("line", (line) => {
  const request = JSON.parse(line);
  for (const id of request.done) phones.delete(id);
  try {
    process.stdout.write(`${JSON.stringify({ answer: requests[request.do](request) })}\n`);
  } catch (error) {
    process.stdout.write(`${JSON.stringify({ error: error.stack })}\n`);
  }
});
