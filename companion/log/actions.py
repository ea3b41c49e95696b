"""One thing done to a hand's log, and who learns of it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from companion.log.audience import EVERYBODY, Audience
from companion.record import Seat

Kind = Literal[
    "add", "edit", "move", "delete", "doubt", "trust", "mark", "undo", "redo", "same", "dispute", "dismiss",
    "refill", "order",
]  # fmt: skip
"""What an action does. `same` is a write that said nothing new. `dispute` is another version of an entry,
which the table must choose between, and `dismiss` turns that down. `refill` redoes my filled-in answers.
`order` is the table's word that one turn came after another, or that two rival turns both happened."""
FROM_A_PHOTO = "+photo"
"""Stands in the id of each action that a photographed sheet adds."""


@dataclass(frozen=True)
class Action:
    """One thing done to a log. Actions are only ever appended."""

    id: str
    kind: Kind
    by: Seat | None
    """The seat that did it, or None for the app itself."""
    target: str = ""
    """The entry acted on, by the id of its `add`; for undo and redo, the action; for a mark, the card."""
    public: str = ""
    """The entry as everybody sees it, in a record's notation."""
    private: str = ""
    """The whole entry, where that says more than `public`; or a pencil mark, empty to rub one out."""
    audience: Audience = field(kw_only=True)
    """Who sees `private`, and who learns of a `hidden` action. No later edit can widen it."""
    hidden: bool = False
    """Others do not even learn that this was done."""
    before: str = ""
    """The public entry in front of which this one goes, if not at the end."""
    after: str | None = None
    """The actions whose entries this one is known to follow, with spaces between. See `turn_order.py`.

    With None, its place is fixed as it arrives: at the end, or just in front of `before`.
    """
    begun: int = 0
    """When its phone began to enter it, in milliseconds by the server's clock; 0 if the phone did not say."""
    settles: str = ""
    """The dispute that this action decides, or the rival turn that it lets stand."""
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
    def is_implied(self) -> bool:
        """Whether it is an entry that was dropped, since its target had made it needless. It is no copy."""
        return self.kind == "same" and bool(self.public)

    @property
    def undoable_when_closed(self) -> bool:
        """Whether Undo may still take this back in a closed hand."""
        return self.after_closing or self.kind == "mark"

    def seen_by(self, seat: Seat | None) -> "Action | None":
        """What a seat may see of this action: the whole of it, its public part, or nothing."""
        if seat in self.audience:
            return self
        return None if self.hidden else replace(self, private="", audience=EVERYBODY)

    def as_hidden_as(self, model: "Action") -> "Action":
        """This action, known to just those who know of the one that it doubts, deletes or undoes."""
        return replace(self, hidden=model.hidden, audience=model.audience if model.hidden else EVERYBODY)
