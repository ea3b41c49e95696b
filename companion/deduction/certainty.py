"""What is possible in a puzzle, and which lines prove it.

Each question comes down to whether some deal fits, which `solver` answers without counting. So these answers
are never estimates.
"""

from collections.abc import Iterable

from companion.deduction.constraints import Constraint, Puzzle
from companion.deduction.minimal_sets import fewest
from companion.deduction.reduction import Places, reduced_from
from companion.deduction.solver import find_deal, possible_places
from companion.errors import Contradiction
from companion.jobs.budget import proved


def fits(puzzle: Puzzle) -> bool:
    """Say whether any deal meets every constraint."""
    return find_deal(reduced_from(puzzle)) is not None


def places(puzzle: Puzzle) -> Places:
    """Find, for each pile, just the cards that some deal puts there. Raise Contradiction if none fits."""
    reduced = reduced_from(puzzle)
    found = reduced and possible_places(reduced)
    if found is None:
        raise Contradiction
    return found


def refutation(puzzle: Puzzle, assumed: Iterable[Constraint] = ()) -> tuple[int, ...] | None:
    """Find a minimal set of lines that no deal fits, or None if a deal fits them all.

    Earlier lines are preferred. Constraints of line 0 and those `assumed` always hold, and are never cited.
    """
    given = [*assumed, *(constraint for constraint in puzzle.constraints if not constraint.line)]
    by_line: dict[int, list[Constraint]] = {}
    for constraint in puzzle.constraints:
        if constraint.line:
            by_line.setdefault(constraint.line, []).append(constraint)
    firsts: dict[frozenset[tuple[int, ...]], int] = {}
    for line, constraints in by_line.items():
        firsts.setdefault(frozenset(constraint[:4] for constraint in constraints), line)
    lines = list(firsts.values())

    def only(kept: list[int]) -> Puzzle:
        return Puzzle(puzzle.sizes, (*given, *(constraint for line in kept for constraint in by_line[line])))

    def plainly_clash(kept: list[int]) -> bool:
        return reduced_from(only(kept)) is None

    def clash(kept: list[int]) -> bool:
        return find_deal(reduced_from(only(kept))) is None

    if plainly_clash(lines):
        lines = list(fewest(lines, plainly_clash))
    elif clash(lines):
        return fewest(lines, clash)
    else:
        return None
    # The quick rules may have needed a line that the full search can do without.
    for line in lines[::-1]:
        others = [other for other in lines if other != line]
        if proved(clash, others):
            lines = others
    return tuple(sorted(lines))
