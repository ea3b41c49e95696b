"""What the benchmarks of a running server share: the server itself, played hands, and percentiles."""

import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

import psutil

from companion.record import Header, seat_word

TESTS = Path(__file__).parent.parent / "tests"
sys.path.insert(0, str(TESTS))

from support.any_game import between_computers  # noqa: E402
from support.served import Served  # noqa: E402
from support.visitor import Visitor, seated  # noqa: E402

__all__ = ["TESTS", "Visitor", "percentile", "played", "seated", "serving"]


def percentile(seconds, share):
    """In milliseconds."""
    return 1000 * sorted(seconds)[min(len(seconds) - 1, int(share * len(seconds)))]


def played(key, players, seed, turns):
    """A hand between easy computer players, with every seat's secrets."""
    return between_computers(Header(key, tuple(map(seat_word, range(players))), players - 1), seed, turns)


@contextmanager
def serving():
    """`companion serve` on loopback. `peak` is the most resident memory seen, in MB, children included."""
    # In the home folder, since the temporary one may be in memory, where writing to disk costs nothing.
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder, Served(Path(folder) / "data") as server:
        process, stop = psutil.Process(server.process.pid), threading.Event()
        server.peak = 0

        def watch():
            while not stop.wait(0.05):
                family = [process, *process.children(recursive=True)]
                server.peak = max(server.peak, sum(each.memory_info().rss for each in family) / 1e6)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield server
        finally:
            stop.set()
            watcher.join()
