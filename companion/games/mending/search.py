"""The search for a log's conflict, its repairs and what holds meanwhile, within a budget."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from typing import Any, TypeVar, cast

from companion.errors import Contradiction, OutOfWork
from companion.games.knowledge import Effort, Knowledge, Odds
from companion.games.mending import (
    MAX_REPAIRS,
    MAX_TRIES,
    Mending,
    Repair,
    mends,
    own_cards,
    repairs_to,
    surely_fits,
)
from companion.games.protocol import TURN, AnyGame
from companion.jobs.budget import SECOND, attempt, limited
from companion.record import Record

MAX_REPAIRS_TO_A_LINE = 2
MAX_CONFLICTS = 6
"""Past this many separate conflicts, the turns are given up as evidence."""

CONFLICT_WORK = (SECOND, 2 * SECOND, 2 * SECOND)
"""The work allowed for finding the conflict, and for each further try at making it minimal."""
QUESTION_WORK = SECOND * 3 // 2
PIECE_WORK = SECOND // 2
"""Once a piece has done so much, it starts on no other question."""
MOST_A_PIECE = 2 * (PIECE_WORK + max(CONFLICT_WORK))
MENDING_WORK = 12 * SECOND

T = TypeVar("T")


def _either(odds: Sequence[Odds]) -> Odds:
    """Merge the odds of several cases: 1 for a card that is certain in all, and 0.5 for any other in one."""
    cards = sorted({card for each in odds for card in each})
    return {card: 1.0 if all(each.get(card) == 1 for each in odds) else 0.5 for card in cards}


def _in_common(cases: Sequence[Knowledge]) -> Knowledge:
    """What is known whichever of these cases is the true one, without odds."""
    first = cases[0]
    return Knowledge(
        mystery=_either([case.mystery for case in cases]),
        size=first.size,
        players={
            seat: _either([case.players[seat] for case in cases])
            for seat in first.players
            if all(seat in case.players for case in cases)
        },
        elsewhere={
            card: place
            for card, place in first.elsewhere.items()
            if all(case.elsewhere.get(card) == place for case in cases)
        },
        precision="none",
    )


class _PieceDone(Exception):
    """Ends a piece of the search once it has done its share of the work."""


class Mender:
    """Mends a view that no deal fits, a piece at a time.

    Each piece goes through the stages from the start. Every slow question is put through `_ask`, which keeps
    its answer, so a piece soon reaches the place where the last one stopped, or was cancelled.
    """

    def __init__(self, game: AnyGame, view: Record[Any]) -> None:
        self.game, self.view = game, view
        self._answers: dict[Hashable, object] = {}
        self._spent = self._piece_ends = 0.0
        self._first_piece = True

    def advance(self) -> Mending:
        """Do one more piece of the search, and return all that has been proved so far."""
        self._first_piece = not self._answers
        self._piece_ends = self._spent + (CONFLICT_WORK[0] if self._first_piece else PIECE_WORK)
        reached = [Mending(tuple(line.number for line in self.view.lines if not line.doubted))]
        with suppress(_PieceDone):
            reached.extend(self._stages(reached[0]))
        return reached[-1]

    def _stages(self, mending: Mending) -> Iterator[Mending]:
        """Yield the mending as it grows: a shorter conflict, each repair, and what holds meanwhile."""
        for tried, work in enumerate(CONFLICT_WORK):
            if not mending.minimal:
                found = self._ask(("trim", tried), partial(self._trimmed, mending.conflict), work)
                yield (mending := found or mending)
        involved = self._with_sources(mending.conflict)
        fitting = {number: self._fits_without({number}) for number in involved}
        suspects = [number for number, fits in fitting.items() if fits]
        decided = all_tried = None not in fitting.values()
        for repair, works in self._repairs(suspects):
            all_tried &= works is not None
            if works:
                yield (mending := replace(mending, repairs=(*mending.repairs, repair)))
        yield (mending := replace(mending, every_repair_tried=all_tried))
        with suppress(OutOfWork):
            mending = replace(mending, holds=self._holds(involved, suspects) if decided else None)
        yield replace(mending, finished=True)

    def _ask(self, key: Hashable, question: Callable[[], T], work: float = QUESTION_WORK) -> T | None:
        """Answer a slow question, or recall its answer. None if it, or the search, runs out of work."""
        if key not in self._answers and self._spent < MENDING_WORK:
            left, answer = self._piece_ends - self._spent, None
            if left <= 0:
                raise _PieceDone
            # The conflict is not kept waiting: a question that overruns its piece is asked again in the next.
            hurried = self._first_piece and left < work
            with attempt(left if hurried else work) as budget:
                answer = question()
            if hurried and budget.cut_short:
                raise _PieceDone
            self._answers[key] = answer
            self._spent += budget.spent
        return cast(T | None, self._answers.get(key))

    def _trimmed(self, conflict: Sequence[int]) -> Mending:
        """Drop from a conflict the lines that it does not need."""
        with limited() as budget:
            fewer = self.game.deduction.conflict(self.view.trusting_only(set(conflict)))
        return Mending(fewer, minimal=not budget.cut_short)

    def _with_sources(self, conflict: Sequence[int]) -> tuple[int, ...]:
        """Add to a conflict the seat's own cards, where answers filled in from them take part in it."""
        game, alone, lines = self.game, self.view.trusting_only(set(conflict)), set(conflict)
        for own in own_cards(game, self.view):
            rest = game.unfilled(alone, own.entry)
            if own.number not in lines and rest != alone:
                key = "source", own.number, frozenset(conflict)
                if self._ask(key, partial(surely_fits, game, rest)) is not False:
                    lines.add(own.number)
        return tuple(sorted(lines))

    def _doubting(self, doubted: Collection[int]) -> Record[Any]:
        """The view with these lines doubted, and without what the keypad filled in from them."""
        view = self.view
        for own in own_cards(self.game, view):
            view = self.game.unfilled(view, own.entry) if own.number in doubted else view
        return view.doubting(doubted)

    def _fits_without(self, doubted: set[int]) -> bool | None:
        """Whether a deal fits once these lines are doubted. None if the work runs out."""
        return self._ask(
            ("fits", frozenset(doubted)), lambda: surely_fits(self.game, self._doubting(doubted))
        )

    def _repairs(self, suspects: Sequence[int]) -> Iterator[tuple[Repair, bool | None]]:
        """Try repairs to the suspect lines, and yield each with whether it works (None: undecided).

        Every line's likeliest slip is tried before any line's next. Turns, logged in haste, lead.
        """
        game, view = self.game, self.view
        lines = [line for line in view.lines if line.number in suspects]
        lines.sort(key=lambda line: (game.rules.topic(line.entry) != TURN, -line.number))
        rounds = zip_longest(*(repairs_to(game, view, line) for line in lines[:MAX_TRIES]))
        mended: list[int] = []
        wanted = (
            repair
            for repairs in rounds
            for repair in repairs
            if repair and mended.count(repair.number) < MAX_REPAIRS_TO_A_LINE
        )
        for repair in islice(wanted, MAX_TRIES):
            works = self._ask(("works", repair.number, repair.entry), partial(mends, game, view, repair))
            yield repair, works
            mended += [repair.number] if works else []
            if len(mended) == MAX_REPAIRS:
                return

    def _holds(self, conflict: Sequence[int], suspects: Sequence[int]) -> Knowledge:
        """What is true whichever line of the conflict is wrong, allowing for one slip or two there.

        Raises OutOfWork if any case is left open, since that one may be the truth. No method could allow for
        a slip that clashes with nothing once the others are put right.
        """
        cases = [{number} for number in suspects] + [*self._with_a_second_slip(conflict, suspects)]
        cases = cases or [self._without_any_conflict(conflict)]
        # However many answers were filled in from cards that have since been corrected, they are one slip.
        for own in own_cards(self.game, self.view):
            if stale := self.game.refilled(self.view, own.entry, None):
                cases.append(self._without_any_conflict(list(stale)))
        doubts = dict.fromkeys(map(frozenset, cases))
        return _in_common([_decided(self._ask(("case", each), partial(self._case, each))) for each in doubts])

    def _case(self, doubted: frozenset[int]) -> Knowledge | None:
        """What is possible with these lines doubted, or None if still no deal fits."""
        with suppress(Contradiction):
            return self.game.deduction.deduce(self._doubting(doubted), Effort.POSSIBLE)
        return None

    def _conflict_without(self, doubted: set[int]) -> tuple[int, ...]:
        """A conflict that remains once these lines are doubted."""
        key = "conflict", frozenset(doubted)
        found = self._ask(key, lambda: self.game.deduction.conflict(self._doubting(doubted)))
        return self._with_sources(_decided(found))

    def _with_a_second_slip(self, conflict: Sequence[int], suspects: Sequence[int]) -> Iterator[set[int]]:
        """For each line whose doubting is not enough, the lines to doubt if there is a second slip.

        That slip lies in a conflict that remains without the line.
        """
        others: list[tuple[int, ...]] = []
        for number in conflict:
            if number not in suspects:
                other = next((lines for lines in others if number not in lines), None)
                if other is None:
                    others.append(other := self._conflict_without({number}))
                doubted = {number, *other}.difference(suspects)
                if _decided(self._fits_without(doubted)):
                    yield doubted

    def _without_any_conflict(self, conflict: Sequence[int]) -> set[int]:
        """The lines to doubt so that a deal fits: conflict after conflict, then all turns, then all."""
        doubted, lines = set(conflict), self.view.lines
        for _ in range(MAX_CONFLICTS):
            if _decided(self._fits_without(doubted)):
                return doubted
            doubted = doubted.union(self._conflict_without(doubted))
        doubted |= {line.number for line in lines if self.game.rules.topic(line.entry) == TURN}
        return doubted if _decided(self._fits_without(doubted)) else {line.number for line in lines}


def _decided(answer: T | None) -> T:
    """Return an answer of `_ask`, or raise OutOfWork if there was none."""
    if answer is None:
        raise OutOfWork
    return answer


def mend(game: AnyGame, view: Record[Any]) -> Mending:
    """Run the whole search at once, and return its result."""
    mender = Mender(game, view)
    while not (mending := mender.advance()).finished:
        pass
    return mending
