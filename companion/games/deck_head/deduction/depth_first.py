"""Whether any deal fits, by a depth-first search that takes thousands of branches at a time.

Values are dealt first and suits after them, since a question looks at only one of the two. That keeps sums
over unseen cards small, which are the ties that a SAT solver is slowest at.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.games.deck_head.deduction.counting import answers
from companion.games.deck_head.deduction.evidence import Clue, Evidence
from companion.games.deck_head.rules.questions import about_suits, kinds
from companion.jobs.budget import charge
from companion.record import Seat

FIRST_ROWS, MOST_ROWS = 32, 2_000
"""How many part-deals are extended at once: few at first, since most logs have a deal close at hand."""

Rows = NDArray[np.int8]
"""A row for each head, and a column for each part-deal. A card is a spade until it is given its suit."""


class _Step(NamedTuple):
    """One level of the search, which gives the head at `place` its value or its suit."""

    place: int
    suits: bool
    ties: list[Clue]
    """The ties that can be tested from this step on."""


def _order(ties: Sequence[set[Seat]], seats: Sequence[Seat]) -> list[Seat]:
    """The order in which to deal the heads: next, always the one that brings most ties near to a test."""
    order: list[Seat] = []
    alike = Counter(map(frozenset, ties))
    while len(order) < len(seats):
        pull = {seat: 0.0 for seat in seats if seat not in order}
        for tie, times in alike.items():
            waiting = tie.difference(order)
            for seat in waiting:
                pull[seat] += times / 4 ** len(waiting)
        order.append(max(pull, key=pull.__getitem__))
    return order


class DepthFirstSearch:
    """A search for one deal to some seats, which must include all that are tied.

    With `suits_alone` it ignores values, so only a no is a proof.
    """

    def __init__(self, evidence: Evidence, seats: Sequence[Seat], suits_alone: bool = False) -> None:
        charge(100 + 6 * len(evidence.ties))
        self.known, self.suits_alone, self.work = evidence.known, suits_alone, 0.0
        self.one_deck = evidence.one_deck
        ties: dict[bool, list[tuple[Clue, set[Seat]]]] = {False: [], True: []}
        for clue in evidence.ties:
            ties[about_suits(clue.question)].append((clue, set(evidence.unknown_in(clue))))
        self.order = _order([heads for _, heads in ties[suits_alone]], seats)
        self.steps: list[_Step] = []
        for suits in (True,) if suits_alone else (False, True):
            steps = [_Step(place, suits, []) for place in range(len(seats))]
            for clue, heads in ties[suits]:
                steps[max(map(self.order.index, heads))].ties.append(clue)
            self.steps += steps
        masks = np.array([evidence.open[seat] for seat in self.order], np.int64)
        self.cards = (masks[:, None] >> np.arange(52) & 1).astype(bool)

    def _spend(self, work: float) -> None:
        self.work += work
        charge(work)

    def _wearable(self, rows: Rows, step: _Step) -> Rows:
        """Each part-deal with each value, or suit, that the step's head could have."""
        cards = self.cards[step.place].reshape(4, 13)
        choices = 13 * np.flatnonzero(cards.any(axis=1)) if step.suits else np.flatnonzero(cards.any(axis=0))
        added = np.tile(choices.astype(np.int8), rows.shape[1])
        rows = np.repeat(rows, len(choices), axis=1)
        self._spend(30 + rows.size / 300)
        rows[step.place] += added
        if self.suits_alone:
            return rows
        dealt = rows[step.place]
        if not self.one_deck:
            return rows.compress(self.cards[step.place, dealt], axis=1) if step.suits else rows
        alike = (rows[: step.place] == dealt).sum(axis=0, dtype=np.int8)
        if step.suits:
            return rows.compress((alike == 0) & self.cards[step.place, dealt], axis=1)
        return rows.compress(alike < self.cards.any(axis=0).reshape(4, 13).sum(axis=0)[dealt], axis=1)

    def _extended(self, rows: Rows, step: _Step) -> Rows:
        """The part-deals taken one step further, without those that break a tie."""
        rows = self._wearable(rows, step)
        for clue in step.ties:
            if not rows.size:
                break
            self._spend(len(clue.seats) * (12 + rows.shape[1] / 70))
            cards = {**self.known, **dict(zip(self.order, rows, strict=True))}
            rows = rows.compress(answers(clue, cards), axis=1)
        return rows

    def _branches(self, rows: Rows, step: _Step) -> Iterator[Rows]:
        """Extend the part-deals batch by batch, in larger batches as the search goes on."""
        # Neighbours share their earlier heads, so a stride spreads each batch over the whole search.
        rows = rows[:, np.argsort(np.arange(rows.shape[1]) % 61, kind="stable")]
        start = 0
        while start < rows.shape[1]:
            size = min(MOST_ROWS, FIRST_ROWS + int(self.work) // 10)
            yield self._extended(rows[:, start : start + size], step)
            start += size

    def fits(self, most_work: float) -> bool | None:
        """Whether a deal fits, or None if so much work does not settle it."""
        path = [self._branches(np.zeros((len(self.order), 1), np.int8), self.steps[0])]
        while path and self.work <= most_work:
            rows = next(path[-1], None)
            if rows is None:
                path.pop()
            elif rows.size and len(path) == len(self.steps):
                return True
            elif rows.size:
                path.append(self._branches(rows, self.steps[len(path)]))
        return None if path else False


def any_deal_fits(evidence: Evidence, seats: Sequence[Seat], most_work: float) -> bool | None:
    """Whether a deal fits. None if that is left to the solver, which is quick where the ties are narrow."""
    written_out = sum(
        len(kinds(tie.question)) ** (len(evidence.unknown_in(tie)) - 1) for tie in evidence.ties
    )
    most_work = min(most_work, 5_000 + 10 * written_out)
    # A clash of suits would otherwise be met again under every deal of the values.
    about = any(about_suits(tie.question) for tie in evidence.ties)
    if about and DepthFirstSearch(evidence, seats, suits_alone=True).fits(most_work / 4) is False:
        return False
    return DepthFirstSearch(evidence, seats).fits(most_work)
