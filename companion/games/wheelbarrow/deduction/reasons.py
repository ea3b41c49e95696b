"""Why a card is, or is not, in a place."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from companion.cards import Card, label, labels, mask_of
from companion.deduction.minimal_sets import fewest
from companion.games.knowledge import Point, Reason
from companion.games.wheelbarrow.entries import (
    CENTRE,
    Keep,
    Peek,
    Place,
    Play,
    PutBack,
    View,
    cards_named,
    high_first,
)
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, seen_cards
from companion.games.wheelbarrow.rules.tracing import (
    SIZES,
    Event,
    cards_at,
    cards_seen,
    events_of,
    odds_by_place,
    places_of,
    trace,
)
from companion.games.wheelbarrow.text import tell, where
from companion.wording import Message, Text, any_of, counted, msg, spaced


class _Argument(NamedTuple):
    """A plain statement about some cards from which the claim follows, with a test of whether it holds."""

    about: set[Card]
    conclusion: Message
    holds: Callable[[list[Event]], bool]


def why(view: View, card: Card, place: Place) -> Reason | None:
    """The shortest proof that a card is, or is not, in a place; None if unsettled. Some deal must fit."""
    places = places_of(events_of(view), card)
    if place in places and len(places) > 1:
        return None
    claim = msg("{card} is {where}.") if place in places else msg("{card} is not {where}.")
    proofs = (_proof(view, argument) for argument in _arguments(view, card, place, places))
    points = min(proofs, key=lambda proof: (len(proof), sum(len(point.lines) for point in proof)))
    kind: Literal["seen", "chain"] = "seen" if _plain_to_see(seen_cards(view), card, place) else "chain"
    return Reason(claim.given(card=label(card), where=where(place, view.header)), kind, points)


def _plain_to_see(seen: SeenCards, card: Card, place: Place) -> bool:
    """Whether the cards in sight settle it, because the place is full or the card has been seen."""
    full = seen.centre is not None if place == CENTRE else len(seen.hands[place]) == SIZES[place]
    return full or card in (*seen.shared, *seen.held)


def _arguments(view: View, card: Card, place: Place, places: set[Place | None]) -> Iterator[_Argument]:
    """The ways to argue the claim: from where the card is, or from what fills the place."""
    events, header = events_of(view), view.header
    if None not in places:
        options = any_of(where(each, header) for each in sorted(p for p in places if p is not None))
        text = msg("So {card} is {where}.", card=label(card), where=options)
        yield _Argument({card}, text, lambda kept: places_of(kept, card) <= places)
    odds = odds_by_place(events)
    inside = set(odds[place]) if odds else set()
    if (
        place not in places
        and (None in places or len(inside) == SIZES[place])
        and all(cards_seen(events) >> other & 1 for other in inside)
    ):
        cards, here = high_first(inside), where(place, header)
        if len(cards) == SIZES[place]:
            text = counted(
                "So {cards} is {where}, which leaves no room.",
                "So {cards} are {where}, which leaves no room.",
                len(cards),
                cards=labels(cards),
                where=here,
            )
        else:
            text = msg("So only {cards} can be {where}.", cards=any_of(map(label, cards)), where=here)
        yield _Argument(inside, text, lambda kept: _holds_only(kept, place, inside))


def _holds_only(events: list[Event], place: Place, cards: set[Card]) -> bool:
    """Whether the place is filled from these cards in every layout that fits."""
    return all(len(cards_at(layout, place)) == SIZES[place] for layout in trace(events, mask_of(cards)))


def _proof(view: View, argument: _Argument) -> tuple[Point, ...]:
    """The points of an argument: each line that bears on its cards, the rest in one, and the conclusion."""
    # The latest entries first, since a recent sight of the card makes the shortest proof.
    trusted = [line.number for line in reversed(view.lines) if not line.doubted]
    cited = view.trusting_only(
        fewest(trusted, lambda kept: argument.holds(events_of(view.trusting_only(kept))))
    )
    points, quiet = [], []
    for count, line in enumerate(cited.lines, 1):
        if line.doubted:
            continue
        if _bears_on(cited.first(count), argument.about):
            text: Text = tell(line.entry, view.header)
            if isinstance(line.entry, Keep) and line.entry.gives is None:
                text = spaced(text, msg("The card left is one of the three held before."))
            points.append(Point(text, (line.number,)))
        else:
            quiet.append(line.number)
    if quiet:
        points.append(Point(_left_alone(len(argument.about), len(quiet)), tuple(quiet)))
    return (*points, Point(argument.conclusion))


def _left_alone(cards: int, turns: int) -> Message:
    """The sentence that covers the turns in which these cards were not moved."""
    if cards == 1:
        return counted("Nobody moved it in one other turn.", "Nobody moved it in {count} other turns.", turns)
    return counted("Nobody moved them in one other turn.", "Nobody moved them in {count} other turns.", turns)


def _bears_on(so_far: View, about: set[Card]) -> bool:
    """Whether the last entry has anything to do with these cards."""
    entry = so_far.lines[-1].entry
    named = set(cards_named(entry))
    if named & about or not isinstance(entry, Play | PutBack):
        return True
    may_trade = isinstance(entry, Keep) or (isinstance(entry, Peek) and entry.undecided)
    if not isinstance(entry, Keep | Peek) or not (may_trade or named):
        return False
    touched = {entry.seat, CENTRE} if may_trade else {CENTRE}
    unseen = events_of(so_far.replacing(so_far.lines[-1].number, type(entry)(entry.seat)))
    return any(places_of(unseen, card) & touched for card in about)
