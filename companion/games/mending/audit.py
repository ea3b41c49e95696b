"""Checks the turns of a finished hand against the cards that were revealed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from companion.games.mending import MAX_REPAIRS, MAX_TRIES, Repair, mends, repairs_to, surely_fits
from companion.games.protocol import TURN, AnyGame
from companion.record import Line, Record
from companion.wording import Text, msg, spaced

MAX_FINDINGS = 20


@dataclass(frozen=True)
class Finding:
    """A line that the audit objects to, with the reason and any repair."""

    number: int
    text: Text
    repair: Repair | None


def true_cards(game: AnyGame, view: Record[Any]) -> set[int]:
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
    """The lines that do not fit even alone, found by halving, which passes quickly over true ones."""
    if not lines or fit(line.number for line in lines):
        return
    if len(lines) == 1:
        yield lines[0]
    else:
        yield from _false_lines(lines[: len(lines) // 2], fit)
        yield from _false_lines(lines[len(lines) // 2 :], fit)


def _finding(game: AnyGame, view: Record[Any], truth: set[int], line: Line[Any]) -> Finding:
    """Report a false line, with a repair that fits the true cards and, if one does, the whole log."""
    alone = view.trusting_only(truth | {line.number})
    tried = islice(repairs_to(game, alone, line), MAX_TRIES)
    true = list(islice((repair for repair in tried if mends(game, alone, repair)), MAX_REPAIRS))
    repair = next((repair for repair in true if mends(game, view, repair)), true[0] if true else None)
    remedy = msg("It fits them if {clause}.", clause=repair.clause) if repair else None
    return Finding(line.number, spaced(msg("The true cards show that this is false."), remedy), repair)


def audit(game: AnyGame, view: Record[Any]) -> tuple[Finding, ...]:
    """The turns that are false, given the cards revealed; or the revealed cards, if those clash."""
    truth = true_cards(game, view)
    revealed = view.trusting_only(truth)
    if not surely_fits(game, revealed):
        text = msg("These cards clash with others that were entered, so the answers cannot be checked yet.")
        return tuple(Finding(number, text, None) for number in game.deduction.conflict(revealed))
    turns = [line for line in view.lines if line.number not in truth and not line.doubted]
    false = _false_lines(turns, lambda numbers: surely_fits(game, view.trusting_only(truth.union(numbers))))
    return tuple(_finding(game, view, truth, line) for line in islice(false, MAX_FINDINGS))
