"""What can be logged in a hand of Mystery Wheelbarrow."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import assert_never

from companion.cards import Card, rank_of
from companion.record import Record, Seat

HAND_SIZE = 3
CORNERS = 5
TURNS_EACH = 2
ALL_IN = "is all in"

Place = int
"""A seat's hand, or one of these two, which follow the last seat that a table can have."""
CENTRE: Place = 4
FACE_UP: Place = 5


@dataclass(frozen=True)
class Holds:
    """A hand as it was dealt."""

    seat: Seat
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Barrow:
    """The five face-up cards as they were dealt."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Swap:
    """A turn in which a card from the hand is traded for a face-up one."""

    seat: Seat
    gives: Card
    takes: Card


@dataclass(frozen=True)
class Peek:
    """A look at the mystery card, which uses a turn. Only the player sees `card`."""

    seat: Seat
    card: Card | None = None
    undecided: bool = False
    """Whether the look outlasts other players' entries. Until it is ended, the card may have been kept."""


@dataclass(frozen=True)
class Keep:
    """A swap for the mystery card. While the same player's look lasts, it is part of that turn."""

    seat: Seat
    gives: Card | None = None
    takes: Card | None = None


@dataclass(frozen=True)
class PutBack:
    """Ends a peek without waiting for the next turn to say so."""

    seat: Seat


@dataclass(frozen=True)
class Puncture:
    """A turn in which the player changes nothing."""

    seat: Seat


@dataclass(frozen=True)
class Fold:
    """A player gives up the hand."""

    seat: Seat


@dataclass(frozen=True)
class Bet:
    """What a player says in a betting round, other than a fold."""

    seat: Seat
    verb: str
    """`checks`, `bets`, `calls`, `raises` or ALL_IN."""
    amount: int | None = None
    """For a bet, a raise or an all-in, all that the player has then put in during this round."""


@dataclass(frozen=True)
class OutOfChips:
    """A player's last chip has already gone in, on a call, a bet or the ante. They are all in for that."""

    seat: Seat


@dataclass(frozen=True)
class BettingDone:
    """Everyone still in has checked or called."""


@dataclass(frozen=True)
class Mystery:
    """The centre card, turned up after the last turn."""

    card: Card


@dataclass(frozen=True)
class Shows:
    """A hand as it is shown at the showdown."""

    seat: Seat
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Mucks:
    """Gives up at the showdown, unseen."""

    seat: Seat


@dataclass(frozen=True)
class Ruling:
    """The host's word on who takes the pot, which overrules the cards."""

    winners: tuple[Seat, ...]
    runners_up: tuple[tuple[Seat, ...], ...] = ()
    """Who comes next, and next again, for the side pots that the winners cannot take."""

    @property
    def places(self) -> tuple[tuple[Seat, ...], ...]:
        return self.winners, *self.runners_up


Play = Swap | Peek | Keep | Puncture
"""What a turn can be."""
Betting = Bet | OutOfChips | BettingDone
Entry = Holds | Barrow | Play | PutBack | Fold | Betting | Mystery | Shows | Mucks | Ruling
View = Record[Entry]


def looks_after(looks: Mapping[Seat, Peek], entry: Entry) -> dict[Seat, Peek]:
    """The looks that can still be ended once this entry follows them."""
    ender = entry.seat if isinstance(entry, Play | PutBack) else None
    lasting = {seat: look for seat, look in looks.items() if look.undecided and seat != ender}
    return lasting | ({entry.seat: entry} if isinstance(entry, Peek) else {})


def height(card: Card) -> int:
    """A card's rank in poker order, from 0 for a two to 12 for an ace."""
    return (rank_of(card) - 1) % 13


def high_first(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards in poker order, aces first, as every entry keeps them."""
    return tuple(sorted(cards, key=lambda card: (-height(card), card)))


def cards_named(entry: Entry) -> tuple[Card, ...]:
    """The cards whose faces an entry gives."""
    match entry:
        case Holds(_, cards) | Barrow(cards) | Shows(_, cards):
            return cards
        case Swap() | Keep():
            return tuple(card for card in (entry.gives, entry.takes) if card is not None)
        case Peek() | Mystery():
            return () if entry.card is None else (entry.card,)
        case PutBack() | Puncture() | Fold() | Bet() | OutOfChips() | BettingDone() | Mucks() | Ruling():
            return ()
        case _:
            assert_never(entry)
