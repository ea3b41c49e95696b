"""The ways in which things go wrong. Code tells them apart by their kind, and never by their words."""

from companion.wording import Text, msg, say


class Problem(Exception):
    """Something that went wrong, with a whole sentence that a player can act on."""

    def __init__(self, message: Text) -> None:
        super().__init__(say(message))
        self.message = message


class Refused(Problem, ValueError):
    """Input that cannot be taken. Nothing was changed."""


class Illegal(Refused):
    """A move or an entry that the rules of the game do not allow just now."""


class Untimely(Illegal):
    """An entry that cannot follow the log as it is, but might once missing turns have been logged."""


class OverLimit(Refused):
    """Input that is past one of the app's stated limits."""


class NotAllowed(Refused):
    """A request for something that this seat, or this help level, does not get."""


class Unreadable(Refused):
    """Text that is malformed, or a line that is impossible in itself."""

    def __init__(self, cause: Text, line: int | None = None, example: str = "") -> None:
        """Word the cause, with its line number and an example of the right form if they are given."""
        told = msg("{cause} For example: {example}", cause=cause, example=example) if example else cause
        super().__init__(told if line is None else msg("line {line}: {cause}", line=line, cause=told))
        self.fault = cause
        """The cause as a value, without the line or the example."""
        self.cause = say(told)
        self.line = line
        self.example = example


class Unfinished(Unreadable):
    """A line that is right as far as it was read, but then lacks something that it needs."""


class NoWriter(Unreadable):
    """A line that is about its writer, in a record that does not say who that is."""


class Contradiction(Exception):
    """No deal fits the log."""


class OverBudget(Exception):
    """A count needs more than its `Effort` allows. Unlike OutOfWork, it ends only that count."""


class OutOfWork(Problem):
    """A job has spent its whole budget. That proves nothing about the log."""

    def __init__(self) -> None:
        super().__init__(
            msg(
                "The app stopped working this out, because it takes too long for this log. It proved nothing."
            )
        )


class Superseded(Problem):
    """Nobody is waiting for this answer any more."""

    def __init__(self) -> None:
        super().__init__(msg("The log has changed, or you have asked something else. Ask again to see this."))
