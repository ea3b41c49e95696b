"""Deductions for pages: remembered by view, and with the slow ones kept out of the way of taps."""

from dataclasses import dataclass, field, replace
from typing import Any

from companion.errors import Contradiction, OutOfWork, OverBudget
from companion.games import game_named
from companion.games.knowledge import Effort, Knowledge
from companion.games.mending import Mending
from companion.games.mending.search import MOST_A_PIECE, Mender
from companion.jobs.budget import SECOND, attempt
from companion.jobs.slow_work import JOB_WORK, slow_work
from companion.plumbing.recent_cache import RecentCache
from companion.record import Record

WORK = {Effort.QUICK: SECOND // 4, Effort.POSSIBLE: SECOND, Effort.NORMAL: JOB_WORK}


@dataclass(frozen=True)
class Conclusion:
    """What a view was found to prove, or that no deal fits it. An empty one means: too slow for a tap."""

    knowledge: Knowledge | None = None
    contradicted: bool = False
    mending: Mending | None = None
    cut_short: bool = False
    """The work ran out. Any `knowledge` rules out only what is disproved, and perhaps no deal fits."""
    mender: Mender | None = field(default=None, compare=False)

    @property
    def finished(self) -> bool:
        """Whether asking again would add nothing."""
        if self.contradicted:
            return bool(self.mending and self.mending.finished)
        return bool(self.knowledge) or self.cut_short


_conclusions: RecentCache[Conclusion] = RecentCache(600)
"""By view. There is room for the last two or three of each seat at 50 tables."""


def remembered(view: Record[Any]) -> Knowledge | None:
    """What has already been deduced from this view, if anything has."""
    conclusion = _conclusions.get(view)
    return conclusion.knowledge if conclusion else None


def _deduce(view: Record[Any], effort: Effort) -> Conclusion:
    """Deduce, with clues, within the budget for this effort. If only the clues overrun it, there are none."""
    game, knowledge = game_named(view.header.game), None
    try:
        with attempt(WORK[effort]) as budget:
            knowledge = game.deduction.deduce(view, effort)
    except OverBudget:
        return Conclusion()
    except Contradiction:
        return Conclusion(contradicted=True)
    with attempt(WORK[effort] - budget.spent) as for_clues:
        if knowledge and not budget.cut_short:
            knowledge = game.with_clues(view, knowledge)
    if (budget.cut_short or for_clues.cut_short) and effort is Effort.QUICK:
        return Conclusion()
    return Conclusion(knowledge, cut_short=budget.cut_short)


def deduce_quickly(view: Record[Any]) -> Conclusion:
    """Deduce as much as a tap can wait for. The conclusion is empty if that is not enough."""
    return _conclusions.get(view) or _conclusions.put(view, _deduce(view, Effort.QUICK))


def _answered(view: Record[Any]) -> Conclusion | None:
    """The kept conclusion for a view, unless it says only that the quick try was not enough."""
    conclusion = _conclusions.get(view)
    return None if conclusion == Conclusion() else conclusion


def _deduced(view: Record[Any]) -> Conclusion:
    """The kept conclusion for a view, or else one worked out as slow work."""
    if conclusion := _answered(view):
        return conclusion
    with slow_work():
        conclusion = _answered(view)  # Another phone's job may have done it meanwhile.
        return conclusion or _conclusions.put(view, _deduce(view, Effort.NORMAL))


def deduce_fully(view: Record[Any]) -> Conclusion:
    """Deduce all that a view proves, or that no deal fits. Raises OutOfWork rather than leave that open."""
    conclusion = _deduced(view)
    if not (conclusion.knowledge or conclusion.contradicted):
        raise OutOfWork
    return conclusion


def deduce_further(view: Record[Any]) -> Conclusion:
    """Deduce fully, and if no deal fits, do one more piece of the search for repairs.

    The board asks again until the conclusion is `finished`.
    """
    conclusion = _deduced(view)
    if conclusion.finished:
        return conclusion
    mender = conclusion.mender or Mender(game_named(view.header.game), view)
    with slow_work(MOST_A_PIECE):
        mending = mender.advance()
    return _conclusions.put(
        view, replace(conclusion, mending=mending, mender=None if mending.finished else mender)
    )


def possibilities(view: Record[Any]) -> Knowledge | None:
    """Which cards are possible, without waiting for odds. None if no deal fits, or if that is slow."""
    conclusion = _answered(view)
    if not conclusion:
        with slow_work():
            conclusion = _deduce(view, Effort.POSSIBLE)
    return None if conclusion.cut_short else conclusion.knowledge
