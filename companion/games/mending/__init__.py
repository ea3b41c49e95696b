"""Mending a log that no deal fits: what a repair is, which are worth trying, and whether one works.

`search` finds the conflict and its repairs during a hand. `audit` checks a hand once its cards are revealed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from companion.cards import JOKER, SETS, Card, is_red, rank_of, suit_of
from companion.errors import OutOfWork
from companion.games.knowledge import Knowledge
from companion.games.protocol import TURN, AnyGame
from companion.games.records import spelled_out
from companion.jobs.budget import charge, limited
from companion.record import Line, Record
from companion.wording import Text

MAX_REPAIRS = 5
MAX_TRIES = 60
"""How many alternatives are tested for one log, or for one finding of the audit."""


@dataclass(frozen=True)
class Repair:
    """A change to one line that may make the log fit."""

    number: int
    entry: Any
    """The entry to stand in the line's place."""
    clause: Text
    """The change in words, to follow "if": `Bob’s count was 1`."""
    redone: tuple[tuple[int, Any], ...] = ()
    """The answers that were filled in from that line, by number, as they then read."""

    @property
    def op(self) -> str:
        """The kind of write that makes this repair."""
        return "refill" if self.redone else "edit"

    def made_in(self, view: Record[Any]) -> Record[Any]:
        """The view as it would read with this repair made."""
        for number, entry in ((self.number, self.entry), *self.redone):
            view = view.replacing(number, entry)
        return view


@dataclass(frozen=True)
class Mending:
    """What the search has proved so far about a log that no deal fits."""

    conflict: tuple[int, ...]
    """Lines that cannot all be true."""
    minimal: bool = False
    """Whether none of them can be spared."""
    repairs: tuple[Repair, ...] = ()
    """Changes to one line, and to what was filled in from it, that make the log fit, likeliest first."""
    every_repair_tried: bool = False
    """Whether every repair that was to be tried was decided before the work ran out."""
    holds: Knowledge | None = None
    """What is true whichever of the conflicting lines is the wrong one."""
    finished: bool = False
    """Whether the search is over, if only because its budget is spent."""


def own_cards(game: AnyGame, view: Record[Any]) -> list[Line[Any]]:
    """The trusted lines with cards that only this seat has seen, from which the keypad fills in answers."""
    rules = game.rules
    sights = (line for line in view.lines if not line.doubted and rules.topic(line.entry) != TURN)
    return [line for line in sights if rules.public(line.entry, view.header) is None]


def repairs_to(game: AnyGame, view: Record[Any], line: Line[Any]) -> Iterator[Repair]:
    """Every repair that the game suggests for a line, likeliest first. None has been tested yet."""
    for entry, clause in game.deduction.alternatives(game.unfilled(view, line.entry), line.entry):
        yield Repair(line.number, entry, clause, tuple(game.refilled(view, entry, line.entry).items()))


def surely_fits(game: AnyGame, view: Record[Any]) -> bool:
    """Whether some deal fits the view. Raises OutOfWork if the search gave up without finding a clash."""
    with limited() as budget:
        fits = game.deduction.fits(view)
    if fits and budget.cut_short:
        raise OutOfWork
    return fits


def mends(game: AnyGame, view: Record[Any], repair: Repair) -> bool:
    """Whether some deal fits the view once the repair is made."""
    charge(3 * len(view.lines))
    return surely_fits(game, spelled_out(game, repair.made_in(view)))


def look_alikes(card: Card, reach: int = 1, round_the_corner: bool = False) -> list[Card]:
    """The cards easily mistaken for this one, or whose keys touch it, which repairs try first.

    They are its rank in the other suits, then its suit up to `reach` ranks away, nearest first.
    """
    if card >= JOKER:
        return []
    ranks = (rank_of(card) + side * step for step in range(1, reach + 1) for side in (-1, 1))
    beside = (suit_of(card) * 13 + rank % 13 for rank in ranks if round_the_corner or 0 <= rank < 13)
    return [other for other in (*SETS[rank_of(card)].cards, *beside) if other != card]


def unlikeness(card: Card, other: Card) -> int:
    """How unlikely it is that one card was entered for the other.

    Look-alikes score from 0 to 2, other cards 3, and a joker 4.
    """
    if JOKER in (card, other):
        return 4
    if rank_of(card) == rank_of(other):
        return 0 if is_red(card) == is_red(other) else 2
    return 1 if other in look_alikes(card) else 3
