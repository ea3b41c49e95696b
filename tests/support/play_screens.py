"""Brings a phone to every play screen of a game, with long names and in any language."""

from playwright.sync_api import expect

from companion.games.records import view_of, write_record
from companion.record import Header, Record
from support.screens import LONG_NAMES, PHONES, SCREENS, TIGHT
from support.tour import finished_hand, with_a_slip
from support.visitor import Visitor

_NAMES = "[...document.querySelectorAll('#keypad .players [data-name]')].map((each) => each.textContent)"
# Taps outward from the start of a turn, nearest screens first, until one has a new step or a new shape.
_NEXT_STEP = """(seen) => {
  Outbox.prototype.add = () => {};
  const pad = document.getElementById("keypad");
  const keys = () => [...pad.querySelectorAll("#actor, .key:enabled")];
  const has = (selector) => pad.querySelector(selector) !== null;
  const name = () => [pad.dataset.step, keys().length > 6, has(".unready"), has(".dots")].join();
  const open = () => pad.querySelector(".key.card:enabled:not([aria-pressed=true])");
  for (window.paths ??= [[]]; paths.length; ) {
    for (let back; (back = pad.querySelector("[data-back]")); ) back.click();
    const path = paths.shift();
    for (const at of path) {
      if (at >= 0) keys()[at]?.click();
      else for (let step = pad.dataset.step, left = 4; left-- && step === pad.dataset.step; ) open()?.click();
    }
    if (seen.includes(name())) continue;
    const ways = keys().flatMap((key, at) => (key.matches(".deck .card") ? [] : at));
    paths.push(...[...ways, ...(open() ? [-1] : [])].map((at) => [...path, at]));
    return name();
  }
  return null;
}"""


def hand_with_long_names(game):
    """A whole hand, as the first seat saw it."""
    names = tuple(LONG_NAMES[: game.players[-1]])
    return view_of(finished_hand(game, Header(game.key, names, len(names) - 1)), 0)


def _with_a_gap(game, record):
    entries = record.entries
    shorter = (Record(record.header).extended([*entries[:-back], entries[-1]]) for back in (2, 3, 4))
    return next(each for each in shorter if game.rules.standing(each).skipped)


def sit_down(phone, record, host=None, level="coach"):
    """Opens the record on this phone. Returns the same browser without a screen."""
    host = (host or Visitor(phone.address)).open_record(write_record(record), level=level)
    look_as(phone, host)
    return host


def look_as(phone, visitor):
    phone.look_as(visitor)


def names_on_the_keypad(phone):
    return phone.page.evaluate(_NAMES)


def _drawer(phone, name, *openers):
    """Each opener after the first is in the drawer that the one before it opened."""
    page = phone.page
    for opener in openers:
        if page.locator(opener).count():
            page.evaluate("document.getElementById('drawer-content').firstElementChild?.classList.add('old')")
            page.locator(opener).first.dispatch_event("click")
            page.wait_for_selector("#menu[open], #drawer[open]:not(:has(.old))")
            yield f"{name} {opener}", TIGHT
    page.keyboard.press("Escape")


def _tabs(phone):
    page = phone.page
    yield "grid", SCREENS
    yield from _drawer(phone, "reason", "#stage .cell.out")
    yield from _drawer(phone, "unsettled", "#stage .cell.possible")
    yield from _drawer(phone, "clue", "#slots .clue button")
    yield from _drawer(phone, "known", "#what-i-know", "#check")
    yield from _drawer(phone, "menu", "#menu-button")
    page.evaluate("document.documentElement.className = 'odds'")
    yield "odds", PHONES[:2]
    page.evaluate("document.documentElement.className = 'odds large four-colour'")
    yield "large", TIGHT
    page.evaluate("document.documentElement.className = 'discreet'")
    yield "discreet", PHONES[:2]
    page.evaluate("document.documentElement.className = 'uncovered'")
    phone.tab("players")
    yield "players", TIGHT
    yield from _drawer(phone, "full table", "#full-table")
    phone.tab("log")
    yield "log", TIGHT
    yield from _drawer(phone, "entry", ".log .entry")
    phone.tab("coach")
    page.evaluate("document.documentElement.className = 'uncovered'")
    page.wait_for_selector("#advice .move")
    yield "coach", TIGHT
    page.evaluate("document.documentElement.className = ''")
    phone.tab("grid")


def _steps(phone):
    seen = []
    while step := phone.page.evaluate(_NEXT_STEP, seen):
        seen.append(step)
        yield f"step {step}", TIGHT
    assert len(seen) > 2


def play_screens(phone, game):
    """Yields the name of each screen once the phone shows it, with the sizes at which its layout differs."""
    page, record = phone.page, hand_with_long_names(game)
    later = (record.first(count) for count in range(len(record.lines) // 3, len(record.lines)))
    middle = next(each for each in later if game.rules.standing(each).turn == 0)

    host = sit_down(phone, record.first(0))
    yield "deal", PHONES
    sit_down(phone, middle, host)
    yield from _tabs(phone)
    yield from _steps(phone)

    sit_down(phone, middle, host, "work-it-out")
    yield "working it out", PHONES
    yield from _drawer(phone, "checks", "#lamp", "#check-marks")
    sit_down(phone, _with_a_gap(game, middle), host)
    expect(page.locator(".gap")).not_to_have_count(0)
    yield "gap", TIGHT
    sit_down(phone, with_a_slip(game, record), host)
    phone.tab("grid")
    page.wait_for_selector("#conflict summary")
    yield "conflict", PHONES
    sit_down(phone, record.first(len(record.lines) - 1), host)
    yield "last turn", TIGHT
    sit_down(phone, record, host)
    page.wait_for_selector("#ending")
    yield "ending", SCREENS

    sit_down(phone, middle, host)
    screen = Visitor(phone.address)
    screen.ask_for(host, None)
    if screen.get("board").status != 200:
        page.wait_for_selector("#questions .notice")
        yield "question", PHONES
        host.allow()
    look_as(phone, screen)
    page.wait_for_selector(".public-log")
    yield "table screen", SCREENS
