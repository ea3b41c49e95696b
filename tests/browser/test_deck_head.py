"""Deck Head on a phone, by taps alone."""

import re

from playwright.sync_api import expect
from support import deck_head_oracle as oracle
from support.play_screens import look_as
from support.screens import LONG_NAMES, faults_in_each_language
from support.visitor import seated

NAMES = oracle.NAMES[:5]
DEAL = {"Ann": "9D", "Bob": "7H", "Cy": "3S", "Dee": "KS", "Eve": "2C"}
TURNS = [
    ("Ann asks same colour as Bob: yes", ["Same colour", "P2", "Yes"]),
    ("Bob asks between Ann and Cy: yes", ["Between", "P1", "P3", "Yes"]),
    ("Cy asks same suit as Ann or Eve: no", ["Same suit", "P1", "or", "P5", "No"]),
    ("Dee asks higher than Bob: yes", ["Higher than", "P2", "Yes"]),
    ("Eve asks equal to (Ann + Cy) / Bob: no", ["Same value", "(", "P1", "+", "P3", ")", "÷", "P2", "No"]),
    ("Ann asks same suit as Bob: no", ["Same suit", "P2", "No"]),
    ("Bob asks lower than Dee - Cy: yes", ["Lower than", "P4", "−", "P3", "Yes"]),
    ("Cy asks equal to Ann - Bob: no", ["Same value", "P1", "−", "P2", "No"]),
    ("Dee asks same value as Ann: no", ["Same value", "P1", "No"]),
    ("Eve asks equal to Ann - Bob: yes", ["Same value", "P1", "−", "P2", "Yes"]),
]


def at_step(phone, step):
    expect(phone.page.locator("#keypad")).to_have_attribute("data-step", step)


def hold(phone, selector):
    phone.page.hover(selector)
    phone.page.mouse.down()


def test_a_whole_hand(new_phone, server):
    phone = new_phone(server, size=(360, 640))
    page = phone.page
    phone.start(NAMES, game="deck-head", amounts={"timer": 60})
    expect(page.locator("#timer")).to_be_hidden()
    phone.key(*(DEAL[name] for name in NAMES[1:]))
    expect(page.locator("#timer")).to_be_visible()
    phone.settled()
    phone.check_screen()
    phone.tap("#uncover")

    lines = oracle.wearing(DEAL, NAMES[1:])
    for line, keys in TURNS:
        phone.key(*keys[:-1])
        expect(page.locator("#keypad .hint")).to_contain_text(
            "may answer." if "Ann" in line else f"{keys[-1]}: "
        )
        phone.key(keys[-1])
        phone.settled()
        lines.append(line)
        possible = {deal["Ann"] for deal in oracle.deals(lines, 5)}
        assert phone.grid("possible") | phone.grid("certain") == possible
        if line == "Dee asks higher than Bob: yes":
            assert phone.text("#in-words") == "Red, and 8 to K"

    expect(page.locator("#slots .found")).to_be_visible()
    phone.key("Guess", "8D", "Right")
    at_step(phone, "sure")
    phone.key("It was wrong", "Guess", "7H", "Right")
    expect(page.locator("#ending h2")).to_have_text("Bob wins.")
    expect(page.locator("#next-hand")).to_be_in_viewport()
    phone.check_screen()
    phone.key("Look at your card, and add it", "9D")
    at_step(phone, "ended")
    phone.settled()
    assert not phone.text("#refused") and not phone.errors


def test_a_practice_turn_is_answered_for_me(new_phone, server):
    phone = new_phone(server, size=(360, 640))
    phone.visit()
    phone.practise("Easy practice at Deck Head")
    expect(phone.page.locator(".dh-head .face:not(.back)")).to_have_count(3)
    phone.key("Same colour", "P2", "Ask")
    phone.settled()
    colours = {card[1] in "HD" for card in phone.grid("possible") | phone.grid("certain")}
    assert len(colours) == 1
    expect(phone.page.locator("#cell-KC")).to_be_in_viewport(ratio=1)


