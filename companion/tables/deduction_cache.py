"""Deductions for pages: remembered by view, and with the slow ones kept out of the way of taps."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import BoundedSemaphore
from typing import Any

from companion.errors import Contradiction, OverBudget
from companion.games import game_named
from companion.games.knowledge import Effort, Knowledge
from companion.games.mending import Mending, mend
from companion.record import Record
from companion.tables.recent_cache import Memo

SLOW_AT_ONCE = 2
SLOW_WAITING = 8


class Busy(Exception):
    """Too much slow work is under way. Asking again shortly will do."""


@dataclass(frozen=True)
class Thought:
    """With neither `knowledge` nor `mending`, the answer takes longer than a tap should."""

    knowledge: Knowledge | None = None
    contradicted: bool = False
    mending: Mending | None = None

    @property
    def finished(self) -> bool:
        return bool(self.knowledge or self.mending)


_thoughts: Memo[Thought] = Memo(300)
_working = BoundedSemaphore(SLOW_AT_ONCE)
_queued = BoundedSemaphore(SLOW_AT_ONCE + SLOW_WAITING)


@contextmanager
def slow_work() -> Iterator[None]:
    """Bounds both the memory that slow work takes and the server threads that it can tie up."""
    if not _queued.acquire(blocking=False):
        raise Busy
    try:
        with _working:
            yield
    finally:
        _queued.release()


def remembered(view: Record[Any]) -> Knowledge | None:
    thought = _thoughts.get(view)
    return thought.knowledge if thought else None


def _deduce(view: Record[Any], effort: Effort) -> Thought:
    try:
        return Thought(game_named(view.header.game).deduction.deduce(view, effort))
    except OverBudget:
        return Thought()
    except Contradiction:
        return Thought(contradicted=True)


def think_quickly(view: Record[Any]) -> Thought:
    return _thoughts.get(view) or _thoughts.put(view, _deduce(view, Effort.QUICK))


def think(view: Record[Any]) -> Thought:
    thought = _thoughts.get(view)
    if thought and thought.finished:
        return thought
    with slow_work():
        thought = _thoughts.get(view) or Thought()
        if not (thought.finished or thought.contradicted):
            thought = _deduce(view, Effort.NORMAL)
        if not thought.finished:
            thought = Thought(None, True, mend(game_named(view.header.game), view))
        return _thoughts.put(view, thought)


def possibilities(view: Record[Any]) -> Knowledge | None:
    """Without waiting for odds. None if no deal fits."""
    thought = _thoughts.get(view)
    if thought and (thought.knowledge or thought.contradicted):
        return thought.knowledge
    with slow_work():
        return _deduce(view, Effort.POSSIBLE).knowledge
