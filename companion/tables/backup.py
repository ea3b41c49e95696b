"""One file with all of a phone's tables, which either edition restores."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from typing import Any

from companion.deduction.minimal_sets import fewest
from companion.errors import OverLimit, Refused
from companion.record import MAX_ENTRIES, check_name, seat_word
from companion.tables.actions import Action
from companion.tables.audience import EVERYBODY
from companion.tables.checks import sheet_of
from companion.tables.help_levels import Level
from companion.tables.json_values import from_plain, to_plain
from companion.tables.log import Log, log_for, whole_log
from companion.tables.soundness import UNSOUND, check_actions, check_heading
from companion.tables.table import MAX_HANDS, MAX_PEOPLE, Hand, Table
from companion.tables.writes import MAX_ACTIONS
from companion.wording import Message, msg
from companion.wording.dates import day_and_month

FORMAT = "companion-backup"
VERSION = 2
"""Version 2 has the time of saving, and leaves out whatever is at its default."""
MAX_BYTES = 64_000_000

_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"companion-')
_DAMAGED = msg("That backup is damaged, so nothing was restored from it.")


@dataclass
class Packed:
    """A table without its phones or codes. Its host is whoever made the backup."""

    table: Table
    logs: list[list[Action]]


def _without_phones(table: Table, host: int) -> Table:
    """Every other field travels as it is. One that names a phone, or holds a secret, must be cleared here."""
    return replace(
        table,
        id="",
        code="",
        people=[replace(person, phone=None) for person in table.people],
        hands=[replace(hand, closing=None) for hand in table.hands],
        host=host,
        founder=0,
        shared=False,
        screens=[],
        knocks=[],
        knocks_so_far=0,
        rescues=0,
        news=[],
        recent_forms=[],
        corrections=[],
        withdrawn={},
        turned_away={},
        actions={},
        revision=0,
    )


def _result_alone(table: Table, hand: Hand) -> list[Action]:
    """Just the public entries that decide the hand. More would be a notebook, which Score only forbids."""
    public = log_for(table, hand, None)

    def actions(places: list[int]) -> list[Action]:
        kept = []
        for row in (public.rows[place] for place in sorted(places)):
            kept.append(Action(row.id, "add", row.added.by, public=row.public, audience=EVERYBODY))
            if row.doubted:
                kept.append(Action(f"{row.id}+doubt", "doubt", None, row.id, audience=EVERYBODY))
        return kept

    def result(log: Log) -> tuple[object, ...]:
        standing = hand.game.rules.standing(log.view)
        return (standing.winners, standing.balances, standing.next_dealer) if standing.winners else ()

    if not (whole := result(public)):
        return []
    latest_first = range(len(public.rows))[::-1]
    return actions([*fewest(latest_first, lambda kept: result(Log(public.header, actions(kept))) == whole)])


def _pack(table: Table, person: int) -> Packed:
    """Where other phones have played, it holds no more than this seat could see."""
    packed = Packed(_without_phones(table, person), [])
    for hand in packed.table.hands:
        seat = hand.seat_of(person)
        hand.marks = {
            word: marks for word, marks in hand.marks.items() if seat is not None and word == seat_word(seat)
        }
        if hand.closed or not table.shared:
            packed.logs.append(list(table.actions_of(hand)))
        elif hand.level_of(seat) == Level.SCORE:
            packed.logs.append(_result_alone(table, hand))
        else:
            packed.logs.append(list(log_for(table, hand, seat).actions.values()))
    return packed


def _packed(tables: list[Table], phone: str) -> list[Packed]:
    seated = ((table, table.person_with(phone)) for table in reversed(tables))
    return [_pack(table, person) for table, person in seated if person is not None]


def write_backup(tables: list[Table], phone: str) -> str:
    """Raises OverLimit rather than write what could not be restored."""
    head = {"format": FORMAT, "version": VERSION, "saved": datetime.now().isoformat(timespec="minutes")}
    # A table at a time, since plain values take many times the room of their text.
    rows = (json.dumps(to_plain(each, sparse=True), separators=(",", ":")) for each in _packed(tables, phone))
    text = json.dumps(head)[:-1] + ', "tables": [\n' + ",\n".join(rows) + "\n]}\n"
    if len(text) > MAX_BYTES:
        raise OverLimit(
            msg(
                "Your games come to more than the {most} MB that a backup can hold. "
                "Export and delete some old tables, or copy the app’s data folder instead.",
                most=MAX_BYTES // 10**6,
            )
        )
    return text


def _unpack(packed: Packed, table_id: str, phone: str) -> Table:
    table = _without_phones(packed.table, packed.table.host)
    names: list[str] = []
    for person in table.people[: MAX_PEOPLE + 1]:
        person.name = check_name(person.name, names)
        names.append(person.name)
    keys = [hand.key for hand in table.hands]
    if len(names) > MAX_PEOPLE or len(keys) > MAX_HANDS or keys != sorted(set(keys)):
        raise ValueError
    table.id, table.founder = table_id, table.host
    check_heading(table)
    table.people[table.host].phone = phone
    for hand, actions in zip(table.hands, packed.logs, strict=True):
        check_actions(table, hand, actions)
        table.append(hand, *actions)
        log, seats = whole_log(table, hand), len(hand.people)
        if len(log.actions) > MAX_ACTIONS * seats or len(log.rows) > MAX_ENTRIES * seats:
            raise ValueError
        hand.game.rules.standing(log.view)
    if table.check:
        sheet_of(table)
    return table


def _parsed(data: bytes) -> tuple[list[Packed], str]:
    """The tables, and when they were saved if the file says."""

    def table_by_table(value: dict[str, Any]) -> object:
        # As in writing, the plain values of only one table are held at a time.
        with suppress(*UNSOUND):
            return from_plain(Packed, value) if "logs" in value else value
        return value

    if len(data) > MAX_BYTES:
        raise OverLimit(msg("A backup can be at most {most} MB.", most=MAX_BYTES // 10**6))
    try:
        backup = json.loads(data, object_hook=table_by_table)
    except UNSOUND:
        backup = None
    if backup is None and _OPENING.match(data):
        if data.rstrip().endswith((b"\n]}", b"]]}]}")):
            raise Refused(_DAMAGED)
        raise Refused(
            msg("That backup has been cut short, so nothing was restored from it. Copy the whole file again.")
        )
    if not isinstance(backup, dict) or backup.get("format") != FORMAT:
        raise Refused(msg("That file is not a backup from this app."))
    try:
        if backup["version"] <= VERSION:
            return from_plain(list[Packed], backup["tables"]), from_plain(str, backup.get("saved", ""))
    except UNSOUND as error:
        raise Refused(_DAMAGED) from error
    raise Refused(msg("That backup was made by a newer release. Update the app to restore it."))


def _unlabelled(packed: Packed) -> Packed:
    return Packed(replace(packed.table, copy=0, saved=""), packed.logs)


def _began_alike(one: Packed, other: Packed) -> bool:
    """Whether they may be one table at two times. A file holds no table's id, since that is its link."""
    first, second = one.table, other.table
    if (first.started, first.hands[0].seed) != (second.started, second.hands[0].seed):
        return False
    ids = [{action.id for log in each.logs for action in log} for each in (one, other)]
    return bool(ids[0] & ids[1]) if all(ids) else first.people[:2] == second.people[:2]


