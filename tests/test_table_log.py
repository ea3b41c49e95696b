"""The log of a hand: undo, mending, and several phones writing at once."""

import html
from pathlib import Path

import pytest
from visitor import Visitor, seated

from companion.tables import thinking

POSITIONS = Path(__file__).parent / "positions"
HAND = "P1 holds 5S 7S 8S TS 6H 9H KH 4D 6D TD 5C 8C"
TURNS = ("P2 asks P3 for set 2: 1", "P3 seeks KS: P4", "P4 asks P2 for 9C-QC: 2")
WRITTEN = ["Bob asks Cy for set 2: 1", "Cy seeks KS: Dee", "Dee asks Bob for 9C-QC: 2"]


@pytest.fixture
def ann(app):
    return Visitor(app).start()


def test_a_repeated_write_lands_once_even_after_undo(ann):
    for _ in range(3):
        assert ann.write("add", id="one-tap-only", text=TURNS[0]).status == 200
    assert ann.record() == WRITTEN[:1]
    ann.undo()
    ann.write("add", id="one-tap-only", text=TURNS[0])
    assert ann.record() == []


def test_the_same_request_made_twice_is_two_turns(ann):
    ann.log(TURNS[0], TURNS[0])
    assert ann.record() == [WRITTEN[0]] * 2


def test_every_change_can_be_undone_and_redone(ann):
    ann.log(*TURNS)
    first, second, third = ann.entry_ids()
    history = [ann.record()]
    for op, fields in [
        ("edit", {"target": first, "text": "P2 asks P3 for set 2: 3"}),
        ("doubt", {"target": second}),
        ("insert", {"target": first, "text": HAND}),
        ("insert", {"target": third, "text": "P1 seeks 2C: nobody"}),
        ("delete", {"target": third}),
        ("trust", {"target": second}),
    ]:
        assert ann.write(op, **fields).status == 200
        history.append(ann.record())
    assert history[2][1] == "? Cy seeks KS: Dee"
    assert history[-1] == [
        HAND.replace("P1", "Ann"),
        "Bob asks Cy for set 2: 3",
        "Cy seeks KS: Dee",
        "Ann seeks 2C: nobody",
    ]
    for earlier in reversed(history[:-1]):
        ann.undo()
        assert ann.record() == earlier
    for later in history[1:]:
        ann.undo("redo")
        assert ann.record() == later


def test_a_new_entry_ends_redo(ann):
    ann.log(TURNS[0])
    (undone,) = ann.entry_ids()
    ann.undo()
    ann.log(TURNS[1])
    ann.write("redo", target=undone)
    assert ann.record() == [WRITTEN[1]]


def test_entering_my_hand_again_replaces_it(ann):
    ann.log(HAND, HAND.replace("5S", "2S"))
    assert ann.record() == [HAND.replace("P1 holds 5S", "Ann holds 2S")]


def test_deleting_a_declaration_does_not_make_its_player_answer(ann):
    ann.log("P2 declares 2C 5D 9H KD: wrong", "P3 asks everyone for set 2: P4 1")
    ann.write("delete", target=ann.entry_ids()[0])
    assert ann.record() == ["Cy asks everyone for set 2: Dee 1, Bob out"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("P1 holds 5S 5S", "5S is here twice"),
        ("P1 holds 5S 7S", "12"),
        ("P2 asks P3 for set 2: 5", "5"),
        ("P9 seeks KS: nobody", "a player"),
        ("P2 holds 5S 7S 8S TS 6H 9H KH 4D 6D TD 5C 8C", "cannot see"),
        ("P1 asks P2 for set 2: " + "2S " * 900, "at most 1,000"),
    ],
)
def test_bad_entries_are_refused_with_their_cause(ann, text, cause):
    reply = ann.write("add", text=text)
    assert (reply.status, cause in reply.text, ann.record()) == (422, True, [])


