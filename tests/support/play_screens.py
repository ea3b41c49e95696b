"""Brings a phone to every play screen of a game, with long names and in any language."""

from playwright.sync_api import expect

from companion.games.records import view_of, write_record
from companion.record import Header, Record
from support.screens import LONG_NAMES, PHONES, SCREENS
from support.tour import finished_hand, with_a_slip
from support.visitor import Visitor

_NAMES = "[...document.querySelectorAll('#keypad .by-seat [data-name]')].map((each) => each.textContent)"
# From the start of a turn: the player, then a key, then whichever comes first, until a step is new.
_NEXT_STEP = """([actor, seen]) => {
  Outbox.prototype.add = () => {};
  const pad = document.getElementById("keypad");
  const keys = () => [...pad.querySelectorAll(".key:enabled")];
  for (window.tried ??= {}; ; ) {
    for (let back; (back = pad.querySelector("[data-back]")); ) back.click();
    pad.querySelector(`[data-actor="${actor}"][aria-pressed=false]`)?.click();
    let key = keys()[(tried[actor] ??= 0)];
    if (!key) return null;
    for (let depth = 0; key && depth < 4; depth++) {
      key.click();
      if (!pad.querySelector("[data-back]")) break;
      if (!seen.includes(pad.dataset.step)) return pad.dataset.step;
      key = keys().find((each) => each.ariaPressed !== "true");
    }
    tried[actor] += 1;
  }
}"""


def hand_with_long_names(game):
    """A whole hand, as the first seat saw it."""
    names = tuple(LONG_NAMES[: game.players[-1]])
    return view_of(finished_hand(game, Header(game.key, names, len(names) - 1)), 0)


def _with_a_gap(game, record):
    entries = record.entries
    shorter = (Record(record.header).extended([*entries[:-back], entries[-1]]) for back in (2, 3, 4))
    return next(each for each in shorter if game.rules.standing(each).skipped)


def sit_down(phone, record, host=None):
    """Opens the record on this phone. Returns the same browser without a screen."""
    host = (host or Visitor(phone.address)).open_record(write_record(record), level="coach")
    look_as(phone, host)
    return host


def look_as(phone, visitor):
    name, value = visitor.cookie.split("=", 1)
    phone.context.add_cookies([{"name": name, "value": value, "url": phone.address}])
    phone.visit(visitor.url(""))
    phone.settled()


def names_on_the_keypad(phone):
    return phone.page.evaluate(_NAMES)


def _drawer(phone, name, opener):
    page = phone.page
    if page.locator(opener).count():
        page.locator(opener).first.dispatch_event("click")
        page.wait_for_selector("dialog[open]")
        yield name, PHONES[1:]
        page.keyboard.press("Escape")


def _tabs(phone):
    page = phone.page
    page.locator("#key").evaluate("(key) => (key.open = true)")
    yield "grid", SCREENS
    yield from _drawer(phone, "reason", "#stage .cell.out")
    yield from _drawer(phone, "check", "#check")
    yield from _drawer(phone, "view", "#view-button")
    page.evaluate("document.documentElement.classList.add('large', 'four-colour')")
    yield "large", PHONES
    page.evaluate("document.documentElement.className = 'discreet'")
    yield "discreet", PHONES[:2]
    page.evaluate("document.documentElement.className = 'peeking'")
    phone.tab("players")
    yield "players", PHONES
    page.evaluate("document.documentElement.className = ''")
    phone.tab("log")
    yield "log", PHONES
    yield from _drawer(phone, "entry", ".log .entry")
    phone.tab("marks")
    for pen in page.locator("[data-pen^='-']").all()[:3]:
        pen.dispatch_event("click")
        page.locator("#cell-TS").first.dispatch_event("click")
        phone.settled()
    yield "marks", SCREENS
    yield from _drawer(phone, "marks checked", "#stage [data-open]")
    phone.tab("coach")
    page.wait_for_selector("#advice .move")
    phone.tap("#fold")
    yield "coach, folded", PHONES
    phone.tap("#fold")
    phone.tab("grid")


def _steps(phone):
    seen = [phone.step]
    for actor in ("P2", "P1"):
        while step := phone.page.evaluate(_NEXT_STEP, [actor, seen]):
            seen.append(step)
            yield f"step {step}", PHONES
    assert len(seen) > 2


def play_screens(phone, game):
    """Yields the name of each screen once the phone shows it, with the sizes at which its layout differs."""
    page, record = phone.page, hand_with_long_names(game)
    later = (record.first(count) for count in range(len(record.lines) // 3, len(record.lines)))
    middle = next(each for each in later if game.rules.standing(each).turn == 0)

    host = sit_down(phone, record.first(0))
    yield "deal", SCREENS
    sit_down(phone, middle, host)
    yield from _tabs(phone)
    yield from _steps(phone)

    sit_down(phone, _with_a_gap(game, middle), host)
    expect(page.locator(".gap")).not_to_have_count(0)
    yield "gap", PHONES
    sit_down(phone, with_a_slip(game, record), host)
    page.wait_for_selector("#conflict summary")
    yield "conflict", PHONES
    sit_down(phone, record.first(len(record.lines) - 1), host)
    yield "last turn", PHONES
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
