"""Ranks many hands at once. A hand is always three cards plus two, so one table of those holds every value.

Arrays of cards have a row for each card and a column for each deal.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.cards import DECK
from companion.games.wheelbarrow.entries import height
from companion.games.wheelbarrow.rules.ranking import value_of
from companion.jobs.budget import look_up

Cards = NDArray[np.intp]
Ranks = NDArray[np.int16]
"""Ranks of hands, from 1 for the worst of the 7,462 values, to 7,462 for a royal flush."""

_MIXED = 4
_PRIMES = np.array([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41], np.int64)


class _Tables(NamedTuple):
    """The rank of any five cards is `ranks[threes[three of them] + twos[the other two]]`."""

    threes: NDArray[np.int32]
    twos: NDArray[np.int32]
    ranks: Ranks


def _classes(size: int) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
    """The products of primes that stand for so many heights; and for any cards, their product and suit."""
    cards = np.indices((52,) * size).reshape(size, -1)
    primes = _PRIMES[[height(card) for card in DECK]]
    products, classes = np.unique(primes[cards].prod(0), return_inverse=True)
    suits = cards // 13
    return products, (classes * 5 + np.where((suits == suits[0]).all(0), suits[0], _MIXED)).astype(np.int32)


@cache
def _tables() -> _Tables:
    """Build the tables that rank every hand of five cards."""
    plain = [heights for heights in combinations_with_replacement(range(13), 5) if len(set(heights)) > 1]
    suited = list(combinations(range(13), 5))
    values = [value_of(heights, False) for heights in plain] + [value_of(heights, True) for heights in suited]
    order = {value: rank for rank, value in enumerate(sorted(values), 1)}
    ranks = np.array([order[value] for value in values], np.int16)
    (of_three, threes), (of_two, twos) = _classes(3), _classes(2)
    wanted = np.outer(of_three, of_two)

    def spread(fives: Sequence[Sequence[int]], their_ranks: Ranks) -> Ranks:
        products = _PRIMES[np.array(fives)].prod(1)
        by_size = np.argsort(products)
        # Impossible hands, such as five of a kind, land on a neighbour and are never asked for.
        return their_ranks.take(by_size.take(np.searchsorted(products[by_size], wanted), mode="clip"))

    table = np.empty((len(of_three), 5, len(of_two), 5), np.int16)
    table[:] = spread(plain, ranks[: len(plain)])[:, None, :, None]
    flushes = spread(suited, ranks[len(plain) :])
    for suit in range(4):
        table[:, suit, :, suit] = flushes
    return _Tables(threes * np.int32(5 * len(of_two)), twos, table.ravel())


def threes(first: Cards, second: Cards, third: Cards) -> NDArray[np.int32]:
    """The part of an index into the table of ranks that these three cards give."""
    return _tables().threes.take((first * 52 + second) * 52 + third)


def twos(first: Cards, second: Cards) -> NDArray[np.int32]:
    """The part of an index into the table of ranks that these two cards give."""
    return _tables().twos.take(first * 52 + second)


def ranks(three: NDArray[np.int32], two: NDArray[np.int32]) -> Ranks:
    """The ranks of the hands that are made of these `threes` and `twos`."""
    look_up()
    return _tables().ranks.take(three + two)


def best_ranks(hand: Cards, shared: Cards) -> Ranks:
    """The rank of all three cards of the hand with the best two of the shared ones."""
    first, second = np.triu_indices(len(shared), 1)
    best: Ranks = ranks(threes(*hand), twos(shared[first], shared[second])).max(0)
    return best
