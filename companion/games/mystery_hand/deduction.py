"""What a view of Mystery Hand proves, and how likely the rest is."""

from collections.abc import Sequence
from typing import Literal

from companion.cards import JOKER, Card, cards_in, mask_of
from companion.deduction import certainty
from companion.deduction.board import unsettled
from companion.errors import OverBudget, Refused
from companion.games.knowledge import MAX_LISTED_HANDS, Effort, Knowledge
from companion.games.mystery_hand import facts
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.explaining import seen, why
from companion.games.mystery_hand.slips import alternatives
from companion.games.mystery_hand.variants import two_sided
from companion.record import Header

__all__ = ["alternatives", "chance", "conflict", "deduce", "fits", "seen", "why"]

_HIDDEN = 4
_UNRATED = 0.5


def deduce(view: View, effort: Effort) -> Knowledge:
    header, puzzle = view.header, facts.puzzle(view)
    if effort is Effort.POSSIBLE:
        places = certainty.places(puzzle)
        loose = unsettled(places)
        odds = [{card: _UNRATED if loose >> card & 1 else 1.0 for card in cards_in(each)} for each in places]
        return _knowledge(header, odds, "none", {})

    from companion.deduction import counting  # NumPy loads only once odds are wanted.

    budget = {Effort.QUICK: counting.QUICK, Effort.NORMAL: counting.NORMAL, Effort.EXACT: counting.EXACT}
    try:
        solution = counting.solve(puzzle, budget[effort], facts.target(header), MAX_LISTED_HANDS)
    except OverBudget:
        if effort is Effort.QUICK:
            raise
        raise Refused(
            "Exact odds for this position would take too much memory. Ask for estimates instead."
        ) from None
    return _knowledge(header, solution.odds, "exact" if solution.exact else "estimate", solution.hands)


def _knowledge(
    header: Header,
    odds: Sequence[dict[Card, float]],
    precision: Literal["exact", "estimate", "none"],
    hands: dict[int, float],
) -> Knowledge:
    piles = [{card: each[card] for card in sorted(each) if card < JOKER} for each in odds]
    target = facts.target(header)
    aside = "set aside" if two_sided(header) else "face up"
    others = [each for pile, each in enumerate(piles) if pile not in header.seats and pile != target]
    listed = [(cards_in(hand), value) for hand, value in hands.items()]
    return Knowledge(
        mystery=piles[target],
        size=_HIDDEN,
        players={seat: piles[seat] for seat in header.seats},
        elsewhere={card: aside for each in others for card, value in each.items() if value == 1},
        precision=precision,
        hands=tuple(sorted(listed, key=lambda hand: (-round(hand[1], 12), hand[0]))),
    )


def fits(view: View) -> bool:
    return certainty.fits(facts.puzzle(view))


def conflict(view: View) -> tuple[int, ...]:
    return certainty.refutation(facts.puzzle(view)) or ()


def chance(view: View, cards: Sequence[Card]) -> tuple[float, bool]:
    from companion.deduction import counting

    if len(cards) != _HIDDEN or len(set(cards)) != _HIDDEN:
        raise Refused("A declaration names four different cards.")
    return counting.chance(facts.puzzle(view), facts.target(view.header), mask_of(cards))
