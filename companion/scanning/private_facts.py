"""A sheet's record as facts, for a live table, whose turns are logged by all and may be the same ones."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.cards import DECK, cards_in, mask_of
from companion.deduction.constraints import Constraint
from companion.games.mystery_hand.deduction.constraints import LEGAL, SEEN, puzzle, target
from companion.games.mystery_hand.entries import Knows, View
from companion.record import Seat

_REAL = mask_of(DECK)

_Count = tuple[Seat | None, int, int, int]
"""A hand (None for the mystery hand), a mask of real cards, and the least and most of them that it has."""


def _counts(view: View, clues: bool) -> Iterator[_Count]:
    header = view.header
    hands: dict[int, Seat | None] = {target(header): None, **{seat: seat for seat in header.seats}}
    for constraint in puzzle(view).constraints:
        if constraint.kind == LEGAL and not clues:
            continue
        if constraint.pile in hands:
            yield hands[constraint.pile], *_without_jokers(constraint)
        elif constraint.kind == SEEN and constraint.least:
            yield from ((hand, constraint.cards & _REAL, 0, 0) for hand in hands.values())


def _without_jokers(constraint: Constraint) -> tuple[int, int, int]:
    real = constraint.cards & _REAL
    return (
        real,
        max(0, constraint.least - (constraint.cards ^ real).bit_count()),
        min(constraint.most, real.bit_count()),
    )


def _of_one_hand(me: Seat, hand: Seat | None, counts: Sequence[_Count]) -> Iterator[Knows]:
    """All that it has, all that it lacks, and each count that those two do not settle."""
    has = lacks = 0
    for _, cards, least, most in counts:
        has |= cards * (least == cards.bit_count())
        lacks |= cards * (most == 0)
    if has:
        yield Knows(me, hand, cards_in(has), "all")
    if lacks:
        yield Knows(me, hand, cards_in(lacks), "none")
    for _, cards, least, most in counts:
        floor, ceiling = least > (cards & has).bit_count(), most < (cards & ~lacks).bit_count()
        if least == most and (floor or ceiling):
            yield Knows(me, hand, cards_in(cards), "exactly", least)
        elif floor or ceiling:
            yield from [Knows(me, hand, cards_in(cards), "at least", least)] * floor
            yield from [Knows(me, hand, cards_in(cards), "at most", most)] * ceiling


def private_facts(sheet: View, seats: Sequence[Seat], logged: View, clues: bool) -> list[Knows]:
    """What the sheet shows and the log does not, under the table's rules.

    `seats` has the table's seat for each of the sheet's. A clue is that an asker lacks some of what they
    ask for. Facts cannot speak of jokers or of a mystery hand's counts, so those are left out.
    """
    table = logged.header
    sheet = replace(sheet, header=replace(sheet.header, variants=table.variants, options=table.options))
    known = set(_counts(logged, clues))
    counts = dict.fromkeys(
        (None if hand is None else seats[hand], cards, least, most)
        for hand, cards, least, most in _counts(sheet, clues)
    )
    new = [count for count in counts if count not in known]
    return [
        fact
        for hand in (*table.seats, None)
        for fact in _of_one_hand(table.me or 0, hand, [count for count in new if count[0] == hand])
        if hand is not None or not fact.is_count
    ]
