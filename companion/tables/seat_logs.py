"""A hand's log as each reader may have it: one seat, everybody once it is closed, or the app itself."""

from companion.log.replay import Log
from companion.record import Seat
from companion.tables.table import Hand, Table


def log_for(table: Table, hand: Hand, seat: Seat | None) -> Log:
    """A hand's log as one seat may see it. The actions are filtered first, so no secret is ever replayed."""
    seen = (action.seen_by(seat) for action in table.actions_of(hand))
    return Log(table.header(hand, seat), (action for action in seen if action))


def opened_log(table: Table, hand: Hand, seat: Seat | None) -> Log:
    """A closed hand's log, with every seat's entries but a borrower's, and only this seat's pencil marks.

    While the hand is sealed, it has no more than this seat saw.
    """
    private = {hand.seat_of(person) for person in hand.borrowers} - {None}
    seen = (
        each.seen_by(seat) if hand.sealed or each.by in private else each for each in table.actions_of(hand)
    )
    actions = [*filter(None, seen)]
    marks = {each.id for each in actions if each.kind == "mark" and each.by != seat}
    return Log(table.header(hand), (each for each in actions if marks.isdisjoint((each.id, each.target))))


def whole_log(table: Table, hand: Hand) -> Log:
    """A hand's log with every secret. It is for the app itself, such as the referee in practice."""
    return Log(table.header(hand), table.actions_of(hand))