def test_a_contradiction_is_kept_and_one_tap_repairs_it(app):
    ann = Visitor(app).open_record((POSITIONS / "slips/4p-0.txt").read_text())
    board = ann.board()
    assert "No deal fits this log" in board.words
    assert "Solved" not in board.words and board.all('class="cell possible')
    target, after, text = board.all(r'data-target="([^"]+)" data-after="([^"]+)" data-text="([^"]+)"')[0]
    ann.write("edit", target=target, after=after, text=html.unescape(text))
    assert "No deal fits" not in ann.board().words
    assert "Bob asks Dee for 4D-7D: 1" in ann.record()


def test_the_audit_points_to_the_false_answer(ann):
    ann.log("P2 asks P3 for set 2: 4", TURNS[1], "mystery: 2C 5D 9H KD")
    audit = ann.get("audit").words
    assert "Bob asked Cy" in audit and "sought" not in audit


def test_an_entry_shows_the_grid_as_it_stood(ann):
    ann.log(HAND, TURNS[1])
    before, after = (ann.get(f"entry/{each}").text for each in ann.entry_ids())
    assert "king of spades: possible, 10%" in before and "king of spades: with Dee" in after


def test_two_phones_logging_one_turn_land_it_once(app):
    ann, bob, *_ = seated(app)
    ann.write("add", text=TURNS[0])
    bob.write("add", text=TURNS[0])
    assert ann.record() == bob.record() == WRITTEN[:1]


def test_the_askers_faces_join_the_count_that_another_phone_logged(app):
    ann, bob, cy, _ = seated(app)
    cy.write("add", text="P1 asks P2 for 4D-7D: 2")
    assert "Add the cards you saw" in ann.board().words
    ann.write("add", text="P1 asks P2 for 4D-7D: 5D 7D")
    assert ann.record() == bob.record() == ["Ann asks Bob for 4D-7D: 5D 7D"]
    assert cy.record() == ["Ann asks Bob for 4D-7D: 2"]


def test_a_phone_back_from_offline_adds_only_what_is_missing(app):
    ann, bob, *_ = seated(app)
    ann.log(*TURNS[:2])
    for text in TURNS:
        bob.write("add", text=text, after="")
    assert ann.record() == WRITTEN
    assert "disagree" not in ann.board().words


@pytest.mark.parametrize(
    ("choice", "counts"), [("keep-first", ["1"]), ("keep-second", ["2"]), ("keep-both", ["1", "2"])]
)
def test_a_disagreement_is_shown_to_both_and_settled_once(app, choice, counts):
    ann, bob, *_ = seated(app)
    ann.write("add", text="P2 asks P3 for set 2: 1")
    bob.write("add", text="P2 asks P3 for set 2: 2")
    assert all("Two phones disagree" in each.board().words for each in (ann, bob))
    target = ann.board().all(r'data-op="keep-first" data-target="([^"]+)"')[0]
    ann.write(choice, target=target)
    bob.write("keep-both", target=target)
    assert [line[-1] for line in bob.record()] == counts
    assert "disagree" not in bob.board().words
    bob.undo()
    assert "Two phones disagree" in ann.board().words


def test_faces_that_differ_are_a_disagreement_between_those_two_alone(app):
    ann, bob, cy, _ = seated(app)
    ann.write("add", text="P1 asks P2 for 4D-7D: 5D")
    before = cy.board().text
    bob.write("add", text="P1 asks P2 for 4D-7D: 7D")
    assert all("Two phones disagree" in each.board().words for each in (ann, bob))
    assert cy.board().text == before


def test_crossed_edits_are_a_disagreement(app):
    ann, bob, *_ = seated(app)
    ann.log(TURNS[0])
    (entry,) = ann.entry_ids()
    ann.write("edit", target=entry, after=entry, text="P2 asks P3 for set 2: 2")
    bob.write("edit", target=entry, after=entry, text="P2 asks P3 for set 2: 3")
    assert "Two phones disagree" in ann.board().words


def test_two_taps_on_undo_from_two_phones_undo_one_entry(app):
    ann, bob, *_ = seated(app)
    ann.log(*TURNS)
    last = ann.entry_ids()[-1]
    ann.write("undo", target=last)
    bob.write("undo", target=last)
    assert ann.record() == WRITTEN[:2]


