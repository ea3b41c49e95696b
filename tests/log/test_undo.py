"""Undo takes back this phone's own last action, says so, and leaves a closed hand alone."""

import pytest
from support.sample_hand import CY_WINS, ROUND, askers
from support.visitor import Visitor, seated


def marks(visitor):
    return visitor.board().facts["marks"]


def test_undo_passes_over_other_phones_turns_and_says_what_goes(app):
    ann, bob, *_ = seated(app)
    ann.log(ROUND[0])
    theirs = bob.log(ROUND[1]).facts["after"]
    assert [*ann.board().facts["undo"].values()] == ["“You asked everyone for K♠: Dee showed it.”"]
    assert ann.write("undo", target=theirs).status == 422
    assert "Undone: “You asked everyone for K♠" in ann.undo().words
    assert askers(ann) == ["Bob"] and "Undone" not in bob.board().words
    bob.log(ROUND[2])
    assert "Redone" in ann.undo("redo").words
    assert askers(ann) == ["Ann", "Bob", "Cy"]


def test_undoing_a_copy_takes_neither_the_turn_nor_an_older_one(app):
    ann, bob, *_ = seated(app)
    ann.log(ROUND[0])
    bob.log(ROUND[1])
    assert "Already logged" in ann.log(ROUND[1]).words
    ann.undo()
    assert askers(ann) == ["Ann", "Bob"]


def test_marks_are_undone_in_their_turn_and_nobody_else_learns_of_them(app):
    ann, bob, *_ = seated(app)
    ann.log(ROUND[0])
    before = bob.board().text
    for mark in ("out", "in", ""):
        ann.write("mark", target="QD", text=mark)
    assert bob.board().text == before
    for left in ({"QD": "in"}, {"QD": "out"}, {}):
        assert "your mark on Q♦" in ann.undo().words
        assert (marks(ann), askers(ann)) == (left, ["Ann"])


def test_a_repair_says_what_it_changed(ann):
    ann.log(*ROUND)
    reply = ann.write("edit", target=ann.entry_ids()[1], text="P2 asks P3 for set 2: 3")
    assert "Changed to: Bob asked Cy for the 2s: 3 shown." in reply.words


def test_undoing_a_change_says_how_the_turn_reads_now_and_nothing_else(ann):
    ann.log(*ROUND, "P1 asks P2 for set 9: 0")
    turn = ann.entry_ids()[1]
    for count in (1, 3):
        ann.write("edit", target=turn, text=f"P2 asks P3 for set 2: {count}")
    undone, redone = ann.undo(), ann.undo("redo")
    assert "Changed back to: Bob asked Cy for the 2s: 1 shown." in undone.words
    assert "Changed to: Bob asked Cy for the 2s: 3 shown." in redone.words
    assert "just-changed" in undone.text and "just-changed" in redone.text


@pytest.mark.parametrize("op", ["undo", "delete", "edit"])
def test_a_closed_hand_keeps_its_winner(ann, op):
    win = ann.log(*ROUND[:2], CY_WINS).facts["after"]
    ann.post("close")
    assert "final" in ann.write(op, target=win, text=CY_WINS.replace("right", "wrong")).text
    assert "Cy 1 1" in ann.get("table").words and ann.board().facts["undo"] == {}
    ann.log("mystery: 2C 5D 9S KD")


def test_a_closed_practice_hand_neither_goes_back_nor_plays_on(app):
    me = Visitor(app).practise("deck-head easy")
    facts = me.log("P1 asks same suit as P2").facts
    me.post("close")
    closed = me.record()
    me.write("step", after=facts["after"])
    assert me.write("undo", target=facts["after"]).status == 422
    assert me.record() == closed and "computer" not in me.board().facts


def test_an_abandoned_hand_says_so_and_offers_the_present_one(app):
    ann, bob = seated(app, 2)
    ann.log(ROUND[0])
    ann.post("next", abandon="yes")
    assert all(text in bob.board("result", hand=1).words for text in ("was abandoned", "Present hand"))
    assert "was abandoned" not in bob.board().words


@pytest.mark.parametrize(("hers", "his"), [("1", "1"), ("2S", "2S"), ("1", "2S"), ("2S", "1"), ("2H", "2S")])
def test_a_turn_that_two_phones_logged_stays_until_both_undo_it(app, hers, his):
    ann, bob, cy, _ = seated(app)
    ann.log(f"P1 asks P2 for set 2: {hers}")
    bob.write("add", text=f"P1 asks P2 for set 2: {his}")
    assert "another phone’s stays" in ann.undo().words
    if hers == "2H":
        bob.write("keep-second", target=bob.board().all(r'"keep-second" data-target="([^"]+)')[0])
    assert [ann.record(), bob.record()] == [[f"Ann asks Bob for set 2: {his}"]] * 2
    assert cy.record() == ["Ann asks Bob for set 2: 1"]
    for _ in range(1 + (hers == "2H")):
        assert "stays" not in bob.undo().words
    assert ann.record() == bob.record() == cy.record() == []
