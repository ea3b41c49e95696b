"""What is possible when there are too many deals to count: a SAT solver looks for one deal at a time.

A narrow tie is written out as clauses. A wide one is added piece by piece, as deals are found that break it.
The work is bounded, and whatever is not disproved within it is left as possible.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product

import numpy as np
from pysat.solvers import Solver

from companion.cards import DECK, Card, cards_in, mask_of
from companion.errors import OverBudget
from companion.games.deck_head.deduction.counting import answers
from companion.games.deck_head.deduction.evidence import Clue, Evidence
from companion.games.deck_head.rules.questions import about_suits, answer, kinds
from companion.jobs.budget import charge, give_up
from companion.record import Seat

MAX_CLAUSES_A_TIE = 13**3
MAX_CLAUSES = 150_000
MAX_CONFLICTS = 40_000
MAX_ANSWERS = 60_000
"""How often a question may be answered for a deal, outside the solver."""
CONFLICTS_A_CALL = 500
"""The solver cannot be interrupted, so it is run in short bursts."""

_SPAN = 52 + 13 + 4


def _wears(seat: Seat, card: Card) -> int:
    """The solver's variable for this seat wearing this card."""
    return seat * _SPAN + card + 1


def _has_like(seat: Seat, card: Card, suits: bool) -> int:
    """The solver's variable for the seat's card having this card's suit, or else its value."""
    return seat * _SPAN + 53 + (13 + card // 13 if suits else card % 13)


class Search:
    """The evidence as a SAT problem, with a bounded amount of work to spend on finding deals."""

    def __init__(self, evidence: Evidence, solver: Solver, patience: int) -> None:
        self.evidence, self.solver = evidence, solver
        self.conflicts, self.answers = MAX_CONFLICTS * patience, MAX_ANSWERS * patience
        self.cards = {seat: cards_in(mask) for seat, mask in evidence.open.items()}
        self.wide: list[Clue] = []
        charge(400 * len(self.cards))
        for seat in self.cards:
            self._add_head(seat)
        sharing_a_deck = combinations(evidence.open.items(), 2) if evidence.one_deck else ()
        for (one, mask), (other, other_mask) in sharing_a_deck:
            for card in cards_in(mask & other_mask):
                solver.add_clause([-_wears(one, card), -_wears(other, card)])
        room = MAX_CLAUSES * patience
        for clue in sorted(evidence.ties, key=lambda tie: len(evidence.unknown_in(tie))):
            clauses = len(kinds(clue.question)) ** (len(evidence.unknown_in(clue)) - 1)
            if clauses <= min(room, MAX_CLAUSES_A_TIE):
                room -= clauses
                charge(50 + 1.2 * clauses)
                self._add_tie(clue)
            else:
                self.wide.append(clue)
        self.conflict_work = 20 + (MAX_CLAUSES * patience - room) / 500

    def _add_head(self, seat: Seat) -> None:
        """Add the clauses that give a seat one suit and one value, which make a card that it could wear."""
        add = self.solver.add_clause
        for suits, samples in ((True, range(0, 52, 13)), (False, range(13))):
            literals = [_has_like(seat, card, suits) for card in samples]
            add(literals)
            for one, other in combinations(literals, 2):
                add([-one, -other])
        for card in DECK:
            worn, suit, value = _wears(seat, card), _has_like(seat, card, True), _has_like(seat, card, False)
            for clause in ([-worn, suit], [-worn, value], [-suit, -value, worn]):
                add(clause)
            if not self.evidence.open[seat] >> card & 1:
                add([-worn])
        add([_wears(seat, card) for card in self.cards[seat]])

    def _add_tie(self, clue: Clue) -> None:
        """Add a clause for each way of dealing all of a tie's heads but the last: what the last may be."""
        *others, last = seats = self.evidence.unknown_in(clue)
        samples, suits = [*kinds(clue.question)], about_suits(clue.question)
        grids = dict(zip(seats, np.ix_(*[samples] * len(seats)), strict=True))
        table = answers(clue, {**self.evidence.known, **grids}).reshape(-1, len(samples)).tolist()
        unless = product(*([-_has_like(seat, card, suits) for card in samples] for seat in others))
        literals = [_has_like(last, card, suits) for card in samples]
        for start, row in zip(unless, table, strict=True):
            if not all(row):
                self.solver.add_clause(
                    [*start, *(each for each, fits in zip(literals, row, strict=True) if fits)]
                )

    def _allows(self, clue: Clue, seat: Seat, deal: dict[Seat, Card]) -> int:
        """The mask of cards that a clue allows on one head, given the rest of the deal. It is charged for."""
        # Narrow questions are nearly always answered from the cache.
        answered = len(kinds(clue.question)) if len(clue.seats) > 3 else 1
        self.answers -= answered
        charge(2 + answered * len(clue.seats) / 2)
        return clue.allows(seat, deal)

    def _broken(self, deal: dict[Seat, Card]) -> Clue | None:
        """A wide tie that this deal breaks, if there is one."""
        for clue in self.wide:
            self.answers -= 1
            charge(2 * len(clue.seats))
            if answer(clue.question, clue.asker, deal) != clue.yes:
                return clue
        return None

    def _forbid(self, clue: Clue, deal: dict[Seat, Card]) -> None:
        """Add clauses that rule out this way of breaking a wide tie, one for each of its heads."""
        seats, suits = self.evidence.unknown_in(clue), about_suits(clue.question)
        for seat in seats:
            fitting = self._allows(clue, seat, deal)
            unless = [-_has_like(other, deal[other], suits) for other in seats if other != seat]
            instead = [_has_like(seat, card, suits) for card in kinds(clue.question) if fitting >> card & 1]
            self.solver.add_clause(unless + instead)

    def deal(self, assuming: Sequence[int] = ()) -> dict[Seat, Card] | None:
        """A deal that fits, or None if there is none. Raises OverBudget if the work runs out first."""
        while (before := self.solver.accum_stats()["conflicts"]) < self.conflicts and self.answers > 0:
            self.solver.conf_budget(CONFLICTS_A_CALL)
            found = self.solver.solve_limited(assuming)
            charge((5 + self.solver.accum_stats()["conflicts"] - before) * self.conflict_work)
            if found is None:
                continue
            if not found:
                return None
            model = self.solver.get_model()
            deal = dict(self.evidence.known)
            for seat, cards in self.cards.items():
                deal[seat] = next(card for card in cards if model[_wears(seat, card) - 1] > 0)
            broken = self._broken(deal)
            if broken is None:
                return deal
            self._forbid(broken, deal)
        give_up()
        raise OverBudget

    def possible(self) -> tuple[dict[Seat, int], int, bool]:
        """Find each open seat's possible cards, the cards that one must wear, and whether all was decided.

        The cards are masks, which are empty if no deal fits.
        """
        masks, found = dict(self.evidence.open), dict.fromkeys(self.cards, 0)
        needed = 0
        try:
            first = self.deal()
            if first is None:
                return found, 0, True
            for card in (first[seat] for seat in self.cards):
                if self.deal([-_wears(seat, card) for seat in self.cards]) is None:
                    needed |= 1 << card
            for seat, cards in self.cards.items():
                for card in cards:
                    if found[seat] >> card & 1:
                        continue
                    if deal := self.deal([_wears(seat, card)]):
                        self._note_neighbours(deal, found)
                    else:
                        masks[seat] ^= 1 << card
        except OverBudget:
            return masks, needed, False
        return masks, needed, True

    def _note_neighbours(self, deal: dict[Seat, Card], found: dict[Seat, int]) -> None:
        """Mark as possible this deal's cards and any that could replace one, which saves searches."""
        spare = ~mask_of(deal.values() if self.evidence.one_deck else ())
        masks = {seat: mask & spare & ~found[seat] for seat, mask in self.evidence.open.items()}
        for clue in self.evidence.ties:
            for seat in clue.seats:
                if masks.get(seat):
                    masks[seat] &= self._allows(clue, seat, deal)
        for seat, mask in masks.items():
            found[seat] |= mask | 1 << deal[seat]


@contextmanager
def searching(evidence: Evidence, patience: int = 1) -> Iterator[Search]:
    """A search of the evidence, whose solver is freed afterwards. `patience` multiplies its limits."""
    with Solver(name="minisat22") as solver:
        yield Search(evidence, solver, patience)
