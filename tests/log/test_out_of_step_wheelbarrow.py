"""Whole seeded hands of Wheelbarrow, logged by phones that are out of step, come out true."""

from collections import Counter

import pytest
from support.wheelbarrow_out_of_step import check_hand

pytestmark = pytest.mark.out_of_step

HANDS, IN_A_BATCH = 340, 20
MISLEADING = {
    14: "With turns missing, the last round of bets passes for the third.",
    190: "A player folds after a whole round of turns that nobody logged.",
    232: "A phone misses a whole round, and only a second check shows it.",
    446: "An all-in gets ahead of the bet that it answers.",
    536: "A player swaps unlogged, and then folds.",
    715: "The last bets get ahead of the last turns.",
    737: "A first turn is missed, so the last passes for it.",
    794: "The end of a round of bets is put in behind the wheelbarrow.",
    830: "A round of bets gets ahead of the wheelbarrow.",
    898: "An entry is put in front of all others, beside one that was undone.",
    953: "A call gets ahead of the raise that it answers.",
    1063: "A raise from the last round passes for one in the second.",
    1180: "A fold gets ahead of the bet that it answers, from a player whose check was missed.",
    2830: "Two mucks cross, and the later takes a side pot.",
}
LEFT_WRONG = {
    1025: "A second turn that keeps the card passes for the late ending of the player's first look.",
    1340: "A whole round is missed, so a player's second look passes for a copy of their first.",
}
"""The hands that take more than answering, re-entering and filling in: an entry must be moved or changed."""


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("first", range(0, HANDS, IN_A_BATCH))
def test_every_turn_is_there_once_and_in_order_and_the_result_is_true(first):
    happened = Counter()
    for seed in range(first, first + IN_A_BATCH):
        print("Seed", seed)
        happened += check_hand(seed)
    assert all(happened[each] for each in ("same", "refused", "lost answers", "undone", "edited"))


@pytest.mark.parametrize("seed", MISLEADING)
def test_a_hand_in_which_missing_entries_could_mislead_another_phone(seed):
    check_hand(seed)


@pytest.mark.parametrize("seed", LEFT_WRONG)
@pytest.mark.xfail(strict=True, raises=AssertionError, reason="a look's line does not say which turn it is")
def test_a_hand_in_which_two_looks_by_one_player_pass_for_one(seed):
    check_hand(seed)
