"""How much help a seat is allowed."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from companion.wording import Message, Text, all_of, counted, msg_for


class Level(Enum):
    """How much help a seat has. Each level includes the ones before it."""

    SCORE = "score"
    NOTEBOOK = "notebook"
    WORK_IT_OUT = "work-it-out"
    """The app does the bookkeeping, and checks the player's marks or gives a hint when it is asked."""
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
    Level.WORK_IT_OUT: msg_for("help level", "let me work it out"),
    Level.DEDUCTIONS: msg_for("help level", "show me the answers"),
    Level.COACH: msg_for("help level", "coach me"),
}
_LEVELS = list(Level)
AT_A_REAL_TABLE = Level.DEDUCTIONS
"""The help that every seat has unless the set-up says otherwise."""


@dataclass(frozen=True)
class HelpTaken:
    """How often a player who works it out has asked the app, in one hand."""

    hints: int = 0
    checks: int = 0

    @property
    def words(self) -> Text:
        """Both counts, leaving out one that is nothing: `2 hints and 1 check`."""
        hints = counted("{count} hint", "{count} hints", self.hints)
        checks = counted("{count} check", "{count} checks", self.checks)
        return all_of([hints] * bool(self.hints) + [checks] * bool(self.checks))


def lowest(levels: Iterable[Level]) -> Level:
    return min(levels, key=_LEVELS.index)


def highest(levels: Iterable[Level]) -> Level:
    return max(levels, key=_LEVELS.index)
