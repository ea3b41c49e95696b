"""The entries of a finished hand that cannot be true, and the hand as it reads once they are put right."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from companion.errors import Contradiction
from companion.games.knowledge import Effort
from companion.games.mending import MAX_TRIES, Repair, mends, repairs_to, surely_fits
from companion.games.mending.audit import MAX_FINDINGS, audit, true_cards
from companion.games.protocol import TURN, AnyGame
from companion.games.records import spelled_out
from companion.jobs.budget import SECOND, attempt, limited, proved
from companion.record import Record

AUDIT_WORK = 3 * SECOND


@dataclass(frozen=True)
class Slip:
    """An entry that the review cannot take as true, with its turn and any repair."""

    number: int
    """Its line in the record as logged."""
    entry: Any
    turn: int | None
    repair: Repair | None
    certain: bool
    """Whether the true cards disprove it. If not, it is a suspect: the slip may be here."""


def _turn(game: AnyGame, record: Record[Any], number: int) -> int | None:
    """Which turn of the hand a line is, counting from 1, or None if it is not a public turn."""
    rules = game.rules
    public = (line for line in record.lines if rules.public(line.entry, record.header) is not None)
    turns = [line.number for line in public if rules.topic(line.entry) == TURN]
    return turns.index(number) + 1 if number in turns else None


def _beyond_doubt(game: AnyGame, record: Record[Any], number: int) -> bool:
    """Whether a repair to this line is no guess: the rest shows every hand, or only one repair fits."""
    with suppress(Contradiction):
        hands = game.deduction.deduce(record.doubting({number}), Effort.POSSIBLE).players
        if all(odds == 1 for hand in hands.values() for odds in hand.values()):
            return True
    line = next(line for line in record.lines if line.number == number)
    tried = islice(repairs_to(game, record, line), MAX_TRIES)
    return len([*islice((each for each in tried if mends(game, record, each)), 2)]) == 1


def _suspects(game: AnyGame, record: Record[Any], conflict: Sequence[int]) -> Sequence[int]:
    """The lines of a conflict that would each explain the whole log if it were false; or else all of them."""
    fits = partial(surely_fits, game)
    with limited() as budget:
        alone = [number for number in conflict if proved(fits, record.doubting({number}))]
    return alone if alone and not budget.cut_short else conflict


def put_right(game: AnyGame, logged: Record[Any]) -> tuple[Record[Any], list[Slip]]:
    """Return the record with its false turns put right, and the slips that were found.

    A false turn is repaired if the true cards show how, and doubted if they do not. Where it could be any of
    several turns, all of them are doubted, so that no proof rests on it.
    """
    record, entries = logged, {line.number: line.entry for line in logged.lines}
    slips: list[Slip] = []

    def slip(number: int, repair: Repair | None = None, certain: bool = False) -> Slip:
        return Slip(number, entries[number], _turn(game, logged, number), repair, certain)

    with attempt(AUDIT_WORK):
        if game.deduction.fits(logged):
            return logged, []
        findings, truth = audit(game, logged), true_cards(game, logged)
        # Cards that clash with each other leave no truth to go by.
        if all(game.rules.topic(entries[each.number]) == TURN for each in findings):
            record = record.doubting({each.number for each in findings})
            for each in findings:
                number = each.number
                sure = each.repair and proved(partial(_beyond_doubt, game, record), number)
                if repair := each.repair if sure else None:
                    record = record.replacing(number, repair.entry)
                slips.append(slip(number, repair, certain=True))
            record = spelled_out(game, record)
        for _ in range(MAX_FINDINGS):
            if game.deduction.fits(record):
                break
            suspects = _suspects(game, record, game.deduction.conflict(record))
            slips += (slip(number) for number in suspects if all(number != each.number for each in slips))
            if truth.issuperset(suspects):
                break
            record = record.doubting(set(suspects) - truth)
    return record, slips
