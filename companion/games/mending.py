"""What a repair is, and checking a finished log against the true cards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from companion.errors import OutOfWork
from companion.games.knowledge import Knowledge
from companion.games.protocol import TURN, AnyGame
from companion.games.records import spelled_out
from companion.jobs.budget import charge, limited
from companion.record import Line, Record
from companion.wording import Text, msg, spaced

MAX_REPAIRS = 5
MAX_TRIES = 60
"""How many alternatives are tested for one log, or for one finding of the audit."""
MAX_FINDINGS = 20


@dataclass(frozen=True)
class Repair:
    number: int
    entry: Any
    """To stand in the line's place."""
    clause: Text
    """To follow "if": `Bob’s count was 1`."""
    redone: tuple[tuple[int, Any], ...] = ()
    """The answers that were filled in from that line, by number, as they then read."""

    def made_in(self, view: Record[Any]) -> Record[Any]:
        for number, entry in ((self.number, self.entry), *self.redone):
            view = view.replacing(number, entry)
        return view


@dataclass(frozen=True)
class Mending:
    """What has been proved so far."""

    conflict: tuple[int, ...]
    """Lines that cannot all be true."""
    minimal: bool = False
    """Whether none of them can be spared."""
    repairs: tuple[Repair, ...] = ()
    """Changes to one line, and to what was filled in from it, that make the log fit, likeliest first."""
    every_repair_tried: bool = False
    """False if the work ran out on any that was to be tried."""
    holds: Knowledge | None = None
    """What is true whichever of the conflicting lines is the wrong one."""
    finished: bool = False
    """Whether the search is over, if only because its budget is spent."""


@dataclass(frozen=True)
class Finding:
    number: int
    text: Text
    repair: Repair | None


def own_cards(game: AnyGame, view: Record[Any]) -> list[Line[Any]]:
    """The trusted lines with cards that only this seat has seen, from which the keypad fills in answers."""
    rules = game.rules
    sights = (line for line in view.lines if not line.doubted and rules.topic(line.entry) != TURN)
    return [line for line in sights if rules.public(line.entry, view.header) is None]


def repairs_to(game: AnyGame, view: Record[Any], line: Line[Any]) -> Iterator[Repair]:
    for entry, clause in game.deduction.alternatives(game.unfilled(view, line.entry), line.entry):
        yield Repair(line.number, entry, clause, tuple(game.refilled(view, entry, line.entry).items()))


def surely_fits(game: AnyGame, view: Record[Any]) -> bool:
    """Raises OutOfWork where the game could only fail to find a clash."""
    with limited() as budget:
        fits = game.deduction.fits(view)
    if fits and budget.cut_short:
        raise OutOfWork
    return fits


def mends(game: AnyGame, view: Record[Any], repair: Repair) -> bool:
    charge(3 * len(view.lines))
    return surely_fits(game, spelled_out(game, repair.made_in(view)))


def _true_cards(game: AnyGame, view: Record[Any]) -> set[int]:
    """The lines that show cards outright: all that are not turns, and a turn that won by naming them."""
    rules = game.rules
    numbers = {line.number for line in view.lines if rules.topic(line.entry) != TURN}
    # A fact has a turn's topic, since it can recur, but it is private and wins nothing.
    turns = [
        index
        for index, line in enumerate(view.lines)
        if line.number not in numbers and rules.public(line.entry, view.header) is not None
    ]
    if turns:
        last = view.lines[turns[-1]]
        before, after = (rules.standing(view.first(turns[-1] + step)).winners for step in (0, 1))
        if not before and rules.actor(last.entry) in after:
            numbers.add(last.number)
    return numbers


def _false_lines(lines: Sequence[Line[Any]], fit: Callable[[Iterable[int]], bool]) -> Iterator[Line[Any]]:
    """Those that do not fit even alone. Halving passes over the many that are true in a few questions."""
    if not lines or fit(line.number for line in lines):
        return
    if len(lines) == 1:
        yield lines[0]
    else:
        yield from _false_lines(lines[: len(lines) // 2], fit)
        yield from _false_lines(lines[len(lines) // 2 :], fit)


def _finding(game: AnyGame, view: Record[Any], truth: set[int], line: Line[Any]) -> Finding:
    alone = view.trusting_only(truth | {line.number})
    tried = islice(repairs_to(game, alone, line), MAX_TRIES)
    true = list(islice((repair for repair in tried if mends(game, alone, repair)), MAX_REPAIRS))
    repair = next((repair for repair in true if mends(game, view, repair)), true[0] if true else None)
    remedy = msg("It fits them if {clause}.", clause=repair.clause) if repair else None
    return Finding(line.number, spaced(msg("The true cards show that this is false."), remedy), repair)


def audit(game: AnyGame, view: Record[Any]) -> tuple[Finding, ...]:
    """The turns that are false, given the cards revealed; or the revealed cards, if those clash."""
    truth = _true_cards(game, view)
    revealed = view.trusting_only(truth)
    if not surely_fits(game, revealed):
        text = msg("These cards clash with others that were entered, so the answers cannot be checked yet.")
        return tuple(Finding(number, text, None) for number in game.deduction.conflict(revealed))
    turns = [line for line in view.lines if line.number not in truth and not line.doubted]
    false = _false_lines(turns, lambda numbers: surely_fits(game, view.trusting_only(truth.union(numbers))))
    return tuple(_finding(game, view, truth, line) for line in islice(false, MAX_FINDINGS))
