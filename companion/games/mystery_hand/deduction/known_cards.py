"""Where the cards are known to be, put in the terms that every game shares."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from companion.cards import DECK, JOKER, JOKERS, Card, cards_in
from companion.deduction import certainty
from companion.deduction.constraints import Constraint, Puzzle
from companion.deduction.reduction import Places, simple_places, unsettled
from companion.games.knowledge import FACE_UP, SET_ASIDE, Elsewhere, Knowledge, Odds
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import FaceUp, Holds, SetsAside, View
from companion.games.mystery_hand.variants import has_jokers, owners_look, two_sided
from companion.record import Header, Seat

HIDDEN = 4
_UNRATED = 0.5
"""Stands for the odds of a card that is known only to be possible."""
_ESTIMATE_SLACK = 0.2
"""How far short an estimate of a pile's jokers may fall."""


def from_odds(
    header: Header,
    odds: Sequence[Odds],
    precision: Literal["exact", "estimate", "none"],
    hands: Mapping[int, float],
) -> Knowledge:
    """Turn each pile's odds into Knowledge. `hands` has the odds of each mask that the sought pile may be."""
    piles = [{card: each[card] for card in sorted(each) if card < JOKER} for each in odds]
    target = constraints.target(header)
    aside = SET_ASIDE if two_sided(header) else FACE_UP
    others = [each for pile, each in enumerate(piles) if pile not in header.seats and pile != target]
    listed = [(cards_in(hand), value) for hand, value in hands.items()]
    return Knowledge(
        mystery=piles[target],
        size=HIDDEN,
        players={seat: piles[seat] for seat in header.seats},
        elsewhere={card: aside for each in others for card, value in each.items() if value == 1},
        precision=precision,
        hands=tuple(sorted(listed, key=lambda hand: (-round(hand[1], 12), hand[0]))),
    )


def from_places(header: Header, places: Places) -> Knowledge:
    """Turn each pile's possible cards into Knowledge that has no odds."""
    loose = unsettled(places)
    odds = [{card: _UNRATED if loose >> card & 1 else 1.0 for card in cards_in(each)} for each in places]
    return from_odds(header, odds, "none", {})


def _can_hold_at_most(puzzle: Puzzle, pile: int, most: int) -> bool:
    """Say whether some deal gives the pile no more than so many jokers."""
    fewer = Constraint(pile, constraints.BOTH_JOKERS, 0, most, 0)
    return certainty.fits(Puzzle(puzzle.sizes, (*puzzle.constraints, fewer)))


def known_jokers(view: View, odds: Sequence[Odds] = ()) -> tuple[Seat | Elsewhere, ...]:
    """Give a place for each joker that was seen or, given each pile's odds, is proved.

    Nobody can tell the two apart, so this goes by a count for each pile, and never gives odds.
    """
    if not has_jokers(view.header):
        return ()
    counts = [0] * len(constraints.sizes(view.header))
    for _, pile, cards in constraints.faces_seen(view):
        counts[pile] = max(counts[pile], cards.count(JOKER))
    for pile, each in enumerate(odds):
        # A pile cannot be sure of more than it has on average, which spares nearly every search.
        average = sum(each.get(joker, 0) for joker in JOKERS) + _ESTIMATE_SLACK
        while counts[pile] + 1 <= average and not _can_hold_at_most(
            constraints.puzzle(view), pile, counts[pile]
        ):
            counts[pile] += 1
    places = [pile if pile in view.header.seats else FACE_UP for pile in range(len(counts))]
    return tuple(place for place, count in zip(places, counts, strict=True) for _ in range(count))[:2]


def seen(view: View) -> Knowledge:
    """Give only the cards seen directly. Where one was seen in two places, the later is shown."""
    sizes = constraints.sizes(view.header)
    lies: dict[Card, int] = {}
    whole = set()
    for pile, cards in constraints.cards_placed(view):
        if len(cards) == sizes[pile]:
            whole.add(pile)
            lies = {card: place for card, place in lies.items() if place != pile}
        lies |= {card: pile for card in cards if card != JOKER}

    def possible(pile: int) -> Odds:
        cards = (card for card in DECK if lies.get(card, -1 if pile in whole else pile) == pile)
        return {card: 1.0 if card in lies else _UNRATED for card in cards}

    knowledge = from_odds(view.header, [possible(pile) for pile in range(len(sizes))], "none", {})
    return replace(knowledge, jokers=known_jokers(view))


def missing_cards(view: View, me: Seat) -> Holds | SetsAside | FaceUp | None:
    """Find the first pile that a seat saw at the deal and has not entered, as an entry with no cards.

    Without it, advice may not even be legal. Facts may stand in for it, or solve the hand.
    """
    header, may = view.header, simple_places(constraints.puzzle(view))
    if may is None:
        return None
    loose = unsettled(may) & ~constraints.BOTH_JOKERS
    if not may[constraints.target(header)] & loose:
        return None
    if may[me] & loose:
        return Holds(me, ())
    if owners_look(header) and may[constraints.aside_pile(me)] & loose:
        return SetsAside(me, ())
    face_up = constraints.face_up_pile(header)
    return FaceUp(()) if face_up is not None and may[face_up] & loose else None
