"""A newcomer's first hand: one tap deals, the coach is followed to the end, and the hand is reviewed."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from companion.games import GAME_KEYS, game_named
from companion.games.records import read_record
from companion.tables import practice
from companion.wording import say

SEED = 3
MOST_TAPS = 150


def follow_the_coach(phone):
    """Returns how many of its moves were made."""
    page, made = phone.page, 0
    phone.tab("coach")
    while phone.taps < MOST_TAPS:
        phone.settled()
        page.wait_for_selector("#ending, #hurry, #stage .move")
        if page.locator("#ending").count():
            return made
        if page.locator("#hurry").count():
            page.evaluate("document.getElementById('hurry')?.click()")
            expect(page.locator("#hurry")).to_have_count(0)
            continue
        before = phone.text(".echo")
        phone.tap("#stage .move.best")
        # A move that cannot be taken back waits for one more tap.
        if page.evaluate("!document.body.matches('[data-waiting]')") and phone.text(".echo") == before:
            phone.tap("#keypad .key.main")
        phone.settled()
        assert phone.text("#refused") == ""
        made += 1
    raise AssertionError("The hand did not end.")


@pytest.mark.parametrize("key", GAME_KEYS)
def test_practice_is_played_to_the_end_and_reviewed(key, server, new_phone, monkeypatch):
    monkeypatch.setattr(practice, "secrets", SimpleNamespace(randbits=lambda _: SEED))
    game, phone = game_named(key), new_phone(server, dark=key == "deck-head")
    page = phone.page
    phone.visit()
    phone.button(f"Easy practice at {say(game.title)}")
    page.wait_for_selector("#keypad .prompt")
    assert phone.taps == 1
    assert follow_the_coach(phone) > 0
    result = phone.text("#status")

    page.locator("#ending").get_by_text("review").tap()
    page.wait_for_selector("#reviewed")
    assert phone.text("h1") == result
    expect(page.locator("#chart .trail")).to_have_count(4)
    assert "As good as the coach’s choice" in phone.text(".verdict")
    assert "Least useful" not in phone.text("#moves")
    phone.check_screen()

    phone.tap("#later")
    expect(page.locator("#slider")).to_have_value("1")
    phone.tap("#seat-2")
    expect(page.locator("#step .inset")).to_contain_text("Blaise, after turn 1")
    with page.expect_download() as saved:
        phone.tap("#reviewed a")
    text = saved.value.path().read_text("utf-8")
    assert "# Review of this hand" in text
    assert game.rules.standing(read_record(text)).winners

    phone.button("Next hand")
    expect(page.locator(".bar-title small")).to_contain_text("Hand 2")
