"""How much help a seat is allowed."""

from collections.abc import Iterable
from enum import Enum

from companion.wording import Message, msg_for


class Level(Enum):
    """How much help a seat has. Each level includes the ones before it."""

    SCORE = "score"
    NOTEBOOK = "notebook"
    DEDUCTIONS = "deductions"
    COACH = "coach"

    def allows(self, level: "Level") -> bool:
        return _LEVELS.index(self) >= _LEVELS.index(level)

    @property
    def word(self) -> Message:
        return _WORDS[self]


_WORDS = {
    Level.SCORE: msg_for("help level", "score"),
    Level.NOTEBOOK: msg_for("help level", "notebook"),
    Level.DEDUCTIONS: msg_for("help level", "deductions"),
    Level.COACH: msg_for("help level", "coach"),
}
_LEVELS = list(Level)
AT_A_REAL_TABLE = Level.DEDUCTIONS
"""The help that every seat has unless the set-up says otherwise."""


def lowest(levels: Iterable[Level]) -> Level:
    return min(levels, key=_LEVELS.index)


def highest(levels: Iterable[Level]) -> Level:
    return max(levels, key=_LEVELS.index)
