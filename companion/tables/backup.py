"""One file with all of a phone's tables, which either edition restores."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date

from companion.errors import OverLimit, Refused
from companion.games.setup import check_setup
from companion.record import MAX_ENTRIES, check_name, seat_word
from companion.tables.actions import Action
from companion.tables.help_levels import Level
from companion.tables.json_values import from_plain, to_plain
from companion.tables.log import log_for, whole_log
from companion.tables.marks import check_mark
from companion.tables.table import MAX_HANDS, MAX_PEOPLE, Hand, Person, Table
from companion.tables.writes import MAX_ACTIONS
from companion.wording import msg

FORMAT = "companion-backup"
VERSION = 1
MAX_BYTES = 20_000_000


@dataclass
class Packed:
    """A table without its phones or codes. Its host is whoever made the backup."""

    table: Table
    logs: list[list[Action]]


def _pack(table: Table, person: int) -> Packed:
    """Where other phones have played, it holds no more than this seat could see."""
    hands, logs = [], []
    for hand in table.hands:
        seat = hand.seat_of(person)
        mine = {
            word: marks for word, marks in hand.marks.items() if seat is not None and word == seat_word(seat)
        }
        hands.append(replace(hand, closing=None, marks=mine))
        if hand.closed or not table.shared:
            logs.append(list(table.actions_of(hand)))
        else:
            logs.append(
                [] if hand.level == Level.SCORE else list(log_for(table, hand, seat).actions.values())
            )
    people = [Person(each.name) for each in table.people]
    return Packed(Table("", "", table.started, people, person, hands, table.practice), logs)


def _packed(tables: list[Table], phone: str) -> list[Packed]:
    seated = ((table, table.person_with(phone)) for table in reversed(tables))
    return [_pack(table, person) for table, person in seated if person is not None]


def write_backup(tables: list[Table], phone: str) -> str:
    return json.dumps({"format": FORMAT, "version": VERSION, "tables": to_plain(_packed(tables, phone))})


def _checked_hand(table: Table, hand: Hand) -> None:
    seats = range(len(hand.people))
    known = len(set(hand.people) & set(range(len(table.people))))
    if known != len(seats) or hand.dealer not in seats or not 0 < hand.key < 2**31:
        raise ValueError
    check_setup(hand.game, table.header(hand))
    for cards in hand.marks.values():
        for card, mark in cards.items():
            check_mark(hand, card, mark)
    log = whole_log(table, hand)
    if len(log.actions) > MAX_ACTIONS * len(seats) or len(log.rows) > MAX_ENTRIES * len(seats):
        raise ValueError
    for action in log.actions.values():
        worded = action.kind in ("add", "edit", "dispute")
        if (worded and not (action.public or (action.private and action.hidden))) or action.by not in (
            None,
            *seats,
        ):
            raise ValueError
        if action.kind == "dispute" and action.target not in log.by_id:
            raise ValueError
        if action.kind == "mark":
            check_mark(hand, action.target, action.private)
            continue
        for text in filter(None, (action.public, action.private)):
            log.entry(text)
    hand.game.rules.standing(log.view)


def _unpack(packed: Packed, table_id: str, phone: str) -> Table:
    old = packed.table
    names: list[str] = []
    for person in old.people[: MAX_PEOPLE + 1]:
        names.append(check_name(person.name, names))
    keys = [hand.key for hand in old.hands]
    if len(names) > MAX_PEOPLE or not 0 < len(keys) <= MAX_HANDS or keys != sorted(set(keys)) or old.host < 0:
        raise ValueError
    hands = [replace(hand, closing=None) for hand in old.hands]
    started = date.fromisoformat(old.started).isoformat()
    table = Table(table_id, "", started, [Person(name) for name in names], old.host, hands, old.practice)
    table.founder = table.host
    table.people[table.host].phone = phone
    for hand, actions in zip(hands, packed.logs, strict=True):
        table.append(hand, *actions)
        _checked_hand(table, hand)
    return table


def read_backup(data: bytes, phone: str, have: list[Table], id_for: Callable[[str], str]) -> list[Table]:
    """The tables in it that this phone does not already have just as they are. Nothing is overwritten."""
    if len(data) > MAX_BYTES:
        raise OverLimit(msg("A backup can be at most {most} MB.", most=MAX_BYTES // 10**6))
    try:
        backup = json.loads(data)
        ours = backup["format"] == FORMAT
        newer = backup["version"] > VERSION
    except (ValueError, LookupError, TypeError, RecursionError):
        ours = newer = False
    if not ours:
        raise Refused(msg("That file is not a backup from this app. To open a single record, use Import."))
    if newer:
        raise Refused(msg("That backup was made by a newer release. Update the app to restore it."))
    try:
        here = _packed(have, phone)
        missing = [packed for packed in from_plain(list[Packed], backup["tables"]) if packed not in here]
        return [_unpack(packed, id_for(f"{len(have)} {to_plain(packed)}"), phone) for packed in missing]
    except (ValueError, LookupError, TypeError) as error:
        raise Refused(msg("That backup is damaged, so nothing was restored from it.")) from error
