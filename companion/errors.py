"""The ways in which input can be wrong. Each message is a full sentence that a player can act on."""


class Refused(ValueError):
    """Understood, but not allowed."""


class Unreadable(Refused):
    """Text that is malformed, or a line that is impossible in itself."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause if line is None else f"line {line}: {cause}")
        self.cause = cause
        self.line = line


class Contradiction(Exception):
    """No deal fits the log."""


class OverBudget(Exception):
    """A quick answer was asked for, and this position needs longer."""
