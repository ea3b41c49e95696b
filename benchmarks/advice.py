"""How long advice takes, in all three games.

Easy computer players play seeded hands, and the coach is asked at some turns of each, from the view of
whoever is to move. The time is by the clock, for the three moves and their reasons, with nothing known of
that view beforehand. Imports and tables are loaded first, on another hand. The baseline is the same view's
deduction with odds, which is what the grid costs; the limit for advice is 500 ms at the 95th percentile, up
to 6 players.
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random
from time import perf_counter
from typing import Any

from companion.games import game_named
from companion.games.knowledge import Effort
from companion.games.records import view_of
from companion.record import Header, Record
from companion.wording import say

TABLES = (
    *(("mystery-hand", players, "") for players in (2, 3, 4, 5, 6, 8)),
    ("mystery-hand", 6, "sneak"),
    ("mystery-hand", 2, "two-blind"),
    *(("deck-head", players, "") for players in (3, 4, 6, 10)),
    *(("wheelbarrow", players, "") for players in (2, 3, 4)),
)
ASKED_AT = 0.25
"""The share of turns at which the coach is asked."""


def positions(header: Header, first_seed: int) -> Iterator[Record[Any]]:
    """Endless views of the player to move, from seeded hands between easy computer players."""
    game = game_named(header.game)
    for seed in count(first_seed):
        referee, rng = game.referee(header, seed), Random(seed)
        record = Record(header).extended(referee.opening())
        while (turn := game.rules.standing(record).turn) is not None:
            view = view_of(record, turn)
            if rng.random() < ASKED_AT:
                yield view
            record = record.extended(referee.answer(record, game.coach.play(view, False, rng)))


def milliseconds(work: Callable[[Record[Any]], object], views: list[Record[Any]]) -> list[str]:
    """Time some work on each view, and return the median, the 95th percentile and the most."""
    times = []
    for view in views:
        start = perf_counter()
        work(view)
        times.append((perf_counter() - start) * 1000)
    times.sort()
    return [f"{times[min(len(times) * part // 100, len(times) - 1)]:.0f} ms" for part in (50, 95, 100)]


def row(key: str, players: int, variant: str, number: int) -> str:
    """Measure one kind of table on `number` positions, and return its row of the results."""
    game = game_named(key)
    header = Header(key, ("",) * players, 0, None, frozenset(variant.split())).unnamed()
    game.coach.advise(next(positions(header, 1000)))
    views = list(islice(positions(header, 0), number))
    advice = milliseconds(game.coach.advise, views)
    grid = milliseconds(lambda view: game.deduction.deduce(view, Effort.NORMAL), views)
    title = say(game.title) + f" ({variant})" * bool(variant)
    return "| " + " | ".join(map(str, (title, players, len(views), *advice, *grid[:2]))) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--positions", type=int, default=40, help="for each table")
    args = parser.parse_args()
    print("| Game | Players | Positions | Advice, median | p95 | Most | Baseline: odds alone, median | p95 |")
    print("|---|---|---|---|---|---|---|---|")
    for table in TABLES:
        print(row(*table, args.positions), flush=True)


if __name__ == "__main__":
    main()
