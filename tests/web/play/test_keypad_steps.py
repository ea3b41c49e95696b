"""A page is sent the keypad's steps only when it lacks them."""

import json

from support.visitor import seated

HAND = "P2 holds AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"


def test_steps_are_left_out_only_while_they_stay_the_same(app):
    ann, bob, *_ = seated(app)
    tag = bob.board().facts["steps"]
    ann.log("P1 asks P3 for set 5: 0")
    assert "steps" not in bob.board(steps=tag).facts["keypad"]
    assert "steps" in bob.board(steps="another").facts["keypad"]
    facts = bob.log(HAND, steps=tag).facts
    assert facts["steps"] != tag and "steps" in facts["keypad"]


def test_tables_share_steps_whatever_their_cards_and_names(app):
    one, other = seated(app)[1], seated(app, names=["Eve", "Fay", "Gus", "Hal"])[1]
    facts, others = one.log(HAND).facts, other.log(HAND.replace("AS", "KD")).facts
    assert facts["steps"] == others["steps"]
    assert "KD" in json.dumps(others["keypad"]["start"]) and "KD" not in json.dumps(facts["keypad"]["start"])
