"""Where writes and held polls wait their turn, with no thread each: see `web/held_polls.py`."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from math import ceil, inf
from threading import Lock
from time import perf_counter

HOLD_SECONDS = 8
"""Less than `access.CONNECTED_SECONDS`. It is also about how long a page can miss a dead connection."""
TICK = 0.25
SLOW = 0.1
"""A look or a write that has taken this long keeps nobody waiting, and some poll looks at least so often."""
WRITES_AT_ONCE = 2
"""One can work while another waits for the disk. Among many, the one with the database would seldom run."""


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
    """Polls look one at a time, between writes: side by side, each would only make the others late."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._held: dict[str, list[Poll]] = {}
        self._changed_at: dict[str, float] = {}
        self._woken: deque[Poll] = deque()
        self._writes: deque[tuple[Hashable, Callable[[], None]]] = deque()
        self._running: dict[Hashable, float] = {}
        """When each look or write began."""
        self._last_look = -inf

    def write(self, request: Hashable, begin: Callable[[], None]) -> None:
        """It goes ahead of every poll, and must `leave`."""
        with self._lock:
            self._writes.append((request, begin))
            self._let_in()

    def queue(self, poll: Poll) -> None:
        """For its first look."""
        with self._lock:
            self._woken.append(poll)
            self._let_in()

    def enter(self, poll: Poll, looked_at: float) -> None:
        """The table may have changed since the poll looked, with nobody here to be told."""
        with self._lock:
            self._running.pop(poll, None)
            if poll.until <= perf_counter():
                self._end(poll)
            elif self._changed_at.get(poll.table_id, -1) >= looked_at:
                self._woken.append(poll)
            else:
                self._held.setdefault(poll.table_id, []).append(poll)
            self._let_in()

    def leave(self, request: Hashable) -> None:
        with self._lock:
            self._running.pop(request, None)
            self._let_in()

    def changed(self, table_id: str, by_phone: str) -> None:
        with self._lock:
            self._changed_at[table_id] = perf_counter()
            for poll in self._held.pop(table_id, ()):
                if poll.phone == by_phone:
                    self._end(poll)  # The writer has the new board in its own answer.
                else:
                    self._woken.append(poll)
            self._let_in()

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
        """Pass by whatever is slow. Says how soon to call again."""
        if not (self._woken or self._writes):
            return TICK
        with self._lock:
            self._let_in()
        return SLOW

    def _end(self, poll: Poll) -> None:
        poll.over = True
        poll.resume()

    def _let_in(self) -> None:
        now = perf_counter()
        self._running = {each: since for each, since in self._running.items() if since > now - SLOW}
        while self._writes and len(self._running) < WRITES_AT_ONCE:
            request, begin = self._writes.popleft()
            self._running[request] = now
            begin()
        if self._woken and (not self._running or self._last_look <= now - SLOW):
            poll = self._woken.popleft()
            self._running[poll] = self._last_look = now
            poll.resume()
