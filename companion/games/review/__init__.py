"""A finished hand from each seat: what could be known when, and how the moves compare with the coach's.

It starts from the full record, and knows the games only by their protocol. Slow answers are worked out one at
a time and kept, so that a page can ask for them in small pieces.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from companion.errors import Contradiction, OutOfWork, Refused
from companion.games import game_named
from companion.games.knowledge import Effort, Knowledge
from companion.games.protocol import TURN, Advice
from companion.games.records import view_of
from companion.games.review.cards import Pile, laid_out
from companion.games.review.slips import put_right
from companion.jobs.budget import SECOND, charge, limited
from companion.plumbing.once import once
from companion.record import Record, Seat
from companion.wording import Message, Text, msg_for

MAX_CHARTED = 80
"""A longer hand is charted at so many evenly spaced steps."""
MAX_WEIGHED = 60
"""Of a seat's moves, only the last so many are weighed."""
AS_GOOD = 0.95
"""A move with so much of the odds of the coach's choice is as good, since its figures are estimates."""
VERDICT_WORK = 4 * SECOND

Task = Callable[[], object]

_ONLY = msg_for("of a player’s moves", "only move")
_MOST = msg_for("of a player’s moves", "most useful")
_LEAST = msg_for("of a player’s moves", "least useful")


@dataclass(frozen=True)
class Trail:
    """How one seat's candidates shrank."""

    seat: Seat
    counts: tuple[tuple[int, int], ...]
    """Steps, each with the number of cards that could still be the hidden thing."""
    knew: int | None
    """The first step at which the answer was proved."""
    clash: int | None
    """The first step at which no deal fitted this seat's view."""


@dataclass(frozen=True)
class Verdict:
    """How a move that was made compares with the coach's choice."""

    step: int
    worth: float
    """The worth of the move made, from 0 to 1, as a chance of winning or a share of the pot."""
    choice: Advice[Any]
    before: int
    after: int | None
    """The seat's candidates after the move, as `before` it. None if it ended the hand, or broke the log."""

    @property
    def rating(self) -> float:
        """The move's odds as a share of those of the coach's choice, from 0 to 1.

        Odds are compared, not chances, so that a wasted turn shows even when far ahead or behind.
        """
        best = self.choice.worth
        return 1 if self.worth >= best else self.worth * (1 - best) / (best * (1 - self.worth))

    @property
    def as_good(self) -> bool:
        return self.rating >= AS_GOOD


