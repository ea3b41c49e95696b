"""What a player can ask of the log: a repair, the audit, an earlier grid, their marks and a declaration."""

import html

from support import POSITIONS
from support.sample_hand import HAND, TURNS
from support.visitor import Visitor


def test_a_contradiction_is_kept_and_one_tap_repairs_it(app):
    ann = Visitor(app).open_record((POSITIONS / "slips/4p-0.txt").read_text())
    board = ann.board()
    assert "No deal fits this log" in board.words
    assert "4 of 4 found" not in board.words and board.all('class="cell possible')
    target, after, text = board.all(r'data-target="([^"]+)" data-after="([^"]+)" data-text="([^"]+)"')[0]
    ann.write("edit", target=target, after=after, text=html.unescape(text))
    assert "No deal fits" not in ann.board().words
    assert "Bob asks Dee for 4D-7D: 1" in ann.record()


def test_the_audit_points_to_the_false_answer(ann):
    ann.log("P2 asks P3 for set 2: 4", TURNS[1], "mystery: 2C 5D 9H KD")
    audit = ann.get("audit").words
    assert "Bob asked Cy" in audit and "showed it" not in audit


def test_an_entry_shows_the_grid_as_it_stood(ann):
    ann.log(HAND, TURNS[1])
    before, after = (ann.get(f"entry/{each}").text for each in ann.entry_ids())
    assert "king of spades: possible, 10%" in before and "king of spades: with Dee" in after


def test_marks_are_checked_and_hints_come_by_degrees(app):
    ann = Visitor(app).start(level="work-it-out")
    ann.log(HAND, "P2 asks everyone for set 2: P3 2, P4 2")
    for card, mark in (("2S", "out"), ("2H", "in"), ("3S", "out"), ("2D", "P2"), ("4S", "in"), ("4S", "")):
        assert ann.write("mark", target=card, text=mark).status == 200
    assert "%" not in ann.board().words
    checked = ann.post("checking/marks").words
    entry, card, reason = (ann.post("checking/hint", degree=degree).words for degree in (1, 2, 3))
    assert "Wrong 2♥ 2♦ Not proved yet 3♠ Proved 2♠" in checked
    assert "asked everyone" not in checked and "asked everyone" in entry
    assert "2♥" not in entry and "2♥" in card
    assert "is not in the mystery hand" not in card and "is not in the mystery hand" in reason


def test_checking_a_declaration(app):
    ann = Visitor(app).open_record((POSITIONS / "secrets/3p-0.txt").read_text())
    assert "Possible: 25%" in ann.get("check", card=["KS", "5H", "7H", "4S"]).words
    assert "Impossible" in ann.get("check", card=["KS", "5H", "AS", "4S"]).words
    assert "5 hands remain" in ann.get("known").words
    ann.log("P1 seeks 4S: nobody")
    assert "Proved" in ann.get("check", card=["KS", "5H", "7H", "4S"]).words
    assert "4 of 4 found" in ann.board().words
