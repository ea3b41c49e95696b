"""What can happen in a hand of Mystery Hand. Cards are kept sorted, and either joker is JOKER."""

from dataclasses import dataclass
from typing import Literal, assert_never

from companion.cards import GROUPS, Card, Group
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToDeclare, ToSeek
from companion.record import Record, Seat

Cards = tuple[Card, ...]
Extent = Literal["all", "none", "exactly", "at least", "at most"]

_GROUP_OF = {tuple(sorted(group.cards)): group for group in GROUPS}


@dataclass(frozen=True)
class Holds:
    """The hand that a player was dealt, which only they see."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True)
class FaceUp:
    """The cards left over from an uneven deal, which lie face up."""

    cards: Cards


@dataclass(frozen=True)
class Ask:
    """A request for a group, put to one player."""

    seat: Seat
    asked: Seat
    group: Group
    count: int | None
    """How many cards were shown, or None if the answer was missed."""
    faces: Cards = ()
    """All the cards shown, or none if only their backs were seen."""

    @property
    def move(self) -> ToAsk:
        return ToAsk(self.seat, self.asked, self.group)


@dataclass(frozen=True)
class AskAll:
    """A request for a group, put to everyone."""

    seat: Seat
    group: Group
    counts: tuple[tuple[Seat, int | None], ...]
    """Each player's count in seat order, without those who showed none. None is a missed answer."""
    out: frozenset[Seat] = frozenset()
    """Who was not asked, being out of the game."""

    @property
    def move(self) -> ToAskAll:
        return ToAskAll(self.seat, self.group)

    @property
    def total(self) -> int:
        return sum(count or 0 for _, count in self.counts)

    def answers(self, seats: range) -> dict[Seat, int | None]:
        """Give the count of each player who was asked, zeros included."""
        named = dict(self.counts)
        return {seat: named.get(seat, 0) for seat in seats if seat != self.seat and seat not in self.out}


@dataclass(frozen=True)
class Seek:
    """A request for a single card, which its holder shows to everyone."""

    seat: Seat
    card: Card
    holder: Seat | None
    """Who showed it. None if nobody did, or if the answer was missed."""
    missed: bool = False
    out: frozenset[Seat] = frozenset()
    """Who was not asked, being out of the game."""

    @property
    def move(self) -> ToSeek:
        return ToSeek(self.seat, self.card)


@dataclass(frozen=True)
class Declare:
    """A player names four cards as the mystery hand. They win if right, and are out if wrong."""

    seat: Seat
    cards: Cards
    right: bool

    @property
    def move(self) -> ToDeclare:
        return ToDeclare(self.seat, self.cards)


@dataclass(frozen=True)
class Passes:
    """Where a player may declare straight after their request, they choose not to."""

    seat: Seat


@dataclass(frozen=True)
class Shows:
    """A whole hand, laid face up."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True)
class SetsAside:
    """In a two-player form, the four that the opponent seeks, as their owner saw them."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True)
class TurnsUp:
    """In a two-player form, a player's own four, turned for both to see."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True)
class Reveal:
    """The mystery hand, turned over for all to see."""

    cards: Cards


@dataclass(frozen=True)
class Knows:
    """A fact: how many of some cards are in a hand. It takes no turn, and is its writer's alone."""

    writer: Seat
    holder: Seat | None
    """Whose hand it is, or None for the mystery hand that the writer seeks."""
    cards: Cards
    extent: Extent
    count: int = 0

    @property
    def is_count(self) -> bool:
        """Whether it gives a number of the cards, and not all or none of them."""
        return self.extent not in ("all", "none")

    @property
    def least(self) -> int:
        """The fewest of the cards that the hand can have."""
        return len(self.cards) if self.extent == "all" else 0 if self.extent == "at most" else self.count

    @property
    def most(self) -> int:
        """The most of the cards that the hand can have."""
        return len(self.cards) if self.extent in ("all", "at least") else min(self.count, len(self.cards))

    @property
    def group(self) -> Group | None:
        """The set or run that the cards make, if they make one."""
        return _GROUP_OF.get(self.cards)


Request = Ask | AskAll | Seek
WholePile = Holds | FaceUp | Shows | SetsAside | TurnsUp | Reveal
"""The entries that give every card of one pile."""
Entry = Holds | FaceUp | Ask | AskAll | Seek | Declare | Passes | Shows | SetsAside | TurnsUp | Reveal | Knows
View = Record[Entry]


def is_ruling(entry: Entry) -> bool:
    """Say whether an entry rules cards in or out of the mystery hand, on its writer's word alone."""
    return isinstance(entry, Knows) and entry.holder is None


def leaver(entry: Entry) -> Seat | None:
    """Say whom an entry puts out. An exposed hand does too, in case its declaration was not logged."""
    match entry:
        case Shows():
            return entry.seat
        case Declare():
            return None if entry.right else entry.seat
        case Ask() | AskAll() | Seek() | Passes() | Knows():
            return None
        case Holds() | FaceUp() | SetsAside() | TurnsUp() | Reveal():
            return None
        case _:
            assert_never(entry)
