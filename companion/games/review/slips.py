"""The entries of a finished hand that cannot be true, and the hand as it reads once they are put right."""

from dataclasses import dataclass
from typing import Any

from companion.games.mending import Repair
from companion.games.mending.audit import audit
from companion.games.protocol import TURN, AnyGame
from companion.games.records import spelled_out
from companion.jobs.budget import SECOND, attempt
from companion.record import Record

AUDIT_WORK = 3 * SECOND


@dataclass(frozen=True)
class Slip:
    """An entry that the review cannot take as true, with its turn and any repair."""

    entry: Any
    turn: int | None
    repair: Repair | None
    certain: bool
    """Whether the true cards disprove it. If not, it is one of several that cannot all be true."""


def _turn(game: AnyGame, record: Record[Any], number: int) -> int | None:
    """Which turn of the hand a line is, counting from 1, or None if it is not a public turn."""
    rules = game.rules
    public = (line for line in record.lines if rules.public(line.entry, record.header) is not None)
    turns = [line.number for line in public if rules.topic(line.entry) == TURN]
    return turns.index(number) + 1 if number in turns else None


def put_right(game: AnyGame, logged: Record[Any]) -> tuple[Record[Any], list[Slip]]:
    """Return the record with its false turns put right, and the slips that were found.

    A false turn is repaired if the true cards show how, and doubted if they do not.
    """
    record, entries = logged, {line.number: line.entry for line in logged.lines}
    slips: list[Slip] = []
    with attempt(AUDIT_WORK):
        if game.deduction.fits(logged):
            return logged, []
        findings = audit(game, logged)
        # Cards that clash with each other leave no truth to go by.
        if all(game.rules.topic(entries[each.number]) == TURN for each in findings):
            for each in findings:
                number, repair = each.number, each.repair
                record = record.replacing(number, repair.entry) if repair else record.doubting({number})
                slips.append(Slip(entries[number], _turn(game, logged, number), repair, True))
            record = spelled_out(game, record)
        if not game.deduction.fits(record):
            conflict = game.deduction.conflict(record)
            slips += (Slip(entries[each], _turn(game, logged, each), None, False) for each in conflict)
    return record, slips
