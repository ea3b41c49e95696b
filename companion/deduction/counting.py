"""How likely things are, with every deal that fits a puzzle as likely as any other.

A card's odds for a pile are the share of the fitting deals that put it there. `layers` counts those deals
without listing them. This module decides how hard to try: first a count in a quickly chosen order, then in a
carefully chosen one, and last an estimate. Even then, what is possible and what is certain are exact.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from math import comb
from typing import NamedTuple, TypeVar

import numpy as np

from companion.cards import cards_in, mask_of
from companion.deduction.constraints import Puzzle
from companion.deduction.layers import Count
from companion.deduction.odds import odds_of
from companion.deduction.ordering import careful_order, quick_order
from companion.deduction.random_deals import Deals, draw
from companion.deduction.reduction import Reduced, reduced_from, unsettled
from companion.deduction.solver import find_deal, possible_hands, possible_places
from companion.errors import Contradiction, OverBudget
from companion.jobs.budget import OneAtATime

T = TypeVar("T")


class Limits(NamedTuple):
    """How much a count may cost."""

    work: int
    """How many placings an exact count may try, over all its states."""
    states: int = 0
    """If that is not enough, how many states an estimate keeps in each layer. With none, OverBudget."""


QUICK = Limits(500_000)
NORMAL = Limits(5_000_000, 16_000)
EXACT = Limits(40_000_000)
DRAWING = Limits(100_000, 2_000)

_FIRST_TRY_WORK = 30_000
"""How many placings a count may try before it is worth planning a better order."""
_FEW_HANDS = 130
_ONE_AT_A_TIME = OneAtATime()
"""Long counts take turns, so that several seats asking at once do not multiply the memory."""
_TINY = 1e-9
"""The odds given to something that is possible, but that an estimate never came across."""


class Solution(NamedTuple):
    """The odds of a puzzle."""

    odds: Sequence[dict[int, float]]
    """For each pile, just the cards that could be in it. Odds are 1 only for a card that must be."""
    exact: bool
    hands: dict[int, float]
    """Every hand that the pile asked about could have, with its odds, unless there are too many."""


def solve(puzzle: Puzzle, limits: Limits = NORMAL, pile: int = 0, most_hands: int = 0) -> Solution:
    """Work out every card's odds, and the hands of one pile if it has no more than `most_hands`.

    Raises Contradiction if no deal fits, and OverBudget if the limits are reached and allow no estimate.
    """
    reduced, odds, exact = _counted(
        reduced_from(puzzle), limits, lambda each: (each.reduced, odds_of(each), each.exact)
    )
    places = [mask_of(cards) for cards in odds] if exact else reduced.may
    loose = unsettled(places)
    for own, cards in zip(odds, places, strict=True):
        if not exact:
            own.update({card: _TINY for card in cards_in(cards) if card not in own})
        for card in cards_in(cards & loose):
            if own[card] >= 1:
                own[card] = 1 - _TINY
    hands = _hands(reduced, odds[pile], pile, puzzle.sizes[pile], most_hands, limits) if most_hands else {}
    return Solution(odds, exact, hands)


def chance(puzzle: Puzzle, pile: int, cards: int, limits: Limits = NORMAL) -> tuple[float, bool]:
    """Give the odds that a pile holds all these cards (0 or 1 only if proved), and if they are exact."""
    reduced = reduced_from(puzzle)
    if reduced is None:
        raise Contradiction
    size = cards.bit_count()
    holding = reduced.assuming((pile, cards, size, size))
    can_hold = find_deal(holding) is not None
    can_lack = find_deal(reduced.assuming((pile, cards, 0, size - 1))) is not None
    if not (can_hold or can_lack):
        raise Contradiction
    if not (can_hold and can_lack):
        return float(can_hold), True
    part, part_exact = _counted(holding, limits, lambda count: (count.total, count.exact))
    whole, whole_exact = _counted(reduced, limits, lambda count: (count.total, count.exact))
    return min(part / whole, 1 - _TINY), part_exact and whole_exact


def deals(puzzle: Puzzle, number: int = 1500, seed: int = 0, limits: Limits = DRAWING) -> Deals:
    """Draw random deals that fit: uniformly within the limits, and nearly so past them.

    Raises Contradiction if there is none.
    """
    return _counted(
        reduced_from(puzzle), limits, lambda count: draw(count, number, np.random.default_rng(seed))
    )


def _counted(
    reduced: Reduced | None, limits: Limits, read: Callable[[Count], T], apart: int | None = None
) -> T:
    """Count the deals and return what `read` makes of the count. Raise Contradiction if none fits.

    If the count is sampled, its puzzle has just the possible places.
    """
    if reduced is None:
        raise Contradiction
    if count := _first_try(reduced, limits, apart):
        if not count.total:
            raise Contradiction
        return read(count)
    with _ONE_AT_A_TIME if limits.work > QUICK.work else nullcontext():
        return read(_long_count(reduced, limits, apart))


def _first_try(reduced: Reduced, limits: Limits, apart: int | None) -> Count | None:
    """Count exactly if that is cheap, or give None. Most counts take less time than a good plan."""
    with suppress(OverBudget):
        return Count(reduced, quick_order(reduced), apart, work=min(limits.work, _FIRST_TRY_WORK))
    with suppress(OverBudget):
        return Count(reduced, careful_order(reduced, 12), apart, work=min(limits.work, QUICK.work))
    if not limits.states and limits.work <= QUICK.work:
        raise OverBudget
    return None


def _long_count(reduced: Reduced, limits: Limits, apart: int | None) -> Count:
    """Rule out the impossible places, then count exactly if the limits allow, or else by sampling."""
    places = possible_places(reduced)
    narrowed = places and reduced.within(places)
    if not narrowed:
        raise Contradiction
    order = careful_order(narrowed, 100 if limits.work > QUICK.work else 12)
    if limits.work > QUICK.work:
        try:
            return Count(narrowed, order, apart, work=limits.work)
        except OverBudget:
            if not limits.states:
                raise
    states = limits.states
    # A deal fits, so an empty count has only sampled away all the states that lead to one.
    while not (count := Count(narrowed, order, apart, states=states)).total:
        states *= 2
    return count


def _hands(
    reduced: Reduced, odds: dict[int, float], pile: int, size: int, most: int, limits: Limits
) -> dict[int, float]:
    """Give the odds of each hand that a pile could have, or nothing if there are more than `most`."""
    sure = mask_of(card for card, value in odds.items() if value == 1)
    if sure.bit_count() == size:
        return {sure: 1.0}
    if sure.bit_count() == size - 1:
        rated = {sure | 1 << card: value for card, value in odds.items() if value < 1}
        return rated if len(rated) <= most else {}
    narrowed = reduced
    if ruled_out := reduced.may[pile] & ~mask_of(odds):
        narrowed = reduced.assuming((pile, ruled_out, 0, 0)) or reduced
    # With few cards in question, one more count is quicker than a search for each hand, and as sure.
    if comb(len(odds) - sure.bit_count(), size - sure.bit_count()) <= _FEW_HANDS:
        with suppress(OverBudget):
            count = Count(narrowed, quick_order(narrowed), pile, work=min(limits.work, _FIRST_TRY_WORK))
            rated = {sure | hand: min(value, 1 - _TINY) for hand, value in sorted(count.hands().items())}
            return rated if len(rated) <= most else {}
    hands = possible_hands(narrowed, pile, most)
    if hands is None:
        return {}
    rated = {sure | hand: value for hand, value in _counted(narrowed, limits, Count.hands, pile).items()}
    return {hand: min(rated.get(hand, _TINY), 1 - _TINY) for hand in sorted(hands)}
