"""Whole hands of Mystery Wheelbarrow, by taps."""

from playwright.sync_api import expect
from support.screens import LONG_NAMES, faults_in_each_language

CENTRE = "#keypad .centre"


def log(phone, *keys, cards=""):
    """One entry. Returns the taps that it took."""
    before = phone.taps
    for key in keys:
        phone.tap(key) if key == CENTRE else phone.key(key)
    phone.cards(cards)
    phone.settled()
    return phone.taps - before


def test_a_hand_for_a_fixed_stake(server, new_phone):
    phone = new_phone(server)
    page = phone.page
    phone.start(["Ann", "Bob", "Cy"], game="wheelbarrow", amounts={"stake": 5})
    log(phone, cards="QH TH 3C")
    log(phone, cards="KS KD 9H 8H 2S")
    assert "pair of kings" in phone.text(".wb-mine")
    assert len(phone.grid("possible")) == 44
    phone.check_screen()

    assert log(phone, CENTRE, cards="JH") == 2
    assert phone.grid("certain") == {"JH"}
    assert log(phone, "3C") == 1
    assert log(phone, "KS", cards="5D") == 2
    assert log(phone, CENTRE, "Put it back") == 2
    assert "straight flush, queen high" in phone.text(".wb-mine")

    assert log(phone, "Puncture") == 1
    assert log(phone, CENTRE, "Kept it") == 2
    assert "K♠ in hand or in the centre" in phone.text(".wb-players")
    phone.key("KD")
    expect(page.locator('[data-card="9H"]')).to_be_disabled()
    log(phone, cards="QH")
    expect(page.locator("#refused")).to_contain_text("is already in your hand")
    log(phone, cards="4C")

    expect(page.locator("#status")).to_have_text("Turn up the mystery card.")
    log(phone, cards="KS")
    log(phone, "Show QH JH TH")
    log(phone, cards="3D 3S")
    log(phone, cards="KH KC")
    expect(page.locator("#status")).to_have_text("You win.")
    assert phone.text(".wb-verdict") == "A straight flush beats four of a kind. The pot of 15 goes to you."
    expect(page.locator(".wb-players .wb-text")).to_have_text(["three threes", "four kings"])
    phone.check_screen()


def test_a_hand_with_betting(server, new_phone):
    phone = new_phone(server, dark=True)
    page = phone.page
    phone.start(["Ann", "Bob", "Cy"], game="wheelbarrow", choices=["betting"], amounts={"ante": 1})
    log(phone, cards="AS 7D 2C")
    log(phone, "Bet", "2")
    log(phone, "Call 2")
    log(phone, "Fold")
    log(phone, cards="KS KD 8H 4C 3C")
    phone.check_screen()
    log(phone, "Betting done")
    assert log(phone, "2C", "3C") == 2
    log(phone, "Puncture")

    expect(page.locator("#status")).to_have_text("Your bet, round 3 of 4.")
    log(phone, "Check")
    log(phone, "Bet", "Other", "1", "2", "Bet")
    log(phone, "Raise", "22")
    log(phone, "Call 10")
    log(phone, "Puncture")
    log(phone, CENTRE, "Put it back")
    log(phone, cards="JH")
    log(phone, "Betting done")
    log(phone, "Show AS 7D 3C")
    log(phone, cards="AD 7C 3S")
    expect(page.locator("#status")).to_have_text("You and Bob split the pot.")
    assert phone.text(".wb-verdict").endswith("Pot 51: 26 to you, 25 to Bob.")


