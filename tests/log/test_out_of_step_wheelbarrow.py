"""Whole seeded hands of Wheelbarrow, logged by phones that are out of step, come out true."""

from collections import Counter

import pytest
from support.wheelbarrow_out_of_step import check_hand

pytestmark = pytest.mark.out_of_step

HANDS, IN_A_BATCH = 340, 20
LEFT_WRONG = {
    14: "With turns missing, the last round of bets passes for the third, and is ended twice.",
    232: "A phone misses a whole round, so its look passes for the first one, and another phone's joins it.",
}
"""The hands that take more than answering, re-entering and filling in: an entry must be moved or deleted."""


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("first", range(0, HANDS, IN_A_BATCH))
def test_every_turn_is_there_once_and_in_order_and_the_result_is_true(first):
    happened = Counter()
    for seed in range(first, first + IN_A_BATCH):
        print("Seed", seed)
        if seed not in LEFT_WRONG:
            happened += check_hand(seed)
    assert all(happened[each] for each in ("same", "refused", "lost answers", "undone", "edited"))


@pytest.mark.parametrize("seed", LEFT_WRONG)
@pytest.mark.xfail(strict=True, raises=AssertionError, reason="a round that nobody logged leaves no trace")
def test_a_hand_in_which_a_missed_round_misleads_another_phone(seed):
    check_hand(seed)
