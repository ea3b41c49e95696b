"""Piles and their odds, put in the terms that every game shares."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from companion.cards import DECK, JOKER, Card, cards_in
from companion.deduction.reduction import Places, unsettled
from companion.games.knowledge import FACE_UP, SET_ASIDE, Knowledge, Odds
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.jokers import known_jokers
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.variants import two_sided
from companion.record import Header

HIDDEN = 4
_UNRATED = 0.5
"""Stands for the odds of a card that is known only to be possible."""


def from_odds(
    header: Header,
    odds: Sequence[Odds],
    precision: Literal["exact", "estimate", "none"],
    hands: Mapping[int, float],
) -> Knowledge:
    """`odds` is by pile, and `hands` gives the odds of each mask that the sought pile could be."""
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
    loose = unsettled(places)
    odds = [{card: _UNRATED if loose >> card & 1 else 1.0 for card in cards_in(each)} for each in places]
    return from_odds(header, odds, "none", {})


def seen(view: View) -> Knowledge:
    """Where a card was seen in two places, the later one is shown."""
    sizes = constraints.sizes(view.header)
    lies: dict[Card, int] = {}
    whole = set()
    for _, pile, cards in constraints.faces_seen(view):
        if len(cards) == sizes[pile]:
            whole.add(pile)
            lies = {card: place for card, place in lies.items() if place != pile}
        lies |= {card: pile for card in cards if card != JOKER}

    def possible(pile: int) -> Odds:
        cards = (card for card in DECK if lies.get(card, -1 if pile in whole else pile) == pile)
        return {card: 1.0 if card in lies else _UNRATED for card in cards}

    knowledge = from_odds(view.header, [possible(pile) for pile in range(len(sizes))], "none", {})
    return replace(knowledge, jokers=known_jokers(view))
