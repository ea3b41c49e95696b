"""Seeded whole hands of Mystery Hand and Deck Head, logged by phones that fall out of step."""

import pytest
from support.out_of_step import check_hand


@pytest.mark.out_of_step
@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("first_seed", range(0, 660, 30))
def test_every_logged_turn_is_there_once_and_in_order_and_no_true_card_is_ruled_out(first_seed):
    for seed in range(first_seed, first_seed + 30):
        check_hand(seed)
