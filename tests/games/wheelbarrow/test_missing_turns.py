"""Turns that nobody logged may have been any move, wherever the log leaves room for them."""

import re
from itertools import combinations

import pytest
from support.poker_table import PokerTable
from support.wheelbarrow_hands import DEAL, cards, played, typed

from companion.games.knowledge import Effort
from companion.games.records import read_record, view_of
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.entries import Shows
from companion.games.wheelbarrow.rules.old_scoring import second_scoring
from companion.games.wheelbarrow.rules.seen_cards import as_on_the_table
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


@pytest.mark.parametrize("players", [2, 3, 4])
def test_before_the_reveal_a_gap_may_be_a_round_longer_than_it_looks(players):
    for seed, first in enumerate(range(players - 1)):
        hand = played(seed, players, turns=first + players + 2)
        gone = [line for turn in logged_turns(hand.record)[first:-1] for line in turn.lines]
        view = view_of(Record(hand.record.header, tuple(x for x in hand.record.lines if x not in gone)), 0)
        known = GAME.deduction.deduce(view, Effort.POSSIBLE)
        assert hand.centre in known.mystery
        assert all({*held} <= {*known.players[seat]} for seat, held in enumerate(hand.hands))


def test_a_gap_of_anothers_leaves_my_cards_on_the_table():
    view = typed(f"{DEAL}; Ann punctures; Cy punctures", "Ann, Bob, Cy")
    assert set(as_on_the_table(view).hands[0]) == set(cards("QH TH 9H"))


@pytest.mark.parametrize(
    "bets",
    [
        "Ann checks",
        "betting done",
        "Ann checks; Bob checks; Ann punctures",
        "Bob bets; Ann calls; Ann checks",
    ],
)
def test_bets_show_that_the_turns_before_them_have_gone_by(bets):
    view = typed(f"betting done; {DEAL}; betting done; Ann peeks: JH; {bets}", rules="variants: betting")
    assert len(GAME.deduction.deduce(view, Effort.POSSIBLE).mystery) > 1


def test_a_second_check_shows_a_whole_round_of_turns_that_nobody_logged():
    def face_up(entries):
        view = typed(f"betting done; {DEAL}; Ann checks; Bob checks{entries}", rules="variants: betting")
        return len(GAME.deduction.deduce(view, Effort.POSSIBLE).elsewhere)

    assert [face_up(each) for each in ("; Ann punctures", "; Ann checks; Ann punctures")] == [5, 0]


def test_with_any_one_turn_missing_a_result_is_true_or_is_held():
    held = given = 0
    for seed in range(40):
        true = PokerTable(seed, moves=True)
        lines = list(true.seen_by("Ann"))
        for at in (at for at, line in enumerate(lines) if re.search(r"swaps \w\w for \w\w$", line)):
            record = read_record("\n".join([*true.header, *lines[:at], *lines[at + 1 :]]))
            standing = GAME.rules.standing(view_of(record, None))
            if standing.winners:
                assert [*standing.balances.values()] == [*true.balances().values()], (seed, at)
            else:
                assert standing.skipped
            held, given = held + (not standing.winners), given + bool(standing.winners)
    assert held and given


def test_only_a_hand_that_nobody_showed_can_hide_a_face_up_card():
    turns = "Ann punctures; Bob punctures; Cy punctures; Ann punctures; Bob punctures"
    shown = f"{DEAL}; {turns}; mystery: JH; Ann shows QH TH 9H; Bob shows 3D 4D 5C"
    assert GAME.rules.standing(typed(f"{shown}; Cy shows 7C 7D 3S", "Ann, Bob, Cy")).winners == (0,)
    mucked = typed(f"{shown}; Cy mucks", "Ann, Bob, Cy")
    assert not GAME.rules.standing(mucked).winners
    assert second_scoring(mucked).winners == (0,)
