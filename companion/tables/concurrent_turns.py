"""Where a turn belongs when other phones have logged turns that its writer had not seen."""

from collections.abc import Sequence
from typing import Any

from companion.games.protocol import TURN
from companion.record import Seat
from companion.tables.log import Log, Row


def actor_of(log: Log, row: Row) -> Seat | None:
    return log.game.rules.actor(log.entry(row.text))


def is_due(log: Log, actor: Seat | None, before: Row | None) -> bool:
    standing = log.game.rules.standing(log.view_before(before))
    return actor is not None and actor in (standing.turn, standing.deciding)


def by_another_phone(log: Log, row: Row) -> bool:
    """Whether it is a public turn that somebody else logged."""
    theirs = row.live and row.public and row.added.by not in (log.header.me, None)
    return bool(theirs) and log.game.rules.topic(log.entry(row.text)) == TURN


def gap_for(log: Log, actor: Seat | None, rows: Sequence[Row]) -> Row | None:
    """The first of these rows in front of which this player's turn was skipped."""
    return next((row for row in rows if actor_of(log, row) != actor and is_due(log, actor, row)), None)


def _answered(log: Log, disputes: bool) -> set[str]:
    """The rows that this seat has already taken for turns of its own."""
    kinds = ("same", "edit", "dispute") if disputes else ("same", "edit")
    mine = (each for each in log.actions.values() if each.by == log.header.me and each.kind in kinds)
    return {action.target for action in mine if log.stands(action)}


def unseen_turns(log: Log, entry: Any, after: str) -> tuple[list[Row], list[Row]]:
    """The turns of which this entry may be a copy, and those of them that it may contradict.

    They are what others logged after the entry `after`. A slow phone may also have seen a turn arrive and
    then log it anyway, so the last turn counts too if it is this player's and they have no other due.
    """
    seen = log.by_id.get(after)
    later = log.places[log.place_of(seen) + 1 :] if seen else log.places
    actor = log.game.rules.actor(entry)
    matched = _answered(log, disputes=False)
    if seen and after == log.last_public and actor is not None and actor_of(log, seen) == actor:
        last = [seen] if by_another_phone(log, seen) and seen.id not in matched else []
        if not is_due(log, actor, None):
            return last, last
        adds_details = log.game.rules.public(entry, log.header) != entry and seen.text == seen.public
        return last if adds_details else [], []
    copies = [row for row in later if by_another_phone(log, row) and row.id not in matched]
    # A phone sends its turns in order, so this one comes after whatever its earlier ones became.
    answered = _answered(log, disputes=True)
    rivals: list[Row] = []
    for row in later:
        if row.live and row.public and (row.id in answered or row.added.by == log.header.me):
            rivals = []
        elif by_another_phone(log, row):
            rivals.append(row)
    return copies, rivals
