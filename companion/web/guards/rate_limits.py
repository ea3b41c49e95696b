"""Limits on how often something may be done."""

import time
from collections import deque
from threading import Lock

from companion.errors import Problem
from companion.wording import Text


class TooOften(Problem):
    """Something was done too often in the last minute. Waiting will do."""


class Limiter:
    """Counts what each key did in the last minute."""

    def __init__(self) -> None:
        self._times: dict[str, deque[float]] = {}
        self._lock = Lock()

    def spend(self, key: str, most: int, message: Text) -> None:
        """Counts one more use of the key, or raises TooOften if it has had `most` in the last minute."""
        now = time.monotonic()
        with self._lock:
            if len(self._times) > 5000:
                self._times = {
                    each: times for each, times in self._times.items() if times and times[-1] > now - 60
                }
            times = self._times.setdefault(key, deque())
            while times and times[0] <= now - 60:
                times.popleft()
            if len(times) >= most:
                raise TooOften(message)
            times.append(now)

    def spent(self, key: str) -> int:
        """Counts the key's uses in the last minute."""
        since = time.monotonic() - 60
        with self._lock:
            return sum(moment > since for moment in self._times.get(key, ()))

    def refund(self, key: str) -> None:
        """Takes back the key's latest use."""
        with self._lock:
            if self._times.get(key):
                self._times[key].pop()
