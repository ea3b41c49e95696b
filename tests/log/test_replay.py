"""The log of a hand on one phone: adding, mending, undo and redo."""

import pytest
from support.sample_hand import HAND, TURNS, WRITTEN

from companion.tables import deduction_cache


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


def test_correcting_a_doubted_entry_trusts_it_again(ann):
    ann.log(TURNS[0])
    (entry,) = ann.entry_ids()
    ann.write("doubt", target=entry)
    ann.write("edit", target=entry, text="P2 asks P3 for set 2: 3")
    assert ann.record() == ["Bob asks Cy for set 2: 3"]


def test_a_write_is_acknowledged_even_if_the_board_then_fails(app, ann, monkeypatch):
    app.config["PROPAGATE_EXCEPTIONS"] = False
    monkeypatch.setattr(deduction_cache, "deduce_quickly", lambda _: 1 / 0)
    reply = ann.write("add", id="saved-anyway", text=TURNS[0])
    assert (reply.status, reply.headers["X-Saved"], ann.record()) == (500, "saved-anyway", WRITTEN[:1])
    assert "X-Saved" not in ann.write("add", text="nonsense").headers


def test_a_late_undo_does_not_bring_back_cards_that_were_entered_again(ann):
    ann.log(HAND)
    ann.write("delete", id="the-deletion", target=ann.entry_ids()[0])
    ann.log(HAND.replace("5S", "2S"))
    assert ann.write("undo", target="0.the-deletion").status == 422
    assert len(ann.record()) == 1


def test_faces_do_not_come_back_when_a_count_is_changed_and_changed_again(ann):
    ann.log("P1 asks P2 for set Q: QD")
    for count in (2, 1):
        ann.write("edit", target=ann.entry_ids()[0], text=f"P1 asks P2 for set Q: {count}")
    assert ann.record() == ["Ann asks Bob for set Q: 1"]
