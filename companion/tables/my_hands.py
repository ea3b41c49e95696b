"""The finished hands that one phone has played, as its own seat saw them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Literal

from companion.jobs.budget import charge
from companion.log.replay import Log
from companion.plumbing.recent_cache import RecentCache
from companion.record import Record, Seat
from companion.tables.results import result_in
from companion.tables.seat_logs import log_for
from companion.tables.table import Hand, Result, Table
from companion.wording import Text, msg

READING_WORK = 100
"""The work that is charged for each action of a log that is replayed."""
_COMPUTERS = {"easy": msg("Easy computers"), "strong": msg("Strong computers")}
_RATING_RULES = 2
"""Raise this when hands are rated differently, so that phones drop the ratings that they kept."""

Outcome = Literal["won", "lost", "nobody won"]


@dataclass(frozen=True)
class Played:
    """A finished hand, as one of its players saw it."""

    table_id: str
    hand: int
    day: str
    """When its table was started. A hand has no date of its own."""
    opponents: tuple[Text, ...]
    outcome: Outcome
    view: Record[Any]
    digest: str
    """A digest that changes with whatever could change the hand's rating."""
    settled: bool
    """Whether it may be rated: not while a real table could take it up again, perhaps without the coach."""
    traces: frozenset[object]
    """What the same hand would share with this one in a restored copy of its table."""


_by_table: RecentCache[tuple[int, list[Played]]] = RecentCache(600)


def _outcome(log: Log, seat: Seat, stored: Result | None = None) -> Outcome | None:
    """How the hand came out for a seat, if it has. Whoever is out has lost, even if the rest never finish."""
    result = stored or result_in(log.standing)
    if seat in result.winners:
        return "won"
    if result.winners or seat in log.standing.out:
        return "lost"
    return "nobody won" if result.ended else None


def _undone_ending(log: Log, seat: Seat) -> Log | None:
    """The log as it was at the first ending that Undo took back, if there was one.

    A wrong declaration is an ending, since it tells of the answer. A fold alone tells nothing.
    """
    actions = [*log.actions.values()]
    for at, action in enumerate(actions):
        if action.kind == "undo" and log.actions.get(action.target, action).kind != "mark":
            charge(READING_WORK * at)
            before = Log(log.header, actions[:at])
            if before.standing.ended or (log.game.sure_to_win and seat in before.standing.out):
                return before
    return None


def _traces(table: Table, hand: Hand) -> frozenset[object]:
    """A practice hand is known again by its deal, and any other by the ids of what was logged in it."""
    marks = [(hand.key, hand.seed)] if table.practice else [each.id for each in table.actions_of(hand)]
    return frozenset((table.started, table.started_at, mark) for mark in marks)


def _at_table(table: Table, person: int | None) -> Iterator[Played]:
    """The hands that this person played to their end at one table. In practice the first ending counts."""
    for hand in table.hands:
        if (seat := hand.seat_of(person)) is None:
            continue
        charge(READING_WORK * len(table.actions_of(hand)))
        log, stored = log_for(table, hand, seat), hand.result
        if table.practice and (first := _undone_ending(log, seat)):
            log, stored = first, None
        if (outcome := _outcome(log, seat, stored)) is None:
            continue
        others = tuple(name for at, name in enumerate(log.header.players) if at != seat)
        terms = (_RATING_RULES, hand.game_key, len(others), seat, hand.dealer, hand.variants, hand.options)
        rows = [(row.text, row.doubted) for row in log.rows]
        yield Played(
            table.id,
            hand.key,
            table.started,
            (_COMPUTERS[table.practice],) if table.practice else others,
            outcome,
            log.view,
            sha256(repr((terms, rows)).encode()).hexdigest()[:12],
            bool(table.practice) or hand.closed or hand is not table.hand(),
            _traces(table, hand),
        )


def hands_played(tables: Iterable[Table], phone: str) -> list[Played]:
    """Every hand that this phone has finished, the oldest first. Give the tables the latest first.

    A hand that is in several copies of a table counts once, as it ended in the first of them.
    """
    found: list[Played] = []
    counted: set[object] = set()
    oldest_first = [*tables][::-1]  # This orders those that were started in one minute.
    for table in sorted(oldest_first, key=lambda table: (table.started, table.started_at, table.copy)):
        known = _by_table.get((table.id, phone))
        if known is None or known[0] != table.revision:
            hands = [] if table.check else [*_at_table(table, table.person_with(phone))]
            known = _by_table.put((table.id, phone), (table.revision, hands))
        found += [each for each in known[1] if not table.copy or counted.isdisjoint(each.traces)]
        counted.update(*(each.traces for each in known[1]))
    return found
