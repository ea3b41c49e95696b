"""What to do with a log that no deal fits, and checking a finished log against the true cards."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from companion.games.knowledge import Effort, Knowledge, Odds
from companion.games.protocol import TURN, AnyGame
from companion.games.records import spelled_out
from companion.record import Line, Record
from companion.wording import Text, msg, spaced

MAX_REPAIRS = 5
MAX_REPAIRS_TO_A_LINE = 2
MAX_TRIES = 60
"""How many alternatives are tested for one log, or for one finding of the audit."""
MAX_CONFLICTS = 6
"""Past this many separate conflicts, the turns are given up as evidence."""
MAX_FINDINGS = 20


@dataclass(frozen=True)
class Repair:
    number: int
    entry: Any
    """To stand in the line's place."""
    clause: Text
    """To follow "if": `Bob’s count was 1`."""


@dataclass(frozen=True)
class Mending:
    conflict: tuple[int, ...]
    """A minimal set of lines that cannot all be true."""
    repairs: tuple[Repair, ...]
    """Changes to one line that make the whole log fit, likeliest first."""
    holds: Knowledge
    """What is true whichever of the conflicting lines is the wrong one."""


@dataclass(frozen=True)
class Finding:
    number: int
    text: Text
    repair: Repair | None


def _alternatives(game: AnyGame, view: Record[Any], line: Line[Any]) -> Iterator[Repair]:
    for entry, clause in game.deduction.alternatives(view, line.entry):
        yield Repair(line.number, entry, clause)


def _works(game: AnyGame, view: Record[Any], repair: Repair) -> bool:
    return game.deduction.fits(spelled_out(game, view.replacing(repair.number, repair.entry)))


def _repairs(game: AnyGame, view: Record[Any], suspects: Sequence[int]) -> tuple[Repair, ...]:
    """Every line's likeliest slip is tried before any line's next. Turns, logged in haste, lead."""
    lines = [line for line in view.lines if line.number in suspects]
    lines.sort(key=lambda line: (game.rules.topic(line.entry) != TURN, -line.number))
    rounds = zip_longest(*(_alternatives(game, view, line) for line in lines))
    found: list[Repair] = []
    wanted = (
        repair
        for repairs in rounds
        for repair in repairs
        if repair and sum(other.number == repair.number for other in found) < MAX_REPAIRS_TO_A_LINE
    )
    for repair in islice(wanted, MAX_TRIES):
        if _works(game, view, repair):
            found.append(repair)
            if len(found) == MAX_REPAIRS:
                break
    return tuple(found)


def _with_a_second_slip(
    game: AnyGame, view: Record[Any], conflict: Sequence[int], suspects: Sequence[int]
) -> Iterator[Record[Any]]:
    """Where doubting a line of the conflict is not enough, the other slip is in a conflict that remains."""
    others: list[tuple[int, ...]] = []
    for number in conflict:
        if number not in suspects:
            other = next((lines for lines in others if number not in lines), None)
            if other is None:
                other = game.deduction.conflict(view.doubting({number}))
                others.append(other)
            rest = view.doubting({number, *other}.difference(suspects))
            if game.deduction.fits(rest):
                yield rest


def _without_any_conflict(game: AnyGame, view: Record[Any], conflict: Sequence[int]) -> Record[Any]:
    for _ in range(MAX_CONFLICTS):
        view = view.doubting(set(conflict))
        if game.deduction.fits(view):
            return view
        conflict = game.deduction.conflict(view)
    view = view.doubting({line.number for line in view.lines if game.rules.topic(line.entry) == TURN})
    return view if game.deduction.fits(view) else view.trusting_only(())


def _either(odds: Sequence[Odds]) -> Odds:
    cards = sorted({card for each in odds for card in each})
    return {card: 1.0 if all(each.get(card) == 1 for each in odds) else 0.5 for card in cards}


def _in_common(cases: Sequence[Knowledge]) -> Knowledge:
    first = cases[0]
    return Knowledge(
        mystery=_either([case.mystery for case in cases]),
        size=first.size,
        players={
            seat: _either([case.players[seat] for case in cases])
            for seat in first.players
            if all(seat in case.players for case in cases)
        },
        elsewhere={
            card: place
            for card, place in first.elsewhere.items()
            if all(case.elsewhere.get(card) == place for case in cases)
        },
        precision="none",
    )


def mend(game: AnyGame, view: Record[Any]) -> Mending:
    """For a view that no deal fits.

    `holds` allows for one slip or two among the lines that clash. No method could allow for a slip that
    clashes with nothing once the others are put right.
    """
    deduction = game.deduction
    conflict = deduction.conflict(view)
    suspects = [number for number in conflict if deduction.fits(view.doubting({number}))]
    cases = [view.doubting({number}) for number in suspects]
    cases += _with_a_second_slip(game, view, conflict, suspects)
    cases = list(dict.fromkeys(cases)) or [_without_any_conflict(game, view, conflict)]
    holds = _in_common([deduction.deduce(case, Effort.POSSIBLE) for case in cases])
    return Mending(conflict, _repairs(game, view, suspects), holds)


def _true_cards(game: AnyGame, view: Record[Any]) -> set[int]:
    """The lines that show cards outright: all that are not turns, and a turn that won by naming them."""
    rules = game.rules
    numbers = {line.number for line in view.lines if rules.topic(line.entry) != TURN}
    turns = [index for index, line in enumerate(view.lines) if line.number not in numbers]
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
    tried = islice(_alternatives(game, alone, line), MAX_TRIES)
    true = list(islice((repair for repair in tried if _works(game, alone, repair)), MAX_REPAIRS))
    repair = next((repair for repair in true if _works(game, view, repair)), true[0] if true else None)
    remedy = msg("It fits them if {clause}.", clause=repair.clause) if repair else None
    return Finding(line.number, spaced(msg("The true cards show that this is false."), remedy), repair)


def audit(game: AnyGame, view: Record[Any]) -> tuple[Finding, ...]:
    """The turns that are false, given the cards revealed; or the revealed cards, if those clash."""
    truth = _true_cards(game, view)
    revealed = view.trusting_only(truth)
    if not game.deduction.fits(revealed):
        text = msg("These cards clash with others that were entered, so the answers cannot be checked yet.")
        return tuple(Finding(number, text, None) for number in game.deduction.conflict(revealed))
    turns = [line for line in view.lines if line.number not in truth and not line.doubted]
    false = _false_lines(turns, lambda numbers: game.deduction.fits(view.trusting_only(truth.union(numbers))))
    return tuple(_finding(game, view, truth, line) for line in islice(false, MAX_FINDINGS))
