"""What a seat knows, in the terms that every game shares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Literal

from companion.cards import Card, label, labels, mask_of
from companion.games.number_words import in_words
from companion.plumbing.once import once
from companion.record import Seat
from companion.wording import Message, Text, any_of, msg, msg_for

Odds = Mapping[Card, float]
"""Precisely the cards that could be in a place. Each is above 0, and is 1 exactly when it is certain."""

MAX_LISTED_HANDS = 30


class Effort(Enum):
    """How much work a deduction is to spend on its odds."""

    POSSIBLE = "possible"
    """Only what is possible and certain. Odds may be left out."""
    QUICK = "quick"
    """As NORMAL, but raise OverBudget rather than keep a tap waiting."""
    NORMAL = "normal"
    """Exact odds within the work budget, and estimates past it."""
    EXACT = "exact"


@dataclass(frozen=True)
class Elsewhere:
    """A place that is neither a hand nor the hidden thing."""

    label: Message
    tag: Message
    """A name for the place that is short enough for a cell of the grid."""


FACE_UP = Elsewhere(
    msg_for("where a card is", "face up"), msg_for("on a face-up card, three letters at most", "up")
)
SET_ASIDE = Elsewhere(
    msg_for("where a card is", "set aside"), msg_for("on a set-aside card, three letters at most", "off")
)


@dataclass(frozen=True)
class Clue:
    """At least `least` of these cards are in the hidden thing, though none of them is certain."""

    cards: tuple[Card, ...]
    least: int

    @property
    def mask(self) -> int:
        return mask_of(self.cards)

    @property
    def label(self) -> Text:
        """The clue as a player says it: `10♠ or Q♠`, `two of 3♠ 4♠ 5♠`."""
        if self.least == 1:
            return any_of(map(label, self.cards))
        return msg("{number} of {cards}", number=in_words(self.least), cards=labels(self.cards))

    def least_among(self, cards: int) -> int:
        """How many of a mask's cards this clue alone puts in the hidden thing."""
        return max(0, self.least - (self.mask & ~cards).bit_count())

    def follows_from(self, clues: Iterable["Clue"]) -> bool:
        """Whether one of these clues says as much."""
        return any(clue.least_among(self.mask) >= self.least for clue in clues)


@dataclass(frozen=True)
class Knowledge:
    """What one view proves about where the cards are, with the odds of what it leaves open."""

    mystery: Odds
    """The hidden thing: the mystery hand, my own card, or the centre card."""
    size: int
    """How many cards the hidden thing has."""
    players: Mapping[Seat, Odds] = field(default_factory=dict)
    elsewhere: Mapping[Card, Elsewhere] = field(default_factory=dict)
    precision: Literal["exact", "estimate", "none"] = "exact"
    """How good the odds are. With `none`, a value below 1 says only that the card is possible."""
    hands: tuple[tuple[tuple[Card, ...], float], ...] = ()
    """Each thing that it could be, likeliest first, once there are at most MAX_LISTED_HANDS."""
    jokers: tuple[Seat | Elsewhere, ...] = ()
    """A place for each joker whose place is known."""
    clues: tuple[Clue, ...] = ()
    """Sharpest first. `deduce` leaves them out, and `Game.with_clues` adds them for whoever shows them."""
    one_deck: bool = True
    """Whether each card is in one place only, so that one in a player's hand is not the hidden one."""

    @property
    def certain(self) -> tuple[Card, ...]:
        """The cards that are proved to be in the hidden thing, in order."""
        return tuple(sorted(card for card, odds in self.mystery.items() if odds == 1))

    @property
    def solved(self) -> bool:
        """Whether every card of the hidden thing is proved."""
        return len(self.certain) == self.size

    @once
    def holders(self) -> Mapping[Card, Seat]:
        """For each card that is proved to be in a hand, the seat that holds it."""
        piles = reversed([*self.players.items()])
        return {card: seat for seat, pile in piles for card, odds in pile.items() if odds == 1}

    def holder(self, card: Card) -> Seat | None:
        return self.holders.get(card)


@dataclass(frozen=True)
class Point:
    """One sentence of a reason, and the numbers of the lines that it rests on."""

    text: Text
    lines: tuple[int, ...] = ()
    opens_case: bool = False
    """Whether it says what the points after it suppose."""


@dataclass(frozen=True)
class Reason:
    """A claim about a card, with the argument that proves it."""

    claim: Text
    kind: Literal["seen", "chain", "otherwise"]
    points: tuple[Point, ...]

    @property
    def lines(self) -> tuple[int, ...]:
        """The numbers of all the lines that the argument rests on."""
        return tuple(sorted({number for point in self.points for number in point.lines}))