def read_backup(data: bytes, phone: str, have: list[Table], id_for: Callable[[str], str]) -> list[Table]:
    """The tables in it that this phone does not already have just as they are.

    Nothing is overwritten: another state of a table that is here comes in beside it, as a numbered copy.
    """
    (offered, saved), here = _parsed(data), _packed(have, phone)
    unmatched, digest, tables = [*map(_unlabelled, here)], sha256(data).hexdigest(), []
    try:
        for place, packed in enumerate(offered):
            if (same := _unlabelled(packed)) in unmatched:
                unmatched.remove(same)
                continue
            if copies := [each.table.copy or 1 for each in here if _began_alike(each, packed)]:
                packed.table.copy, packed.table.saved = max(copies) + 1, saved
            tables.append(_unpack(packed, id_for(f"{len(have)} {digest} {place}"), phone))
    except UNSOUND as error:
        raise Refused(_DAMAGED) from error
    return tables


def copy_label(table: Table) -> Message | None:
    """What tells a restored copy from the table beside it."""
    if not table.copy:
        return None
    if not table.saved:
        return msg("Copy {number}, from a backup", number=table.copy)
    saved = datetime.fromisoformat(table.saved)
    label = msg("Copy {number}, from the backup of {day} at {time}")
    return label.given(number=table.copy, day=day_and_month(saved), time=f"{saved:%H:%M}")
