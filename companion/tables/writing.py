"""Records a phone's write in one hand of a table, within what its closing and its help level allow."""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import Refused
from companion.log.actions import Action
from companion.log.replay import Log
from companion.log.writes import Write, Writer, action_id
from companion.record import Seat
from companion.tables.help_levels import Level
from companion.tables.results import follow_the_log, result_in, result_of
from companion.tables.seat_logs import log_for
from companion.tables.table import Hand, Table
from companion.wording import msg

CLOSED = msg("This hand is closed, so its result is final.")


def record_write(table: Table, hand: Hand, seat: Seat, write: Write) -> None:
    """Append the actions that a write stands for, or raise Refused. One that was sent before adds nothing."""
    log = log_for(table, hand, seat)
    if action_id(seat, write.id) in log.actions:
        return
    if write.op == "mark" and hand.level_of(seat) == Level.SCORE and not hand.closed:
        raise Refused(msg("This table plays without marks."))
    if hand.closed and write.op in ("undo", "redo"):
        named = log.actions.get(write.target)
        if not (named and named.undoable_when_closed):
            raise Refused(CLOSED)
    may_overrule = hand.seat_of(table.host) in (seat, None)
    actions = Writer(log, write, table.actions_of(hand), may_overrule).actions()
    if hand.closed:
        _guard_result(table, hand, actions)
        actions = [replace(each, after_closing=True) for each in actions]
    table.append(hand, *actions)
    if not all(each.hidden for each in actions):
        follow_the_log(table, hand)


def _guard_result(table: Table, hand: Hand, actions: Sequence[Action]) -> None:
    """Refuse a change that would make a closed hand's public entries tell of another result."""
    public = log_for(table, hand, None)
    seen = filter(None, (each.seen_by(None) for each in actions))
    after = result_in(Log(public.header, (*public.actions.values(), *seen)).standing)
    allowed = (result_in(public.standing), result_of(table, hand))
    if (after.winners, after.balances) not in [(each.winners, each.balances) for each in allowed]:
        raise Refused(CLOSED)
