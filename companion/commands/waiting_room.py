"""Where held polls wait, with no thread each: see `web/held_polls.py`."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from threading import Lock
from time import perf_counter

HOLD_SECONDS = 8
"""Less than `access.CONNECTED_SECONDS`. It is also about how long a page can miss a dead connection."""
TICK = 0.25
SLOW_LOOK = 0.03
"""A poll that has been looking for this long no longer keeps the next one waiting."""
AT_ONCE = 1
"""Boards drawn side by side take no less time in all, and a tap would have to share Python with each."""


def next_tick() -> float:
    """Polls end on a fixed beat, so that nothing which happens meanwhile can move the moment."""
    return ceil(perf_counter() / TICK) * TICK


@dataclass(eq=False)
class Poll:
    table_id: str
    phone: str
    resume: Callable[[], None]
    until: float
    over: bool = False
    """It is to be told "unchanged", without another look."""


class WaitingRoom:
    def __init__(self) -> None:
        self._lock = Lock()
        self._held: dict[str, list[Poll]] = {}
        self._changed_at: dict[str, float] = {}
        self._woken: deque[Poll] = deque()
        self._looking: dict[Poll, float] = {}

    def queue(self, poll: Poll) -> None:
        """For its first look."""
        with self._lock:
            self._woken.append(poll)
            self._let_look()

    def enter(self, poll: Poll, looked_at: float) -> None:
        """The table may have changed since the poll looked, with nobody here to be told."""
        with self._lock:
            self._looking.pop(poll, None)
            if poll.until <= perf_counter():
                self._end(poll)
            elif self._changed_at.get(poll.table_id, -1) >= looked_at:
                self._woken.append(poll)
            else:
                self._held.setdefault(poll.table_id, []).append(poll)
            self._let_look()

    def leave(self, poll: Poll) -> None:
        with self._lock:
            self._looking.pop(poll, None)
            self._let_look()

    def changed(self, table_id: str, by_phone: str) -> None:
        with self._lock:
            self._changed_at[table_id] = perf_counter()
            for poll in self._held.pop(table_id, ()):
                if poll.phone == by_phone:
                    self._end(poll)  # The writer has the new board in its own answer.
                else:
                    self._woken.append(poll)
            self._let_look()

    def tick(self) -> None:
        now = perf_counter()
        with self._lock:
            for poll in [poll for polls in self._held.values() for poll in polls if poll.until <= now]:
                self._held[poll.table_id].remove(poll)
                if not self._held[poll.table_id]:
                    del self._held[poll.table_id]
                self._end(poll)
            for poll in [poll for poll in self._woken if poll.until <= now]:
                self._woken.remove(poll)
                self._end(poll)
            self._changed_at = {key: at for key, at in self._changed_at.items() if at > now - HOLD_SECONDS}

    def hurry(self) -> float:
        """Pass by a slow look. Says how soon to call again."""
        if not self._woken:
            return TICK
        with self._lock:
            self._let_look()
        return SLOW_LOOK

    def _end(self, poll: Poll) -> None:
        poll.over = True
        poll.resume()

    def _let_look(self) -> None:
        now = perf_counter()
        self._looking = {poll: since for poll, since in self._looking.items() if since > now - SLOW_LOOK}
        while self._woken and len(self._looking) < AT_ONCE:
            poll = self._woken.popleft()
            self._looking[poll] = now
            poll.resume()
