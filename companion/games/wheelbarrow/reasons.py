"""Why a card is, or is not, in a place."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.cards import Card, label, labels, mask_of
from companion.deduction.halving import fewest
from companion.games.knowledge import Point, Reason
from companion.games.wheelbarrow.entries import Keep, Peek, Play, PutBack, View, cards_named, high_first
from companion.games.wheelbarrow.notation import listed, tell, whose
from companion.games.wheelbarrow.sight import Sight, sight_of
from companion.games.wheelbarrow.tracing import (
    CENTRE,
    FACE_UP,
    SIZES,
    Event,
    Place,
    cards_at,
    cards_seen,
    events_of,
    odds_by_place,
    places_of,
    trace,
)
from companion.record import Header


class _Argument(NamedTuple):
    """A plain fact from which the claim follows."""

    about: set[Card]
    conclusion: str
    holds: Callable[[list[Event]], bool]


def _where(place: Place, header: Header) -> str:
    if place in (CENTRE, FACE_UP):
        return "in the centre" if place == CENTRE else "face up"
    return f"in {whose(place, header)} hand"


def why(view: View, card: Card, place: Place) -> Reason | None:
    """For a log that some deal fits."""
    places = places_of(events_of(view), card)
    if place in places and len(places) > 1:
        return None
    claim = f"{label(card)} is {'' if place in places else 'not '}{_where(place, view.header)}."
    stories = (_story(view, argument) for argument in _arguments(view, card, place, places))
    points = min(stories, key=lambda story: (len(story), sum(len(point.lines) for point in story)))
    return Reason(claim, "seen" if _in_sight(sight_of(view), card, place) else "chain", points)


def _in_sight(sight: Sight, card: Card, place: Place) -> bool:
    full = sight.centre is not None if place == CENTRE else len(sight.hands[place]) == SIZES[place]
    return full or card in (*sight.face_up, sight.centre) or sight.holder(card) is not None


def _arguments(view: View, card: Card, place: Place, places: set[Place | None]) -> Iterator[_Argument]:
    """Where the card is; and what is in the place, when no unseen card can be."""
    events, header = events_of(view), view.header
    if None not in places:
        options = listed((_where(each, header) for each in sorted(p for p in places if p is not None)), "or")
        yield _Argument(
            {card}, f"So {label(card)} is {options}.", lambda kept: places_of(kept, card) <= places
        )
    odds = odds_by_place(events)
    inside = set(odds[place]) if odds else set()
    if (
        place not in places
        and (None in places or len(inside) == SIZES[place])
        and all(cards_seen(events) >> other & 1 for other in inside)
    ):
        names, here = high_first(inside), _where(place, header)
        if len(inside) == SIZES[place]:
            text = f"So {labels(names)} {'is' if len(inside) == 1 else 'are'} {here}, which leaves no room."
        else:
            text = f"So only {listed(map(label, names), 'or')} can be {here}."
        yield _Argument(inside, text, lambda kept: _holds_only(kept, place, inside))


def _holds_only(events: list[Event], place: Place, cards: set[Card]) -> bool:
    return all(len(cards_at(layout, place)) == SIZES[place] for layout in trace(events, mask_of(cards)))


def _story(view: View, argument: _Argument) -> tuple[Point, ...]:
    """The lines that bear on the cards, and in one breath those that matter only for leaving them alone."""
    # The latest entries first, since a recent sight of the card makes the shortest story.
    trusted = [line.number for line in reversed(view.lines) if not line.doubted]
    cited = view.trusting_only(
        fewest(trusted, lambda kept: argument.holds(events_of(view.trusting_only(kept))))
    )
    points, quiet = [], []
    for count, line in enumerate(cited.lines, 1):
        if line.doubted:
            continue
        if _bears_on(cited.first(count), argument.about):
            text = tell(line.entry, view.header)
            if isinstance(line.entry, Keep) and line.entry.gives is None:
                text += " The card left is one of the three held before."
            points.append(Point(text, (line.number,)))
        else:
            quiet.append(line.number)
    if quiet:
        turns = "one other turn" if len(quiet) == 1 else f"{len(quiet)} other turns"
        cards = "it" if len(argument.about) == 1 else "them"
        points.append(Point(f"Nobody moved {cards} in {turns}.", tuple(quiet)))
    return (*points, Point(argument.conclusion))


def _bears_on(so_far: View, about: set[Card]) -> bool:
    """Whether the last entry has anything to do with these cards."""
    entry = so_far.lines[-1].entry
    named = set(cards_named(entry))
    if named & about or not isinstance(entry, Play | PutBack):
        return True
    if not (isinstance(entry, Keep) or (isinstance(entry, Peek) and named)):
        return False
    touched = {entry.seat, CENTRE} if isinstance(entry, Keep) else {CENTRE}
    unseen = events_of(so_far.replacing(so_far.lines[-1].number, type(entry)(entry.seat)))
    return any(places_of(unseen, card) & touched for card in about)
