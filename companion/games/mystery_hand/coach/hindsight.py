"""What each seat must have seen, worked back from the cards that came out at the end of a hand."""

from dataclasses import replace
from typing import assert_never

from companion.cards import JOKER, cards_in
from companion.deduction import certainty
from companion.deduction.reduction import Places, unsettled
from companion.errors import Contradiction
from companion.games.mystery_hand import rules
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
)
from companion.games.mystery_hand.variants import owners_look
from companion.record import Line, Record


def _whole(places: Places, pile: int, size: int) -> Cards | None:
    """Give a pile's cards, if they are proved. It does not matter which joker is which."""
    plain = places[pile] & ~constraints.BOTH_JOKERS
    if plain & unsettled(places):
        return None
    return cards_in(plain) + (JOKER,) * (size - plain.bit_count())


def _with_faces(ask: Ask, places: Places) -> Ask:
    """Add the cards that were shown to a request that has only their count, if they are proved."""
    held = places[ask.asked] & ask.group.mask
    if ask.faces or not ask.count or held & unsettled(places):
        return ask
    return replace(ask, faces=cards_in(held) + (JOKER,) * (ask.count - held.bit_count()))


def _filled_in(line: Line[Entry], places: Places) -> Line[Entry]:
    """Add to a line whatever only its own players saw, as far as that is now proved."""
    match entry := line.entry:
        case Ask():
            return line if line.doubted else replace(line, entry=_with_faces(entry, places))
        case AskAll() | Seek() | Declare() | Passes() | Knows():
            return line
        case Holds() | FaceUp() | Shows() | SetsAside() | TurnsUp() | Reveal():
            return line
        case _:
            assert_never(entry)


def recall(record: View) -> View:
    """Add each hand that was never entered but is proved, and the faces that each asker was shown."""
    header = record.header
    try:
        # With no reader, so that nobody's facts are lent to the other seats.
        places = certainty.places(constraints.puzzle(Record(replace(header, me=None), record.lines)))
    except Contradiction:
        return record
    sizes, added = constraints.sizes(header), list[Entry]()
    for seat in header.seats:
        if hand := _whole(places, seat, sizes[seat]):
            added.append(Holds(seat, hand))
        if owners_look(header) and (four := _whole(places, constraints.aside_pile(seat), 4)):
            added.append(SetsAside(seat, four))
    logged = {rules.topic(line.entry) for line in record.lines if not line.doubted}
    filled = Record(header, tuple(_filled_in(line, places) for line in record.lines))
    return filled.extended(entry for entry in added if rules.topic(entry) not in logged)
