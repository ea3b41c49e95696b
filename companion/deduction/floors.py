"""The fewest of some cards that a pile can hold, over every deal that fits.

A deal that gives the pile few of them is a witness that no higher floor holds. Each deal found, and each swap
in it, is kept as a witness for later questions, so the solver is asked little but for the proofs.
"""

from collections.abc import Iterable

from companion.deduction.constraints import Puzzle
from companion.deduction.reduction import Reduced, reduced_from
from companion.deduction.solver import find_deal, hands_near
from companion.errors import Contradiction
from companion.jobs.budget import charge
from companion.plumbing.once import once


class Floors:
    """Answers, exactly, how few of some cards one pile of a puzzle can hold."""

    def __init__(self, puzzle: Puzzle, pile: int, every_hand: Iterable[int] = ()) -> None:
        """If every hand that the pile could have is given, nothing is searched for."""
        self._puzzle, self._pile = puzzle, pile
        self._hands = set(every_hand)
        self._complete = bool(self._hands)
        self._proved: dict[int, int] = {}

    @once
    def _reduced(self) -> Reduced:
        if reduced := reduced_from(self._puzzle):
            return reduced
        raise Contradiction

    def fewest(self, cards: int) -> int:
        """Give the fewest of these cards that any deal puts in the pile. Some deal must fit."""
        while cards not in self._proved:
            charge(len(self._hands) / 10)
            seen = min(((hand & cards).bit_count() for hand in self._hands), default=cards.bit_count())
            if self._complete or seen == self._implied(cards) or not self._find_fewer(cards, seen):
                self._proved[cards] = seen
        return self._proved[cards]

    def _implied(self, cards: int) -> int:
        """Give the floor that follows from one already proved."""
        return max([0, *(least - (other & ~cards).bit_count() for other, least in self._proved.items())])

    def _find_fewer(self, cards: int, seen: int) -> bool:
        """Look for a deal that gives the pile fewer of the cards than this, and keep it as a witness."""
        deal = find_deal(self._reduced.assuming((self._pile, cards, 0, seen - 1)))
        if deal:
            self._hands.update(hands_near(self._reduced, deal, self._pile))
        return deal is not None
