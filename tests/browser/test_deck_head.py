"""Deck Head on a phone, by taps alone."""

import re

from playwright.sync_api import expect
from support import deck_head_oracle as oracle
from support.screens import LONG_NAMES, faults_in_each_language

NAMES = oracle.NAMES[:5]
DEAL = {"Ann": "9D", "Bob": "7H", "Cy": "3S", "Dee": "KS", "Eve": "2C"}
TURNS = [
    ("Ann asks same colour as Bob: yes", ["Same colour", "P2", "Yes"]),
    ("Bob asks between Ann and Cy: yes", ["Between", "P1", "P3", "Yes"]),
    ("Cy asks same suit as Ann or Eve: no", ["Same suit", "P1", "or…", "P5", "No"]),
    ("Dee asks higher than Bob: yes", ["Higher than", "P2", "Yes"]),
    ("Eve asks equal to (Ann + Cy) / Bob: no", ["Equal to", "(", "P1", "+", "P3", ")", "÷", "P2", "No"]),
    ("Ann asks same suit as Bob: no", ["Same suit", "P2", "No"]),
    ("Bob asks lower than Dee - Cy: yes", ["Lower than", "P4", "−", "P3", "Yes"]),
    ("Cy asks equal to Ann - Bob: no", ["Equal to", "P1", "−", "P2", "No"]),
    ("Dee asks same value as Ann: no", ["Same value", "P1", "No"]),
    ("Eve asks equal to Ann - Bob: yes", ["Equal to", "P1", "−", "P2", "Yes"]),
]


def at_step(phone, step):
    expect(phone.page.locator("#keypad")).to_have_attribute("data-step", step)


def enter_cards(phone, names):
    for name in names:
        at_step(phone, f"wears-{NAMES.index(name)}")
        phone.cards(DEAL[name])
        phone.settled()


def test_a_whole_game(new_phone, server):
    phone = new_phone(server)
    phone.start(NAMES, game="deck-head", amounts={"timer": 60})
    expect(phone.page.locator("#timer")).to_be_hidden()
    phone.taps = 0
    enter_cards(phone, NAMES[1:])
    assert phone.taps == 4
    expect(phone.page.locator("#timer")).to_be_visible()
    phone.check_screen()

    lines = oracle.wearing(DEAL, NAMES[1:])
    for line, keys in TURNS:
        phone.taps = 0
        phone.key(*keys[:-1])
        if "Ann" not in line:
            expect(phone.page.locator("#keypad .hint")).to_contain_text(f"{keys[-1]}: ")
        else:
            expect(phone.page.locator("#keypad .hint")).to_have_text(
                re.compile(r"^[A-Za-z, ]+ may answer\.$")
            )
        if "(" in line:
            phone.check_screen()
        phone.key(keys[-1])
        phone.settled()
        assert phone.taps <= (9 if "(" in line else 5 if " - " in line or " or " in line else 4)
        lines.append(line)
        assert phone.grid("possible") | phone.grid("certain") == {
            deal["Ann"] for deal in oracle.deals(lines, 5)
        }

    assert phone.grid("certain") == {"9D"}
    phone.taps = 0
    phone.key("Guess")
    phone.cards("9D")
    phone.key("Right")
    phone.settled()
    assert (phone.taps, phone.text("#status")) == (3, "You win.")
    phone.check_screen()


def test_another_question_and_a_game_that_i_lose(new_phone, server):
    phone = new_phone(server, dark=True)
    phone.start(NAMES[:3], game="deck-head")
    enter_cards(phone, NAMES[1:3])
    expect(phone.page.locator('[data-key="Between"]')).to_have_count(0)

    phone.key("More…", "Other question")
    phone.page.fill("#keypad input", 'Is <b>mine</b> + "P2" odd?')
    phone.key("No")
    phone.settled()
    assert 'Is <b>mine</b> + "P2" odd?' in phone.text(".sentence")
    at_step(phone, "cross")
    phone.cards("2S 2H")
    phone.key("Cross off")
    phone.settled()
    assert set(oracle.CARDS) - phone.grid("possible") == {"7H", "3S", "2S", "2H"}

    phone.key("Guess")
    phone.cards("7H")
    expect(phone.page.locator("#keypad .hint")).to_contain_text("Right")
    phone.key("Right")
    phone.settled()
    assert phone.text("#status") == "Bob wins."
    at_step(phone, "shows-0")
    phone.cards("9D")
    phone.settled()
    assert phone.grid("certain") == {"9D"}


def test_a_practice_turn_is_answered_for_me(new_phone, server):
    phone = new_phone(server)
    phone.visit()
    phone.button("Easy practice at Deck Head")
    expect(phone.page.locator(".dh-head .face:not(.back)")).to_have_count(3)
    phone.key("Same colour", "P2", "Ask")
    phone.settled()
    colours = {card[1] in "HD" for card in phone.grid("possible") | phone.grid("certain")}
    assert len(colours) == 1


def test_eight_heads_are_covered_until_held_and_a_false_win_is_questioned(new_phone, server):
    phone = new_phone(server, size=(360, 640))
    page = phone.page
    phone.start(LONG_NAMES, game="deck-head")
    for card in ("7H", "3S", "KS", "2C", "TD", "QH", "AC"):
        phone.cards(card)
        phone.settled()
    assert faults_in_each_language(phone) == {}
    phone.check_screen()

    rank, tag = page.locator(".dh-head .face b").first, page.locator("#cell-7H small")
    for hold, let_go in (
        (lambda: (page.hover("[data-peek]"), page.mouse.down()), page.mouse.up),
        (lambda: (page.focus("[data-peek]"), page.keyboard.down(" ")), lambda: page.keyboard.up(" ")),
    ):
        assert not rank.is_visible() and not tag.is_visible()
        hold()
        assert rank.is_visible() and tag.is_visible()
        let_go()
    assert not rank.is_visible()

    phone.key("Guess")
    phone.cards("7H")
    phone.key("Right")
    at_step(phone, "seems-wrong")
    phone.key("It was wrong")
    phone.settled()
    assert phone.text(".sentence") == "You guessed 7♥: wrong."


def test_a_whole_hand_with_no_connection(new_phone, server):
    phone = new_phone(server, size=(360, 640))
    names, deal = oracle.NAMES[:6], DEAL | {"Finn": "QH"}
    phone.start(names, game="deck-head")
    phone.context.set_offline(True)
    for name in names[1:]:
        assert name in phone.text("#prompt")
        phone.cards(deal[name])
    named = phone.page.locator(":is(#will-undo, #connection) .pip")
    expect(named).to_have_count(2)
    for card in named.all():
        expect(card).to_have_css("color", "rgba(0, 0, 0, 0)")
    places = set()
    for _, keys in TURNS[:5]:
        for key in keys:
            if key == "P3":
                places.add(phone.page.locator(phone.selector(key)).bounding_box()["x"])
            phone.press(key)
    assert len(places) == 1
    phone.press("Guess", "2H", "Right", "It was wrong", "Guess", "9H", "Wrong", "Guess", "7H", "Right")
    assert phone.text("#prompt") == "Look at your card. What was it?"
    phone.cards("9D")
    at_step(phone, "over")

    phone.context.set_offline(False)
    expect(phone.page.locator("#status")).to_have_text("Bob wins.")
    phone.settled()
    assert phone.grid("certain") == {"9D"} and not phone.text("#refused")
    phone.tab("log")
    expect(phone.page.locator(".log .entry")).to_have_count(5 + 5 + 3 + 1)
