"""Entries as sentences, said to one seat."""

from collections.abc import Iterable

from companion.cards import JOKER, label, labels
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Passes,
    Reveal,
    Seek,
    SetsAside,
    Shows,
)
from companion.record import Header, Seat


def who(header: Header, seat: Seat) -> str:
    """A player's name within a sentence."""
    return "you" if seat == header.me else header.players[seat]


def subject(header: Header, seat: Seat) -> str:
    """A player's name to open a sentence."""
    return "You" if seat == header.me else header.players[seat]


def whose(header: Header, seat: Seat) -> str:
    return "your" if seat == header.me else f"{header.players[seat]}’s"


def does(header: Header, seat: Seat, plain: str, third: str = "") -> str:
    """`You win`, `Ann wins`."""
    return f"You {plain}" if seat == header.me else f"{header.players[seat]} {third or plain + 's'}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def _faces(cards: Cards) -> str:
    jokers = ("", "a joker", "both jokers")[cards.count(JOKER)]
    return " and ".join(filter(None, (labels(card for card in cards if card != JOKER), jokers)))


def _answers(entry: AskAll, header: Header) -> str:
    shown = [(who(header, seat), count) for seat, count in entry.counts if count]
    missed = [whose(header, seat) for seat, count in entry.counts if count is None]
    said = [f"{name} {'' if index else 'showed '}{count}" for index, (name, count) in enumerate(shown)]
    parts = [", ".join(said)] if said else [] if missed else ["nobody showed any"]
    if missed:
        parts.append(f"{listed(missed)} answer{' was' if len(missed) == 1 else 's were'} missed")
    return "; ".join(parts)


def tell(entry: Entry, header: Header) -> str:
    if isinstance(entry, FaceUp):
        return f"Face up: {_faces(entry.cards)}."
    if isinstance(entry, Reveal):
        return f"The mystery hand was {labels(entry.cards)}."
    name = subject(header, entry.seat)
    if isinstance(entry, Ask):
        shown = _faces(entry.faces) or entry.count or "none"
        answer = "the answer was missed" if entry.count is None else f"{shown} shown"
        return f"{name} asked {who(header, entry.asked)} for {entry.group.label}: {answer}."
    if isinstance(entry, AskAll):
        return f"{name} asked everyone for {entry.group.label}: {_answers(entry, header)}."
    if isinstance(entry, Seek):
        holder = "nobody" if entry.holder is None else who(header, entry.holder)
        answer = "the answer was missed" if entry.missed else f"{holder} showed it"
        return f"{name} sought {label(entry.card)}: {answer}."
    if isinstance(entry, Passes):
        return f"{name} chose not to declare."
    cards = _faces(entry.cards)
    if isinstance(entry, Declare):
        return f"{name} declared {cards}: {'right' if entry.right else 'wrong'}."
    if isinstance(entry, Holds):
        return f"{does(header, entry.seat, 'hold')} {cards}."
    if isinstance(entry, Shows):
        return f"{name} laid {cards} face up."
    return f"{name} {'set aside' if isinstance(entry, SetsAside) else 'turned up'} {cards}."
