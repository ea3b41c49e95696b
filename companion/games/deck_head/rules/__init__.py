"""Who sees what, what may be logged, and whose turn it is."""

from typing import assert_never

from companion.cards import DECK, codes
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Passes,
    Shows,
    Wears,
)
from companion.games.deck_head.rules.legal_entries import check as check
from companion.games.deck_head.rules.turn_order import standing as standing
from companion.games.protocol import TURN
from companion.record import Header, Seat


def public(entry: Entry, header: Header) -> Entry | None:
    """The entry if everybody sees it. No entry of this game is seen only in part."""
    match entry:
        case Wears() | CrossesOff():
            return None
        case Asks() | AsksOther() | Guesses() | Passes() | Shows() | Note():
            return entry
        case _:
            assert_never(entry)


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    """The seats that see the entry. A card on a head is seen by all but its wearer."""
    match entry:
        case Wears():
            return frozenset(header.seats) - {entry.seat}
        case CrossesOff():
            return frozenset({entry.seat})
        case Asks() | AsksOther() | Guesses() | Passes() | Shows() | Note():
            return frozenset(header.seats)
        case _:
            assert_never(entry)


def actor(entry: Entry) -> Seat | None:
    """The player who did it, or None for a card that was dealt and for a note."""
    match entry:
        case Wears() | Note():
            return None
        case Asks() | AsksOther() | Guesses() | Passes() | Shows() | CrossesOff():
            return entry.seat
        case _:
            assert_never(entry)


def topic(entry: Entry) -> str:
    """What the entry is about, by which two phones' versions of one event are matched."""
    match entry:
        case Asks() | AsksOther() | Guesses() | Passes():
            return TURN
        case Wears():
            return f"wears {entry.seat}"
        case Shows():
            return f"shows {entry.seat}"
        # These take no turn, so they must never be mistaken for a second phone's version of one.
        case CrossesOff():
            return f"crosses off {entry.seat} {codes(entry.cards)}"
        case Note():
            return f"note {entry.text}"
        case _:
            assert_never(entry)


def sample_deal(header: Header) -> list[Entry]:
    """The entries that open a hand, with the first cards of the deck: one on each head."""
    return [Wears(seat, DECK[seat]) for seat in header.seats]
