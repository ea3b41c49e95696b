"""Answers that a phone filled in from its own cards, while it sat in another player's seat."""

import pytest
from support.sample_hand import BOBS_HAND, HAND, NAMES
from support.visitor import seated

# The hand has no twos, so the keypad gave "none" for its seat without naming it.
UNNAMED = ["P3 asks everyone for set 2: P4 1", "P4 asks P3 for set 5: 1"]


def test_a_none_from_the_wrong_hand_is_doubted_when_i_correct_who_i_am(ann):
    ann.log(HAND, *UNNAMED)
    ann.post("setup", name=NAMES, me=1, losing=99)
    assert ann.record()[1:] == ["? Cy asks everyone for set 2: Dee 1", "Dee asks Cy for set 5: 1"]


@pytest.mark.parametrize("by_mistake", [True, False])
def test_they_are_doubted_too_when_i_say_that_i_took_the_wrong_seat(app, by_mistake):
    ann, other = seated(app, 2)
    other.log(BOBS_HAND, "P3 asks P2 for 4D-7D: 5D 7D", "P4 asks everyone for set 9: P3 1")
    other.log("P1 asks P3 for set 5: 1")
    ann.log("P3 asks P2 for set K: 0")
    other.post("leave", **({"mistake": ""} if by_mistake else {}))
    assert [line.startswith("?") for line in ann.record()] == [by_mistake, by_mistake, False, False]
