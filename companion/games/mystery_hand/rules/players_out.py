"""Players who were not asked, being out of the game or added to it later.

They answer nothing, so a request notes who they were. Otherwise their silence would be read as none.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Declare,
    Entry,
    Reveal,
    Seek,
    Shows,
    View,
    leaver,
)
from companion.record import Seat
from companion.wording import Message, msg


def _with_those_out(entries: Sequence[Entry]) -> Iterator[tuple[Entry, frozenset[Seat]]]:
    """Pair each entry with the players who were out before it."""
    out: frozenset[Seat] = frozenset()
    for entry in entries:
        yield entry, out
        if (seat := leaver(entry)) is not None:
            out |= {seat}


def _without(entry: Entry, out: frozenset[Seat]) -> Entry:
    """Mark a request as not put to these players. Anyone logged as showing a card is taken at their word."""
    if isinstance(entry, Ask) and entry.asked in out and entry.count == 0:
        return replace(entry, count=None)
    if out and isinstance(entry, Seek):
        return replace(entry, out=entry.out | out - {entry.seat, entry.holder})
    if out and isinstance(entry, AskAll):
        counts = tuple((seat, count) for seat, count in entry.counts if count or seat not in out)
        return replace(entry, counts=counts, out=entry.out | out - {entry.seat, *dict(counts)})
    return entry


def spell_out(entries: Sequence[Entry]) -> list[Entry]:
    """Note in each request who was out, so that it means the same without the entries before it."""
    return [_without(entry, out) for entry, out in _with_those_out(entries)]


def left_out(view: View) -> dict[Seat, dict[int, Entry]]:
    """Find the requests not put to a player whom no earlier entry puts out, as if they had been asked."""
    found: dict[Seat, dict[int, Entry]] = {}
    for line, (entry, out) in zip(view.lines, _with_those_out(view.entries), strict=True):
        if isinstance(entry, AskAll | Seek):
            for seat in sorted(entry.out - out):
                found.setdefault(seat, {})[line.number] = replace(entry, out=entry.out - {seat})
    return found


def stray_hands(view: View) -> dict[int, Message]:
    """Find, by line number, the hands that put a player out though no wrong declaration is logged."""
    header, found = view.header, {}
    declared = {leaver(entry) for entry in view.entries if isinstance(entry, Declare)}
    for line, (entry, out) in zip(view.lines, _with_those_out(view.entries), strict=True):
        won = isinstance(entry, Declare) and entry.right
        if won or isinstance(entry, Reveal) or len(out) >= len(header.players) - 1:
            break
        if isinstance(entry, Shows) and entry.seat not in declared:
            found[line.number] = msg(
                "{Who:you count|{who} counts} as out, with a hand face up, but the log has no wrong "
                "declaration for that.",
                who=header.player(entry.seat),
            )
    return found


def abridge(entries: Sequence[Entry]) -> list[Entry]:
    """Leave out of each request the players whom `spell_out` would put back."""
    return [
        replace(entry, out=entry.out - out) if out and isinstance(entry, AskAll | Seek) else entry
        for entry, out in _with_those_out(entries)
    ]


def without_answers_from(entry: Entry, seats: frozenset[Seat]) -> Entry:
    """Mark an entry as lacking the answers of players who were added after it was logged.

    The keypad had no key for them, so their silence must not be read as none.
    """
    if isinstance(entry, AskAll):
        return replace(entry, counts=tuple(sorted((dict(entry.counts) | dict.fromkeys(seats)).items())))
    if isinstance(entry, Seek) and entry.holder is None and not entry.missed:
        return replace(entry, out=entry.out | seats)
    return entry
