"""Once four cards are counted, those who are not named showed none only while the four stand."""

import pytest
from support.keypad_walk import Walk
from support.mystery_games import view
from support.offers import offers
from support.sample_hand import HAND
from support.visitor import Visitor

from companion.games.mending import repairs_to
from companion.games.mystery_hand import GAME

WRONG_HAND = HAND.replace("4D", "4C")
SAVED_AT_FOUR = "P2 asks everyone for 2C-5C: P1 2, P3 2"


def written(entry, log):
    return GAME.notation.write(entry, log.header)


def test_redoing_my_count_leaves_the_others_unknown(ann):
    ann.log(WRONG_HAND, SAVED_AT_FOUR, HAND)
    ann.write(**offers(ann)[0])
    assert ann.record()[1] == "Bob asks everyone for 2C-5C: Ann 1, Cy 2, Dee ?"


def test_below_four_a_none_was_entered_and_stays(ann):
    ann.log(WRONG_HAND, SAVED_AT_FOUR.replace("P3 2", "P3 1"), HAND)
    ann.write(**offers(ann)[0])
    assert ann.record()[1] == "Bob asks everyone for 2C-5C: Ann 1, Cy 1"


def test_a_repair_keeps_the_nones_only_if_it_keeps_the_total():
    log = view("4", "Bob asks everyone for 2C-5C: Ann 2, Cy 2")
    answers = {written(each.entry, log).partition(": ")[2] for each in repairs_to(GAME, log, log.lines[0])}
    assert {"Ann 2, Cy 1, Dee ?", "Ann 2, Dee ?", "Ann 3, Cy 1", "Ann 2, Cy 1, Dee 1"} <= answers
    assert not answers & {"Ann 2, Cy 1", "Ann 2", "Ann 1, Cy 2"}


def test_the_search_for_a_wrong_card_in_my_hand_does_not_rest_on_them():
    log = view("4", WRONG_HAND.replace("P1", "Ann"), "Bob asks everyone for 2C-5C: Ann 2, Cy 2")
    assert written(GAME.unfilled(log, log.entries[0]).entries[1], log).endswith("Ann ?, Cy 2, Dee ?")


@pytest.mark.parametrize(
    ("taps", "answer"),
    [
        (["1", "I missed it", "2"], "P1 2, P3 1, P4 ?"),
        (["1", "0", "2"], "P1 2, P3 1"),
        (["1", "I missed it", "3"], "P1 3, P3 1"),
        (["2", "I missed it", "2"], "P1 2, P3 2"),
    ],
)
def test_changing_it_on_the_keypad_asks_for_them(taps, answer):
    log = view("4", "Bob asks everyone for 2C-5C: Ann 2, Cy 2")
    before = log.first(0)
    walk = Walk.on(before, GAME.keypad.reopen(before, log.entries[0]), changing=True)
    assert walk.tap(*taps).sent == f"P2 asks everyone for 2C-5C: {answer}"


@pytest.mark.parametrize("op", ["doubt", "delete"])
def test_they_go_with_my_hand_and_do_not_come_back_with_the_true_one(app, op):
    ann = Visitor(app).start()
    ann.log(WRONG_HAND, SAVED_AT_FOUR)
    ann.write(op, target=ann.entry_ids()[0])
    assert "? Bob asks everyone for 2C-5C: Ann 2, Cy 2" in ann.record()
    ann.log(HAND)
    ann.write(**offers(ann)[0])
    assert "Bob asks everyone for 2C-5C: Ann 1, Cy 2, Dee ?" in ann.record()
