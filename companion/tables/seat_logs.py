"""A hand's log as each reader may have it: one seat, everybody once it is closed, or the app itself."""

from companion.log.replay import Log
from companion.record import Seat
from companion.tables.table import Hand, Table


def log_for(table: Table, hand: Hand, seat: Seat | None) -> Log:
    """Filter first: what is replayed never held anything that this seat may not see."""
    seen = (action.seen_by(seat) for action in table.actions_of(hand))
    return Log(table.header(hand, seat), (action for action in seen if action))


def opened_log(table: Table, hand: Hand, seat: Seat | None) -> Log:
    """Of a closed hand: every seat's entries, but no other seat's pencil marks, nor their undoing."""
    actions = table.actions_of(hand)
    marks = {each.id for each in actions if each.kind == "mark" and each.by != seat}
    return Log(table.header(hand), (each for each in actions if marks.isdisjoint((each.id, each.target))))


def whole_log(table: Table, hand: Hand) -> Log:
    """With every secret. It is for the app itself, such as the referee in practice."""
    return Log(table.header(hand), table.actions_of(hand))
