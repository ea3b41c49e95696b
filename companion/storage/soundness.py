"""Whether a table that was read from a file is one that pages can be made from."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date, datetime

from companion.games.setup import check_setup
from companion.log.actions import Action
from companion.log.marks import check_mark
from companion.log.replay import entry_from
from companion.tables.table import Hand, Table

UNSOUND = (ValueError, LookupError, TypeError, RecursionError)
"""What reading or checking a damaged table raises."""
_LONGEST_ID = 200


def check_heading(table: Table) -> None:
    """Raise one of UNSOUND if a table's people, hands or news do not make sense. Logs are not looked at."""
    people = range(len(table.people))
    date.fromisoformat(table.started)
    if table.saved:
        datetime.fromisoformat(table.saved)
    if not table.hands or table.host not in people or table.founder not in people:
        raise ValueError
    for news in table.news:
        _ = news.message
    for hand in table.hands:
        seats = range(len(hand.people))
        if len(set(hand.people).intersection(people)) != len(seats) or hand.dealer not in seats:
            raise ValueError
        if not 0 < hand.key < 2**31 or (hand.closing is not None and hand.closing not in people):
            raise ValueError
        if (result := hand.result) and (
            not set(result.winners) <= set(seats) or len(result.balances) not in (0, len(seats))
        ):
            raise ValueError
        named = (person for each in hand.openings for person in (each.person, each.owner))
        if not {*hand.borrowers, *named} <= set(people):
            raise ValueError
        check_setup(hand.game, table.header(hand))
        for cards in hand.marks.values():
            for card, mark in cards.items():
                check_mark(len(seats), card, mark)


def check_actions(table: Table, hand: Hand, actions: Iterable[Action]) -> None:
    """Raise one of UNSOUND if a log, or the part that one seat has seen, cannot be replayed."""
    unnamed = replace(table.header(hand).unnamed(), me=None)
    added = set()
    for action in actions:
        # An id goes into links, and into lists with spaces between.
        if not 0 < len(action.id) <= _LONGEST_ID or not action.id.isprintable() or {" ", "/"} & {*action.id}:
            raise ValueError
        if action.by not in (None, *unnamed.seats) or (
            action.kind == "dispute" and action.target not in added
        ):
            raise ValueError
        if action.kind == "add":
            added.add(action.id)
        if action.kind in ("add", "edit", "dispute") and not (
            action.public or (action.private and action.hidden)
        ):
            raise ValueError
        if action.kind == "mark":
            check_mark(len(hand.people), action.target, action.private)
            continue
        for text in filter(None, (action.public, action.private)):
            entry_from(unnamed, text)
