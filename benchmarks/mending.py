"""How soon a log that no deal fits gets its conflict, and the rest: `python benchmarks/mending.py`.

Times are CPU seconds. `counted` is the work that was charged, in the budget's own seconds, so the two
show whether the charges are in proportion.
"""

import sys
from pathlib import Path
from time import process_time

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))

from support import tangled_logs  # noqa: E402

from companion.games.records import read_record, view_of  # noqa: E402
from companion.jobs.budget import SECOND, limited  # noqa: E402
from companion.tables.deduction_cache import deduce_further  # noqa: E402

LOGS = {
    **{path.stem: path.read_text() for path in sorted((TESTS / "positions" / "slow").glob("*.txt"))},
    "deck-head 10p, 100 turns, 10 wrong": tangled_logs.deck_head(10, 100, 10),
    "deck-head 10p, 2000 turns, 1 wrong": tangled_logs.deck_head(10, 2000, 1),
    "deck-head 10p, 300 turns, 1 wrong": tangled_logs.deck_head(10, 300, 1, seed=2),
    "deck-head 10p, 2000 sums of 4, 20 wrong": tangled_logs.deck_head(10, 2000, 20, terms=4),
    "deck-head 10p, 2000 turns, 200 wrong": tangled_logs.deck_head(10, 2000, 200),
    "deck-head 10p, 2000 sums of 7, 200 wrong": tangled_logs.deck_head(10, 2000, 200, terms=7),
    "deck-head 10p, 2000 sums of 7, 20 wrong": tangled_logs.deck_head(10, 2000, 20, terms=7),
    "deck-head 10p, 2000 sums of 7, 1 wrong": tangled_logs.deck_head(10, 2000, 1, terms=7),
    "deck-head 10p, 2000 turns, suits clash": tangled_logs.deck_head(10, 1997, 0) + tangled_logs.SUITS_CLASH,
    "mystery-hand 4p, 2000 turns, 200 wrong": tangled_logs.mystery_hand(4, 2000, 200),
    "mystery-hand 8p, 150 turns, 3 wrong": tangled_logs.mystery_hand(8, 150, 3),
    "mystery-hand 8p, 2000 turns, 1 wrong": tangled_logs.mystery_hand(8, 2000, 1),
    "wheelbarrow 4p, 14 entries": tangled_logs.wheelbarrow(4, 14),
    "wheelbarrow 4p, 2000 entries": tangled_logs.wheelbarrow(4, 2000),
}


def main() -> None:
    print(f"{'':42} first   all counted  conflict")
    for name, text in LOGS.items():
        if sys.argv[1:] and not any(word in name for word in sys.argv[1:]):
            continue
        view, start = view_of(read_record(text), 0), process_time()
        with limited() as budget:
            conclusion = deduce_further(view)
            first = process_time() - start
            while not conclusion.finished:
                conclusion = deduce_further(view)
        found = "undecided" if conclusion.cut_short else "a deal fits"
        if mending := conclusion.mending:
            found = f"{len(mending.conflict)} lines{', minimal' * mending.minimal}"
            found += f"; {len(mending.repairs)} repairs"
            found += " (cut short)" * (not mending.every_repair_tried) + "; holds" * bool(mending.holds)
        print(
            f"{name:42}{first:6.2f}{process_time() - start:6.2f}{budget.spent / SECOND:8.2f}  {found}",
            flush=True,
        )


if __name__ == "__main__":
    main()
