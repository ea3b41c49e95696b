"""Records a phone's write in one hand of a table, within what its closing and its help level allow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.errors import Refused
from companion.log.actions import Action
from companion.log.borrowed_writes import borrowed_actions
from companion.log.replay import Log
from companion.log.writes import Write, Writer, action_id
from companion.record import Seat
from companion.tables.help_levels import Level
from companion.tables.results import follow_the_log, result_in
from companion.tables.seat_logs import log_for
from companion.tables.table import Hand, Result, Table
from companion.wording import msg

CLOSED = msg("This hand is closed, so its result is final.")


@dataclass(frozen=True)
class Terms:
    """What decides, besides a seat's own log, whether a write of theirs is taken."""

    may_overrule: bool
    level: Level
    closed: bool
    result: Result | None
    borrowed: bool = False
    """Whether the seat is open on another's phone."""


def terms_for(table: Table, hand: Hand, seat: Seat | None, borrowed: bool = False) -> Terms:
    """The terms on which a seat writes. If the host sits the hand out, any player may overrule its result."""
    may_overrule = hand.seat_of(table.host) in (seat, None)
    return Terms(may_overrule, hand.level_of(seat), hand.closed, hand.result, borrowed)


def actions_for(log: Log, write: Write, terms: Terms, stored: Sequence[Action]) -> list[Action]:
    """The actions that a write stands for, or raise Refused. It changes nothing, so pages ask it too."""
    if write.op == "mark" and terms.level == Level.SCORE and not terms.closed:
        raise Refused(msg("This table plays without marks."))
    if terms.closed and write.op in ("undo", "redo"):
        named = log.actions.get(write.target)
        if not (named and named.undoable_when_closed):
            raise Refused(CLOSED)
    writer = Writer(log, write, stored, terms.may_overrule)
    actions = borrowed_actions(writer) if terms.borrowed else writer.actions()
    if terms.closed:
        _guard_result(log, terms.result, actions)
        return [replace(each, after_closing=True) for each in actions]
    return actions


def record_write(table: Table, hand: Hand, seat: Seat, write: Write, borrowed: bool = False) -> None:
    """Append the actions that a write stands for, or raise Refused. One that was sent before adds nothing."""
    log = log_for(table, hand, seat)
    if action_id(seat, write.id) in log.actions:
        return
    actions = actions_for(log, write, terms_for(table, hand, seat, borrowed), table.actions_of(hand))
    table.append(hand, *actions)
    if not all(each.hidden for each in actions):
        follow_the_log(table, hand)


def _guard_result(log: Log, stored: Result | None, actions: Sequence[Action]) -> None:
    """Refuse a change that would make a closed hand's public entries tell of another result."""

    def result_with(added: Sequence[Action]) -> Result:
        seen = (each.seen_by(None) for each in (*log.actions.values(), *added))
        return result_in(Log(replace(log.header, me=None), filter(None, seen)).standing)

    after, allowed = result_with(actions), filter(None, (result_with(()), stored))
    if (after.winners, after.balances) not in [(each.winners, each.balances) for each in allowed]:
        raise Refused(CLOSED)
