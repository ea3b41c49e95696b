"""How much each caller may store on a public server, so that a stranger cannot fill its disk."""

import time
from collections import Counter
from threading import Lock

from companion.errors import OverLimit
from companion.web import access
from companion.wording import msg

MB = 10**6
A_DAY = 50 * MB
A_DAY_ONCE_HALF_FULL = 5 * MB
"""The lower daily limit: filling the rest takes one address over a year, yet an evening still fits."""
IN_ALL = 4000 * MB


class DiskAllowance:
    """Counts what each network has stored today. The store calls it before each write."""

    def __init__(self) -> None:
        self._day = 0
        self._stored: Counter[str] = Counter()
        self._lock = Lock()

    def __call__(self, more: int, in_use: int) -> None:
        """Counts `more` bytes against the caller, or refuses if that passes its limit or the server's."""
        if in_use + more > IN_ALL:
            raise OverLimit(msg("This server has no room for more games. Tell whoever runs it."))
        most, caller = A_DAY if 2 * in_use < IN_ALL else A_DAY_ONCE_HALF_FULL, access.caller()
        with self._lock:
            if (today := int(time.monotonic() // 86_400)) != self._day:
                self._day, self._stored = today, Counter()
            if self._stored[caller] + more > most:
                raise OverLimit(
                    msg("One network may save {most} MB a day here. Try again tomorrow.", most=most // MB)
                )
            self._stored[caller] += more
