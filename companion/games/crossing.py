"""What a game in which order is the evidence says of an entry that crossed others on its way."""

from dataclasses import dataclass
from typing import Generic, Literal

from companion.record import E, Record


@dataclass(frozen=True)
class Crossing(Generic[E]):
    """An entry as it reaches the log, in public terms alone. Places are indexes into `log.lines`."""

    entry: E
    seen: Record[E]
    """The hand as the entry's phone had it."""
    log: Record[E]
    """The hand as it is, up to where the entry was sent to go."""
    unseen: tuple[int, ...]
    """The lines that the phone had neither seen nor logged."""
    put_in: tuple[int, ...]
    """The lines that were since put in front of the last that it saw. It may not have seen them."""
    theirs: frozenset[int]
    """The lines, seen or not, that only other phones have logged."""
    gap: int | None = None
    """For an entry that is sent to fill a gap, the place at which the gap begins."""
    apart: frozenset[int] = frozenset()
    """The lines of which the writer has said that this entry is not the same turn or bet."""


@dataclass(frozen=True)
class Verdict(Generic[E]):
    """What becomes of an entry. It is `new` in front of the line `at`, a `copy` of it, or `implied` by it."""

    kind: Literal["new", "copy", "implied"]
    at: int
    if_same_as: int | None = None
    """The verdict holds only if the entry is the same turn or bet as this line, which the log cannot show."""
    likely: bool = True
    """Whether it is the same, unless entries are missing."""
    if_next: bool = False
    """The verdict holds only if the entry came after those that it crossed, as is likely."""
    opening: E | None = None
    """What must be logged first, so that a new entry does not read as the end of an earlier turn."""
