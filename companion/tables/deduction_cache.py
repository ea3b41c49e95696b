"""Deductions for pages: remembered by view, and with the slow ones kept out of the way of taps."""

from dataclasses import dataclass, field, replace
from typing import Any

from companion.budget import SECOND, attempt
from companion.errors import Contradiction, OutOfWork, OverBudget
from companion.games import game_named
from companion.games.knowledge import Effort, Knowledge
from companion.games.mender import MOST_A_PIECE, Mender
from companion.games.mending import Mending
from companion.record import Record
from companion.tables.recent_cache import Memo
from companion.tables.slow_work import JOB_WORK, slow_work

WORK = {Effort.QUICK: SECOND // 4, Effort.POSSIBLE: SECOND, Effort.NORMAL: JOB_WORK}


@dataclass(frozen=True)
class Thought:
    """With nothing in it, the answer takes longer than a tap should."""

    knowledge: Knowledge | None = None
    contradicted: bool = False
    mending: Mending | None = None
    cut_short: bool = False
    """The work ran out. Any `knowledge` rules out only what is disproved, and perhaps no deal fits."""
    mender: Mender | None = field(default=None, compare=False)

    @property
    def finished(self) -> bool:
        if self.contradicted:
            return bool(self.mending and self.mending.finished)
        return bool(self.knowledge) or self.cut_short


_thoughts: Memo[Thought] = Memo(300)
_latest: Memo[tuple[Record[Any], Thought]] = Memo(1100)
"""By header, so for each seat of a full club. Its next board needs that, to say what an entry changed."""


def remembered(view: Record[Any]) -> Knowledge | None:
    thought = _thoughts.get(view)
    return thought.knowledge if thought else None


def _deduce(view: Record[Any], effort: Effort) -> Thought:
    knowledge = None
    try:
        with attempt(WORK[effort]) as budget:
            knowledge = game_named(view.header.game).deduction.deduce(view, effort)
    except OverBudget:
        return Thought()
    except Contradiction:
        return Thought(contradicted=True)
    if budget.cut_short and effort is Effort.QUICK:
        return Thought()
    return Thought(knowledge, cut_short=budget.cut_short)


def think_quickly(view: Record[Any]) -> Thought:
    latest = _latest.get(view.header)
    if latest and len(view.lines) == len(latest[0].lines) + 1:
        _thoughts.put(*latest)
    thought = _thoughts.get(view) or _thoughts.put(view, _deduce(view, Effort.QUICK))
    if thought.knowledge and not (latest and len(view.lines) == len(latest[0].lines) - 1):
        _latest.put(view.header, (view, thought))
    return thought


def _answered(view: Record[Any]) -> Thought | None:
    """An empty thought says only that the quick try was not enough."""
    thought = _thoughts.get(view)
    return None if thought == Thought() else thought


def _deduced(view: Record[Any]) -> Thought:
    if thought := _answered(view):
        return thought
    with slow_work():
        thought = _answered(view)  # Another phone's job may have done it meanwhile.
        return thought or _thoughts.put(view, _deduce(view, Effort.NORMAL))


def think(view: Record[Any]) -> Thought:
    """Its `knowledge` is None only if no deal fits. Raises OutOfWork rather than leave that open."""
    thought = _deduced(view)
    if not (thought.knowledge or thought.contradicted):
        raise OutOfWork
    return thought


def think_further(view: Record[Any]) -> Thought:
    """For the board, which asks again until it is `finished`: a log is mended a piece at a time."""
    thought = _deduced(view)
    if thought.finished:
        return thought
    mender = thought.mender or Mender(game_named(view.header.game), view)
    with slow_work(MOST_A_PIECE):
        mending = mender.advance()
    return _thoughts.put(view, replace(thought, mending=mending, mender=None if mending.finished else mender))


def possibilities(view: Record[Any]) -> Knowledge | None:
    """Without waiting for odds. None if no deal fits, or if that is slow to find out."""
    thought = _answered(view)
    if not thought:
        with slow_work():
            thought = _deduce(view, Effort.POSSIBLE)
    return None if thought.cut_short else thought.knowledge
