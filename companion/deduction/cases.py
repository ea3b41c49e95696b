"""Proof by cases, for constraints that cannot all hold although no one chain of steps shows it.

A split supposes that a pile holds some of a few cards, and then that it holds none. So the cases always
cover every deal between them, and each ends in a chain of its own.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.cards import cards_in
from companion.deduction import certainty
from companion.deduction.constraints import Constraint, Puzzle
from companion.deduction.reasons import MAX_STEPS, Chain, Link, refutation
from companion.deduction.reduction import reduced_from, simple_places, unsettled

SUPPOSED = "supposed"
"""The kind of a constraint that is only supposed."""
MAX_CASES = 6
_STEPS_IN_A_CASE = 12
_TRIED = 8
"""How many of the most promising splits are followed to the end."""
_MOST_SEARCHES = 64

Split = tuple[Constraint, Constraint]
"""Two suppositions, of which just one holds in any deal."""


class Case(NamedTuple):
    """Some suppositions, and the chain that shows them to be impossible."""

    supposed: tuple[Constraint, ...]
    chain: Chain

    def rests_on_it(self, link: Link) -> bool:
        """Whether a step needs what this case supposes. The others hold in every case."""
        steps = (link.inference, *link.inference.before)
        return any(source in self.supposed for step in steps for source in step.argument.sources(step.given))


def _supposing(puzzle: Puzzle, *constraints: Constraint) -> Puzzle:
    return Puzzle(puzzle.sizes, (*puzzle.constraints, *constraints))


def _slack(puzzle: Puzzle) -> int:
    """Guess how far a puzzle is from a plain clash, by counting the places that the quick rules leave."""
    if reduced := reduced_from(puzzle):
        return sum(cards.bit_count() for cards in reduced.may)
    return int(simple_places(puzzle) is not None)


def _splits(puzzle: Puzzle, alike: int) -> list[Split]:
    """List a split for each open card of the counts that clash, by how easy its harder case looks."""
    lines, may = certainty.refutation(puzzle) or (), simple_places(puzzle)
    mentions: Counter[tuple[int, int]] = Counter(
        (constraint.pile, alike if alike >> card & 1 else 1 << card)
        for constraint in puzzle.constraints
        if constraint.line in lines and constraint.most and constraint.least < constraint.cards.bit_count()
        for card in cards_in(constraint.cards)
    )
    splits = [
        (
            Constraint(pile, cards, 1, cards.bit_count(), 0, SUPPOSED),
            Constraint(pile, cards, 0, 0, 0, SUPPOSED),
        )
        for (pile, cards), _ in mentions.most_common()
        if may is None or cards & may[pile] & unsettled(may)
    ]
    splits = [split for split in splits if not set(split) & set(puzzle.constraints)]
    return sorted(
        splits, key=lambda split: sorted(_slack(_supposing(puzzle, constraint)) for constraint in split)[::-1]
    )


class _Search:
    """A search for a proof by cases, which gives up after trying so many chains."""

    def __init__(self, puzzle: Puzzle, alike: int) -> None:
        self.puzzle, self.alike = puzzle, alike
        self.searches = _MOST_SEARCHES

    def closed(self, supposed: tuple[Constraint, ...]) -> Case | None:
        """Look for a chain that shows these suppositions to be impossible."""
        self.searches -= 1
        chain = refutation(_supposing(self.puzzle, *supposed), _STEPS_IN_A_CASE)
        return chain and Case(supposed, chain)

    def cases(self, supposed: tuple[Constraint, ...], most: int) -> list[Case] | None:
        """Refute the suppositions in at most `most` cases, or give None.

        It takes the split that closes most of its two cases, in the fewest steps, and splits an open case
        again.
        """
        if most < 2 or self.searches <= 0:
            return None
        splits = _splits(_supposing(self.puzzle, *supposed), self.alike)[:_TRIED]
        tried = [
            [(constraint, self.closed((*supposed, constraint))) for constraint in split] for split in splits
        ]

        def cost(sides: Sequence[tuple[Constraint, Case | None]]) -> tuple[int, int]:
            steps = [len(case.chain.links) for _, case in sides if case]
            return -len(steps), sum(steps) if len(steps) == len(sides) else 0

        found: list[Case] = []
        for later, (constraint, case) in zip((1, 0), min(tried, key=cost, default=()), strict=False):
            cases = [case] if case else self.cases((*supposed, constraint), most - len(found) - later)
            if cases is None:
                return None
            found += cases
        return found or None


def by_cases(puzzle: Puzzle, alike: int = 0) -> list[Case] | None:
    """Prove that no deal fits, in at most MAX_CASES cases. Give None if no proof is found.

    A single case that supposes nothing is given if it is no longer. The cards in `alike` cannot be told
    apart, as jokers cannot.
    """
    search = _Search(puzzle, alike)
    whole = search.closed(())
    if whole and len(whole.chain.links) <= MAX_STEPS:
        return [whole]
    proofs = filter(None, (whole and [whole], search.cases((), MAX_CASES)))
    return min(proofs, key=lambda cases: sum(len(case.chain.links) for case in cases), default=None)