class Review:
    """A finished hand, put right and laid out in steps, which can be seen from any seat.

    Step 0 is the deal, and each later step is one entry. `record.header.me` is who is reading.
    """

    def __init__(self, record: Record[Any]) -> None:
        self.logged, self.header = record, record.header
        self.game = game_named(record.header.game)
        rules = self.game.rules
        mended, self.slips = put_right(self.game, record)
        lines = self.game.recall(mended).lines
        # Any deal shows which entries make one up, and who sees each.
        dealt = {rules.topic(entry): entry for entry in self.game.sample_deal(self.header.unnamed())}
        deal = [line for line in lines if rules.topic(line.entry) in dealt]
        self.steps = [line for line in lines if rules.topic(line.entry) not in dealt]
        ordered = (replace(line, number=number) for number, line in enumerate((*deal, *self.steps), 1))
        self.record, self.dealt = Record(self.header, tuple(ordered)), len(deal)
        present = {rules.topic(line.entry) for line in deal if not line.doubted}
        lacking = [entry for topic, entry in dealt.items() if topic not in present]
        private = [entry for entry in lacking if rules.public(entry, self.header) is None]
        blind = {seat for entry in private for seat in rules.audience(entry, self.header)}
        self.seats = [seat for seat in self.header.seats if seat not in blind]
        """The seats whose cards are known."""
        self._counts: dict[tuple[Seat, int], tuple[int, bool] | None] = {}
        self._verdicts: dict[tuple[Seat, int], Verdict | None] = {}
        self.unweighed: set[tuple[Seat, int]] = set()
        """The moves, by seat and step, that took too much work to weigh."""

    def view(self, seat: Seat | None, step: int) -> Record[Any]:
        """What a seat had seen after this step."""
        return view_of(self.record.first(self.dealt + step), seat)

    @once
    def turns(self) -> list[int]:
        """For each step, how many turns have been taken."""
        rules, turns = self.game.rules, [0]
        for line in self.steps:
            counted = rules.topic(line.entry) == TURN and rules.public(line.entry, self.header) is not None
            turns.append(turns[-1] + counted)
        return turns

    @once
    def winners(self) -> tuple[Seat, ...]:
        return self.game.rules.standing(self.view(None, len(self.steps))).winners

    @once
    def horizon(self) -> int:
        """The last step before the hand is won, or what any seat seeks is shown to the whole table."""

        def ended(step: int) -> bool:
            public = self.view(None, step)
            views = (Record(replace(self.header, me=me), public.lines) for me in (None, *self.header.seats))
            shown = any(self.game.deduction.seen(view).solved for view in views)
            return shown or bool(self.game.rules.standing(public).winners)

        return bisect_left(range(1, len(self.steps) + 1), True, key=ended)

    @once
    def charted(self) -> list[int]:
        """The steps at which the chart counts candidates: all up to the horizon, or evenly spaced ones."""
        return sorted({round(self.horizon * part / MAX_CHARTED) for part in range(MAX_CHARTED + 1)})

    def _possible(self, view: Record[Any]) -> Knowledge | None:
        """What is possible in a view, or None if no deal fits. Raises OutOfWork if that is undecided."""
        try:
            with limited() as budget:
                known = self.game.deduction.deduce(view, Effort.POSSIBLE)
        except Contradiction:
            return None
        if budget.cut_short:
            raise OutOfWork
        return known

    def count(self, seat: Seat, step: int) -> tuple[int, bool] | None:
        """How many candidates a seat had after a step, and whether it was solved. None if no deal fits."""
        if (seat, step) not in self._counts:
            known = self._possible(self.view(seat, step))
            self._counts[seat, step] = (len(known.mystery), known.solved) if known else None
        return self._counts[seat, step]

    def _first(self, holds: Callable[[int], bool]) -> int | None:
        """The first step at which a test holds, given that it holds from then on. None if it never does."""
        earlier = -1
        for step in self.charted:
            if holds(step):
                return earlier + 1 + bisect_left(range(earlier + 1, step), True, key=holds)
            earlier = step
        return None

    def knew(self, seat: Seat) -> int | None:
        """The first step at which the seat could have proved the answer, if there is one."""
        return self._first(lambda step: (self.count(seat, step) or (0, False))[1])

    def trail(self, seat: Seat) -> Trail:
        """How the seat's candidates shrank over the charted steps."""
        counts = tuple((step, found[0]) for step in self.charted if (found := self.count(seat, step)))
        return Trail(seat, counts, self.knew(seat), self._first(lambda step: self.count(seat, step) is None))

    def moves(self, seat: Seat) -> list[int]:
        """The steps at which a seat may have made a move for the coach to weigh."""
        steps = enumerate(self.steps[: self.horizon + 1], 1)
        mine = [
            step for step, line in steps if self.game.rules.actor(line.entry) == seat and not line.doubted
        ]
        return mine[-MAX_WEIGHED:] if seat in self.seats and self.game.offers_advice else []

    def verdict(self, seat: Seat, step: int) -> Verdict | None:
        """The coach's verdict on the seat's move at this step, which is kept. None if it has none."""
        if (seat, step) not in self._verdicts:
            try:
                with limited(VERDICT_WORK):
                    self._verdicts[seat, step] = self._judge(seat, step)
            except OutOfWork:
                # This raises if it is the caller's budget that is spent, which is not the move's fault.
                charge(0)
                self._verdicts[seat, step] = None
                self.unweighed.add((seat, step))
            except (Contradiction, Refused):
                self._verdicts[seat, step] = None
        return self._verdicts[seat, step]

    def _judge(self, seat: Seat, step: int) -> Verdict | None:
        """Weigh the move at this step against the coach's choice, on what the seat knew before it."""
        coach, view, before = self.game.need_coach(), self.view(seat, step - 1), self.count(seat, step - 1)
        worth = before and coach.weigh(view, self.steps[step - 1].entry)
        if before is None or worth is None or not (advice := coach.advise(view)):
            return None
        after = self.count(seat, step) if step <= self.horizon else None
        return Verdict(step, worth, advice[0], before[0], after[0] if after else None)

    def verdicts(self, seat: Seat) -> list[Verdict]:
        return [found for step in self.moves(seat) if (found := self.verdict(seat, step))]

    def extremes(self, seat: Seat) -> list[tuple[Message, Verdict]]:
        """The seat's most useful move, and its least useful if any fell short, each with its title.

        Of the moves rated best, the most useful is the one that ruled out most cards.
        """

        def use(verdict: Verdict) -> tuple[float, int]:
            ruled_out = 0 if verdict.after is None else verdict.before - verdict.after
            return min(verdict.rating, AS_GOOD), ruled_out

        verdicts = self.verdicts(seat)
        if len(verdicts) < 2:
            return [(_ONLY, each) for each in verdicts]
        # Naming what is already proved takes no skill.
        most = max([each for each in verdicts if each.worth < 1] or verdicts, key=use)
        # Nor was the move that won the least useful, however bold.
        least = min(
            (each for each in verdicts if each.step <= self.horizon or seat not in self.winners), key=use
        )
        if least.as_good:
            return [(_MOST, most)]
        return [(_MOST, max(verdicts, key=use) if most is least else most), (_LEAST, least)]

    def counts_due(self, seats: Iterable[Seat]) -> list[Task]:
        """A task for each count that these seats' charts still lack."""
        due = ((seat, step) for seat in seats for step in self.charted)
        return [partial(self.count, *each) for each in due if each not in self._counts]

    def verdicts_due(self, seat: Seat) -> list[Task]:
        """A task for each of the seat's moves that is not yet weighed."""
        due = (step for step in self.moves(seat) if (seat, step) not in self._verdicts)
        return [partial(self.verdict, seat, step) for step in due]

    @once
    def cards(self) -> list[tuple[Text, Pile]]:
        """Where the cards lay at the end: each place's title, and its pile."""
        return laid_out(self.game, self.record)

    @once
    def won_by_naming(self) -> bool:
        """Whether the winner's own turn ended the hand, as a declaration or a guess does."""
        rules, step = self.game.rules, self.turns.index(self.turns[-1])
        before, after = (rules.standing(self.view(None, at)).winners for at in (max(step - 1, 0), step))
        return not before and bool(after) and rules.actor(self.steps[step - 1].entry) in after

    def turns_late(self, seat: Seat) -> int | None:
        """The turns that a seat took with the answer proved, and did not name it. None if it lost first."""
        if seat not in self.seats or not self.won_by_naming:
            return None
        knew = self.knew(seat)
        steps = range(self.horizon + 1 if knew is None else knew + 1, self.horizon + 1)
        turns = (self.steps[step - 1] for step in steps if self.turns[step] > self.turns[step - 1])
        late = sum(self.game.rules.actor(line.entry) == seat for line in turns)
        return late if late or seat in self.winners else None
