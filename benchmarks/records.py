"""Whether time and memory grow any faster than the log.

One seeded four-player game of Mystery Hand, in which nobody declares, is cut at a usual length, at ten
times that, and at the limit of a record. Each row is one job. Time is the least processor time of five runs,
and memory is the peak that tracemalloc sees in another. The baseline is the log itself: the last column is
the cost per entry at ten times the length, as a multiple of that at the usual length, so 1 is linear.
"""

import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from random import Random

from companion.cards import GROUPS
from companion.errors import Illegal
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.moves import ToAsk, ToAskAll
from companion.games.records import read_record, view_of, write_record
from companion.record import MAX_ENTRIES, Header, Record

USUAL = 40
LENGTHS = (USUAL, 10 * USUAL, MAX_ENTRIES)
RUNS = 5


def long_game() -> View:
    """Play a seeded game of random requests, up to the limit of a record."""
    header = Header(GAME.key, ("Ann", "Bob", "Cy", "Dee"), dealer=3, me=0)
    referee, rng = GAME.referee(header, 1), Random(1)
    entries = list(referee.opening())
    while len(entries) < MAX_ENTRIES:
        # The referee is shown only the latest turn, which is all that it needs to know whose turn is next.
        recent = Record(header).extended(entries[-1:])
        seat = GAME.rules.standing(recent).turn or 0
        asked, group = rng.choice((None, *header.seats)), rng.choice(GROUPS)
        move = ToAskAll(seat, group) if asked is None else ToAsk(seat, asked, group)
        if asked != seat:
            with suppress(Illegal):
                entries += referee.answer(recent, move)
    return Record(header).extended(entries)


def jobs(record: View) -> dict[str, Callable[[], object]]:
    """Give the jobs to measure on this record, by name."""
    text, view = write_record(record).encode(), view_of(record, 0)
    return {
        "Read": lambda: read_record(text),
        "Write": lambda: write_record(record),
        "Turn and keypad": lambda: (GAME.rules.standing(view), GAME.keypad.position(view)),
        "Read and deduce": lambda: GAME.deduction.deduce(view_of(read_record(text), 0), Effort.NORMAL),
    }


def cost(job: Callable[[], object]) -> tuple[float, int]:
    """Give a job's least seconds and its peak bytes."""
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(times), peak


def main() -> None:
    game = long_game()
    by_length = [jobs(game.first(length)) for length in LENGTHS]
    heads = " | ".join(f"{length:,} entries" for length in LENGTHS)
    print(f"| Job | {heads} | Growth at 10× (time, memory) |\n|---|{'--:|' * (len(LENGTHS) + 1)}")
    for name in by_length[0]:
        costs = [cost(each[name]) for each in by_length]
        cells = " | ".join(f"{seconds * 1000:.1f} ms, {peak / 1000:,.0f} kB" for seconds, peak in costs)
        growth = ", ".join(f"{longer / usual / 10:.2f}" for usual, longer in zip(*costs[:2], strict=True))
        print(f"| {name} | {cells} | {growth} |")


if __name__ == "__main__":
    main()