def test_a_neighbour_sees_the_same_screens_whatever_the_others_wear(new_phone, server):
    """In the first deal these turns prove that my card is 9♦. In the second they leave several."""
    turns = ["P1 asks same colour as P2: yes", "P2 asks lower than P1: yes", "P3 asks higher than P1: yes"]
    turns += ["P4 asks same suit as P1: no"]
    phone = new_phone(server, size=(360, 640))
    page = phone.page

    def screens(worn, mistaken):
        seen = {}

        def look(name):
            page.mouse.move(0, 0)
            # The flash is timed, so it may or may not still be there.
            page.locator(".news-flash").evaluate_all("all => all.forEach((each) => each.remove())")
            seen[name] = page.screenshot(animations="disabled")

        ann, bob = seated(server, 2, game="deck-head")
        for seat, card in enumerate(worn.split(), 2):
            ann.log(f"P{seat} wears {card}")
        for line in turns:
            ann.log(line)
        look_as(phone, ann)
        assert phone.text("#in-open-words") == "Red"
        for tab in ("players", "log", "coach", "grid"):
            phone.tab(tab)
            expect(page.locator(".htmx-request, #unfinished")).to_have_count(0)
            look(tab)
        phone.tap("#cell-8H")
        page.wait_for_selector("#drawer[open]")
        look("reason")
        phone.tap("#drawer [data-close]")
        for keys in (["Guess"], ["More", "Cross off cards"]):
            phone.key(*keys)
            look(keys[-1])
            for _ in keys:
                phone.tap("[data-back]")
        phone.actor("P2")
        phone.key("Higher than", "P4")
        expect(page.locator("#keypad .hint")).to_contain_text(re.compile("^(Yes|No): "))
        look("answer")
        hold(phone, "#slots .instead")
        expect(page.locator("#in-words")).to_be_visible()
        look("peek")
        page.mouse.up()
        bob.log(f"P3 wears {mistaken}")
        page.wait_for_selector(".disagreement")
        phone.settled()
        look("disagreement")
        return seen

    one, other = screens("8H TS 2H", "AS"), screens("3D KH 5C", "TD")
    assert [name for name in one if one[name] != other[name]] == ["peek"]


def test_a_whole_hand_with_eight_long_names_and_no_connection(new_phone, server):
    phone = new_phone(server, size=(360, 640))
    page = phone.page
    phone.start(LONG_NAMES, game="deck-head", amounts={"timer": 60})
    phone.key("7H", "3S", "KS", "2C", "TD", "QH")
    phone.settled()
    phone.key("AC")
    phone.settled()
    phone.key("Higher than", "P2", "−", "P3")
    assert faults_in_each_language(phone) == {}
    expect(page.locator("#stage .grid")).to_have_css("opacity", "1")

    phone.context.set_offline(True)
    for keys in (["No"], TURNS[1][1]):
        # The turn's time runs out, as far as the page can tell.
        page.evaluate("() => { const now = Date.now; Date.now = () => now() + 61000; }")
        expect(page.locator("#timer")).to_have_text("Time")
        phone.key(*keys)
        expect(page.locator("#timer")).to_have_text(re.compile(r"1:00|0:5\d"))
    expect(page.locator("#stage .grid")).to_have_css("opacity", "0.55")
    phone.key("More", "Other question")
    page.fill("#keypad input", 'Is <b>mine</b> + "P2" odd?')
    phone.key("No", "Guess", "KS", "Right")
    expect(page.locator("#timer")).to_be_hidden()
    phone.key("Look at your card, and add it", "2D")
    at_step(phone, "ended")

    phone.context.set_offline(False)
    expect(page.locator("#ending h2")).to_contain_text("wins.")
    phone.settled()
    assert not phone.text("#refused")
    phone.tab("log")
    expect(page.locator(".log .entry")).to_have_count(7 + 4 + 1)
    assert 'Is <b>mine</b> + "P2" odd?' in phone.text(".log")
