"""Seeded hands logged through outages. They are in two files, so that two workers can share them."""

import pytest
from support.outages import check_hand


@pytest.mark.slow(keep=1)
@pytest.mark.out_of_step
@pytest.mark.parametrize("first_seed", range(0, 500, 50))
def test_every_logged_turn_is_there_once_and_no_true_card_is_ruled_out(first_seed):
    for seed in range(first_seed, first_seed + 50):
        check_hand(seed)
