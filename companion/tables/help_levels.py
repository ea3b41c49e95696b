"""How much help a table allows."""

from enum import Enum

from companion.wording import Message, msg_for


class Level(Enum):
    """Each level includes the ones before it."""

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
