from itertools import chain, combinations
from random import Random

import numpy as np
import pytest
from pokerkit import StandardHighHand
from support.wheelbarrow_hands import cards, played

from companion.cards import code
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.coach import hand_values
from companion.games.wheelbarrow.rules.hand_names import name_of, why_better
from companion.games.wheelbarrow.rules.ranking import Kind, best_five, five_of
from companion.wording import say


def test_every_hand_of_five_gives_the_known_counts():
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.int8).reshape(-1, 5).T
    assert hands.shape[1] == 2_598_960
    ranks = hand_values.ranks(
        hand_values.threes(*hands[:3].astype(np.intp)), hand_values.twos(*hands[3:].astype(np.intp))
    )
    _, examples, counts = np.unique(ranks, return_index=True, return_counts=True)
    values = [five_of(hands[:, at].tolist()).value for at in examples]
    assert len(set(values)) == len(values) == 7462
    assert values == sorted(values)
    by_kind = np.bincount([kind for kind, _ in values], counts)
    assert dict(zip(Kind, by_kind, strict=True)) == {
        Kind.STRAIGHT_FLUSH: 40,
        Kind.FOUR: 624,
        Kind.FULL_HOUSE: 3744,
        Kind.FLUSH: 5108,
        Kind.STRAIGHT: 10_200,
        Kind.THREE: 54_912,
        Kind.TWO_PAIR: 123_552,
        Kind.PAIR: 1_098_240,
        Kind.HIGH_CARD: 1_302_540,
    }
    theirs = [pokerkit_hand(hands[:, at].tolist()) for at in examples]
    assert all(map(StandardHighHand.__lt__, theirs, theirs[1:]))


def pokerkit_hand(five):
    return StandardHighHand("".join(code(card)[0] + code(card)[1].lower() for card in five))


def pokerkit_best(hand, shared):
    return max(pokerkit_hand([*hand, *two]) for two in combinations(shared, 2))


def test_showdowns_have_the_winners_that_pokerkit_names():
    splits = 0
    for seed in range(300):
        game = played(seed, 2 + seed % 3, showdown=True)
        best = [pokerkit_best(hand, [*game.face_up, game.centre]) for hand in game.hands]
        winners = tuple(seat for seat, hand in enumerate(best) if hand == max(best))
        assert GAME.rules.standing(game.record).winners == winners
        splits += len(winners) > 1
    assert splits


def test_the_table_agrees_with_pokerkit_in_any_order_of_cards():
    rng = Random(1)
    deals = [rng.sample(range(52), 9) for _ in range(300)]
    rows = np.array(deals).T
    expected = [pokerkit_best(deal[:3], deal[3:]).entry.index + 1 for deal in deals]
    assert hand_values.best_ranks(rows[:3], rows[3:]).tolist() == expected


def test_a_hand_is_all_three_cards_and_exactly_two_shared_ones():
    shared = cards("KS KD 8H 4C 2S JH")
    assert say(name_of(best_five(cards("QH TH 9H"), shared))) == "a straight flush, queen high"
    assert say(name_of(best_five(cards("KH KC 5D"), shared))) == "four kings"
    assert say(name_of(best_five(cards("AS 3D 7C"), cards("9H TH JH QH KH 2C")))) == "ace high"


@pytest.mark.parametrize(
    ("five", "name"),
    [
        ("5D 4C 3S 2S AH", "a straight, five high"),
        ("AH KS QS 3C 2D", "ace high"),
        ("6S 6H 6D KS KH", "a full house, sixes over kings"),
        ("9S 9H 4D 4C AS", "two pair, nines and fours"),
        ("JS 9S 7S 4S 2S", "a flush, jack high"),
    ],
)
def test_a_five_is_named_and_laid_out(five, name):
    found = five_of(sorted(cards(five)))
    assert (say(name_of(found)), list(found.cards)) == (name, cards(five))


@pytest.mark.parametrize(
    ("winner", "loser", "why"),
    [
        ("JS 9S 7S 4S 2S", "AH KS QS JC TD", "A flush beats a straight."),
        ("9S 9H AD 4C 3S", "9D 9C KD QC JS", "With a pair each, the kicker decides: ace over king."),
        (
            "9S 9H 6D 6C 3S",
            "9D 9C 5D 5C AS",
            "With two pair each and nines in both, sixes beat fives.",
        ),
        ("6D 5C 4S 3S 2H", "5D 4C 3D 2S AH", "With a straight each, the top card decides: six over five."),
    ],
)
def test_the_reason_for_a_win(winner, loser, why):
    assert say(why_better(five_of(cards(winner)), five_of(cards(loser)))) == why
