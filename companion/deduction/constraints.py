"""The one kind of constraint that the engine knows: a pile holds between so many and so many of some cards."""

from dataclasses import dataclass
from typing import NamedTuple


class Constraint(NamedTuple):
    pile: int
    cards: int
    """A bit mask."""
    least: int
    most: int
    line: int
    """The number of the entry that it came from."""
    kind: str = ""
    """The game's own word for how it is known, for reasons."""


@dataclass(frozen=True)
class Puzzle:
    """Cards 0 to `sum(sizes) - 1`, dealt into piles of these sizes so that every constraint holds."""

    sizes: tuple[int, ...]
    constraints: tuple[Constraint, ...]
