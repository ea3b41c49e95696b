"""What the keypad fills in from my own cards: my answers, and those cards when I lay them face up."""

from dataclasses import replace
from typing import assert_never

from companion.cards import JOKER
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
    Request,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
)
from companion.games.mystery_hand.rules.unentered import recounted
from companion.games.mystery_hand.variants import may_pad, most_shown
from companion.record import Header, Line

Own = Holds | SetsAside
"""An entry of a seat's own cards."""


def _among(entry: Ask | AskAll, cards: Cards) -> Cards:
    """Pick out the cards that are in the request's group."""
    return tuple(card for card in cards if card in entry.group.cards)


def _count(entry: Ask | AskAll, given: int, hand: Cards, was: Cards | None, padded: bool) -> int:
    """Work out my count from `hand`, where `given` was logged while my hand read as `was`.

    Any jokers that were added to the answer stay in it, as far as the hand has them.
    """
    real, jokers = len(_among(entry, hand)), hand.count(JOKER) * padded
    if real <= given <= real + jokers:
        return given
    return real + (0 if was is None else max(0, min(jokers, given - len(_among(entry, was)))))


def _answered(entry: Request, hand: Holds, was: Cards | None, header: Header) -> Entry:
    """Make my answer to a request agree with this hand."""
    me, cards = hand.seat, hand.cards
    if isinstance(entry, Ask) and entry.asked == me and entry.count is not None:
        if entry.count and not entry.faces:
            return replace(entry, count=_count(entry, entry.count, cards, was, padded=True))
        faces = _among(entry, cards) + (JOKER,) * min(entry.faces.count(JOKER), cards.count(JOKER))
        return replace(entry, count=len(faces), faces=faces)
    if isinstance(entry, AskAll) and (given := entry.answers(header.seats).get(me)) is not None:
        count = _count(entry, given, cards, was, may_pad(header, everyone=True))
        # If the others' counts leave no room for mine, one of them is wrong too.
        has_room = entry.total - given + count <= most_shown(header, everyone=True)
        return recounted(entry, {me: count if has_room else None}, header)
    if isinstance(entry, Seek) and not entry.missed and me not in (entry.seat, *entry.out):
        if entry.holder == me and entry.card not in cards:
            return replace(entry, holder=None, missed=True)
        if entry.holder is None and entry.card in cards:
            return replace(entry, holder=me)
    return entry


def _filled(entry: Entry, own: Own, was: Cards | None, header: Header) -> Entry:
    """Make an entry agree with my own cards. It is unchanged if it does, or owes nothing to them."""
    match entry:
        case Shows() | TurnsUp():
            laid_down = entry.seat == own.seat and isinstance(entry, Shows) == isinstance(own, Holds)
            return replace(entry, cards=own.cards) if laid_down else entry
        case Ask() | AskAll() | Seek():
            return _answered(entry, own, was, header) if isinstance(own, Holds) else entry
        case Declare() | Passes() | Knows() | Holds() | FaceUp() | SetsAside() | Reveal():
            return entry
        case _:
            assert_never(entry)


def refilled(view: View, own: Entry, was: Entry | None) -> dict[int, Entry]:
    """Give, by number, the lines that would read otherwise had the keypad filled them in from `own`.

    With `was`, an earlier wording of those cards, only lines that agree with it are changed.
    """
    if not isinstance(own, Own) or not isinstance(was, Own | None):
        return {}
    lines = (
        line
        for line in view.lines
        if not line.doubted and (was is None or _filled(line.entry, was, None, view.header) == line.entry)
    )
    redone = ((line, _filled(line.entry, own, was.cards if was else None, view.header)) for line in lines)
    return {line.number: entry for line, entry in redone if entry != line.entry}


def _unfilled(line: Line[Entry], own: Own, header: Header) -> Line[Entry]:
    """Take out of a line whatever the keypad may have filled in from my own cards."""
    entry, me = line.entry, own.seat
    if _filled(entry, own, None, header) != entry:
        return line
    if isinstance(entry, Shows | TurnsUp):
        return replace(line, doubted=line.doubted or (entry.seat, entry.cards) == (me, own.cards))
    if not isinstance(own, Holds):
        return line
    if isinstance(entry, Ask) and entry.asked == me:
        entry = replace(entry, count=None, faces=())
    elif isinstance(entry, AskAll) and me in entry.answers(header.seats):
        entry = recounted(entry, {me: None}, header)
    elif isinstance(entry, Seek) and entry.holder == me:
        entry = replace(entry, holder=None, missed=True)
    elif isinstance(entry, Seek) and entry.holder is None and not entry.missed and entry.seat != me:
        entry = replace(entry, out=entry.out | {me})
    return replace(line, entry=entry)


def unfilled(view: View, own: Entry) -> View:
    """Take out of a view what may have been filled in from `own`, and so is no evidence for it."""
    if not isinstance(own, Own):
        return view
    return replace(view, lines=tuple(_unfilled(line, own, view.header) for line in view.lines))
