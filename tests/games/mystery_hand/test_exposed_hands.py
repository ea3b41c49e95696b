"""A hand that lies face up puts its player out, so one whose declaration has gone is pointed out."""

import pytest
from support.offers import offers
from support.sample_hand import BOBS_HAND, CY_WINS
from support.visitor import seated

DECLARED, EXPOSED = "P2 declares 2C 5D 9S KD: wrong", BOBS_HAND.replace("holds", "shows")


@pytest.mark.parametrize("op", ["delete", "undo"])
def test_a_hand_left_face_up_is_taken_out_with_one_tap(app, op):
    ann, bob = seated(app, 2)
    ann.log(DECLARED)
    bob.log(EXPOSED)
    assert not offers(ann)
    assert "no wrong declaration" in ann.write(op, target=ann.entry_ids()[0]).words
    [offer] = offers(ann)
    ann.write(**offer)
    assert bob.record() == [] and not offers(bob)
    ann.undo()
    assert offers(bob) == [offer]


def test_a_hand_that_is_shown_after_the_end_needs_no_declaration(ann):
    assert "no wrong declaration" not in ann.log(CY_WINS, EXPOSED).words
