"""The phone's own choices, what a neighbour can read, the players' colours, and a tablet's panes."""

import pytest
from playwright.sync_api import expect
from support.screens import LAPTOP, PHONE, TABLET, faults_in_each_language, resize
from support.visitor import Visitor

HAND = "P1 holds AS 2S 3S 4H 5H 9H KH 2D 7D 8C 9C QC"
CLEAR = "rgba(0, 0, 0, 0)"
SOLVING = [f"P{seat} seeks {card}: nobody" for seat, card in enumerate(("KS", "QH", "JD", "TC"), 1)]


@pytest.fixture
def table(server, new_phone):
    """A phone, and the same browser without a screen."""

    def sit(*entries, game="mystery-hand"):
        host, phone = Visitor(server).start(game=game), new_phone(server, size=(360, 640))
        host.log(*entries)
        phone.look_as(host)
        return phone, host

    return sit


def touch(phone, kind, selector=None):
    box = selector and phone.page.locator(selector).first.bounding_box()
    points = [{"x": box["x"] + 9, "y": box["y"] + 9}] if box else []
    phone.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def colour(phone, selector, of="color"):
    return phone.page.locator(selector).first.evaluate("(each, of) => getComputedStyle(each)[of]", of)


def test_the_large_view_has_only_the_possible_cards_and_four_colours_reach_everywhere(table):
    phone, _ = table(HAND, "P1 seeks 5D: P3")
    phone.choose("large")
    phone.page.reload()
    shown = phone.page.locator("#stage .cell:visible")
    assert shown.count() == 52 - 13 and shown.first.bounding_box()["width"] >= 44
    phone.key("P3")
    places = ("#cell-6{} b", "#keypad .suit .suit-{}", ".key.card.suit-{}:not(.unlikely) b")
    phone.tap("#what-i-know")
    phone.tap("#check")
    phone.page.wait_for_selector("#drawer .deck")
    assert [len({colour(phone, place.format(suit)) for suit in "SHDC"}) for place in places] == [2, 2, 2]
    phone.tap("#drawer [data-close]")
    red = colour(phone, "#echo .pip")
    phone.choose("four-colour")
    assert colour(phone, "#echo .pip") != red and shown.count() == 52 - 13
    phone.tap("#what-i-know")
    phone.tap("#check")
    phone.page.wait_for_selector("#drawer .deck")
    assert [len({colour(phone, place.format(suit)) for suit in "SHDC"}) for place in places] == [4, 4, 4]


def test_a_discreet_phone_looks_the_same_once_the_hand_is_solved(table):
    phone, host = table(HAND, SOLVING[0])
    page, solved = phone.page, phone.page.locator("#slots .found").nth(3)
    for name in ("large", "discreet"):
        phone.choose(name)

    def look():
        return page.locator("#slots").screenshot(), page.locator("#stage").screenshot()

    before = look()
    host.log(*SOLVING[1:])
    expect(solved).to_be_attached()
    assert look() == before
    assert phone.text("#echo") == phone.text("#echo .sentence")

    touch(phone, "touchStart", "#cell-5S")
    expect(solved).to_be_visible()
    assert "10♣" in phone.text("#learned")
    host.log("P1 seeks 7S: P2")  # The cell under the finger is replaced.
    expect(page.locator("#echo")).to_contain_text("7♠")
    touch(phone, "touchEnd")
    expect(solved).to_be_hidden()
    assert not page.locator("#drawer").is_visible()

    for tab, secret in (("players", ".holders"), ("coach", ".move")):
        phone.tab(tab)
        expect(page.locator(secret).first).to_be_attached()
        assert phone.text("#stage") == "Hold to peek"
    phone.actor("P1")
    phone.key("P2", "♠")
    expect(page.locator(".dots").first).to_be_hidden()
    phone.button("Back")
    phone.key("Declares")
    assert len({colour(phone, phone.selector(card), "backgroundColor") for card in ("KS", "5S")}) == 1


def test_a_discreet_phone_covers_the_faces_that_only_it_was_shown(table):
    phone, host = table(HAND, "P1 asks P2 for 4D-7D: 5D")
    phone.choose("discreet")
    phone.tab("log")
    assert colour(phone, "#echo .sentence .pip >> nth=-1") == colour(phone, ".log .pip") == CLEAR
    host.log("P2 seeks 6D: P3")
    expect(phone.page.locator("#echo")).to_contain_text("6♦")
    assert colour(phone, "#echo .pip") != CLEAR


