"""What a player may choose to do. With its answer, a move becomes the entry of the like name."""

from dataclasses import dataclass
from typing import assert_never

from companion.cards import Card, Group
from companion.record import Seat


@dataclass(frozen=True)
class ToAsk:
    """Ask one player for a group."""

    seat: Seat
    asked: Seat
    group: Group


@dataclass(frozen=True)
class ToAskAll:
    """Ask everyone for a group."""

    seat: Seat
    group: Group


@dataclass(frozen=True)
class ToSeek:
    """Ask everyone for a single card."""

    seat: Seat
    card: Card


@dataclass(frozen=True)
class ToDeclare:
    """Name four cards as the mystery hand."""

    seat: Seat
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class ToTurnUp:
    """In the blind form a player commits to declaring by turning up their own four."""

    seat: Seat


@dataclass(frozen=True)
class ToPass:
    """Let go the chance to declare straight after a request."""

    seat: Seat


ToRequest = ToAsk | ToAskAll | ToSeek
Move = ToRequest | ToDeclare | ToTurnUp | ToPass


def wanted(request: ToRequest) -> int:
    """Give the cards asked for, as a mask."""
    match request:
        case ToAsk() | ToAskAll():
            return request.group.mask
        case ToSeek():
            return 1 << request.card
        case _:
            assert_never(request)
