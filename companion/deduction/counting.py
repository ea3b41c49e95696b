"""How likely things are, with every deal that fits a puzzle as likely as any other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.cards import cards_in, mask_of
from companion.deduction.board import Board, Places, board_of, unsettled
from companion.deduction.drawing import Deals, draw
from companion.deduction.facts import Puzzle
from companion.deduction.layers import Budget, Count
from companion.deduction.odds import odds_of
from companion.deduction.solver import find_deal, possible_places
from companion.errors import Contradiction

QUICK = Budget(400_000)
NORMAL = Budget(3_000_000, 8_000)
EXACT = Budget(60_000_000)
_GLANCE = Budget(20_000)
_DRAWING = Budget(100_000, 2_000)
_TINY = 1e-9


class Solution(NamedTuple):
    odds: Sequence[dict[int, float]]
    """For each pile, just the cards that could be in it. Odds are 1 only for a card that must be."""
    exact: bool
    hands: dict[int, float]
    """Every hand that the pile asked about could have, with its odds, unless there are too many."""


def _board(puzzle: Puzzle) -> Board:
    board = board_of(puzzle)
    if board is None:
        raise Contradiction
    return board


def _count(board: Board, budget: Budget, apart: int | None = None) -> Count:
    """A count with at least one deal in it."""
    count = Count(board, budget, apart)
    while not count.total:
        found = None if count.exact else possible_places(board)
        narrowed = found and board.within(found)
        if not narrowed:
            raise Contradiction
        board, budget = narrowed, Budget(budget.work, budget.states * 2)
        count = Count(board, budget, apart)
    return count


def solve(puzzle: Puzzle, budget: Budget = NORMAL, pile: int = 0, most_hands: int = 0) -> Solution:
    """Every card's odds, and the hands of one pile if it has no more than `most_hands`.

    Raises Contradiction if no deal fits, and OverBudget if the budget runs out and allows no estimate.
    """
    board = _board(puzzle)
    count = _count(board, budget)
    odds = odds_of(count)
    found: Places = [mask_of(cards) for cards in odds]
    if not count.exact:
        found = possible_places(board, found) or ()
        odds = [{card: own.get(card, _TINY) for card in cards_in(cards)} for own, cards in zip(odds, found)]
    loose = unsettled(found)
    for own in odds:
        for card, value in own.items():
            if value >= 1 and loose >> card & 1:
                own[card] = 1 - _TINY
    hands = (
        _hands(count, found, odds[pile], pile, puzzle.sizes[pile], most_hands, budget) if most_hands else {}
    )
    return Solution(odds, count.exact, hands)


def _hands(
    count: Count, found: Places, odds: dict[int, float], pile: int, size: int, most: int, budget: Budget
) -> dict[int, float]:
    sure = found[pile] & ~unsettled(found)
    lacking = size - sure.bit_count()
    if lacking == 0:
        return {sure: 1.0}
    if lacking == 1:
        hands = {sure | 1 << card: value for card, value in odds.items() if value < 1}
        return hands if len(hands) <= most else {}
    drawn = draw(count, 6 * most, np.random.default_rng(0)) == pile
    if len({row.tobytes() for row in drawn}) > most:
        return {}
    board = count.board.within(found)
    assert board is not None
    listing = _count(board, budget, pile)
    hands = {sure | hand: value for hand, value in listing.hands().items()}
    while not listing.exact and len(hands) <= most:
        deal = find_deal(board.assuming(*((pile, hand, 0, size - 1) for hand in hands)))
        if deal is None:
            break
        hands[deal[pile]] = _TINY
    return {hand: min(value, 1 - _TINY) for hand, value in hands.items()} if len(hands) <= most else {}


def chance(puzzle: Puzzle, pile: int, cards: int, budget: Budget = NORMAL) -> tuple[float, bool]:
    """The odds that a pile holds all these cards (0 or 1 only if proved), and whether they are exact."""
    board = _board(puzzle)
    size = cards.bit_count()
    holding = board.assuming((pile, cards, size, size))
    can_hold = find_deal(holding) is not None
    can_lack = find_deal(board.assuming((pile, cards, 0, size - 1))) is not None
    if not (can_hold or can_lack):
        raise Contradiction
    if holding is None or not (can_hold and can_lack):
        return float(can_hold), True
    part, whole = _count(holding, budget), _count(board, budget)
    return min(part.total / whole.total, 1 - _TINY), part.exact and whole.exact


def deals(puzzle: Puzzle, number: int = 1500, seed: int = 0, budget: Budget = _DRAWING) -> Deals:
    """Deals that fit, as rows that give each card's pile: uniform within the budget, and nearly so past it."""
    return draw(_count(_board(puzzle), budget), number, np.random.default_rng(seed))
