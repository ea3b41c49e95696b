"""The four slots, their reasons, and the end of a hand."""

import pytest
from playwright.sync_api import expect
from support.screens import out_of_sight
from support.visitor import Visitor

HAND = "P1 holds AS 2S 3S 4H 5H 9H KH 2D 7D 8C 9C QC"
FOUND = [f"P{seat} seeks {card}: nobody" for seat, card in enumerate(("KS", "QH", "JD", "TC"), 1)]
TURNING = "document.getAnimations().filter((each) => each.animationName === 'turn-over').length"


def seated(phone, *entries):
    host = Visitor(phone.address).start()
    host.log(HAND, *entries)
    phone.look_as(host)
    return host


def test_a_clue_has_a_reason_and_an_unsettled_card_has_its_turns(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    # I hold two of the 9s and Cy has one, so the last is hidden.
    seated(phone, "P1 asks everyone for set 9: P3 1", "P2 seeks KS: nobody", "P3 asks P4 for 4D-7D: 1")
    assert phone.text("#found") == "1 of 4 found" and phone.text("#slots .clue") == "9♠ or 9♦"
    assert phone.page.locator("#slots .back").count() == 2
    assert out_of_sight(phone, "#slots li", ".cell", "#keypad .key") == {}
    phone.tap("#slots .clue button")
    expect(phone.page.locator("#drawer-title")).to_contain_text("is in the mystery hand")
    assert "You asked everyone for the 9s" in phone.text("#drawer .reason")
    phone.check_screen()
    phone.button("Close")
    phone.tap("#cell-5D")
    expect(phone.page.locator("#bearing .entry")).to_have_count(1)
    assert "Cy asked Dee for 4♦–7♦" in phone.text("#bearing")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_found_cards_are_declared_in_two_taps_and_a_wrong_tap_is_taken_back(server, new_phone, motion):
    phone = new_phone(server, size=(360, 640))
    page, moves = phone.page, motion != "reduce"
    page.emulate_media(reduced_motion=motion)
    host = seated(phone, *FOUND[:3])
    phone.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    phone.ask_for_one("♣10")
    phone.settled()
    assert page.evaluate(TURNING) == moves
    phone.devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    phone.ask_for_one("♠5", "P2")
    phone.settled()
    assert phone.text("#found") == "4 of 4 found" and not page.get_by_text("Declare these").count()
    phone.tap("#undo")
    phone.button("Declare these")
    assert page.locator("#keypad .key").all_inner_texts() == ["Right", "Wrong"]
    phone.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    phone.key("Right")
    expect(page.locator("#ending h2")).to_have_text("You win.")
    assert page.evaluate(TURNING) == 4 * moves
    phone.devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    assert phone.text("#ending .hand") == "K ♠ Q ♥ J ♦ 10 ♣"
    assert phone.text(".score-tiles") == "Ann 1 Bob 0 Cy 0 Dee 0"
    expect(page.locator("#next-hand")).to_have_text("Next hand: you deal", use_inner_text=True)
    expect(page.locator("#keypad")).to_be_hidden()
    phone.button("Undo the last turn")
    expect(page.locator("#status")).to_have_text("Your turn.")
    assert phone.step == "turn" and len(host.record()) == 5
    expect(page.locator("#slots .mh-declare")).to_be_visible()
