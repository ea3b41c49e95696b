"""Answers that were filled in from a mistaken hand are redone with it, and are no evidence for it."""

import pytest
from support.offers import offers
from support.sample_hand import HAND
from support.visitor import Visitor, seated

WRONG_HAND = HAND.replace("5C", "6C")
ANSWERS = [
    ("P2 asks P1 for 3C-6C: 6C", "P2 asks P1 for 3C-6C: 5C"),
    ("P3 asks P1 for set 6: 6H 6D 6C", "P3 asks P1 for set 6: 6H 6D"),
    ("P4 asks P1 for 2C-5C: 0", "P4 asks P1 for 2C-5C: 5C"),
    ("P1 asks P2 for set 2: 2S", "P1 asks P2 for set 2: 2S"),
    ("P2 asks everyone for set 5: P1 1, P3 1", "P2 asks everyone for set 5: P1 2, P3 1"),
    ("P3 seeks 6C: P1", "P3 seeks 6C: ?"),
    ("P4 seeks 5C: nobody", "P4 seeks 5C: P1"),
    ("P1 asks P3 for set J: 0", "P1 asks P3 for set J: 0"),
    ("P2 asks P1 for 6C-9C: 2", "P2 asks P1 for 6C-9C: 1"),
]
FILLED, TRUE = zip(*ANSWERS, strict=True)


def table_with(app, *entries, phones=4, **setup):
    visitors = seated(app, phones, **setup)
    visitors[0].log(*entries)
    return visitors


def records(visitors):
    return [visitor.record() for visitor in visitors]


def change_hand(ann, hand=HAND):
    return ann.write("edit", target=ann.entry_ids()[0], text=hand)


def test_one_tap_puts_every_seat_right_and_one_undo_takes_it_back(app):
    ann, *_ = table = table_with(app, WRONG_HAND, *FILLED)
    assert "7 answers were given" in change_hand(ann).words
    before, [offer] = records(table), offers(ann)
    assert not any(map(offers, table[1:]))
    assert "Your answers were redone" in ann.write(**offer).words
    assert records(table) == (true := records(table_with(app, HAND, *TRUE))) and not offers(ann)
    assert "Undone: redoing your answers" in ann.undo().words
    assert records(table) == before
    ann.undo("redo")
    assert records(table) == true


def test_a_hand_that_is_deleted_and_entered_again_redoes_them_too(app):
    [ann] = table_with(app, WRONG_HAND, *FILLED, phones=1)
    ann.write("delete", target=ann.entry_ids()[0])
    ann.log(HAND)
    [offer] = offers(ann)
    ann.write(**offer)
    assert ann.record() == table_with(app, *TRUE, HAND, phones=1)[0].record()


def test_where_the_count_stays_only_the_asker_learns_of_it(app):
    ann, bob, cy, _ = table_with(app, WRONG_HAND, FILLED[0])
    seen = cy.board().text
    change_hand(ann)
    ann.write(**offers(ann)[0])
    assert bob.record() == ["Bob asks Ann for 3C-6C: 5C"]
    ann.undo()
    assert bob.record() == ["Bob asks Ann for 3C-6C: 6C"] and cy.board().text == seen


def test_a_seat_without_help_can_still_put_the_others_right(app):
    [ann] = table_with(app, WRONG_HAND, *FILLED[:3], phones=1, level="score")
    reply = ann.log(HAND)
    assert "3 answers were given" in reply.words and "Bob asked" not in reply.words.split("Fix")[0]
    assert "answers were given" not in ann.write(**offers(ann)[0]).words


def test_the_repair_of_my_hand_redoes_its_answers(app):
    shown = "P1 asks P2 for 6C-9C: 6C"
    ann, *_ = table = table_with(app, WRONG_HAND, *FILLED[:3], shown)
    before = records(table)
    board = ann.board().text
    [offer] = (each for each in offers(ann) if "5C" in each["text"] and "holds" in each["text"])
    assert board.index("was really") < board.index('id="clash"')
    ann.write(**offer)
    assert records(table) == records(table_with(app, HAND, *TRUE[:3], shown))
    ann.undo()
    assert records(table) == before


@pytest.mark.parametrize(
    ("setup", "lines"),
    [
        (
            {"choice": "sneak"},
            ["P1 holds 5S 7S 8S TS 6H 9H KH 4D 6D TD JK {}", "P2 asks P1 for 3C-6C: {} JK"],
        ),
        (
            {},
            [
                HAND.replace("5C", "{}"),
                "P1 declares 2C 5D 9S KD: wrong",
                "P1 shows" + HAND[8:].replace("5C", "{}"),
            ],
        ),
        (
            {"game": "wheelbarrow", "names": ["Ann", "Bob"]},
            ["P1 holds QH TH {}", "wheelbarrow: KS KD 8H 4C 2S", "P1 swaps {} for KS", "P2 swaps 3D for {}"],
        ),
    ],
    ids=["a joker", "my exposed hand", "a card that is swapped on"],
)
def test_whatever_else_came_from_the_hand_is_redone(app, setup, lines):
    wrong, true = (Visitor(app).start(**setup) for _ in range(2))
    wrong.log(*(line.format("6C") for line in lines))
    true.log(*(line.format("5C") for line in lines))
    change_hand(wrong, lines[0].format("5C"))
    [offer] = offers(wrong)
    wrong.write(**offer)
    assert wrong.record() == true.record()


@pytest.mark.parametrize(("op", "back"), [("delete", "undo"), ("doubt", "undo"), ("doubt", "trust")])
def test_answers_are_doubted_with_the_hand_and_come_back_with_it(app, op, back):
    ann, bob, *_ = table = table_with(app, WRONG_HAND, *FILLED)
    before, hand = records(table), ann.entry_ids()[0]
    ann.write(op, target=hand)
    assert [line for line in bob.record() if line[0] != "?"] == [before[1][3], before[1][7]]
    ann.undo() if back == "undo" else ann.write("trust", target=hand)
    assert records(table) == before


def test_faces_that_i_added_to_another_phones_turn_are_doubted_too(app):
    ann, bob, cy, _ = table_with(app, WRONG_HAND)
    cy.log("P2 asks P1 for 3C-6C: 1", "P3 asks P1 for set K: KH")
    hand, first, _ = ann.entry_ids()
    ann.write("edit", target=first, text=FILLED[0])
    ann.write("delete", target=hand)
    assert bob.record() == ["? Bob asks Ann for 3C-6C: 6C", "Cy asks Ann for set K: 1"]


def test_an_answer_that_i_doubted_myself_stays_doubted(app):
    [ann] = table_with(app, HAND, *TRUE[:2], phones=1)
    hand, first, _ = ann.entry_ids()
    ann.write("doubt", target=first)
    ann.write("delete", target=hand)
    ann.log(HAND)
    ann.write(**offers(ann)[0])
    assert [line[0] for line in ann.record()] == ["?", "C", "A"] and not offers(ann)


def test_deleting_a_poker_hand_does_not_tell_which_swapped_card_was_dealt(app):
    lines = "P1 holds QH TH 6C", "wheelbarrow: KS KD 8H 4C 2S", "P1 swaps 6C for KS"
    ann, bob = table_with(app, *lines, phones=2, game="wheelbarrow", names=["Ann", "Bob"], dealer=1)
    seen = bob.board().text
    ann.write("delete", target=ann.entry_ids()[0])
    assert bob.board().text == seen
