"""What the benchmarks of a running server share: the server itself, played hands, and percentiles."""

import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from random import Random

import psutil

from companion.games import game_named
from companion.games.records import view_of
from companion.record import Header, Record, seat_word

TESTS = Path(__file__).parent.parent / "tests"
sys.path.insert(0, str(TESTS))

from served import Served  # noqa: E402
from visitor import Visitor, seated  # noqa: E402

__all__ = ["TESTS", "Visitor", "percentile", "played", "seated", "serving"]


def percentile(seconds, share):
    """In milliseconds."""
    return 1000 * sorted(seconds)[min(len(seconds) - 1, int(share * len(seconds)))]


def played(key, players, seed, turns):
    """A hand between easy computer players, with every seat's secrets."""
    game, rng = game_named(key), Random(seed)
    header = Header(key, tuple(map(seat_word, range(players))), players - 1)
    referee = game.referee(header, seed)
    record = Record(header).extended(referee.opening())
    for _ in range(turns):
        seat = game.rules.standing(record).turn
        if seat is None:
            break
        record = record.extended(referee.answer(record, game.coach.play(view_of(record, seat), False, rng)))
    return record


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
