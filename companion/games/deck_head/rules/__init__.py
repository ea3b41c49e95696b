"""Who sees what, what may be logged, and whose turn it is."""

from companion.cards import codes
from companion.games.deck_head.entries import CrossesOff, Entry, Note, Shows, Wears
from companion.games.deck_head.rules.legal_entries import check as check
from companion.games.deck_head.rules.turn_order import standing as standing
from companion.games.protocol import TURN
from companion.record import Header, Seat


def public(entry: Entry, header: Header) -> Entry | None:
    return None if isinstance(entry, Wears | CrossesOff) else entry


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    if isinstance(entry, CrossesOff):
        return frozenset({entry.seat})
    return frozenset(header.seats) - ({entry.seat} if isinstance(entry, Wears) else set())


def actor(entry: Entry) -> Seat | None:
    return None if isinstance(entry, Wears | Note) else entry.seat


def topic(entry: Entry) -> str:
    if isinstance(entry, Wears):
        return f"wears {entry.seat}"
    if isinstance(entry, Shows):
        return f"shows {entry.seat}"
    # These take no turn, so they must never be mistaken for a second phone's version of one.
    if isinstance(entry, CrossesOff):
        return f"crosses off {entry.seat} {codes(entry.cards)}"
    return f"note {entry.text}" if isinstance(entry, Note) else TURN
