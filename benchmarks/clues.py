"""What clues cost beside the deduction that they follow, and how often an entry teaches nothing.

The positions are every turn of seeded hands of Mystery Hand between easy computer players, for the first
seat, up to 60 entries a hand. Its deduction and then its clues are each timed once, in processor time.
Clues are timed again after a deduction without odds, which is their worst case: as with estimates, no group
is spared a search.

At every tenth position, OR-Tools CP-SAT finds the fewest of each group's doubtful cards that the mystery hand
can hold. The clues must agree.

"Nothing new" is the share of turns that get only that sentence, and "known" the share whose answer is
restated as known already. Their baseline is the share that find, rule out and place no card.
"""

import time
from collections.abc import Callable, Iterator
from random import Random
from statistics import median, quantiles
from typing import TypeVar

from ortools.sat.python import cp_model

from companion.cards import GROUPS, cards_in, mask_of
from companion.games.knowledge import Effort, Knowledge
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import Entry, Request, View
from companion.games.mystery_hand.telling.learned import KNOWN_ALREADY
from companion.games.records import view_of
from companion.games.telling import NOTHING_NEW
from companion.record import Header, Record
from companion.wording import say

T = TypeVar("T")
SEEDS = range(3)
MOST_ENTRIES = 60


def views(players: int, variants: frozenset[str], seed: int) -> Iterator[View]:
    """Yield the first seat's view after the deal and after each move."""
    header, rng = Header("mystery-hand", ("",) * players, 0, variants=variants).unnamed(), Random(seed)
    referee = GAME.need_referee()(header, seed)
    record = Record[Entry](header).extended(referee.opening())
    while len(record.lines) < MOST_ENTRIES and (seat := GAME.rules.standing(record).turn) is not None:
        yield view_of(record, 0)
        move = GAME.need_coach().play(view_of(record, seat), False, rng)
        record = record.extended(referee.answer(record, move))


def timed(times: list[float], run: Callable[..., T], *arguments: object) -> T:
    start = time.process_time()
    result = run(*arguments)
    times.append(1000 * (time.process_time() - start))
    return result


def check(view: View, known: Knowledge) -> None:
    """Hold the clues to CP-SAT. A deal that it finds with none of a group settles that group."""
    puzzle, target = constraints.puzzle(view), constraints.target(view.header)
    model, deck = cp_model.CpModel(), range(sum(puzzle.sizes))
    place = [[model.new_bool_var("") for _ in deck] for _ in puzzle.sizes]
    for card in deck:
        model.add_exactly_one(pile[card] for pile in place)
    for pile, size in zip(place, puzzle.sizes, strict=True):
        model.add(sum(pile) == size)
    for each in puzzle.constraints:
        held = cp_model.LinearExpr.sum([place[each.pile][card] for card in cards_in(each.cards)])
        model.add_linear_constraint(held, each.least, each.most)
    solver, hands = cp_model.CpSolver(), list[int]()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    doubtful = mask_of(known.mystery) & ~mask_of(known.certain)
    for cards in sorted({group.mask & doubtful for group in GROUPS} | {clue.mask for clue in known.clues}):
        fewest = 0
        if cards and all(hand & cards for hand in hands):
            model.minimize(sum(place[target][card] for card in cards_in(cards)))
            assert solver.solve(model) == cp_model.OPTIMAL
            fewest = round(solver.objective_value)
            hands.append(mask_of(card for card in deck if solver.boolean_value(place[target][card])))
        assert fewest == max((clue.least for clue in known.clues if not clue.mask & ~cards), default=0)


def spread(times: list[float]) -> str:
    return f"{median(times):.1f} / {quantiles(times, n=20)[-1]:.1f} / {max(times):.1f}"


def row(title: str, tables: tuple[int, ...], variants: frozenset[str]) -> str:
    deducing: list[float] = []
    adding: list[float] = []
    unaided: list[float] = []
    lengths, silent, restated, unchanged, with_clues = [], 0, 0, 0, 0
    for players, seed in ((players, seed) for players in tables for seed in SEEDS):
        before = None
        for number, view in enumerate(views(players, variants, seed)):
            known = timed(
                adding, GAME.with_clues, view, timed(deducing, GAME.deduction.deduce, view, Effort.NORMAL)
            )
            possible = GAME.deduction.deduce(view, Effort.POSSIBLE)
            assert timed(unaided, GAME.telling.clues, view, possible) == known.clues
            with_clues += bool(known.clues)
            if number % 10 == 9:
                check(view, known)
            if before and isinstance(view.entries[-1], Request):
                said = GAME.telling.learned(view, before, known)
                lengths.append(len(say(said)))
                silent += said == NOTHING_NEW
                restated += say(KNOWN_ALREADY) in say(said)
                unchanged += all(
                    set(was) == set(now)
                    for was, now in zip(
                        (before.mystery, before.certain, before.holders),
                        (known.mystery, known.certain, known.holders),
                        strict=True,
                    )
                )
            before = known
    return (
        f"| {title} | {len(deducing)} ({with_clues}) | {spread(deducing)} | {spread(adding)} "
        f"| {spread(unaided)} "
        f"| {silent / len(lengths):.0%} / {restated / len(lengths):.0%} ({unchanged / len(lengths):.0%}) "
        f"| {median(lengths):.0f} / {max(lengths)} |"
    )


def main() -> None:
    print("| Players | Positions (with a clue) | Deduction | Clues | Clues without odds ", end="")
    print("| Nothing new / known (baseline) | Characters: median / most |\n" + "|---" * 7 + "|")
    print(row("3 to 5", (3, 4, 5), frozenset()), flush=True)
    print(row("6 and 8", (6, 8), frozenset()), flush=True)
    print(row("4 and 6, the Sneak", (4, 6), frozenset({"sneak"})))


if __name__ == "__main__":
    main()
