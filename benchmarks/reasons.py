"""How simply, and how quickly, Mystery Hand's deductions are explained.

A deduction is a card that is proved to be in, or not in, the mystery hand, or one of the players' hands.
The positions are the samples in tests/positions (standard and variants), and seeded games of 3 to 8
players, with and without the Sneak, in which easy computer players make every move, stopped after 10, 20 and
30 turns. Late positions are from more such games, just before the first declaration. Every deduction about
the mystery hand is explained, and every tenth about the players' hands; in late positions, every third.

A step is one counting argument, told as one point of the reason. It may cite several entries, and what an
entry states outright (a card shown, an answer of none) is not a step of its own.

The baseline gives the last-resort reason for the same deductions, where they were not seen directly: a
minimal set of entries, with no argument. Times are processor time for one reason, from the view.
"""

import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from companion.cards import DECK
from companion.deduction import certainty
from companion.deduction.constraints import Constraint
from companion.games.knowledge import Effort, Reason
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.reasons import ONLY_LISTED
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.moves import ToDeclare
from companion.games.records import read_record, view_of
from companion.record import Header, Record

POSITIONS = Path(__file__).parent.parent / "tests" / "positions"
SHORT = 4
VARIANTS = (frozenset(), frozenset(), frozenset({"sneak"}))


def samples() -> Iterator[View]:
    for folder in ("standard", "variants"):
        for path in sorted((POSITIONS / folder).glob("*.txt")):
            record = read_record(path.read_bytes())
            yield view_of(record, record.header.me)


def _played(players: int, seed: int, variants: frozenset[str]) -> Iterator[View]:
    """Play a seeded game, and yield the first seat's view after each request until a declaration."""
    header = Header(GAME.key, ("",) * players, players - 1, None, variants).unnamed()
    referee, rng = GAME.referee(header, seed), Random(seed)
    record = Record(header).extended(referee.opening())
    while (seat := GAME.rules.standing(record).turn) is not None:
        move = GAME.coach.play(view_of(record, seat), False, rng)
        if isinstance(move, ToDeclare):
            break
        record = record.extended(referee.answer(record, move))
        yield view_of(record, 0)


def games() -> Iterator[View]:
    """Yield seeded games after 10, 20 and 30 turns."""
    for players in range(3, 9):
        for seed, variants in enumerate(VARIANTS):
            yield from islice(_played(players, seed, variants), 9, 30, 10)


def late_games() -> Iterator[View]:
    """Yield seeded games just before their first declaration."""
    for players in range(4, 9):
        for seed, variants in enumerate(VARIANTS * 4, 100):
            yield [*_played(players, seed, variants)][-1]


def kind_of(reason: Reason) -> str:
    """Say which column of the table a reason counts in."""
    if reason.kind != "otherwise":
        return "long" if reason.kind == "chain" and len(reason.points) > SHORT else reason.kind
    if any(point.opens_case for point in reason.points):
        return "cases"
    return "listed" if reason.points[1].text == ONLY_LISTED else "supposed"


def row(title: str, views: list[View], hands: bool, stride: int) -> str:
    """Explain the deductions in these views, and make the table's row. Of hands, take one in `stride`."""
    kinds: Counter[str] = Counter()
    times, baseline, cited, fewest = [], [], [], []
    for view in views:
        knowledge = GAME.deduction.deduce(view, Effort.POSSIBLE)
        places = knowledge.players if hands else {None: knowledge.mystery}
        cells = [(card, seat, odds.get(card, 0)) for seat, odds in places.items() for card in DECK]
        for card, seat, inside in [cell for cell in cells if cell[2] in (0, 1)][:: stride if hands else 1]:
            start = time.process_time()
            reason = GAME.deduction.why(view, card, seat)
            middle = time.process_time()
            assert reason
            kinds[kind_of(reason)] += 1
            if reason.kind != "seen":
                pile = constraints.target(view.header) if seat is None else seat
                opposite = Constraint(pile, 1 << card, int(not inside), int(not inside), 0)
                fewest.append(len(certainty.refutation(constraints.puzzle(view), [opposite]) or ()))
                baseline.append(time.process_time() - middle)
                times.append(middle - start)
                cited.append(len(reason.lines))
    total = kinds.total()
    cells = (
        f"{title}, {'hands' if hands else 'mystery hand'}",
        f"{total:,}",
        f"{kinds['seen']:,}",
        f"{(kinds['seen'] + kinds['chain']) / total:.1%}",
        f"{kinds['chain'] / (total - kinds['seen']):.1%}",
        kinds["long"],
        kinds["supposed"],
        kinds["cases"],
        kinds["listed"],
        f"{mean(cited):.1f} ({mean(fewest):.1f})",
        f"{quantiles(times, n=20)[-1] * 1000:.0f} ({quantiles(baseline, n=20)[-1] * 1000:.0f})",
        f"{max(times) * 1000:.0f}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    columns = (
        "Positions",
        "Deductions",
        "Seen directly",
        f"Seen, or at most {SHORT} steps",
        f"At most {SHORT} steps, of those not seen",
        "Longer chain",
        "By supposing",
        "By cases",
        "Only listed",
        "Entries cited (baseline)",
        "p95 ms, not seen (baseline)",
        "Slowest ms",
    )
    print(f"| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    sources = (("Samples", samples, 10), ("Seeded games", games, 10), ("Late positions", late_games, 3))
    for title, source, stride in sources:
        views = list(source())
        for hands in (False, True):
            print(row(title, views, hands, stride), flush=True)


if __name__ == "__main__":
    main()
