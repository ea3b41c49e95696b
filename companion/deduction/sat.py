"""A reduced puzzle for MiniCard, a SAT solver that takes "at most so many of these" as it stands.

There is a variable for each open place: "this card is in this pile". Each card has just one place, and each
bound limits how many of its variables are true, and how many false.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from companion.cards import cards_in
from companion.deduction.reduction import Places, Reduced, unsettled
from companion.jobs.budget import charge

CONFLICTS = 300
"""How many dead ends the solver may meet in one search."""


class Stalled(Exception):
    """The search ran out of budget, and proved nothing."""


class Sat:
    """A solver loaded with one puzzle, which can be asked for deal after deal."""

    def __init__(self, reduced: Reduced, solver: Any) -> None:
        self._solver = solver
        self._may = list(reduced.may)
        loose = unsettled(reduced.may)
        self._settled = [cards & ~loose for cards in reduced.may]
        self._places: list[tuple[int, int]] = []
        self._numbers: list[dict[int, int]] = [{} for _ in reduced.may]
        homes: dict[int, list[int]] = {}
        for pile, cards in enumerate(reduced.may):
            for card in cards_in(cards & loose):
                self._places.append((pile, 1 << card))
                self._numbers[pile][card] = len(self._places)
                homes.setdefault(card, []).append(len(self._places))
        for literals in homes.values():
            solver.add_clause(literals)
            solver.add_atmost(literals, 1)
        for pile, cards, least, most in reduced.all_bounds():
            literals = self._literals(pile, cards)
            if most < len(literals):
                solver.add_atmost(literals, most)
            if least:
                solver.add_atmost([-each for each in literals], len(literals) - least)

    def _literals(self, pile: int, cards: int) -> list[int]:
        """List the variables that put these cards in the pile."""
        numbers = self._numbers[pile]
        return [numbers[card] for card in cards_in(cards)]

    def prefer(self, deal: Places) -> None:
        """Search near this deal first."""
        places = enumerate(self._places, 1)
        self._solver.set_phases([number if deal[pile] & card else -number for number, (pile, card) in places])

    def confine(self, may: Places) -> None:
        """Rule out every place but these."""
        for pile, cards in enumerate(may):
            for literal in self._literals(pile, self._may[pile] & ~cards):
                self._solver.add_clause([-literal])
            self._may[pile] &= cards

    def deal(self, pile: int = 0, cards: int = 0) -> Places | None:
        """Find a deal that gives the pile these unsettled cards, or None if none does. May raise Stalled."""
        self._solver.conf_budget(CONFLICTS)
        found = self._solver.solve_limited(self._literals(pile, cards))
        charge(len(self._places) / 2 + (found is None) * 10 * CONFLICTS)
        if found is None:
            raise Stalled
        if not found:
            return None
        deal = list(self._settled)
        for number in self._solver.get_model():
            if number > 0:
                owner, card = self._places[number - 1]
                deal[owner] |= card
        return deal


@contextmanager
def sat_solver(reduced: Reduced) -> Iterator[Sat]:
    """Load a puzzle into a new solver, and free the solver afterwards."""
    from pysat.solvers import Minicard

    with Minicard() as solver:
        yield Sat(reduced, solver)
