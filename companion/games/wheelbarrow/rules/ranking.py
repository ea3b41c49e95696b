"""The order of poker hands, and the best that a player can make."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations

from companion.cards import Card, suit_of
from companion.games.wheelbarrow.entries import height

_WHEEL = (12, 3, 2, 1, 0)


class Kind(IntEnum):
    """The kinds of poker hand, worst first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR = 7
    STRAIGHT_FLUSH = 8


_BY_SHAPE = {
    (2, 1, 1, 1): Kind.PAIR,
    (2, 2, 1): Kind.TWO_PAIR,
    (3, 1, 1): Kind.THREE,
    (3, 2): Kind.FULL_HOUSE,
    (4, 1): Kind.FOUR,
}

Value = tuple[Kind, tuple[int, ...]]
"""The kind of hand and the heights that break ties, most telling first. A greater value wins."""


def value_of(heights: Sequence[int], suited: bool) -> Value:
    """The value of five cards with these heights, which are all of one suit if `suited`."""
    counts = Counter(heights)
    order = tuple(sorted(counts, key=lambda each: (counts[each], each), reverse=True))
    if len(order) < 5:
        return _BY_SHAPE[tuple(counts[each] for each in order)], order
    if order[0] - order[4] == 4 or order == _WHEEL:
        top = order[1] if order == _WHEEL else order[0]
        return Kind.STRAIGHT_FLUSH if suited else Kind.STRAIGHT, (top,)
    return Kind.FLUSH if suited else Kind.HIGH_CARD, order


@dataclass(frozen=True)
class Five:
    """A poker hand: five cards and their value."""

    value: Value
    cards: tuple[Card, ...]
    """The cards, in the order in which a player would lay them out."""


def five_of(cards: Sequence[Card]) -> Five:
    """Five cards as a poker hand."""
    value = kind, order = value_of([height(card) for card in cards], len(set(map(suit_of, cards))) == 1)
    if kind in (Kind.STRAIGHT, Kind.STRAIGHT_FLUSH):
        order = tuple((order[0] - step) % 13 for step in range(5))
    return Five(value, tuple(sorted(cards, key=lambda card: (order.index(height(card)), card))))


def best_five(hand: Sequence[Card], shared: Sequence[Card]) -> Five:
    """The best poker hand from all three cards held and exactly two shared ones. None may be in both."""
    return max((five_of((*hand, *two)) for two in combinations(shared, 2)), key=lambda five: five.value)
