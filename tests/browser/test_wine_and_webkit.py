"""The Windows starter under Wine, and a hand in Safari's engine. See docs/maintainers/testing.md."""

import shutil
import time
from itertools import count

import pytest
from support import ROOT
from support.served import free_port
from support.webkit import webkit

from companion.games import GAME_KEYS

pytestmark = [pytest.mark.other_systems, pytest.mark.timeout(1800)]

NEXT_TAP = """(() => {
  const there = (selector) => document.querySelector(selector);
  if (there("#ending")) return "over";
  if (there("#refused p")) return "refused";
  if (there("body[data-waiting], #unfinished")) return null;
  const confirming = there("#tab-coach[aria-current]") && there("#keypad [data-back]") && "#keypad .key.main";
  return ["#hurry", confirming, "#tab-coach:not([aria-current])", "#stage .move.best"]
    .find((each) => each && there(each));
})()"""
ASK_TWICE = """(async () => {
  const parts = [...document.querySelectorAll(".jobs > a")].slice(0, 2);
  const ask = (part) => htmx.ajax("GET", "/slow", { source: part, target: part });
  const first = ask(parts[0]);
  await new Promise((resume) => setTimeout(resume, 100));
  await Promise.all([first, ask(parts[1])]);
  return parts.map((part) => part.textContent);
})()"""


def play_a_hand(game, tap, evaluate):
    """A practice hand from the start page, by following the coach."""
    tap('a[href$="/practice"]')
    tap(f'[name=deal][value="{game} easy"]')
    deadline = time.monotonic() + 240
    while (wanted := evaluate(NEXT_TAP)) != "over":
        assert wanted != "refused" and time.monotonic() < deadline, evaluate("document.body.innerText")
        if wanted:
            tap(wanted)
        time.sleep(0.4)
    assert "win" in evaluate("document.querySelector('#ending h2').innerText")


@pytest.mark.parametrize("game", GAME_KEYS)
def test_a_hand_in_webkit(server, tmp_path, game):
    with webkit(tmp_path) as browser:
        browser.visit(server)
        play_a_hand(game, browser.tap, browser.evaluate)


def test_webkit_does_not_give_a_request_an_earlier_ones_answer(app, server, tmp_path):
    numbers = count()

    @app.get("/slow")
    def slow():
        number = next(numbers)
        time.sleep(0.5)
        return str(number)

    with webkit(tmp_path) as browser:
        browser.visit(server)
        assert browser.evaluate(ASK_TWICE) == ["0", "1"]


def test_the_windows_starter_sets_up_and_a_hand_is_played(new_phone, tmp_path, pytestconfig):
    from support.wine import double_clicked, fetch_python, windows_path

    copy = tmp_path / "Ann’s games (2)"
    for name in ("companion", "templates", "printables"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "Start on Windows.bat"):
        shutil.copy(ROOT / name, copy)
    starter, prefix, port = copy / "Start on Windows.bat", tmp_path / "wine", free_port()
    options = ["--host", "127.0.0.1", "--port", str(port)]

    with double_clicked(starter, options, prefix, {}) as console:
        console.wait_for("Extract All", 90)
    shutil.copy(ROOT / "run.py", copy)
    with double_clicked(starter, options, prefix, {}) as console:
        console.wait_for("Windows installer (64-bit)", 90)

    browser = tmp_path / "browser.bat"
    browser.write_text(f"@echo %1> {windows_path(tmp_path / 'opened.txt')}\r\n")
    settings = fetch_python(pytestconfig.cache.mkdir("windows")) | {"BROWSER": windows_path(browser)}
    with double_clicked(starter, options, prefix, settings) as console:
        console.wait_for("Press Enter for the present address")
        phone = new_phone(f"http://127.0.0.1:{port}")
        phone.page.set_default_timeout(180_000)
        phone.visit("/help")
        assert "run.py recover" in phone.text("main")
        phone.visit()

        def tap(selector):
            phone.page.evaluate("(selector) => document.querySelector(selector)?.click()", selector)
            phone.page.wait_for_selector("#keypad, [name=deal]")

        play_a_hand("mystery-hand", tap, phone.page.evaluate)
        assert f"http://127.0.0.1:{port}" in (tmp_path / "opened.txt").read_text()
        console.press_enter()
        console.wait_for("To get a game back", 60)
