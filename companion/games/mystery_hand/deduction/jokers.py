"""Where the jokers are. Nobody can tell the two apart, so this is a count for each pile, and never odds."""

from collections.abc import Sequence

from companion.cards import JOKER, JOKERS
from companion.deduction import certainty
from companion.deduction.constraints import Constraint, Puzzle
from companion.games.knowledge import FACE_UP, Elsewhere, Odds
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.variants import has_jokers
from companion.record import Seat

_ESTIMATE_SLACK = 0.2


def _can_hold_at_most(puzzle: Puzzle, pile: int, most: int) -> bool:
    fewer = Constraint(pile, constraints.BOTH_JOKERS, 0, most, 0)
    return certainty.fits(Puzzle(puzzle.sizes, (*puzzle.constraints, fewer)))


def known_jokers(view: View, odds: Sequence[Odds] = ()) -> tuple[Seat | Elsewhere, ...]:
    """A place for each joker that was seen or, given each pile's odds, is proved."""
    if not has_jokers(view.header):
        return ()
    counts = [0] * len(constraints.sizes(view.header))
    for _, pile, cards in constraints.faces_seen(view):
        counts[pile] = max(counts[pile], cards.count(JOKER))
    for pile, each in enumerate(odds):
        # A pile cannot be sure of more than it has on average, which spares nearly every search.
        average = sum(each.get(joker, 0) for joker in JOKERS) + _ESTIMATE_SLACK
        while counts[pile] + 1 <= average and not _can_hold_at_most(
            constraints.puzzle(view), pile, counts[pile]
        ):
            counts[pile] += 1
    places = [pile if pile in view.header.seats else FACE_UP for pile in range(len(counts))]
    return tuple(place for place, count in zip(places, counts, strict=True) for _ in range(count))[:2]
