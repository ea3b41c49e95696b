"""Lending a phone to a player who has none: who holds it, and the seal that each opening breaks."""

from companion.errors import OverLimit, Problem, Refused
from companion.tables.evening import is_over
from companion.tables.help_levels import Level
from companion.tables.seat_logs import log_for
from companion.tables.table import Loan, Opening, Table
from companion.wording import msg

MAX_OPENINGS = 500


class Covered(Problem):
    """The request is from a page of somebody who no longer has the phone."""

    def __init__(self) -> None:
        super().__init__(msg("The phone has been passed on."))


def may_borrow(table: Table) -> list[int]:
    """The players of the latest hand who have no phone, and whose help gives them something to look at."""
    hand = table.hand()
    if table.practice or table.check or hand.closed:
        return []
    helped = (person for seat, person in enumerate(hand.people) if hand.level_of(seat) != Level.SCORE)
    return [person for person in helped if not table.people[person].phone]


def on_offer(table: Table) -> list[int]:
    """Those to whom a phone can be lent just now. A loan may outlast the hand, but cannot begin after it."""
    return [] if is_over(table, table.hand()) else may_borrow(table)


def borrower_with(table: Table, owner: int, key: str) -> int | None:
    """Who is asking on this person's phone: a borrower, whose page alone has the loan's key, or else None.

    Raises Covered for the owner's pages while the phone is lent, and for a borrower's once it is not theirs.
    """
    loan = table.people[owner].loan
    if loan is None and not key:
        return None
    if loan and key == loan.key and loan.hand == table.hand().key and loan.borrower in may_borrow(table):
        return loan.borrower
    raise Covered


def cover(table: Table, owner: int) -> None:
    """Make this person's phone show nobody's cards, until somebody says that they have it."""
    if table.people[owner].loan is None and not on_offer(table):
        raise Refused(msg("Nobody in this hand can borrow the phone just now."))
    table.people[owner].loan = Loan()


def _break_seal(table: Table, owner: int, person: int) -> None:
    hand = table.hand()
    log = log_for(table, hand, None)
    hand.openings.append(Opening(person, owner, sum(map(log.is_turn, log.rows))))


def lend(table: Table, owner: int, borrower: int, key: str) -> None:
    """Open a player's seat on this person's phone, for the page that has this key."""
    hand = table.hand()
    if borrower not in on_offer(table):
        raise Refused(msg("That player cannot borrow the phone just now."))
    if len(hand.openings) >= MAX_OPENINGS:
        raise OverLimit(msg("Phones can be passed at most {most} times in a hand.", most=MAX_OPENINGS))
    table.people[owner].loan = Loan(borrower, hand.key, key)
    hand.borrowers = sorted({*hand.borrowers, borrower})
    _break_seal(table, owner, borrower)


def take_back(table: Table, owner: int) -> None:
    """Show the owner's own seat again. That breaks a seal too, since anybody could have tapped their name."""
    if table.people[owner].loan and len(table.hand().openings) < MAX_OPENINGS:
        _break_seal(table, owner, owner)
    table.people[owner].loan = None
