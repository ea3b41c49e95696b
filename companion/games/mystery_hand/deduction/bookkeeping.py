"""What needs no working out: the cards that were seen, and what each answer settles by itself."""

from dataclasses import replace
from functools import lru_cache

from companion.cards import Card
from companion.deduction import certainty
from companion.errors import Contradiction
from companion.games.knowledge import Knowledge
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.known_cards import from_places, seen
from companion.games.mystery_hand.entries import Knows, Request, View, WholePile
from companion.record import Record, Seat


@lru_cache(maxsize=4096)
def _settled_by(view: View) -> tuple[frozenset[Card], frozenset[Card], tuple[tuple[Card, Seat], ...]]:
    """Give the cards that a short view leaves possible, those that it finds, and those that it places."""
    knowledge = from_places(view.header, certainty.places(constraints.puzzle(view)))
    return frozenset(knowledge.mystery), frozenset(knowledge.certain), tuple(knowledge.holders.items())


def bookkeeping(view: View) -> Knowledge:
    """Add to the cards seen what any one answer settles, beside the piles that this seat has seen whole.

    No two answers are ever put together, since that is the player's part.
    """
    known, trusted = seen(view), [line for line in view.lines if not line.doubted]
    piles = tuple(line for line in trusted if isinstance(line.entry, WholePile))
    mystery, holders = dict(known.mystery), dict(known.holders)
    for line in (line for line in trusted if isinstance(line.entry, Request | Knows)):
        try:
            possible, found, held = _settled_by(Record(view.header, (*piles, line)))
        except Contradiction:
            continue
        # Only a card that is still open changes, so what was seen stays as it was seen.
        mystery = {
            card: 1.0 if card in found else odds
            for card, odds in mystery.items()
            if odds == 1 or card in possible
        }
        holders |= {card: seat for card, seat in held if card not in {*holders, *mystery, *known.elsewhere}}
    placed = {card for card, odds in mystery.items() if odds == 1} | holders.keys()
    players = {
        seat: {card: odds for card, odds in pile.items() if card not in placed}
        | {card: 1.0 for card, holder in holders.items() if holder == seat}
        for seat, pile in known.players.items()
    }
    return replace(known, mystery=mystery, players=players)
