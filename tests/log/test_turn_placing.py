"""Several phones writing at once: copies of a turn, late turns and disagreements."""

from itertools import permutations

import pytest
from support.sample_hand import CY_WINS, ROUND, TURNS, WRITTEN, askers
from support.visitor import seated


def settle(visitor, choice):
    return visitor.write(choice, target=visitor.board().all(r'data-op="keep-first" data-target="([^"]+)"')[0])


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
    ann.undo()
    assert "Two phones disagree" in bob.board().words


def test_faces_that_differ_are_a_disagreement_between_those_two_alone(app):
    seen_by_cy = set()
    for his in ("1", "5D", "7D"):
        ann, bob, cy, _ = seated(app)
        ann.write("add", text="P1 asks P2 for 4D-7D: 5D")
        bob.write("add", text=f"P1 asks P2 for 4D-7D: {his}")
        assert all(("Two phones disagree" in each.board().words) == (his == "7D") for each in (ann, bob))
        seen_by_cy.add((cy.board().words, cy.board().facts["stamp"]))
    assert len(seen_by_cy) == 1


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


def test_an_extra_turn_goes_where_its_player_was_skipped(app):
    ann, bob, *_ = seated(app)
    ann.log("P1 asks P2 for set 2: 4", "P2 seeks KS: P4")
    bob.write("add", text="P1 seeks QS: P3", after="")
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


@pytest.mark.parametrize("order", [*permutations(range(3))])
def test_three_phones_that_each_logged_their_own_turns_make_one_log(app, order):
    phones = seated(app, 3, names=("Ann", "Bob", "Cy"))
    turns = [f"P{at % 3 + 1} seeks {at + 2}S: nobody" for at in range(6)]
    for seat in order:
        for text in turns[seat::3]:
            phones[seat].write("add", text=text)
    assert [line.split()[2] for line in phones[0].record()] == [f"{rank}S:" for rank in range(2, 8)]
    assert "disagree" not in phones[0].board().words


def test_a_turn_that_earns_another_is_not_doubled_by_a_slow_phone(app):
    ann, bob, *_ = seated(app)
    for phone in (ann, bob):
        phone.log("P1 asks P3 for set 2: 4")
    assert askers(ann) == ["Ann"]


@pytest.mark.parametrize("says_what_it_saw", [True, False])
def test_a_draft_from_an_earlier_round_is_that_players_next_turn(app, says_what_it_saw):
    ann, bob, *_ = seated(app)
    seen = ann.log(*ROUND).facts["after"]
    bob.write("add", text="P1 seeks 2D: nobody", after="", seen=seen * says_what_it_saw)
    if not says_what_it_saw:
        settle(ann, "keep-both")
    assert askers(ann) == ["Ann", "Bob", "Cy", "Dee", "Ann"] and "disagree" not in ann.board().words


def test_a_slip_in_the_middle_of_unsent_turns_is_set_against_the_right_turn(app):
    ann, bob, *_ = seated(app)
    ann.log(*ROUND)
    bob.write("add", text="P1 seeks QS: P4", ahead=ROUND[1])
    settle(ann, "keep-second")
    assert ann.record() == ["Ann seeks QS: Dee", *WRITTEN]


def test_a_disagreement_about_the_last_hand_is_put_to_the_table(app):
    ann, bob, *_ = seated(app)
    ann.log(*ROUND[:2], CY_WINS)
    ann.post("next")
    stamp = ann.board().facts["stamp"]
    bob.write("add", hand=1, text="P1 seeks KS: P3")
    assert "disagree about hand 1" in ann.get("board", stamp=stamp).words