def test_marks_are_checked_and_hints_come_by_degrees(ann):
    ann.log(HAND, "P2 asks everyone for set 2: P3 2, P4 2")
    for card, mark in (("2S", "out"), ("2H", "in"), ("3S", "out"), ("2D", "P2"), ("4S", "in"), ("4S", "")):
        assert ann.write("mark", target=card, text=mark).status == 200
    tab = ann.board("marks")
    assert "%" not in tab.words and "Ruled out" not in tab.words
    checked, entry, card, reason = (ann.get("marks", hint=degree).words for degree in range(4))
    assert "1 proved 2♠ 1 unproved 3♠ 2 wrong 2♥ 2♦" in checked and "2 deductions are still" in checked
    assert "asked everyone" not in checked and "asked everyone" in entry
    assert "Think about" not in entry and "Think about 2" in card
    assert "is not in the mystery hand" not in card and "is not in the mystery hand" in reason


def test_checking_a_declaration(app):
    ann = Visitor(app).open_record((POSITIONS / "secrets/3p-0.txt").read_text())
    assert "Possible: 25%" in ann.get("check", card=["KS", "5H", "7H", "4S"]).words
    assert "Impossible" in ann.get("check", card=["KS", "5H", "AS", "4S"]).words
    assert "5 hands remain" in ann.board().words
    ann.log("P1 seeks 4S: nobody")
    assert "Proved" in ann.get("check", card=["KS", "5H", "7H", "4S"]).words
    assert "Solved!" in ann.board().words


@pytest.mark.parametrize("game", ["mystery-hand", "deck-head", "wheelbarrow"])
def test_undo_in_practice_takes_back_the_computers_replies_too(app, game):
    me = Visitor(app).practise(f"{game} easy")
    dealt = me.record()
    move = {"mystery-hand": "P1 declares 2C 5D 9H KD", "deck-head": "P1 asks same suit as P2"}
    facts = me.log(move.get(game, "P1 punctures")).facts
    for _ in range(2):
        me.write("step", after=facts["after"])
    played = me.record()
    assert sum(line.startswith("Ada") and "wears" not in line for line in played) == 1
    me.undo()
    assert me.record() == dealt
    me.undo("redo")
    assert me.record() == played
    assert me.write("delete", target=me.entry_ids()[-1]).status == 422


ROUND = ["P1 seeks KS: P4", *TURNS]


def askers(visitor):
    return [line.split()[0] for line in visitor.record()]


def settle(visitor, choice):
    return visitor.write(choice, target=visitor.board().all(r'data-op="keep-first" data-target="([^"]+)"')[0])


def test_a_late_turn_is_not_put_where_a_player_who_was_out_would_seem_to_answer(app):
    ann, _, cy, _ = seated(app)
    ann.log(ROUND[0], "P2 declares 2C 5D 9H KD: wrong")
    cy.write("add", text="P3 asks everyone for set 7: P4 1", after="")
    assert askers(ann) == ["Ann", "Bob", "Cy"]
    assert "Not settled" in ann.get("why", card="7H", seat=1).words


def test_late_turns_fill_the_gap_that_was_left_for_them(app):
    ann, bob, *_ = seated(app)
    ann.log(ROUND[3])
    for text in ROUND:
        bob.write("add", text=text, after="")
    assert askers(ann) == ["Ann", "Bob", "Cy", "Dee"]
    assert "disagree" not in ann.board().words


def test_a_turn_kept_as_well_goes_where_its_player_was_skipped(app):
    ann, bob, *_ = seated(app)
    ann.log("P1 asks P2 for set 2: 4", "P2 seeks KS: P4")
    bob.write("add", text="P1 seeks QS: P3", after="")
    settle(ann, "keep-both")
    assert ann.record()[1] == "Ann seeks QS: Cy"


def test_an_offline_phones_repeated_request_is_not_matched_twice(app):
    ann, bob, *_ = seated(app)
    ann.log(ROUND[0])
    for _ in range(2):
        bob.write("add", text=ROUND[0], after="")
    assert askers(ann) == ["Ann", "Ann"]


def test_a_slow_phone_that_saw_the_turn_arrive_does_not_double_it(app):
    ann, _, cy, _ = seated(app)
    cy.log("P1 asks P2 for 4D-7D: 2")
    ann.log("P1 asks P2 for 4D-7D: 5D 7D")
    assert ann.record() == ["Ann asks Bob for 4D-7D: 5D 7D"]


