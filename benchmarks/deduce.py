"""How fast Mystery Hand positions are deduced, beside OR-Tools CP-SAT, and how close the estimates are.

The positions are those of three or more players in tests/positions/standard.

Our side reads the record's text, finds every card's odds for every pile (and the remaining mystery hands)
and writes the JSON. Every cache in the package is emptied before each run.

CP-SAT is handed the constraints ready made, and finds only each card's possible places. The simple rules are
applied first. Then, with one worker and linearization_level 2, it is asked again and again for a deal that
puts some card in a place not yet seen, with all such places hinted, until there is none. The two must agree.

Each time is the least of three runs, in processor time. Start-up and imports count for neither side.

None of those positions needs an estimate. So estimates are measured on seeded games of the hardest kind: six
to eight players who only ever ask one another, seen by an onlooker, with and without jokers. Those that
overrun the normal budget are compared with the exact odds, wherever the lifted budget reaches them.
"""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from ortools.sat.python import cp_model

from companion.cards import BY_CODE, GROUPS, cards_in
from companion.deduction import counting
from companion.deduction.constraints import Puzzle
from companion.deduction.reduction import simple_places, unsettled
from companion.errors import Illegal, OverBudget
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import Entry
from companion.games.mystery_hand.moves import ToAsk
from companion.games.mystery_hand.referee import Referee
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.records import read_record, view_of
from companion.games.report import report
from companion.record import Header, Record

POSITIONS = Path(__file__).parent.parent / "tests" / "positions" / "standard"
RUNS = 3


class Timing(NamedTuple):
    """The milliseconds that each side took over one position."""

    players: int
    ours: float
    peer: float
    exact: bool


def ours(text: str) -> str:
    """Read a record, deduce it and write the JSON, as the command does."""
    return json.dumps(report(read_record(text)))


def peer(puzzle: Puzzle) -> list[int]:
    """Find each pile's possible cards with CP-SAT."""
    may = simple_places(puzzle)
    assert may is not None
    loose = unsettled(may)
    found = [cards & ~loose for cards in may]
    model = cp_model.CpModel()
    place = {
        (pile, card): model.new_bool_var("")
        for pile, cards in enumerate(may)
        for card in cards_in(cards & loose)
    }
    for card in cards_in(loose):
        model.add_exactly_one(place[pile, card] for pile in range(len(may)) if (pile, card) in place)
    sizes = [(pile, may[pile], size, size) for pile, size in enumerate(puzzle.sizes)]
    for pile, cards, least, most in dict.fromkeys(
        [*sizes, *(constraint[:4] for constraint in puzzle.constraints)]
    ):
        held = (cards & found[pile]).bit_count()
        terms = [place[pile, card] for card in cards_in(cards & may[pile] & loose)]
        if least > held or most < held + len(terms):
            model.add_linear_constraint(cp_model.LinearExpr.sum(terms), least - held, most - held)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    while place:
        model.add_bool_or(place.values())
        model.clear_hints()
        for unseen in place.values():
            model.add_hint(unseen, True)
        if solver.solve(model) == cp_model.INFEASIBLE:
            break
        for pile, card in [key for key, unseen in place.items() if solver.boolean_value(unseen)]:
            found[pile] |= 1 << card
            del place[pile, card]
    return found


