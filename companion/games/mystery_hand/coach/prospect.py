"""A move as the coach has weighed it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games.mystery_hand.moves import Move


class Merits(NamedTuple):
    """What a request's worth is made of. Each part is what it adds to those before it."""

    doubt: float = 0.0
    """From the doubt that its answers leave."""
    news: float = 0.0
    """From what they tell of the other hands."""
    again: float = 0.0
    secrecy: float = 0.0
    """Below 0 by what it gives away."""


@dataclass(frozen=True)
class Prospect:
    move: Move
    worth: float
    again: float = 0.0
    """The chance of an extra turn."""
    solves: float = 0.0
    """The chance that the answer leaves no doubt."""
    clears: float = 0.0
    """The share of my doubt that it is expected to remove."""
    tells: float = 0.0
    """How many doubtful cards it is expected to settle for each rival."""
    merits: Merits = field(default_factory=Merits)
