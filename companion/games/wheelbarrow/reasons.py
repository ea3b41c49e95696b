"""Why a card is, or is not, in a place."""

from companion.cards import Card, label, labels
from companion.games.knowledge import Point, Reason, fewest
from companion.games.wheelbarrow.entries import Keep, Peek, Puncture, PutBack, Swap, View, cards_named
from companion.games.wheelbarrow.notation import listed, tell, whose
from companion.games.wheelbarrow.sight import Sight, sight_of
from companion.games.wheelbarrow.tracing import (
    CENTRE,
    FACE_UP,
    SIZES,
    Place,
    cards_seen,
    events_of,
    odds_by_place,
    places_of,
)
from companion.record import Header


def where(place: Place, header: Header) -> str:
    if place in (CENTRE, FACE_UP):
        return "in the centre" if place == CENTRE else "face up"
    return f"in {whose(place, header)} hand"


def why(view: View, card: Card, place: Place) -> Reason | None:
    """For a log that some deal fits."""
    events, header = events_of(view), view.header
    places = places_of(events, card)
    if place in places and len(places) > 1:
        return None
    there = place in places
    claim = f"{label(card)} is {'' if there else 'not '}{where(place, header)}."

    def proves(kept: list[int]) -> bool:
        left = places_of(events_of(view.trusting_only(kept)), card)
        return left == {place} if there else place not in left

    # The latest entries first, since a recent sight of the card makes the shortest story.
    trusted = [line.number for line in reversed(view.lines) if not line.doubted]
    cited = view.trusting_only(fewest(trusted, proves))
    focus, conclusion = _conclusion(cited, card, place)
    points = (*_story(cited, focus), Point(conclusion))
    return Reason(claim, "seen" if _in_sight(sight_of(view), card, place) else "chain", points)


def _in_sight(sight: Sight, card: Card, place: Place) -> bool:
    full = sight.centre is not None if place == CENTRE else len(sight.hands[place]) == SIZES[place]
    return full or card in (*sight.face_up, sight.centre) or sight.holder(card) is not None


def _conclusion(cited: View, card: Card, place: Place) -> tuple[set[Card], str]:
    """The cards that the argument is about, and its last sentence."""
    events, header = events_of(cited), cited.header
    if cards_seen(events) >> card & 1:
        left = sorted(each for each in places_of(events, card) if each is not None)
        options = listed((where(each, header) for each in left), "or")
        if len(left) == 1:
            return {card}, f"So {label(card)} is {options}."
        return {card}, f"So {label(card)} cannot have ended up {where(place, header)}."
    odds = odds_by_place(events)
    others = list(odds[place]) if odds else []
    if len(others) == SIZES[place]:
        return set(others), f"So what is {where(place, header)} is {labels(others)}, and nothing else."
    return set(others), f"So only {listed(map(label, others), 'or')} can be {where(place, header)}."


def _story(cited: View, focus: set[Card]) -> list[Point]:
    """The lines that bear on these cards, and in one breath those that matter for leaving them alone."""
    points, quiet = [], []
    for line in cited.lines:
        entry = line.entry
        named = set(cards_named(entry))
        if line.doubted:
            continue
        if (isinstance(entry, Swap) and not named & focus) or (
            isinstance(entry, Peek | Puncture | PutBack) and not named
        ):
            quiet.append(line.number)
            continue
        text = tell(entry, cited.header)
        if isinstance(entry, Keep) and entry.gives is None:
            text += " That can be any of the three held before, but not the one just taken."
        points.append(Point(text, (line.number,)))
    if quiet:
        turns = "One other turn" if len(quiet) == 1 else f"{len(quiet)} other turns"
        cards = "it" if len(focus) == 1 else "them"
        points.append(Point(f"{turns} could have moved {cards}, and did not.", tuple(quiet)))
    return points
