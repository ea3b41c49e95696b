"""The app is used in the pseudo-language, where any ordinary word has escaped the catalogue."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from support.page_text import reply_texts
from support.pseudo_language import CODE, assert_no_english, offer_to_requests, widened
from support.tour import NAMES, Tour
from support.visitor import Visitor

from companion.games import GAME_KEYS, game_named, review
from companion.tables import practice

OUTINGS = (
    "mistakes",
    "variants",
    "help_levels",
    "shared_table",
    "practice",
    "studio",
    "passing_the_phone",
)
OUTINGS += ("corrections",)
COMPUTERS = (*practice.COMPUTER_NAMES, *(name[:2] for name in practice.COMPUTER_NAMES))
WIDE = re.compile("[Ａ-ｚ]")
# A refusal may quote notation, or end with an example of it.
NOTATION = re.compile(f"“[^”]*”|{widened('For example')}: .*")


@pytest.fixture(autouse=True)
def quick_and_bilingual(monkeypatch):
    offer_to_requests(monkeypatch)
    monkeypatch.setattr(review, "MAX_CHARTED", 4)
    monkeypatch.setattr(review, "MAX_WEIGHED", 2)
    monkeypatch.setattr(practice, "secrets", SimpleNamespace(randbits=lambda _: 3))


def check(tour):
    texts = [
        (where, NOTATION.sub("…", text) if reply.status == 422 else text)
        for where, reply in tour.replies
        for text in reply_texts(reply)
    ]
    assert_no_english(texts, (*COMPUTERS, *GAME_KEYS))


def test_no_english_on_the_front_pages(app):
    tour = Tour(app, CODE)
    tour.front_pages()
    tour.copied_sheet()
    check(tour)


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("outing", OUTINGS)
@pytest.mark.parametrize("key", GAME_KEYS)
def test_no_english_in_a_game(app, key, outing):
    tour = Tour(app, CODE)
    getattr(tour, outing)(game_named(key))
    check(tour)


@pytest.mark.slow
@pytest.mark.parametrize("key", GAME_KEYS)
def test_no_english_in_a_real_hand_and_no_cache_keeps_its_language_for_the_next_reader(app, key):
    first, english = Tour(app, CODE), Tour(app)
    first.real_hand(game_named(key))
    check(first)
    english.real_hand(game_named(key))
    suspect = ((where, reply) for where, reply in english.replies if WIDE.search(reply.text))
    assert [
        (where, text) for where, reply in suspect for text in reply_texts(reply) if WIDE.search(text)
    ] == []


@pytest.mark.parametrize(
    ("accepted", "spoken"),
    [
        ("", "en"),
        ("fr, *;q=0.5", "en"),
        ("XX-MX, en;q=0.9", CODE),
        ("fr, en;q=0.1, xx;q=0.5", CODE),
        ("en-GB, xx;q=0.9", "en"),
        ("xx;q=0", "en"),
        (";;q=é,,-", "en"),
    ],
)
def test_a_request_gets_the_first_of_its_languages_that_the_app_has(app, accepted, spoken):
    phone = Visitor(app, accepted)
    assert {phone.get(path).all('<html lang="(.*)"')[0] for path in ("/", "/nowhere")} == {spoken}


def test_scripts_speak_the_pages_language(server, new_phone):
    phone = new_phone(server, language=CODE)
    phone.look_as(Visitor(server).start(NAMES, level="work-it-out"))
    expect(phone.page.locator("#keypad .prompt")).to_contain_text(widened("0 of 12"))
    phone.key(widened("Later"))
    phone.context.set_offline(True)
    for card, kept in (("AS", "1 entry is kept"), ("2S", "2 entries are kept")):
        phone.tap(f"#cell-{card}")
        expect(phone.page.locator("#connection")).to_contain_text(widened(kept))
    assert_no_english([("#connection", phone.text("#connection"))])
    phone.key(widened("For one card"), "♠", "K", widened("Nobody"))
    assert not re.search("seeks|nobody", phone.text("main"))
    assert widened("asks everyone for") in phone.text("#connection")