def test_a_discreet_phone_does_not_show_my_answer_before_i_give_it(table):
    phone, _ = table(HAND, SOLVING[0])
    phone.choose("discreet")
    for whom in ("P1", "Everyone"):
        rows = []
        for run in ("A–4", "3–6", "5–8"):  # I hold three of these, one, and none.
            phone.key(whom, "♠", run)
            rows.append(phone.page.locator("#keypad .rows").screenshot())
            phone.button("Back")
            phone.button("Back")
        assert rows[0] == rows[1] == rows[2], whom
    phone.key("For one card", "♠", "A")
    assert "you hold it" not in phone.text("#keypad")
    touch(phone, "touchStart", "#cell-5S")
    expect(phone.page.get_by_text("you hold it")).to_be_visible()


def test_odds_are_off_until_asked_for_and_then_remembered(table):
    phone, _ = table(HAND)
    assert "%" not in phone.text("#board") and phone.text("#cell-KS") == "K ♠"
    phone.choose("odds")
    phone.page.reload()
    assert phone.text("#cell-KS small") == "10%"  # Four of the forty cards that I do not hold.
    phone.choose("odds")
    assert "%" not in phone.text("#board")


def test_my_cards_on_the_wheelbarrow_keypad_are_spoken_and_can_be_covered(table):
    phone, _ = table("P1 holds QH TH 3C", "wheelbarrow: KS KD 9H 8H 2S", game="wheelbarrow")
    page, mine = phone.page, phone.page.locator('#keypad [data-key="TH"] .pip')
    phone.choose("discreet")
    phone.key("Swap")
    expect(page.get_by_role("button", name="Take the king of spades").locator(".pip")).to_be_visible()
    expect(mine).to_be_hidden()
    touch(phone, "touchStart", '#keypad [data-key="QH"]')
    expect(mine).to_be_visible()
    touch(phone, "touchEnd")
    expect(mine).to_be_hidden()
    expect(page.locator("#keypad [aria-pressed=true]")).to_have_count(0)
    phone.button("Give the ten of hearts")
    expect(page.locator("#keypad [aria-pressed=true]")).to_have_attribute("data-key", "TH")


def test_a_solved_hand_fits_every_screen(table):
    phone, _ = table(HAND, *SOLVING)
    expect(phone.page.locator("#slots .mh-declare")).to_be_visible()
    assert faults_in_each_language(phone) == {}


def test_the_other_heads_are_covered_in_the_log_and_in_players(table):
    phone, _ = table("P2 wears 7H", "P3 wears 3S", "P4 wears TD", game="deck-head")
    page = phone.page
    phone.tab("log")
    assert colour(phone, ".log .pip") == colour(phone, "#echo .pip") == CLEAR
    touch(phone, "touchStart", "#slots [data-peek]:visible")
    expect(page.locator(".log .pip").first).not_to_have_css("color", CLEAR)
    touch(phone, "touchEnd")
    phone.tab("players")
    expect(page.locator(".holders")).to_be_hidden()
    touch(phone, "touchStart", "#slots [data-peek]:visible")
    expect(page.locator(".holders")).to_be_visible()


def test_a_wide_screen_keeps_players_and_the_log_in_step_and_in_one_colour(table):
    phone, host = table(HAND)
    page = phone.page
    phone.tab("log")
    resize(phone, TABLET)
    host.log("P2 seeks 5D: P3", "P3 seeks 6D: P4")
    expect(page.locator("#beside .log .entry")).to_have_count(3)
    expect(page.locator('#beside [data-why="6D"][data-seat="3"]')).to_be_visible()
    places = ("#beside .holders .seat-P3 .holder", "#cell-5D small", phone.selector("P3"))
    cy = {colour(phone, each, "backgroundColor") for each in places}
    assert len(cy) == 1 and colour(phone, "#cell-6D small", "backgroundColor") not in cy
    resize(phone, LAPTOP)
    phone.check_screen()
    resize(phone, PHONE)
    expect(page.locator("#beside")).to_be_hidden()