def empty_caches() -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith("companion"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


def timed(run: Callable[[], Any]) -> tuple[float, Any]:
    """Give the least milliseconds of a few runs from empty caches, and the result."""
    times = []
    for _ in range(RUNS):
        empty_caches()
        start = time.process_time()
        result = run()
        times.append(1000 * (time.process_time() - start))
    return min(times), result


def by_pile(answer: dict[str, Any]) -> list[dict[int, float]]:
    """Read the odds in a line of JSON: each player's, then the mystery hand's."""
    piles = [*answer["players"].values(), answer["mystery"]]
    return [{BY_CODE[code]: odds for code, odds in pile.items()} for pile in piles]


def race(text: str, puzzle: Puzzle) -> Timing:
    """Time both sides on one position, and check that they agree."""
    our_time, line = timed(partial(ours, text))
    peer_time, places = timed(partial(peer, puzzle))
    answer = json.loads(line)
    odds = by_pile(answer)
    assert [tuple(sorted(pile)) for pile in odds] == [cards_in(cards) for cards in places[: len(odds)]]
    return Timing(len(answer["players"]), our_time, peer_time, answer["exact"])


def speed_row(title: str, timings: list[Timing]) -> str:
    our_times, peer_times = [each.ours for each in timings], [each.peer for each in timings]
    ratios = [each.peer / each.ours for each in timings]
    return (
        f"| {title} | {sum(each.exact for each in timings)} of {len(timings)} "
        f"| {median(our_times):.1f} | {max(our_times):.1f} "
        f"| {median(peer_times):.1f} | {max(peer_times):.1f} "
        f"| {median(ratios):.1f}× | {sum(peer_times) / sum(our_times):.1f}× | {min(ratios):.1f}× |"
    )


def hard_puzzle(players: int, variants: frozenset[str], turns: int) -> Puzzle:
    """Make an onlooker's puzzle from a seeded game in which players only ask one another."""
    header = Header("mystery-hand", ("",) * players, 0, variants=variants).unnamed()
    rng = Random(players * turns)
    referee, record = Referee(header, rng.getrandbits(32)), Record[Entry](header)
    while len(record.lines) < turns:
        move = ToAsk(replay(record).turn, rng.choice(header.seats), rng.choice(GROUPS))
        if move.asked != move.seat:
            with suppress(Illegal):
                record = record.extended(referee.answer(record, move))
    return constraints.puzzle(view_of(record, None))


def error_row(title: str, variants: frozenset[str]) -> str:
    """Make the table's row on how far the estimates of hard games are from the exact odds."""
    games = [(players, turns) for players in (6, 7, 8) for turns in (16, 20, 24, 28)]
    times, mystery, hands = [], [], []
    for players, turns in games:
        puzzle = hard_puzzle(players, variants, turns)
        start = time.process_time()
        estimate = counting.solve(puzzle)
        if estimate.exact:
            continue
        times.append(1000 * (time.process_time() - start))
        with suppress(OverBudget):
            errors = [
                100 * max(abs(found[card] - odds) for card, odds in wanted.items())
                for found, wanted in zip(
                    estimate.odds, counting.solve(puzzle, counting.EXACT).odds, strict=True
                )
            ]
            mystery.append(errors[players])
            hands.append(max(errors[:players]))
    worst = f"{max(mystery):.2f} | {max(hands):.2f} | {max(times):.0f}" if mystery else "– | – | –"
    return f"| {title} | {len(times)} of {len(games)} | {len(mystery)} | {worst} |"


def main() -> None:
    timings = []
    for answer in map(json.loads, (POSITIONS / "answers.jsonl").read_text().splitlines()):
        text = (POSITIONS / answer["file"]).read_text()
        record = read_record(text)
        if len(record.header.players) >= 3:
            puzzle = constraints.puzzle(view_of(record, record.header.me))
            timings.append(race(text, puzzle))
    print("| Players | Exact | Ours, median ms | Slowest | CP-SAT, median ms | Slowest ", end="")
    print("| Speed-up, median | In total | Least |\n" + "|---" * 9 + "|")
    for low, high in [*((players, players) for players in range(3, 9)), (3, 5), (6, 8)]:
        title = str(low) if low == high else f"**{low} to {high}**"
        print(speed_row(title, [each for each in timings if low <= each.players <= high]))
    print("\n| Hard games | Estimated | Compared | Worst error in points: mystery hand | Players ", end="")
    print("| Slowest ms |\n" + "|---" * 6 + "|")
    print(error_row("Standard", frozenset()))
    print(error_row("The Sneak", frozenset({"sneak"})))


if __name__ == "__main__":
    main()
