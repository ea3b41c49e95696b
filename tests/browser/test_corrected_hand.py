"""A wrong card in my hand, and the answers that were filled in from it, in a real browser."""

from playwright.sync_api import expect
from support.visitor import Visitor

HAND = "AS 2S 3S 4H 5H 9H KH 2D 7D 6C 9C QC"
FILLED = ["Bob asks Ann for 3C-6C: 6C", "Cy asks Ann for set 6: 1", "Dee seeks 6C: Ann"]
REDONE = ["Bob asks Ann for 3C-6C: 5C", "Cy asks Ann for set 6: 0", "Dee seeks 6C: ?"]


def three_answers_from_the_wrong_hand(server, new_phone):
    ann, bob = new_phone(server, size=(360, 640)), Visitor(server)
    ann.start(["Ann", "Bob", "Cy", "Dee"], dealer=0)
    bob.table = ann.page.evaluate("document.body.dataset.table")
    bob.ask_for(bob, 1)
    ann.cards(HAND)
    ann.key("Save")
    for request in (("P1", "♣", "3–6"), ("P1", "4 of a kind", "6"), ("For one card", "♣", "6")):
        ann.key(*request)
        ann.tap("#keypad .key:is(.main, :has(small))")
        ann.settled()
    assert bob.record() == FILLED
    return ann, bob


def test_one_tap_redoes_the_answers_and_one_undo_takes_that_back(server, new_phone):
    ann, bob = three_answers_from_the_wrong_hand(server, new_phone)
    ann.tab("log")
    ann.tap(".log .entry >> nth=-1")
    ann.button("Change")
    ann.tap('#keypad [data-key="6C"][aria-pressed=true]')
    ann.cards("5C")
    ann.key("Save")
    expect(ann.page.locator(".redoing .repair")).to_be_in_viewport()
    ann.tab("grid")
    ann.settled()
    expect(ann.page.get_by_label("six of clubs: possible")).to_have_count(1)
    expect(ann.page.locator(".repair")).to_have_count(1)
    ann.check_screen()
    ann.tap(".redoing .repair")
    ann.settled()
    assert bob.record() == REDONE and "5C" in ann.grid("mine") and "6C" in ann.grid("possible")
    ann.tap("#undo")
    ann.settled()
    assert bob.record() == FILLED


def test_when_somebody_shows_that_card_the_repair_is_in_plain_sight(server, new_phone):
    ann, bob = three_answers_from_the_wrong_hand(server, new_phone)
    ann.key("P2", "♣", "6–9", "1", "6C")
    ann.settled()
    repair = ann.page.locator("#conflict > .repair:has-text('was really 5♣')")
    expect(repair).to_be_in_viewport()
    ann.check_screen()
    repair.tap()
    ann.settled()
    assert bob.record()[:3] == REDONE and not ann.page.locator("#conflict, .redoing").count()


def test_lowering_a_total_of_four_leaves_the_player_who_was_not_entered_unknown(server, new_phone):
    ann, bob = three_answers_from_the_wrong_hand(server, new_phone)
    bob.log("P1 asks everyone for set J: P2 2, P3 2")
    for count, answer in ("2", "Bob 2, Cy 2"), ("1", "Bob 2, Cy 1, Dee ?"):
        ann.tab("log")
        ann.tap(".log .entry:has-text('everyone')")
        ann.button("Change")
        expect(ann.page.locator("#keypad .key.main")).to_have_text("2")
        ann.key("2", count)
        assert not ann.page.locator(".digits .key.main").count()
        ann.key("I missed it")
        ann.settled()
        assert bob.record()[-1] == f"Ann asks everyone for set J: {answer}"
