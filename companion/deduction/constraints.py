"""How a game puts its question to the engine: as piles of cards, and constraints on them.

Everything that is learnt at the table has one form: this pile holds from so many to so many of these cards.
"Bob showed two of the 5s" is (Bob's hand, the 5s, 2, 2). A wrong declaration is (the mystery hand, those
four, 0, 3). A set of cards is a mask: an int whose bit n stands for card n.
"""

from dataclasses import dataclass
from typing import NamedTuple


class Constraint(NamedTuple):
    """A pile holds from `least` to `most` of some cards."""

    pile: int
    cards: int
    """The cards that are counted, as a mask."""
    least: int
    most: int
    line: int
    """The number of the line that it came from, or 0 for a rule or a supposition."""
    kind: str = ""
    """The game's own word for how it is known, which its reasons are worded by."""


@dataclass(frozen=True)
class Puzzle:
    """Cards 0 to `sum(sizes) - 1`, dealt into piles of these sizes so that every constraint holds."""

    sizes: tuple[int, ...]
    constraints: tuple[Constraint, ...]
