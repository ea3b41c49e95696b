"""Whole hands of Mystery Wheelbarrow, by taps."""

from playwright.sync_api import expect
from support.screens import LONG_NAMES, SCREENS, faults_in_each_language

PHONES = [screen for screen in SCREENS if screen.width < 500]


def log(phone, *entries):
    """Each entry is its keys, parted by commas."""
    for entry in entries:
        phone.key(*entry.split(", "))
        phone.settled()


def test_a_hand_with_two_side_pots(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    page, (_, bob, cy, dee) = phone.page, LONG_NAMES[:4]
    phone.start(LONG_NAMES[:4], game="wheelbarrow", choices=["betting"], amounts={"ante": 1}, level="coach")
    log(phone, "AS, AD, 3C, Save", "Bet, 2, 0, Save", "All in, 4, Save", "All in, 9, Save", "Call 20")
    log(phone, "KS, KD, 8H, 7C, 2S, Save")
    assert phone.text(".wb-pot") == "Main pot 20, side pots 15 and 22"
    expect(page.locator("#chances")).to_contain_text("Your chances: about")
    expect(page.locator(".wb-players .face")).to_have_count(0)
    assert faults_in_each_language(phone, PHONES) == {}
    phone.check_screen()

    log(phone, "Check")
    expect(page.locator("#status")).to_contain_text(f"{dee}’s bet")
    log(phone, "Check", "Swap, 7C, 3C", "Puncture", "Swap, KS, 5D", "Look, Put it back", "Betting done")
    log(phone, "Look, JH")
    assert phone.grid("certain") == {"JH"}
    expect(page.locator(".wb-table")).to_be_in_viewport(ratio=1)
    log(phone, "Put it back", "Puncture", "Puncture", "Puncture")
    log(phone, "Yes", "Betting done", "Yes")
    for card in page.locator(".wb-pentagon .face").all():
        expect(card).to_be_in_viewport(ratio=1)
    log(phone, "QH, TH, 9H, Save", "KH, KC, Save", "Mucks")

    expect(page.locator("#how-it-ended")).to_contain_text(
        f"The main pot of 20 goes to {bob}. A side pot of 15 goes to {cy}. A side pot of 22 goes to you."
    )
    assert sorted(page.locator("#winning-five b").all_text_contents()) == ["10", "8", "9", "J", "Q"]
    assert faults_in_each_language(phone, PHONES) == {}
    phone.tab("grid")
    expect(page.locator(".wb-balance")).to_have_text(["+1", "+15", "+5", "-21"])
    phone.check_screen()


def test_the_turn_of_a_player_who_was_passed_over_is_not_taken_without_asking_which(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    host = phone.start(["Ann", "Bob", "Cy"], game="wheelbarrow", dealer=0)
    log(phone, "AS, 2D, 9C, Save", "3H, 4C, KD, KS, 8H, Save", *["Puncture"] * 4)
    phone.actor("P1")
    log(phone, "Look, QC", "Put it back")
    assert (phone.step, phone.due) == ("which-turn", "P3")
    phone.check_screen()
    phone.key("More", "A turn")
    assert phone.step == "which-turn"

    log(phone, "The one being played now, Puncture")
    assert "Cy punctures" in host.record()[-1] and "not logged" not in host.board("log").words
    phone.tap("#undo")
    phone.settled()
    phone.key("The one that was missed")
    log(phone, "Look, Kept it")
    assert phone.grid("certain") == {"QC"}


def cards_to_swap(phone):
    phone.key("Swap")
    cards = phone.page.locator("#keypad .card").evaluate_all("all => all.map((each) => each.dataset.key)")
    phone.tap("[data-back]")
    return " ".join(cards)


def test_a_whole_hand_with_no_connection(server, new_phone):
    phone = new_phone(server, size=(360, 640), dark=True)
    page = phone.page
    phone.start(["Ann", "Bob", "Cy", "Dee"], game="wheelbarrow", choices=["betting"], amounts={"ante": 1})
    phone.context.set_offline(True)
    phone.key("3C", "QH", "TH", "Save", "Bet", "2", "Save", "Raise", "1", "Save")
    assert phone.text(".said") == "The bet stands at 2, so a raise must be to more than that."
    phone.key("Clear", "5", "Save", "All in", "3", "Save")
    phone.tap_quickly(*[phone.selector("Fold")] * 2)
    assert phone.due == "P1"
    phone.key("Call 3", "2S", "8H", "9H", "KD", "KS", "Save", "Check", "Check")
    phone.key("Look", "JH", "3C", "Swap", "KD", "5D")
    assert cards_to_swap(phone) == "KS 5D 9H 8H 2S ? ? ?"
    phone.tap("#undo")
    assert (cards_to_swap(phone), phone.due) == ("KS KD 9H 8H 2S ? ? ?", "P2")
    phone.key("Swap", "KS", "5D", "Swap", "5D", "7C", "Bet", "4", "Save", "Call 4")
    assert cards_to_swap(phone) == "7C KD 9H 8H 2S QH TH JH"
    phone.key("Puncture", "Puncture", "Look", "Kept it", "5D", "Bet", "1", "Save", "Call 1", "Yes")
    phone.key("KH", "KC", "Save", "Mucks")
    assert phone.step == "ended"
    expect(page.locator(".wb-behind")).to_be_visible()

    phone.context.set_offline(False)
    expect(page.locator("#ending h2")).to_have_text("You win.")
    phone.settled()
    expect(page.locator(".score-tiles b")).to_have_text(["+16", "−11", "−4", "−1"])
    assert not phone.text("#refused")


def test_a_look_that_crosses_another_phones_turn(server, new_phone):
    ann = new_phone(server, size=(360, 640))
    ann.start(["Ann", "Bob"], game="wheelbarrow")
    bob = new_phone(server, size=(390, 844))
    bob.visit(f"/t/{ann.page.get_attribute('body', 'data-table')}/join")
    bob.tap('[name=person][value="1"]')
    log(bob, "5D, 6D, 7C, Save")
    log(ann, "QH, TH, 3C, Save", "KS, KD, 9H, 8H, 2S, Save", "Look, JH")
    expect(bob.page.locator("#echo")).to_contain_text("Ann looked")
    log(bob, "Swap, KS, 5D")
    expect(ann.page.locator("#echo")).to_contain_text("Bob gave")
    assert (ann.grid("certain"), ann.grid("possible")) == (set(), {"JH", "QH", "TH", "3C"})
    assert ann.text("#status") == "Keep it, or put it back."
    log(ann, "3C")
    assert (ann.grid("certain"), ann.text("#status")) == ({"3C"}, "Your last turn.")

    # An Undo with no connection takes the keypad's cards back, though the server has the swap.
    log(ann, "Swap, 9H, QH")
    ann.context.set_offline(True)
    ann.tap("#undo")
    assert cards_to_swap(ann) == "5D KD 9H 8H 2S QH TH JH"
