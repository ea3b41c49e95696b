"""What a Deck Head log holds: its entries, and the questions and sums inside them."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, assert_never

from companion.cards import Card
from companion.record import Record, Seat

TRAITS = ("colour", "suit", "value")
RELATIONS = ("higher than", "lower than", "equal to")


class Worn(NamedTuple):
    """The value of a player's card."""

    seat: Seat


class Operation(NamedTuple):
    """Two sums joined by one of + - * /."""

    sign: str
    left: "Sum"
    right: "Sum"


Sum: TypeAlias = Worn | int | Operation


class Same(NamedTuple):
    """The question whether my card has the same colour, suit or value as these players' cards."""

    trait: str
    seats: tuple[Seat, ...]
    every: bool = True
    """Whether it must match all of them, or else any. With one seat it is always true."""

    @property
    def opening(self) -> str:
        return f"same {self.trait} as"


class Compare(NamedTuple):
    """The question whether my value is higher than, lower than or equal to a sum."""

    relation: str
    total: Sum

    @property
    def opening(self) -> str:
        return self.relation


class Between(NamedTuple):
    """The question whether my value lies between those of two players."""

    seats: tuple[Seat, ...]
    inclusive: bool

    @property
    def opening(self) -> str:
        return "between"


Question: TypeAlias = Same | Compare | Between
"""Any question. Its `opening` is the notation that it starts with, which also names its kind."""


@dataclass(frozen=True)
class Wears:
    """The card on a player's head, which everybody else sees."""

    seat: Seat
    card: Card


@dataclass(frozen=True)
class Shows:
    """A player takes their card down once the hand is over, so they see it too."""

    seat: Seat
    card: Card


@dataclass(frozen=True)
class Asks:
    """A turn spent on a question, with its answer."""

    seat: Seat
    question: Question
    yes: bool | None
    """Whether the answer was yes, or None if it was missed."""


@dataclass(frozen=True)
class AsksOther:
    """A turn spent on a question that the notation cannot express. It proves nothing by itself."""

    seat: Seat
    text: str
    yes: bool | None


@dataclass(frozen=True)
class Guesses:
    """A turn spent on naming one's own card. A right guess wins the hand."""

    seat: Seat
    card: Card
    right: bool


@dataclass(frozen=True)
class Passes:
    """A turn in which the player did nothing."""

    seat: Seat


@dataclass(frozen=True)
class Note:
    """A remark in free text, which everybody sees."""

    text: str


@dataclass(frozen=True)
class CrossesOff:
    """Cards that a player has ruled out for themselves.

    Only they see it: they worked it out from the other players' cards, so it could give those away.
    """

    seat: Seat
    cards: tuple[Card, ...]


Turn: TypeAlias = Asks | AsksOther | Guesses | Passes
Entry: TypeAlias = Turn | Wears | Shows | Note | CrossesOff
View: TypeAlias = Record[Entry]


def card_seen(entry: Entry) -> tuple[Seat, Card] | None:
    """The seat and the card that this entry shows to be on its head, if it shows one."""
    match entry:
        case Wears() | Shows():
            return entry.seat, entry.card
        case Guesses():
            return (entry.seat, entry.card) if entry.right else None
        case Asks() | AsksOther() | Passes() | Note() | CrossesOff():
            return None
        case _:
            assert_never(entry)


def visible_cards(view: View) -> dict[Seat, Card]:
    """The cards seen directly. Where two lines disagree about a player, the later one counts."""
    return dict(seen for line in view.lines if not line.doubted and (seen := card_seen(line.entry)))
