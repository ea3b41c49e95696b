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
    1025: "A second turn that keeps the card could be the late ending of the player's first look.",
    1063: "A raise from the last round passes for one in the second.",
    1180: "A fold gets ahead of the bet that it answers, from a player whose check was missed.",
    1340: "A whole round is missed, so a second look could be a copy of the first.",
    2090: "A fold that answers an unsent bet gets ahead of it.",
    2830: "Two mucks cross, and the later takes a side pot.",
    2990: "A fold from the last round of bets gets ahead of a last turn.",
    6034: "An all-in is undone and entered again, and the wheelbarrow gets ahead of it.",
    6105: "A player fills in a last turn that keeps the card, on the phone that logged their first look.",
    7112: "An all-in from the second round of bets gets ahead of the wheelbarrow.",
}


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("first", range(0, HANDS, IN_A_BATCH))
def test_every_turn_is_there_once_and_in_order_and_the_result_is_true(first):
    happened = Counter()
    for seed in range(first, first + IN_A_BATCH):
        print("Seed", seed)
        happened += check_hand(seed)
    expected = ("same", "refused", "asked if same", "asked if next", "lost answers", "undone", "edited")
    assert all(happened[each] for each in expected)


@pytest.mark.parametrize("seed", MISLEADING)
def test_a_hand_in_which_missing_entries_could_mislead_another_phone(seed):
    check_hand(seed)
