"""What a view of Mystery Hand proves, and how likely the rest is."""

from collections.abc import Sequence
from dataclasses import replace

from companion.cards import Card, mask_of
from companion.deduction import certainty
from companion.errors import OverBudget, OverLimit, Refused
from companion.games.knowledge import MAX_LISTED_HANDS, Effort, Knowledge
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.known_cards import (
    HIDDEN,
    from_odds,
    from_places,
    known_jokers,
    seen,
)
from companion.games.mystery_hand.deduction.reasons import why
from companion.games.mystery_hand.deduction.slips import alternatives
from companion.games.mystery_hand.entries import View
from companion.wording import msg

__all__ = ["alternatives", "chance", "conflict", "deduce", "fits", "seen", "why"]


def deduce(view: View, effort: Effort) -> Knowledge:
    """Work out where each card can be and, unless the effort is POSSIBLE, its odds."""
    header, puzzle = view.header, constraints.puzzle(view)
    if effort is Effort.POSSIBLE:
        return from_places(header, certainty.places(puzzle))

    from companion.deduction import counting  # NumPy loads only once odds are wanted.

    budget = {Effort.QUICK: counting.QUICK, Effort.NORMAL: counting.NORMAL, Effort.EXACT: counting.EXACT}
    try:
        solution = counting.solve(puzzle, budget[effort], constraints.target(header), MAX_LISTED_HANDS)
    except OverBudget:
        if effort is Effort.QUICK:
            raise
        raise OverLimit(
            msg("Exact odds for this position would take too much memory. Ask for estimates instead.")
        ) from None
    knowledge = from_odds(header, solution.odds, "exact" if solution.exact else "estimate", solution.hands)
    return replace(knowledge, jokers=known_jokers(view, solution.odds))


def fits(view: View) -> bool:
    """Say whether any deal fits the view."""
    return certainty.fits(constraints.puzzle(view))


def conflict(view: View) -> tuple[int, ...]:
    """Give the numbers of a minimal set of lines that cannot all be true, or nothing if they can."""
    return certainty.refutation(constraints.puzzle(view)) or ()


def chance(view: View, cards: Sequence[Card]) -> tuple[float, bool]:
    """Give the odds that a declaration of these cards is right, and whether they are exact."""
    from companion.deduction import counting

    if len(cards) != HIDDEN or len(set(cards)) != HIDDEN:
        raise Refused(msg("A declaration names four different cards."))
    return counting.chance(constraints.puzzle(view), constraints.target(view.header), mask_of(cards))
