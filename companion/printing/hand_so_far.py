"""What is already written on a sheet: a hand so far, from one seat's view."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import isclose
from typing import Any

from companion.cards import DECK, Card
from companion.games import game_named
from companion.games.knowledge import Elsewhere, Knowledge
from companion.printing.lettering import wrapped
from companion.record import Record, Seat
from companion.wording import Text


@dataclass(frozen=True)
class Marks:
    ruled_out: frozenset[Card] = frozenset()
    certain: tuple[Card, ...] = ()
    holders: Mapping[Card, Seat] = field(default_factory=dict)
    lacks: frozenset[tuple[Seat, Card]] = frozenset()
    elsewhere: Mapping[Card, Elsewhere] = field(default_factory=dict)
    either: Mapping[Card, Seat] = field(default_factory=dict)
    """Cards that are with this player, or else are the hidden thing."""

    def held_by(self, seat: Seat) -> list[Card]:
        return sorted(card for card, holder in self.holders.items() if holder == seat)


@dataclass(frozen=True)
class HandSoFar:
    """With nothing given, a blank sheet."""

    known: Marks = field(default_factory=Marks)
    pencil: Marks = field(default_factory=Marks)
    """The player's own marks, which may be wrong."""
    entries: tuple[str, ...] = ()
    remark: Text = ""

    def log_lines(self, width: float, points: float) -> list[tuple[str, str]]:
        """Each with its entry's number, or with nothing if it carries on from the line above."""
        return [
            ("" if index else f"{number}.", line)
            for number, entry in enumerate(self.entries, 1)
            for index, line in enumerate(wrapped(entry, width, points))
        ]


def _either(knowledge: Knowledge) -> dict[Card, Seat]:
    if knowledge.precision != "exact":
        return {}
    return {
        card: seat
        for seat, possible in knowledge.players.items()
        for card in possible.keys() & knowledge.mystery.keys()
        if isclose(possible[card] + knowledge.mystery[card], 1, rel_tol=1e-12)
    }


def _marks_of(knowledge: Knowledge) -> Marks:
    holders = {card: seat for card in DECK if (seat := knowledge.holder(card)) is not None}
    placed = {*holders, *knowledge.elsewhere, *knowledge.certain}
    lacks = frozenset(
        (seat, card)
        for seat, possible in knowledge.players.items()
        for card in DECK
        if card not in possible and card not in placed
    )
    ruled_out = frozenset(DECK).difference(knowledge.mystery)
    return Marks(ruled_out, knowledge.certain, holders, lacks, knowledge.elsewhere, _either(knowledge))


def hand_so_far(
    view: Record[Any], knowledge: Knowledge | None, pencil: Marks, remark: Text = ""
) -> HandSoFar:
    """It draws no conclusion of its own, so it shows no more than the table's help level gave it."""
    notation = game_named(view.header.game).notation
    written = zip(view.lines, notation.abridge(view.entries), strict=True)
    entries = tuple("? " * line.doubted + notation.write(entry, view.header) for line, entry in written)
    return HandSoFar(_marks_of(knowledge) if knowledge else Marks(), pencil, entries, remark)
