"""How each hand of an evening came out. A hand is replayed for this only when something in it has changed."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.record import Seat
from companion.tables.evening import has_ended, standing_of
from companion.tables.recent_cache import Memo
from companion.tables.table import Hand, Table


class Outcome(NamedTuple):
    winners: tuple[Seat, ...]
    balances: Mapping[Seat, int]
    ended: bool


_known: Memo[dict[int, tuple[object, Outcome]]] = Memo(300)
"""By table and viewer, and then by hand: what an outcome follows from, and that outcome."""


def outcomes(table: Table, viewer: int | None) -> Iterator[tuple[Hand, Outcome]]:
    known = _known.get((table.id, viewer)) or _known.put((table.id, viewer), {})
    for hand in table.hands:
        rules = (hand.game_key, hand.dealer, *hand.people, *hand.variants, *hand.options)
        # The store keeps an unchanged log as the same tuple, which compares at once.
        grounds = (rules, table.actions.get(hand.key), *table.withdrawn.get(str(hand.key), ()))
        if hand.key not in known or known[hand.key][0] != grounds:
            standing = standing_of(table, hand, viewer)
            outcome = Outcome(standing.winners, standing.balances, has_ended(standing))
            known[hand.key] = grounds, outcome
        yield hand, known[hand.key][1]
