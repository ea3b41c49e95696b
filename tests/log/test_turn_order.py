"""The order of turns follows from what each phone knew, and what cannot be known is asked."""

import pytest
from support.sample_hand import ROUND, askers
from support.visitor import seated

EARNS_ANOTHER = "P2 asks P3 for set 9: 4"


def offline(phone, *turns, after="", ago=None):
    """As they leave an outbox. `ago` gives each one's age in seconds."""
    for at, text in enumerate(turns):
        age = {"ago": ago[at] * 1000} if ago else {}
        assert phone.write("add", text=text, after=after, seen=after, **age).status == 200


def answer(phone, op, choice=0):
    target, text = phone.board().all(rf'data-op="{op}" data-target="([^"]+)"(?: data-text="([^"]+)")?')[
        choice
    ]
    assert phone.write(op, target=target, text=text).status == 200


def test_three_missed_turns_between_two_of_anns_each_go_in_their_place(ann):
    offline(ann, ROUND[0], "P1 seeks 2D: nobody")
    for player, text in zip(("P2", "P3", "P4"), ROUND[1:], strict=True):
        gap = ann.board().facts["gaps"][player]
        ann.write("insert", target=gap["target"], after=gap["after"], text=text)
    assert askers(ann) == ["Ann", "Bob", "Cy", "Dee", "Ann"]
    assert "Bob’s turn." in ann.board().words and "not logged" not in ann.board("log").words


def test_another_count_for_a_turn_that_earned_another_is_a_disagreement(app):
    ann, bob, *_ = seated(app)
    ann.log("P1 asks everyone for 2C-5C: P3 4")
    bob.log("P1 asks everyone for 2C-5C: P3 3")
    assert askers(ann) == ["Ann"] and "Two phones disagree" in ann.board().words


def test_settling_a_miscount_that_lost_an_extra_turn_moves_the_later_turns(app):
    ann, bob, *_ = seated(app)
    extra = "P2 seeks 3D: nobody"
    offline(ann, ROUND[0], EARNS_ANOTHER.replace("4", "3"), extra)
    offline(bob, EARNS_ANOTHER, *ROUND[2:])
    assert askers(ann) == ["Ann", "Bob", "Cy", "Dee", "Bob"]
    answer(ann, "keep-second")
    assert askers(ann) == ["Ann", "Bob", "Bob", "Cy", "Dee"] and "not logged" not in ann.board("log").words
    ann.undo()
    assert askers(ann) == ["Ann", "Bob", "Cy", "Dee", "Bob"]


@pytest.mark.parametrize(
    ("choice", "kept"),
    [("keep-first", ["KS", "9S"]), ("keep-second", ["QS", "9S"]), ("keep-both", ["KS", "9S", "QS"])],
)
def test_two_requests_for_one_turn_wait_for_the_table(app, choice, kept):
    ann, bob, *_ = seated(app)
    offline(ann, "P1 seeks KS: nobody", "P2 seeks 9S: P3")
    offline(bob, "P1 seeks QS: nobody")
    assert askers(bob) == ["Ann", "Bob"] and "Two phones disagree" in bob.board().words
    answer(ann, choice)
    assert [line.split()[2][:2] for line in bob.record()] == kept
    assert "disagree" not in bob.board().words
    ann.undo()
    assert askers(bob) == ["Ann", "Bob"] and "Two phones disagree" in bob.board().words


@pytest.mark.parametrize(("choice", "order"), [(0, ["Ann", "Bob", "Cy"]), (1, ["Ann", "Cy", "Bob"])])
def test_a_turn_that_fits_a_gap_but_was_entered_later_is_put_to_the_table(app, choice, order):
    ann, bob, *_ = seated(app)
    offline(ann, ROUND[0], ROUND[2], ago=(90, 70))
    offline(bob, ROUND[1], ago=(20,))
    assert askers(ann) == ["Ann", "Bob", "Cy"] and "Which of these came first?" in ann.board().words
    answer(ann, "order", choice)
    assert askers(bob) == order and "came first" not in bob.board().words


def test_nothing_is_asked_where_the_clock_agrees_with_the_seating(app):
    ann, bob, *_ = seated(app)
    offline(ann, ROUND[0], ROUND[2], ago=(90, 70))
    offline(bob, ROUND[1], ROUND[3], ago=(80, 60))
    assert askers(ann) == ["Ann", "Bob", "Cy", "Dee"] and "came first" not in ann.board().words


def test_a_turn_from_before_the_win_still_lands_after_it(app):
    ann, bob, *_ = seated(app)
    offline(ann, "P2 declares 2C 5D 9H KD: right")
    offline(bob, *ROUND)
    assert askers(ann) == ["Ann", "Bob", "Cy", "Dee", "Bob"] and "Bob wins" in ann.board().words


def test_a_gap_among_a_phones_own_unsent_turns_is_filled_even_if_they_were_copies(app):
    ann, bob, *_ = seated(app)
    offline(ann, ROUND[0], ROUND[2])
    offline(bob, ROUND[0])
    bob.write("add", id="cys-turn", text=ROUND[2])
    bob.write("insert", target="1.cys-turn", text=ROUND[1])
    assert askers(ann) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("seconds_apart", [0, 60])
def test_a_pass_is_one_turn_unless_another_turn_came_between(app, seconds_apart):
    ann, bob, _ = seated(app, 3, names=("Ann", "Bob", "Cy"), game="deck-head")
    offline(ann, "P1 passes", "P2 guesses 2H: wrong", ago=(90, 80))
    offline(bob, "P1 passes", ago=(90 - seconds_apart,))
    if seconds_apart:
        answer(ann, "keep-both")
    assert askers(ann) == ["Ann", "Bob", "Ann"][: 3 if seconds_apart else 2]


def test_a_move_keeps_the_order_that_two_phones_had_made(app):
    ann, bob, *_ = seated(app)
    offline(ann, ROUND[0], ROUND[2])
    offline(bob, ROUND[1], ROUND[3])
    ann.write("move", target=ann.entry_ids()[0])
    assert askers(bob) == ["Bob", "Cy", "Dee", "Ann"]
    bob.log("P2 seeks 3D: nobody")
    ann.undo()
    assert askers(bob)[:4] == ["Ann", "Bob", "Cy", "Dee"]
