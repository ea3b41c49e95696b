"""How simply, and how quickly, Mystery Hand's deductions are explained.

A deduction is a card that is proved to be in, or not in, the mystery hand, or one of the players' hands.
The positions are the samples in tests/positions (standard and variants), and seeded games of 3 to 8
players, with and without the Sneak, in which easy computer players make every move, stopped after 10, 20 and
30 turns. Every deduction about the mystery hand is explained, and every tenth about the players' hands.

A step is one counting argument, told as one point of the reason. It may cite several entries, and what an
entry states outright (a card shown, an answer of none) is not a step of its own.

The baseline gives the last-resort reason for the same deductions, where they were not seen directly: a
minimal set of entries, with no argument. Times are processor time for one reason, from the view.
"""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from companion.cards import DECK
from companion.deduction import certainty
from companion.deduction.facts import Fact
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction import facts
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.moves import ToDeclare
from companion.games.records import read_record, view_of
from companion.record import Header, Record

POSITIONS = Path(__file__).parent.parent / "tests" / "positions"
SHORT = 4


def samples() -> Iterator[View]:
    for folder in ("standard", "variants"):
        for path in sorted((POSITIONS / folder).glob("*.txt")):
            record = read_record(path.read_bytes())
            yield view_of(record, record.header.me)


def games() -> Iterator[View]:
    for players in range(3, 9):
        for seed, variants in enumerate((frozenset(), frozenset(), frozenset({"sneak"}))):
            header = Header(GAME.key, ("",) * players, players - 1, None, variants).unnamed()
            referee, rng = GAME.referee(header, seed), Random(seed)
            record = Record(header).extended(referee.opening())
            for turn in range(1, 31):
                if (seat := GAME.rules.standing(record).turn) is None:
                    break
                move = GAME.coach.play(view_of(record, seat), False, rng)
                if isinstance(move, ToDeclare):
                    break
                record = record.extended(referee.answer(record, move))
                if turn % 10 == 0:
                    yield view_of(record, 0)


def row(title: str, views: list[View], hands: bool) -> str:
    kinds: Counter[str] = Counter()
    times, baseline, cited, fewest = [], [], [], []
    for view in views:
        knowledge = GAME.deduction.deduce(view, Effort.POSSIBLE)
        places = knowledge.players if hands else {None: knowledge.mystery}
        cells = [(card, seat, odds.get(card, 0)) for seat, odds in places.items() for card in DECK]
        for card, seat, inside in [cell for cell in cells if cell[2] in (0, 1)][:: 10 if hands else 1]:
            start = time.process_time()
            reason = GAME.deduction.why(view, card, seat)
            middle = time.process_time()
            assert reason
            kinds["long" if reason.kind == "chain" and len(reason.points) > SHORT else reason.kind] += 1
            if reason.kind != "seen":
                pile = facts.target(view.header) if seat is None else seat
                opposite = Fact(pile, 1 << card, int(not inside), int(not inside), 0)
                fewest.append(len(certainty.refutation(facts.puzzle(view), [opposite]) or ()))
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
        kinds["otherwise"],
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
        "No chain",
        "Entries cited (baseline)",
        "p95 ms, not seen (baseline)",
        "Slowest ms",
    )
    print(f"| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")
    for title, views in (("Samples", list(samples())), ("Seeded games", list(games()))):
        for hands in (False, True):
            print(row(title, views, hands), flush=True)


if __name__ == "__main__":
    main()
