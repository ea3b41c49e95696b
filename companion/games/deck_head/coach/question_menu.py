"""The questions that the coach and the computer players choose from, simplest first."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from companion.games.deck_head.entries import (
    RELATIONS,
    TRAITS,
    Between,
    Compare,
    Operation,
    Question,
    Same,
    Sum,
    Worn,
)
from companion.games.deck_head.variants import INCLUSIVE_BETWEEN, NUMBERS
from companion.record import Header, Seat


def _compared(total: Sum) -> Iterator[Question]:
    return (Compare(relation, total) for relation in RELATIONS)


def usual(header: Header, seats: Sequence[Seat]) -> Iterator[Question]:
    """Every question that names one or two of these players, with sums and differences and no numbers."""
    for seat in seats:
        yield from (Same(trait, (seat,)) for trait in TRAITS)
        yield from (Compare(relation, Worn(seat)) for relation in RELATIONS[:2])
    for pair in combinations(sorted(seats), 2) if len(header.players) > 3 else ():
        one, other = map(Worn, pair)
        yield from (Same(trait, pair, every) for trait in TRAITS for every in (False, True))
        yield Between(pair, INCLUSIVE_BETWEEN in header.options)
        for total in (Operation("+", one, other), Operation("-", one, other), Operation("-", other, one)):
            yield from _compared(total)


def wide(header: Header, seats: Sequence[Seat]) -> Iterator[Question]:
    """The usual questions, then products, quotients and, where the table allows them, numbers."""
    yield from usual(header, seats)
    for one, other in permutations(map(Worn, seats), 2) if len(header.players) > 3 else ():
        yield from _compared(Operation("/", one, other))
        if one < other:
            yield from _compared(Operation("*", one, other))
    for number in range(1, 12) if NUMBERS in header.options else ():
        for seat in seats:
            yield from _compared(Operation("+", Worn(seat), number))
            yield from _compared(Operation("-", Worn(seat), number))