def test_a_hand_with_two_side_pots(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    page, (_, bob, cy, dee) = phone.page, LONG_NAMES[:4]
    phone.start(LONG_NAMES[:4], game="wheelbarrow", choices=["betting"], amounts={"ante": 1}, level="coach")
    log(phone, cards="AS AD 7C")
    log(phone, "Bet", "20")
    log(phone, "All in", "4", "All in")
    log(phone, "All in", "9", "All in")
    log(phone, "Call 20")
    log(phone, cards="KS KD 8H 4C 2S")
    assert phone.text(".wb-pot") == "Main pot 20, side pots 15 and 22"
    expect(page.locator("#chances")).to_contain_text("Your chances: about")
    assert faults_in_each_language(phone) == {}
    phone.check_screen()

    for _ in range(2):
        log(phone, "Check")
        expect(page.locator("#status")).to_contain_text(f"{dee}’s bet")
        log(phone, "Check")
        for _ in range(4):
            log(phone, "Puncture")
    log(phone, cards="JH")
    log(phone, "Betting done")
    log(phone, "Show AS AD 7C")
    for card in page.locator(".wb-pentagon .face").all():
        expect(card).to_be_in_viewport(ratio=1)
    log(phone, cards="QH TH 9H")
    log(phone, cards="KH KC 5D")
    log(phone, "Mucks")

    expect(page.locator(".wb-verdict")).to_contain_text(
        f"The main pot of 20 goes to {bob}. A side pot of 15 goes to {cy}. A side pot of 22 goes to you."
    )
    expect(page.locator(".wb-balance")).to_have_text(["+1", "+15", "+5", "-21"])
    expect(page.locator(".wb-pentagon")).to_be_in_viewport(ratio=1)
    assert faults_in_each_language(phone) == {}
    phone.check_screen()


def keys_at(phone, spot):
    return " ".join(
        phone.page.locator(f'#keypad [class*="{spot}-"]').evaluate_all(
            "all => all.map((each) => each.dataset.key)"
        )
    )


def whose_turn(phone):
    return phone.page.locator("[data-actor][aria-pressed=true]").get_attribute("data-actor")


def test_a_whole_hand_with_no_connection(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    page = phone.page
    phone.start(["Ann", "Bob", "Cy", "Dee"], game="wheelbarrow", choices=["betting"], amounts={"ante": 1})
    phone.context.set_offline(True)
    phone.press("3C", "QH", "TH", "Bet", "2", "Raise", "5", "All in", "3", "All in")
    phone.tap_quickly(*[phone.selector("Fold")] * 2)
    assert whose_turn(phone) == "P1"
    phone.press("Call 3", "2S", "8H", "9H", "KD", "KS", "Check", "Check")
    assert keys_at(phone, "corner") == "KS KD 9H 8H 2S"

    phone.tap(CENTRE)
    phone.press("JH", "3C", "KD", "5D")
    assert (keys_at(phone, "corner"), phone.text(CENTRE)) == ("KS 5D 9H 8H 2S", "3♣")
    phone.tap("#undo")
    assert (keys_at(phone, "corner"), whose_turn(phone)) == ("KS KD 9H 8H 2S", "P2")
    phone.press("KS", "5D", "5D", "7C", "Bet", "4", "Call 4")
    assert (keys_at(phone, "corner"), keys_at(phone, "held")) == ("7C KD 9H 8H 2S", "QH TH JH")
    phone.press("Puncture", "Puncture")
    phone.tap(CENTRE)
    phone.press("Kept it", "5D")
    phone.press("Bet", "1", "Call 1", "Show QH JH TH")
    phone.press("KH", "KC", "Mucks")
    assert phone.step == "ended"
    expect(page.locator(".wb-behind")).to_be_visible()

    phone.context.set_offline(False)
    expect(page.locator("#status")).to_have_text("You win.")
    phone.settled()
    expect(page.locator(".wb-balance")).to_have_text(["+16", "-11", "-4", "-1"])
    assert not phone.text("#refused")


def test_a_look_that_crosses_another_phones_turn(server, new_phone):
    ann = new_phone(server, size=(360, 640), dark=True)
    ann.start(["Ann", "Bob"], game="wheelbarrow")
    bob = new_phone(server, size=(390, 844))
    bob.visit(f"/t/{ann.page.get_attribute('body', 'data-table')}/join")
    bob.tap('[name=person][value="1"]')
    log(bob, cards="5D 6D 7C")
    log(ann, cards="QH TH 3C")
    log(ann, cards="KS KD 9H 8H 2S")

    log(ann, CENTRE, cards="JH")
    assert ann.grid("certain") == {"JH"}
    expect(bob.page.locator("#echo")).to_contain_text("Ann looked")
    log(bob, "KS", "5D")
    expect(ann.page.locator("#echo")).to_contain_text("Bob gave")
    assert (ann.grid("certain"), ann.grid("possible")) == (set(), {"JH", "QH", "TH", "3C"})
    assert ann.text("#status") == "Keep it, or put it back."
    log(ann, "3C")
    assert (ann.grid("certain"), ann.text("#status")) == ({"3C"}, "Your last turn.")

    # An Undo with no connection takes the keypad's pentagon back, though the server has the swap.
    log(ann, "9H", "QH")
    ann.context.set_offline(True)
    ann.tap("#undo")
    assert (keys_at(ann, "corner"), keys_at(ann, "held")) == ("5D KD 9H 8H 2S", "QH TH JH")
