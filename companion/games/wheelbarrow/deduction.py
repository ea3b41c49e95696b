"""What the centre card and each hand could be."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.cards import Card, label, rank_of, suit_of
from companion.deduction.halving import fewest
from companion.errors import Contradiction
from companion.games.knowledge import MAX_LISTED_HANDS, Effort, Knowledge, Reason
from companion.games.wheelbarrow import reasons
from companion.games.wheelbarrow.entries import (
    Barrow,
    Entry,
    Holds,
    Keep,
    Mystery,
    Peek,
    Play,
    Shows,
    Swap,
    View,
    high_first,
)
from companion.games.wheelbarrow.notation import mention, whose
from companion.games.wheelbarrow.sight import Sight, sight_of
from companion.games.wheelbarrow.tracing import CENTRE, FACE_UP, events_of, odds_by_place, trace
from companion.games.wheelbarrow.turns import against_the_rules
from companion.record import Record, Seat

_SOMETIMES = 0.5
"""Stands for odds that are not worked out."""


def seen(view: View) -> Knowledge:
    sight = sight_of(view)
    placed = {*sight.face_up, sight.centre, *(card for hand in sight.hands for card in hand)}
    loose = dict.fromkeys((card for card in range(52) if card not in placed), _SOMETIMES)
    return Knowledge(
        mystery=loose if sight.centre is None else {sight.centre: 1.0},
        size=1,
        players={
            seat: (loose if len(hand) < 3 else {}) | dict.fromkeys(hand, 1.0)
            for seat, hand in enumerate(sight.hands)
        },
        elsewhere=dict.fromkeys(sight.face_up, "face up"),
        precision="none",
    )


def deduce(view: View, effort: Effort) -> Knowledge:
    """The odds are always exact, whatever the effort."""
    odds = None if against_the_rules(view) else odds_by_place(events_of(view))
    if odds is None:
        raise Contradiction
    likeliest = sorted(odds[CENTRE].items(), key=lambda each: -each[1])
    return Knowledge(
        mystery=odds[CENTRE],
        size=1,
        players={seat: odds[seat] for seat in view.header.seats},
        elsewhere={card: "face up" for card, chance in odds[FACE_UP].items() if chance == 1},
        hands=tuple(((card,), p) for card, p in likeliest) if len(likeliest) <= MAX_LISTED_HANDS else (),
    )


def fits(view: View) -> bool:
    return not against_the_rules(view) and bool(trace(events_of(view)))


def conflict(view: View) -> tuple[int, ...]:
    suspects = against_the_rules(view) or [line.number for line in view.lines if not line.doubted]
    # Minimal sets differ in size, and neither end of the log always gives the smaller one.
    orders = (suspects, suspects[::-1])
    return min((fewest(order, lambda kept: not fits(view.trusting_only(kept))) for order in orders), key=len)


def chance(view: View, cards: Sequence[Card]) -> tuple[float, bool]:
    centre = deduce(view, Effort.EXACT).mystery
    return (centre.get(cards[0], 0.0) if len(cards) == 1 else 0.0), True


def why(view: View, card: Card, seat: Seat | None) -> Reason | None:
    return reasons.why(view, card, CENTRE if seat is None else seat) if fits(view) else None


def alternatives(view: View, entry: Entry) -> Sequence[tuple[Entry, str]]:
    entries = view.entries
    before = view
    if entry in entries and not isinstance(entry, Mystery | Shows):
        before = view.first(entries.index(entry))
    elif entry in entries:
        before = Record(view.header, tuple(line for line in view.lines if line.entry != entry))
    found = (*_other_moves(view, entry), *_other_cards(view, entry, sight_of(before, as_written=True)))
    return list(dict(each for each in found if each[0] != entry).items())


def _other_moves(view: View, entry: Entry) -> Iterator[tuple[Entry, str]]:
    if not isinstance(entry, Play):
        return
    header = view.header
    who = mention(entry.seat, header)
    if isinstance(entry, Swap):
        reverse = Swap(entry.seat, entry.takes, entry.gives)
        yield reverse, f"{who} gave {label(reverse.gives)} and took {label(reverse.takes)}"
        for seat in header.seats:
            yield replace(entry, seat=seat), f"this was {whose(seat, header)} swap"
    elif isinstance(entry, Keep):
        yield Peek(entry.seat, entry.takes), f"{who} put the mystery card back"
    else:
        card = entry.card if isinstance(entry, Peek) else None
        yield Keep(entry.seat, None, card), f"{who} kept the mystery card"


def _near(card: Card, likely: Sequence[Card | None]) -> list[Card]:
    """The cards expected there, the same rank in another suit, and a rank either way."""
    beside = (suit_of(card) * 13 + (rank_of(card) + step) % 13 for step in (-1, 1))
    found = dict.fromkeys((*likely, *range(rank_of(card), 52, 13), *beside))
    return [other for other in found if other is not None and other != card]


def _other_cards(view: View, entry: Entry, sight: Sight) -> Iterator[tuple[Entry, str]]:
    match entry:
        case Holds() | Barrow() | Shows():
            likely = sight.hands[entry.seat] if isinstance(entry, Shows) else []
            for card in entry.cards:
                for other in _near(card, likely):
                    if other not in entry.cards:
                        cards = high_first(other if each == card else each for each in entry.cards)
                        yield replace(entry, cards=cards), f"{label(card)} was {label(other)}"
        case Peek() | Mystery() if entry.card is not None:
            for other in _near(entry.card, [sight.centre]):
                yield replace(entry, card=other), f"the mystery card was {label(other)}"
        case Swap() | Keep():
            who = mention(entry.seat, view.header)
            offered = sight.face_up if isinstance(entry, Swap) else [sight.centre]
            for other in [] if entry.gives is None else _near(entry.gives, sight.hands[entry.seat]):
                if other != entry.takes:
                    yield replace(entry, gives=other), f"{who} gave {label(other)}"
            for other in [] if entry.takes is None else _near(entry.takes, offered):
                if other != entry.gives:
                    yield replace(entry, takes=other), f"{who} took {label(other)}"
