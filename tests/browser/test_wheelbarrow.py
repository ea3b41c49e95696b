"""Whole hands of Mystery Wheelbarrow, by taps."""

from playwright.sync_api import expect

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
    assert "a pair of kings" in phone.text(".wb-players")
    assert len(phone.grid("possible")) == 44
    phone.check_screen()

    assert log(phone, CENTRE, cards="JH") == 2
    assert phone.grid("certain") == {"JH"}
    assert log(phone, "3C") == 1
    assert log(phone, "KS", cards="5D") == 2
    assert log(phone, CENTRE, "Put it back") == 2
    assert "a straight flush, queen high" in phone.text(".wb-players")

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
    log(phone, cards="3C 3D 3S")
    log(phone, cards="KH KC")
    expect(page.locator("#status")).to_have_text("You win.")
    assert phone.text(".wb-verdict") == "A straight flush beats four of a kind. The pot of 15 goes to you."
    assert "Cy: four kings" in phone.text(".wb-players") and "Bob: three threes" in phone.text(".wb-players")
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

    expect(page.locator("#status")).to_have_text("Your bet, in round 3 of 4.")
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
