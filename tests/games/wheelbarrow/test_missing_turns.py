"""Turns that nobody logged may have been any move, wherever the log leaves room for them."""

from itertools import combinations

import pytest
from support.wheelbarrow_hands import DEAL, played, typed

from companion.games.knowledge import Effort
from companion.games.records import view_of
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.entries import Shows
from companion.games.wheelbarrow.rules.turn_order import logged_turns
from companion.record import Record


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("players", [2, 3])
def test_whichever_turns_are_missing_at_the_reveal_no_true_card_is_ruled_out(players):
    for seed, missed in enumerate(
        each for count in range(1, 4) for each in combinations(range(2 * players), count)
    ):
        hand = played(seed, players, showdown=True)
        turns = logged_turns(hand.record)
        gone = [line for at in missed for line in turns[at].lines]
        lines = (line for line in hand.record.lines if line not in gone and not isinstance(line.entry, Shows))
        known = GAME.deduction.deduce(view_of(Record(hand.record.header, tuple(lines)), 0), Effort.POSSIBLE)
        assert all({*cards} <= {*known.players[seat]} for seat, cards in enumerate(hand.hands)), missed


def test_a_turn_behind_a_later_seats_may_follow_missed_ones():
    view = typed(f"{DEAL}; Ann peeks: JH; Cy punctures; Bob punctures", "Ann, Bob, Cy")
    assert len(GAME.deduction.deduce(view, Effort.POSSIBLE).mystery) > 1


def test_with_betting_a_fold_does_not_stand_for_a_turn_that_was_missed():
    missed = f"{DEAL}; Ann peeks: JH; Bob punctures; Cy folds; Ann punctures"
    for rules, certain in (("variants: betting", False), ("", True)):
        centre = GAME.deduction.deduce(typed(missed, "Ann, Bob, Cy", rules=rules), Effort.POSSIBLE).mystery
        assert (len(centre) == 1) is certain


def test_a_result_waits_if_turns_that_nobody_logged_must_have_moved_the_cards():
    view = typed(f"{DEAL}; Ann punctures; Bob punctures; mystery: JH; Ann shows QH TH KS; Bob shows 3D 4D 5C")
    standing = GAME.rules.standing(view)
    assert GAME.deduction.fits(view) and not standing.winners and standing.skipped == {5: (0, 1)}