def test_adding_undoing_and_adding_again_offline_lands_once(app):
    ann, bob, *_ = seated(app)
    ann.log(ROUND[0])
    bob.write("add", id="first-try", text=ROUND[0], after="")
    bob.write("undo", target="1.first-try")
    bob.write("add", text=ROUND[0], after="")
    assert askers(ann) == ["Ann"]


def test_two_phones_inserting_one_missed_turn_land_it_once(app):
    ann, bob, *_ = seated(app)
    ann.log(ROUND[1])
    (target,) = ann.entry_ids()
    for phone in (ann, bob):
        phone.write("insert", target=target, text=ROUND[0])
    assert askers(ann) == ["Ann", "Bob"]


def test_two_phones_with_the_same_objection_make_one_disagreement(app):
    ann, bob, cy, _ = seated(app)
    ann.log(TURNS[0])
    for phone in (bob, cy):
        phone.write("add", text="P2 asks P3 for set 2: 2", after="")
    assert ann.board().words.count("Two phones disagree") == 1
    settle(ann, "keep-both")
    assert len(ann.record()) == 2 and "disagree" not in ann.board().words


def test_undo_takes_back_my_own_side_of_a_disagreement(app):
    ann, bob, *_ = seated(app)
    ann.log(TURNS[0])
    bob.write("add", text="P2 asks P3 for set 2: 2", after="")
    bob.undo()
    assert ann.record() == WRITTEN[:1] and "disagree" not in ann.board().words


@pytest.mark.parametrize("again", ["QD", "QS"])
def test_settling_never_gives_a_player_two_cards(app, again):
    ann, _, cy, _ = seated(app, game="deck-head")
    ann.log("P2 wears QH")
    cy.write("add", id="cys-version", text="P2 wears QD")
    ann.undo()
    ann.log(f"P2 wears {again}")
    cy.write("keep-second", target="2.cys-version")
    assert ann.record() == ["Bob wears QD"]


def test_an_entry_that_would_be_refused_is_not_shown_as_a_disagreement(app):
    ann, bob, cy, _ = seated(app, game="deck-head")
    ann.log("P2 wears QH")
    cy.log("P1 asks same suit as P3: no")
    assert ann.write("add", text='P1 asks "is mine above the QH": yes', after="").status == 422
    assert "disagree" not in bob.board().words


def test_correcting_a_doubted_entry_trusts_it_again(ann):
    ann.log(TURNS[0])
    (entry,) = ann.entry_ids()
    ann.write("doubt", target=entry)
    ann.write("edit", target=entry, text="P2 asks P3 for set 2: 3")
    assert ann.record() == ["Bob asks Cy for set 2: 3"]


def test_a_write_is_acknowledged_even_if_the_board_then_fails(app, ann, monkeypatch):
    app.config["PROPAGATE_EXCEPTIONS"] = False
    monkeypatch.setattr(thinking, "think_quickly", lambda _: 1 / 0)
    reply = ann.write("add", id="saved-anyway", text=TURNS[0])
    assert (reply.status, reply.headers["X-Saved"], ann.record()) == (500, "saved-anyway", WRITTEN[:1])
    assert "X-Saved" not in ann.write("add", text="nonsense").headers


def test_a_computers_move_ends_redo(app):
    me = Visitor(app).practise("wheelbarrow easy")
    me.log("P1 peeks")
    held = me.record()[0].split()[2]
    facts = me.log(f"P1 swaps {held} for the mystery").facts
    me.write("step", after=facts["after"])
    me.write("step", after=me.undo().facts["after"])
    me.write("redo", target=facts["after"])
    assert askers(me).count("Ada") == 1


def test_a_late_undo_does_not_bring_back_cards_that_were_entered_again(ann):
    ann.log(HAND)
    ann.write("delete", id="the-deletion", target=ann.entry_ids()[0])
    ann.log(HAND.replace("5S", "2S"))
    assert ann.write("undo", target="0.the-deletion").status == 422
    assert len(ann.record()) == 1
