"""The finished hands that one phone has played, as its own seat saw them."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from companion.jobs.budget import charge
from companion.plumbing.recent_cache import RecentCache
from companion.record import Record
from companion.tables.results import result_in
from companion.tables.seat_logs import log_for
from companion.tables.table import Table
from companion.wording import Text, msg

READING_WORK = 100
"""The work that is charged for each action of a log that is replayed."""
_COMPUTERS = {"easy": msg("Easy computers"), "strong": msg("Strong computers")}


@dataclass(frozen=True)
class Played:
    """A finished hand, as one of its players saw it."""

    table_id: str
    hand: int
    day: str
    """When its table was started. A hand has no date of its own."""
    opponents: tuple[Text, ...]
    won: bool
    view: Record[Any]
    digest: str
    """A digest that changes with whatever could change the hand's rating."""
    settled: bool
    """Whether it may be rated: not while a real table could take it up again, perhaps without the coach."""


_by_table: RecentCache[tuple[int, list[Played]]] = RecentCache(600)


def _at_table(table: Table, person: int | None) -> Iterable[Played]:
    """The hands that this person played to their end at one table."""
    for hand in table.hands:
        if (seat := hand.seat_of(person)) is None:
            continue
        charge(READING_WORK * len(table.actions_of(hand)))
        log = log_for(table, hand, seat)
        result = hand.result or result_in(log.standing)
        if not result.ended:
            continue
        others = tuple(name for at, name in enumerate(log.header.players) if at != seat)
        terms = (hand.game_key, len(others), seat, hand.dealer, hand.variants, hand.options)
        digest = sha256(repr((terms, [(row.text, row.doubted) for row in log.rows])).encode()).hexdigest()[
            :12
        ]
        yield Played(
            table.id,
            hand.key,
            table.started,
            (_COMPUTERS[table.practice],) if table.practice else others,
            seat in result.winners,
            log.view,
            digest,
            bool(table.practice) or hand.closed or hand is not table.hand(),
        )


def hands_played(tables: Iterable[Table], phone: str) -> list[Played]:
    """Every hand that this phone has finished, the oldest first. Give the tables the latest first."""
    found = []
    oldest_first = [*tables][::-1]  # This orders those that were started in one minute.
    for table in sorted(oldest_first, key=lambda table: (table.started, table.started_at)):
        known = _by_table.get((table.id, phone))
        if known is None or known[0] != table.revision:
            hands = [] if table.check else [*_at_table(table, table.person_with(phone))]
            known = _by_table.put((table.id, phone), (table.revision, hands))
        found += known[1]
    return found
