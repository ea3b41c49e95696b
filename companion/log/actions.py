"""One thing done to a hand's log, and who learns of it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from companion.log.audience import EVERYBODY, Audience
from companion.record import Seat

Kind = Literal[
    "add", "edit", "move", "delete", "doubt", "trust", "mark", "undo", "redo", "same", "dispute", "dismiss",
    "refill",
]  # fmt: skip
FROM_A_PHOTO = "+photo"
"""Stands in the id of each action that a photographed sheet adds."""


@dataclass(frozen=True)
class Action:
    """One thing done to a log. Actions are only ever appended."""

    id: str
    kind: Kind
    by: Seat | None
    target: str = ""
    """The entry acted on, by the id of its `add`; for undo and redo, the action; for a mark, the card."""
    public: str = ""
    private: str = ""
    """The whole entry, where that says more than `public`; or a pencil mark, empty to rub one out."""
    audience: Audience = field(kw_only=True)
    """Who sees `private`, and who learns of a `hidden` action. No later edit can widen it."""
    hidden: bool = False
    """Others do not even learn that this was done."""
    before: str = ""
    """The public entry in front of which this one goes, if not at the end."""
    settles: str = ""
    follows: str = ""
    """An action with which this one is undone: a computer's move goes with my move before it."""
    after_closing: bool = False
    """It was done to a closed hand. Undo reaches no further back than that, but for pencil marks."""

    def __post_init__(self) -> None:
        if (self.private or self.hidden) and self.audience.seats is None:
            raise ValueError("A secret cannot be for everybody.")

    @property
    def is_from_a_photo(self) -> bool:
        return FROM_A_PHOTO in self.id

    @property
    def undoable_when_closed(self) -> bool:
        return self.after_closing or self.kind == "mark"

    def seen_by(self, seat: Seat | None) -> "Action | None":
        """The whole of it, its public part, or nothing."""
        if seat in self.audience:
            return self
        return None if self.hidden else replace(self, private="", audience=EVERYBODY)

    def as_hidden_as(self, model: "Action") -> "Action":
        """Doubting, deleting or undoing something is known to just those who know of that thing."""
        return replace(self, hidden=model.hidden, audience=model.audience if model.hidden else EVERYBODY)
