"""Finds the lines that repeat a wrong card in my hand as entered, since the keypad offered it again."""

from collections.abc import Iterator
from dataclasses import replace

from companion.cards import Card
from companion.games.wheelbarrow.entries import (
    CENTRE,
    FACE_UP,
    Entry,
    Holds,
    Keep,
    Mystery,
    Peek,
    Shows,
    Swap,
    View,
    cards_named,
    high_first,
)
from companion.record import Line, Seat


def _followed(view: View, me: Seat, old: Card, new: Card) -> Iterator[tuple[Line[Entry], Entry]]:
    """The lines that name a card dealt to me, as it moves about, and each with `new` in its place."""
    places = {me}
    for at, line in enumerate(view.lines):
        entry = line.entry
        if isinstance(entry, Swap | Keep):
            if places == {me} and (entry.takes == old or (entry.seat == me and entry.gives == new != old)):
                return  # Either shows that the turns were not tapped from that hand.
            source = FACE_UP if isinstance(entry, Swap) else CENTRE
            if entry.seat in places and entry.gives == old:
                places = {source}
                yield line, replace(entry, gives=new)
            elif source in places and entry.takes == old:
                places = {entry.seat}
                yield line, replace(entry, takes=new)
            elif entry.seat in places and entry.gives is None:
                if new != old and any(new in cards_named(later) for later in view.entries[at:]):
                    return  # Once it was out of sight, somebody entered it from the real card.
                places.add(source)
            elif source in places and entry.takes is None:
                places = places - {source} | {entry.seat}
        elif isinstance(entry, Peek | Mystery) and CENTRE in places and entry.card == old:
            yield line, replace(entry, card=new)
        elif isinstance(entry, Shows) and entry.seat in places and old in entry.cards:
            yield line, replace(entry, cards=high_first(new if card == old else card for card in entry.cards))


def _naming(view: View, me: Seat, cards: set[Card]) -> dict[int, Entry]:
    """The lines, by number, that name any of these cards of my deal as they move about."""
    lines = (line for card in cards for line, _ in _followed(view, me, card, card))
    return {line.number: line.entry for line in lines if cards.intersection(cards_named(line.entry))}


def refilled(view: View, own: Entry, was: Entry | None) -> dict[int, Entry]:
    """The lines that change when my hand is corrected from `was` to `own`, as they would then read.

    With two cards corrected, which became which is not known, so nothing is offered. Without `was`, they
    are the lines that follow a card which I gave away and was not dealt.
    """
    if not isinstance(own, Holds):
        return {}
    if not isinstance(was, Holds):
        given = (entry.gives for entry in view.entries if isinstance(entry, Swap | Keep))
        return _naming(view, own.seat, {card for card in given if card is not None} - {*own.cards})
    old, new = {*was.cards} - {*own.cards}, {*own.cards} - {*was.cards}
    if len(old) != 1:
        return {}
    followed = [*_followed(view, own.seat, *old, *new)]
    if any(len({*cards_named(entry)}) < len(cards_named(entry)) for _, entry in followed):
        return {}
    return {line.number: entry for line, entry in followed if entry != line.entry and not line.doubted}


def unfilled(view: View, own: Entry) -> View:
    """The view with the lines doubted that may have been tapped from this entry of my hand."""
    return view.doubting(_naming(view, own.seat, {*own.cards})) if isinstance(own, Holds) else view
