"""What the benchmarks of a running server share: the server itself, played hands, and percentiles."""

import io
import subprocess
import sys
import tarfile
import tempfile
import threading
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil

from companion.record import Header, seat_word

ROOT = Path(__file__).parent.parent
TESTS = ROOT / "tests"
sys.path.insert(0, str(TESTS))

from support.any_game import between_computers  # noqa: E402
from support.served import Served  # noqa: E402
from support.visitor import Visitor, seated  # noqa: E402

__all__ = ["ROOT", "TESTS", "Visitor", "percentile", "played", "seated", "serving"]

RELEASED = "596e0dab8a4bb290b9779c803824d9cc9fdd0b11"
"""The commit that the benchmarks compare with."""


def percentile(seconds, share):
    """Gives the time that this share of the times are under, in milliseconds."""
    return 1000 * sorted(seconds)[min(len(seconds) - 1, int(share * len(seconds)))]


def played(key, players, seed, turns):
    """A hand between easy computer players, with every seat's secrets."""
    return between_computers(Header(key, tuple(map(seat_word, range(players))), players - 1), seed, turns)


def add_released_option(parser):
    parser.add_argument(
        "--released", type=Path, metavar="DIR", help="a checkout of the released commit (default: ask git)"
    )


@contextmanager
def released_checkout(given):
    if given:
        yield given.resolve()
        return
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, check=True, stdout=subprocess.PIPE)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
        yield Path(folder)


@contextmanager
def serving(checkout=ROOT):
    """`companion serve` on loopback. `peak` is the most resident memory seen, in MB, children included."""
    # In the home folder, since the temporary one may be in memory, where writing to disk costs nothing.
    with (
        tempfile.TemporaryDirectory(dir=Path.home()) as folder,
        Served(Path(folder) / "data", checkout=checkout) as server,
    ):
        process, stop = psutil.Process(server.process.pid), threading.Event()
        server.peak = 0
        server.processor_time = lambda: sum(process.cpu_times()[:2])

        def watch():
            for beat in count():
                if stop.wait(0.05):
                    return
                with suppress(psutil.NoSuchProcess):
                    if beat % 20 == 0:  # Looking for children is slow.
                        family = [process, *process.children(recursive=True)]
                    server.peak = max(server.peak, sum(each.memory_info().rss for each in family) / 1e6)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield server
        finally:
            stop.set()
            watcher.join()
