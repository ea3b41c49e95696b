"""A finished hand from each seat: what could be known when, and how the moves compare with the coach's.

It starts from the full record, and knows the games only by their protocol. Slow answers are worked out one at
a time and kept, so that a page can ask for them in small pieces.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from companion.cards import Card
from companion.errors import Contradiction, OutOfWork, Refused
from companion.games import game_named
from companion.games.knowledge import Effort
from companion.games.protocol import TURN
from companion.games.records import view_of
from companion.games.review.cards import Pile, laid_out
from companion.games.review.slips import put_right
from companion.games.review.verdicts import Verdict, fair_choice
from companion.jobs.budget import SECOND, charge, limited
from companion.plumbing.once import once
from companion.record import Record, Seat
from companion.wording import Text

MAX_CHARTED = 80
"""A longer hand is charted at so many evenly spaced steps."""
MAX_WEIGHED = 60
"""Of a seat's moves, only the last so many are weighed."""
VERDICT_WORK = 4 * SECOND

Task = Callable[[], object]


@dataclass(frozen=True)
class Trail:
    """How one seat's candidates shrank."""

    seat: Seat
    counts: tuple[tuple[int, int], ...]
    """Steps, each with the number of cards that could still be the hidden thing."""
    knew: int | None
    """The first step at which the seat could have been sure of the answer."""
    clash: int | None
    """The first step at which no deal fitted this seat's view, or the true cards belied it."""


class Count(NamedTuple):
    """How many cards could still be the hidden thing for a seat, and whether it could be sure of it."""

    cards: int
    sure: bool


class Review:
    """A finished hand, put right and laid out in steps, which can be seen from any seat.

    Step 0 is the deal, and each later step is one entry. `record.header.me` is who is reading.
    """

    def __init__(self, record: Record[Any]) -> None:
        self.logged, self.header = record, record.header
        self.game = game_named(record.header.game)
        rules = self.game.rules
        # What a player only ruled in or out is no ground for saying that they could have known.
        seen = record.doubting(self.game.own_word_in(record))
        mended, self.slips = put_right(self.game, seen)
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
        self._counts: dict[tuple[Seat, int], Count | None] = {}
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

    @once
    def whole_until(self) -> int:
        """The last step before a slip left a hole in the log. After it, players knew more than it shows."""
        holes = {slip.number for slip in self.slips if not slip.repair}
        before = (step for step, line in enumerate(self.steps) if line.doubted and line.number in holes)
        # If no turn is to blame, the hole is in the cards themselves.
        return next(before, 0 if holes else len(self.steps))

    @once
    def _revealed(self) -> list[set[Card]]:
        """For each seat, the cards that it sought, as far as they were shown."""
        views = (Record(replace(self.header, me=seat), self.record.lines) for seat in self.header.seats)
        return [set(self.game.deduction.seen(view).certain) for view in views]

    def _count(self, seat: Seat, step: int) -> Count | None:
        """Count a seat's candidates. Raises OutOfWork if they are undecided."""
        try:
            with limited() as budget:
                known = self.game.deduction.deduce(self.view(seat, step), Effort.POSSIBLE)
        except Contradiction:
            return None
        if budget.cut_short:
            raise OutOfWork
        if self.game.sure_to_win is None:
            return Count(len(known.mystery), known.solved)
        # Mending can run out of work, or find no turn to blame. Even then the true cards have the last word.
        true = self._revealed[seat]
        if not true <= known.mystery.keys() or len(true.union(known.certain)) > known.size:
            return None
        return Count(len(known.mystery), self.game.sure_to_win(self.header, known))

    def count(self, seat: Seat, step: int) -> Count | None:
        """A seat's candidates after a step. None if no deal fits, or the true cards belie them."""
        if (seat, step) not in self._counts:
            self._counts[seat, step] = self._count(seat, step)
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
        """The first step at which the seat could have been sure of the answer, if there is one."""

        def sure(step: int) -> bool:
            return (found := self.count(seat, step)) is not None and found.sure

        if self.game.sure_to_win is None:
            # Here the hidden card can be swapped, so only knowledge that lasted to the end counts.
            unsure = next((step for step in reversed(self.charted) if not sure(step)), -1)
            return self._first(lambda step: step > unsure and sure(step))
        # In a race the answer never moves, so a proof lasts and a few steps are enough to look at.
        steps = range(self.horizon + 1)
        step = bisect_left(steps, True, key=lambda step: sure(step) or self.count(seat, step) is None)
        return step if step in steps and sure(step) else None

    def _is_out(self, seat: Seat, step: int) -> bool:
        return seat in self.game.rules.standing(self.view(None, step)).out

    def first_to_know(self) -> tuple[int, list[Seat]] | None:
        """The first step at which a player still in the hand could have been sure, and who could."""
        knew = {seat: step for seat in self.seats if (step := self.knew(seat)) is not None}
        playing = {seat: step for seat, step in knew.items() if not self._is_out(seat, step)}
        if not playing:
            return None
        first = min(playing.values())
        return first, [seat for seat, step in playing.items() if step == first]

    def trail(self, seat: Seat) -> Trail:
        """How the seat's candidates shrank over the charted steps."""
        counts = tuple((step, found.cards) for step in self.charted if (found := self.count(seat, step)))
        return Trail(seat, counts, self.knew(seat), self._first(lambda step: self.count(seat, step) is None))

    def moves(self, seat: Seat) -> list[int]:
        """The steps at which a seat may have made a move for the coach to weigh."""
        steps = enumerate(self.steps[: min(self.horizon + 1, self.whole_until)], 1)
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
        """Weigh the move at this step against the coach's choice, on what the seat knew before it.

        The verdict also says what came of the move. There is none if the coach cannot rate it.
        """
        coach, view, before = self.game.need_coach(), self.view(seat, step - 1), self.count(seat, step - 1)
        worth = before and coach.weigh(view, self.steps[step - 1].entry)
        if before is None or worth is None or not (advice := coach.advise(view)):
            return None
        verdict = Verdict(step, worth, fair_choice(advice, worth))
        if self.game.sure_to_win is None:
            return verdict
        put_out = self._is_out(seat, step)
        after = (step <= self.horizon and not put_out and self.count(seat, step)) or before
        return replace(
            verdict,
            ruled_out=before.cards - after.cards,
            solved=after.sure and not before.sure,
            won=step > self.horizon and seat in self.winners and self.won_by_naming,
            put_out=put_out,
            could_win=before.sure,
        )

    def verdicts(self, seat: Seat) -> list[Verdict]:
        return [found for step in self.moves(seat) if (found := self.verdict(seat, step))]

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
        if seat not in self.seats or not self.won_by_naming or self.whole_until < self.horizon:
            return None
        knew = self.knew(seat)
        steps = range(self.horizon + 1 if knew is None else knew + 1, self.horizon + 1)
        turns = (self.steps[step - 1] for step in steps if self.turns[step] > self.turns[step - 1])
        late = sum(self.game.rules.actor(line.entry) == seat for line in turns)
        return late if late or seat in self.winners else None
