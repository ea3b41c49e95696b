"""What a wrongly tapped entry might have stood for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from companion.cards import Card, label
from companion.games.mending import look_alikes
from companion.games.wheelbarrow.entries import (
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Play,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
    high_first,
)
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, seen_cards
from companion.games.wheelbarrow.variants import BETTING
from companion.record import Record
from companion.wording import Message, msg_for

Alternative = tuple[Entry, Message]


def alternatives(view: View, entry: Entry) -> Sequence[Alternative]:
    """What a wrongly tapped entry might have stood for, each with a clause to follow "if"."""
    entries = view.entries
    before = view
    if entry in entries and not isinstance(entry, Mystery | Shows):
        before = view.first(entries.index(entry))
    elif entry in entries:
        before = Record(view.header, tuple(line for line in view.lines if line.entry != entry))
    found = (
        *_other_bets(view, entry),
        *_other_moves(view, entry),
        *_other_cards(view, entry, seen_cards(before, as_written=True)),
    )
    return list(dict(each for each in found if each[0] != entry).items())


def _other_bets(view: View, entry: Entry) -> Iterator[Alternative]:
    """The other kinds of bet that a bet or a fold might have been. An amount cannot be guessed."""
    if not isinstance(entry, Bet | Fold):
        return
    who, amount = view.header.player(entry.seat), entry.amount if isinstance(entry, Bet) else None
    if amount is not None:
        clause = msg_for("after “if”", "{who} raised to {amount}", who=who, amount=amount)
        yield Bet(entry.seat, "raises", amount), clause
        clause = msg_for("after “if”", "{who} bet {amount}", who=who, amount=amount)
        yield Bet(entry.seat, "bets", amount), clause
    if BETTING in view.header.variants:
        yield Bet(entry.seat, "calls"), msg_for("after “if”", "{who} called", who=who)
        yield Bet(entry.seat, "checks"), msg_for("after “if”", "{who} checked", who=who)


def _other_moves(view: View, entry: Entry) -> Iterator[Alternative]:
    """What else a turn might have been: a swap reversed or by another player, or a look ending otherwise."""
    if not isinstance(entry, Play):
        return
    header = view.header
    who = header.player(entry.seat)
    if isinstance(entry, Swap):
        gives, takes = entry.takes, entry.gives
        clause = msg_for(
            "after “if”",
            "{who} gave {gives} and took {takes}",
            who=who,
            gives=label(gives),
            takes=label(takes),
        )
        yield Swap(entry.seat, gives, takes), clause
        for seat in header.seats:
            clause = msg_for("after “if”", "this was {who:your|{who}’s} swap", who=header.player(seat))
            yield replace(entry, seat=seat), clause
    elif isinstance(entry, Keep):
        clause = msg_for("after “if”", "{who} put the mystery card back", who=who)
        yield Peek(entry.seat, entry.takes), clause
    else:
        card = entry.card if isinstance(entry, Peek) else None
        yield Keep(entry.seat, None, card), msg_for("after “if”", "{who} kept the mystery card", who=who)


def _near(card: Card, likely: Sequence[Card | None]) -> list[Card]:
    """The cards that may have been meant for this one: those expected there, then its look-alikes."""
    found = dict.fromkeys((*likely, *look_alikes(card, round_the_corner=True)))
    return [other for other in found if other is not None and other != card]


def _other_cards(view: View, entry: Entry, seen: SeenCards) -> Iterator[Alternative]:
    """The entry with one of its cards changed for another that may have been meant."""
    match entry:
        case Holds() | Barrow() | Shows():
            likely = seen.hands[entry.seat] if isinstance(entry, Shows) else []
            for card in entry.cards:
                for other in _near(card, likely):
                    if other not in entry.cards:
                        cards = high_first(other if each == card else each for each in entry.cards)
                        clause = msg_for(
                            "after “if”", "{card} was {other}", card=label(card), other=label(other)
                        )
                        yield replace(entry, cards=cards), clause
        case Peek() | Mystery():
            for other in [] if entry.card is None else _near(entry.card, [seen.centre]):
                clause = msg_for("after “if”", "the mystery card was {card}", card=label(other))
                yield replace(entry, card=other), clause
        case Swap() | Keep():
            who = view.header.player(entry.seat)
            offered = seen.face_up if isinstance(entry, Swap) else [seen.centre]
            for other in [] if entry.gives is None else _near(entry.gives, seen.hands[entry.seat]):
                if other != entry.takes:
                    clause = msg_for("after “if”", "{who} gave {card}", who=who, card=label(other))
                    yield replace(entry, gives=other), clause
            for other in [] if entry.takes is None else _near(entry.takes, offered):
                if other != entry.gives:
                    clause = msg_for("after “if”", "{who} took {card}", who=who, card=label(other))
                    yield replace(entry, takes=other), clause
        case PutBack() | Puncture() | Fold() | Bet() | OutOfChips() | BettingDone() | Mucks() | Ruling():
            pass
        case _:
            assert_never(entry)
