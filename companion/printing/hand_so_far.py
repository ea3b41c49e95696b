"""What is already written on a sheet: a hand so far, from one seat's view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import isclose
from typing import Any

from companion.cards import DECK, Card
from companion.games import game_named
from companion.games.knowledge import Elsewhere, Knowledge
from companion.printing.lettering import wrapped
from companion.record import Record, Seat
from companion.wording import Text, say, spaced


@dataclass(frozen=True)
class Marks:
    """What a sheet says about where the cards are."""

    ruled_out: frozenset[Card] = frozenset()
    certain: tuple[Card, ...] = ()
    holders: Mapping[Card, Seat] = field(default_factory=dict)
    lacks: frozenset[tuple[Seat, Card]] = frozenset()
    elsewhere: Mapping[Card, Elsewhere] = field(default_factory=dict)
    either: Mapping[Card, Seat] = field(default_factory=dict)
    """Cards that are with this player, or else are the hidden thing."""
    in_no_hand: tuple[Card, ...] = ()
    jokers: tuple[Seat | Elsewhere, ...] = ()
    held: frozenset[tuple[Seat, Card]] = frozenset()
    """Each proved card with its player. Unlike `holders`, it has both players where two have the same."""

    def held_by(self, seat: Seat) -> list[Card]:
        return sorted(card for holder, card in self.held if holder == seat)


@dataclass(frozen=True)
class HandSoFar:
    """The marks and the log to print on a sheet. With nothing given, the sheet is blank."""

    known: Marks = field(default_factory=Marks)
    pencil: Marks = field(default_factory=Marks)
    """The player's own marks, which may be wrong."""
    entries: tuple[Text, ...] = ()
    remark: Text = ""
    turns: Mapping[int, int] = field(default_factory=dict)
    """The number that the app gives each entry that is a turn, by its place in `entries`."""
    view: Record[Any] | None = None

    @property
    def next_turn(self) -> int:
        return max(self.turns.values(), default=0) + 1

    def log_lines(self, width: float, points: float) -> list[tuple[str, str]]:
        """The entries wrapped to a width, as pairs of a turn's number and a line.

        The number is empty if the entry is no turn, or the line carries on from above.
        """
        return [
            (f"{self.turns[place]}." if place in self.turns and not index else "", line)
            for place, entry in enumerate(self.entries)
            for index, line in enumerate(wrapped(say(entry), width, points))
        ]


def _either(knowledge: Knowledge) -> dict[Card, Seat]:
    """The cards that must be with one player or else hidden, each with that player. It needs exact odds."""
    if knowledge.precision != "exact":
        return {}
    return {
        card: seat
        for seat, possible in knowledge.players.items()
        for card in possible.keys() & knowledge.mystery.keys()
        if isclose(possible[card] + knowledge.mystery[card], 1, rel_tol=1e-12)
    }


def _marks_of(knowledge: Knowledge) -> Marks:
    """The marks that show what has been deduced."""
    holders = {card: seat for card in DECK if (seat := knowledge.holder(card)) is not None}
    placed = {*holders, *knowledge.elsewhere, *knowledge.certain}
    lacks = frozenset(
        (seat, card)
        for seat, possible in knowledge.players.items()
        for card in DECK
        if card not in possible and card not in placed
    )
    ruled_out = frozenset(DECK).difference(knowledge.mystery)
    in_no_hand = tuple(card for card in DECK if not any(card in each for each in knowledge.players.values()))
    elsewhere, either = knowledge.elsewhere, _either(knowledge)
    piles = knowledge.players.items()
    held = frozenset((seat, card) for seat, pile in piles for card, odds in pile.items() if odds == 1)
    return Marks(
        ruled_out, knowledge.certain, holders, lacks, elsewhere, either, in_no_hand, knowledge.jokers, held
    )


def hand_so_far(
    view: Record[Any],
    knowledge: Knowledge | None,
    pencil: Marks,
    remark: Text = "",
    turns: Sequence[int | None] = (),
) -> HandSoFar:
    """Gathers a seat's log, deductions and pencil marks for printing.

    It draws no conclusion of its own, so it shows no more than the table's help level gave it.
    """
    tell = game_named(view.header.game).text.tell
    entries = tuple(
        spaced("?" if line.doubted else None, tell(line.entry, view.header)) for line in view.lines
    )
    numbers = {place: turn for place, turn in enumerate(turns) if turn}
    known = _marks_of(knowledge) if knowledge else Marks()
    return HandSoFar(known, pencil, entries, remark, numbers, view)
