"""Turns that were missed, turns out of place, and players left out of turns."""

import pytest
from support.sample_hand import ROUND, askers
from support.visitor import Visitor, seated

WRONG = "P2 declares 2C 5D 9H KD: wrong"
EVERYONE = "P3 asks everyone for set 2: P4 1"
ROUNDS = {
    "mystery-hand": ROUND,
    "deck-head": [f"P{seat} guesses {seat + 1}H: wrong" for seat in (1, 2, 3, 4)],
    "wheelbarrow": [f"P{seat} punctures" for seat in (1, 2, 3, 4)],
}


@pytest.mark.parametrize("game", ROUNDS)
def test_a_gap_is_shown_and_filled_without_moving_the_present_turn(app, game):
    ann, (first, second, third, fourth) = Visitor(app).start(game=game), ROUNDS[game]
    ann.log(first, fourth)
    for tab in ("grid", "log"):
        assert all(f"{name}’s turn is not logged" in ann.board(tab).words for name in ("Bob", "Cy"))
    for player, text in (("P3", third), ("P2", second)):
        gap = ann.board().facts["gaps"][player]
        ann.write("insert", target=gap["target"], after=gap["after"], text=text)
    assert askers(ann) == ["Ann", "Bob", "Cy", "Dee"] and "not logged" not in ann.board("log").words


def test_a_released_phones_late_turn_fills_its_gap(ann):
    ann.log(ROUND[0], ROUND[2], ROUND[1])
    assert askers(ann) == ["Ann", "Bob", "Cy"] and "Dee’s turn." in ann.board().words


def test_a_missed_first_turn_of_wheelbarrow_may_have_been_any_move(app):
    ann = Visitor(app).start(("Ann", "Bob"), game="wheelbarrow")
    ann.log("wheelbarrow: TD 7D 5H 3S 3H", "P2 swaps 4D for 9C")
    assert "No deal fits" not in ann.board().words


def test_an_entry_can_be_moved_and_the_move_undone(ann):
    ann.log(*ROUND)
    first, _, third, _ = ann.entry_ids()
    ann.write("move", target=third, text=first)
    ann.write("move", target=first)
    assert askers(ann) == ["Cy", "Bob", "Dee", "Ann"]
    ann.undo()
    assert askers(ann) == ["Cy", "Ann", "Bob", "Dee"]


@pytest.mark.parametrize("op", ["delete", "move"])
def test_not_asked_never_silently_becomes_showed_none(ann, op):
    ann.log(ROUND[0], EVERYONE)
    ann.write("doubt", target=ann.entry_ids()[1])
    ann.write("insert", target=ann.entry_ids()[1], text=WRONG)
    ann.write(op, target=ann.entry_ids()[1])
    assert ann.record()[1] == "? Cy asks everyone for set 2: Dee 1, Bob out"


def test_a_player_left_out_is_pointed_out_and_put_back_by_one_tap(ann):
    ann.log(ROUND[0], WRONG, EVERYONE, "P4 seeks QS: nobody")
    board = ann.write("delete", target=ann.entry_ids()[1])
    assert "Bob is in the game, but left out of 2 turns" in board.words
    assert ann.board("log").words.count("Bob was not asked") >= 2
    assert "left out" not in ann.write("was-asked", target="P2", after=board.facts["after"]).words
    assert ann.record()[1:] == ["Cy asks everyone for set 2: Dee 1", "Dee seeks QS: nobody"]
    ann.undo()
    assert all(line.endswith("Bob out") for line in ann.record()[1:])


def test_a_fact_takes_no_turn_and_leaves_gaps_and_numbers_as_they_were(app):
    ann, bob, *_ = seated(app)
    ann.log("P1 knows P2 has 4D", "P1 seeks KS: nobody", "P1 knows P3 lacks 5D", "P3 seeks KH: nobody")
    mine, theirs = ann.log("P1 knows P4 has 6D"), bob.board()
    assert all(mine.facts[key] == theirs.facts[key] for key in ("after", "timer", "timed_turn"))
    gap = mine.facts["gaps"]["P2"]
    ann.write("insert", target=gap["target"], after=gap["after"], text="P2 seeks KD: nobody")
    bob.write("add", after=theirs.facts["after"], text="P4 seeks KC: nobody")
    for phone in (ann, bob):
        assert [line.split()[0] for line in phone.record() if "seeks" in line] == ["Ann", "Bob", "Cy", "Dee"]
        assert phone.board("log").all(r'class="turn[^>]*>(\d+)') == list("4321")
        assert not phone.board().facts["gaps"]
