"""What an entry still says once a player who was left out of the set-up has been added."""

from dataclasses import replace

from companion.games.mystery_hand.entries import AskAll, Entry, Seek
from companion.record import Seat


def without_answers_from(entry: Entry, seats: frozenset[Seat]) -> Entry:
    """The keypad had no key for them, so their silence must not be read as none."""
    if isinstance(entry, AskAll):
        return replace(entry, counts=tuple(sorted((dict(entry.counts) | dict.fromkeys(seats)).items())))
    if isinstance(entry, Seek) and entry.holder is None and not entry.missed:
        return replace(entry, out=entry.out | seats)
    return entry
