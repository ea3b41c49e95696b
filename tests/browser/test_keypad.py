"""The keypad under a careless thumb: double taps, wrong cards, no Wi-Fi and the browser's Back."""

from playwright.sync_api import expect
from support.visitor import Visitor

NAMES = ["Ann", "Bob", "Cy", "Dee"]
HAND = "AS 2S 3S 4H 5H 9H KH 2D 7D 6C 9C QC"
KIND = "4 of a kind"


def seated(phone, *entries):
    host = Visitor(phone.address).start()
    host.log(f"P1 holds {HAND}", *entries)
    phone.look_as(host)
    return phone


def test_a_double_tap_is_one_tap_and_quick_taps_on_different_keys_all_count(server, new_phone):
    phone = new_phone(server)
    phone.start(NAMES)
    phone.tap_quickly(*(phone.selector(card) for card in ("AS", "AS", "2S", "3S", "4S")))
    assert phone.page.locator("#keypad [aria-pressed=true]").count() == 4
    phone.key("Later")
    phone.actor("P2")
    for label, step in (("P3", "group"), ("♦", "group"), ("4–7", "count"), ("1", "turn")):
        phone.tap_quickly(*[phone.selector(label)] * 2)
        assert phone.step == step
    phone.settled()
    assert phone.text("#echo .sentence").startswith("Bob asked Cy")
    phone.key("Declares", "2C", "5D", "9H")
    phone.tap_quickly(*[phone.selector("KC")] * 2)
    assert phone.step == "verdict"


def test_a_card_entered_as_mine_can_be_shown_to_me_and_leads_to_the_repair(server, new_phone):
    phone = seated(new_phone(server))
    phone.key("P2", "♣", "5–8", "2", "7C", "6C")
    phone.tap("#conflict .repair:has-text('was really 5♣')")
    phone.settled()
    expect(phone.page.locator("#conflict")).to_have_count(0)
    assert "5C" in phone.grid("mine")
    assert [phone.text(f"#cell-{card} small") for card in ("6C", "7C")] == ["B", "B"]


def test_a_whole_hand_offline_from_entering_my_cards(server, new_phone):
    phone = new_phone(server)
    host = phone.start(NAMES)

    def turn():
        """Who is due, and how many they can ask."""
        return phone.due, phone.page.locator("#keypad .players .key:enabled").count()

    phone.context.set_offline(True)
    phone.cards(HAND)
    phone.key("Save", "P2", KIND, "8", "0")
    phone.key("P3", KIND, "8", "4")
    assert turn() == ("P2", 3)
    phone.key("P1", KIND, "2", "2")
    phone.key("Declares", "3C", "5D", "TH", "KD", "Wrong")
    assert phone.text("#prompt") == "Tap the 12 cards in Cy’s hand"
    phone.tap("#undo")
    assert turn() == ("P3", 3)
    phone.key("Declares", "3C", "5D", "TH", "KS", "Wrong", "Later")
    assert turn() == ("P4", 2)
    phone.key("Everyone", KIND, "9", "1")
    phone.ask_for_one("♠K")
    phone.ask_for_one("♠Q", "P4")
    phone.key("Declares", "3C", "5D", "TH", "KS", "Right")
    assert phone.step == "ended"
    phone.context.set_offline(False)
    expect(phone.page.locator("#ending h2")).to_have_text("Dee wins.")
    expect(phone.page.locator("#refused")).to_be_empty()
    assert host.record()[1:] == [
        "Ann asks Bob for set 8: 0",
        "Bob asks Cy for set 8: 4",
        "Bob asks Ann for set 2: 2S 2D",
        "Cy declares KS TH 5D 3C: wrong",
        "Dee asks everyone for set 9: Ann 2, Bob 1",
        "Ann seeks KS: nobody",
        "Bob seeks QS: Dee",
        "Dee declares KS TH 5D 3C: right",
    ]


def test_back_closes_a_drawer_then_steps_back_then_skips_the_set_up_form(server, new_phone):
    phone = new_phone(server)
    phone.set_up(NAMES)
    phone.key("Later")
    page, keypad = phone.page, phone.page.locator("#keypad")

    def back():
        page.wait_for_function("() => history.state?.playing")
        page.evaluate("history.back()")

    phone.key("P2", "♦", "4–7")
    phone.tap("#cell-KS")
    page.wait_for_selector("#drawer[open]")
    back()
    expect(page.locator("#drawer")).to_be_hidden()
    for step in ("group", "turn"):
        back()
        expect(keypad).to_have_attribute("data-step", step)
    back()
    page.wait_for_url(server + "/")


def test_the_focus_stays_on_the_keypad_and_the_cards_asked_for_are_lit(server, new_phone):
    phone = seated(new_phone(server), "P1 seeks KS: nobody")
    page, focused = phone.page, phone.page.locator("#keypad :focus")
    for label in ("P3", "♦", "4–7", "1"):
        page.locator(phone.selector(label)).press("Enter")
        if label == "♦":
            expect(focused).to_have_accessible_name("diamonds")
            dots = page.locator(f"{phone.selector('4–7')} .dots i")
            assert dots.evaluate_all("all => all.map((dot) => dot.className)") == ["open"] * 3 + [""]
        if label == "4–7":
            assert phone.grid("asked") == {"4D", "5D", "6D", "7D"}
        expect(focused).to_have_count(1)
    phone.settled()
    expect(focused).to_have_count(1)
    assert phone.grid("asked") == set()
    assert phone.text("#announcer").startswith("Bob asked Cy for 4♦–7♦")
