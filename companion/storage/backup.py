"""One file with all of a phone's tables, which either edition restores."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

from companion.deduction.minimal_sets import fewest
from companion.errors import OverLimit, Refused
from companion.log.actions import Action
from companion.log.audience import EVERYBODY
from companion.log.replay import Log
from companion.log.writes import MAX_ACTIONS
from companion.notation.names import check_name
from companion.plumbing.json_values import from_plain, to_plain
from companion.record import MAX_ENTRIES, seat_word
from companion.storage.soundness import UNSOUND, check_actions, check_heading
from companion.tables.copied_sheets import check_sheet
from companion.tables.help_levels import Level
from companion.tables.old_sheets import open_old_sheet
from companion.tables.results import keep_old_results
from companion.tables.seat_logs import log_for, opened_log, whole_log
from companion.tables.table import MAX_HANDS, MAX_PEOPLE, Hand, Person, Table
from companion.wording import Message, msg
from companion.wording.dates import day_and_month

FORMAT = "companion-backup"
VERSION = 3
"""Version 2 added the time of saving, and leaves out whatever is at its default. Version 3 added results, and
gave a copied sheet a log."""
MAX_BYTES = 64_000_000

_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"companion-')
_DAMAGED = msg("That backup is damaged, so nothing was restored from it.")


@dataclass
class Packed:
    """A table without its phones or codes. Its host is whoever made the backup."""

    table: Table
    logs: list[list[Action]]


def _without_phones(table: Table, host: int) -> Table:
    """A table as a backup holds it. A field that names a phone, or holds a secret, must be cleared here."""
    return replace(
        table,
        id="",
        code="",
        people=[replace(person, phone=None, loan=None) for person in table.people],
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
        dropped_hands=[],
        actions={},
        revision=0,
    )


def _result_alone(table: Table, hand: Hand) -> list[Action]:
    """Just the public entries that decide a hand, since the lowest help level hides the rest."""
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
    """A table for this person's backup. Where other phones have played, it holds only their own view."""
    packed = Packed(_without_phones(table, person), [])
    for hand in packed.table.hands:
        seat = hand.seat_of(person)
        hand.marks = {
            word: marks for word, marks in hand.marks.items() if seat is not None and word == seat_word(seat)
        }
        if hand.closed or not table.shared:
            packed.logs.append(list(opened_log(table, hand, seat).actions.values()))
        elif hand.level_of(seat) == Level.SCORE:
            packed.logs.append(_result_alone(table, hand))
        else:
            packed.logs.append(list(log_for(table, hand, seat).actions.values()))
    return packed


def _packed(tables: Iterable[Table], phone: str) -> Iterator[Packed]:
    """Each table at which this phone has a seat, packed."""
    seated = ((table, table.person_with(phone)) for table in tables)
    return (_pack(table, person) for table, person in seated if person is not None)


def _text_of(packed: Packed) -> str:
    return json.dumps(to_plain(packed, sparse=True), separators=(",", ":"))


def write_backup(tables: Iterable[Table], phone: str) -> list[bytes]:
    """The backup file of a phone's tables, in pieces. Give the oldest table first.

    Raises OverLimit rather than write what could not be restored.
    """
    head = {"format": FORMAT, "version": VERSION, "saved": datetime.now().isoformat(timespec="minutes")}
    pieces, ending = [f'{json.dumps(head)[:-1]}, "tables": [\n'.encode()], b"\n]}\n"
    size = len(pieces[0]) + len(ending)
    for place, packed in enumerate(_packed(tables, phone)):
        pieces.append(b",\n" * bool(place) + _text_of(packed).encode())
        size += len(pieces[-1])
        if size > MAX_BYTES:
            raise OverLimit(
                msg(
                    "Your games come to more than the {most} MB that a backup can hold. "
                    "Export and delete some old tables, or copy the app’s data folder instead.",
                    most=MAX_BYTES // 10**6,
                )
            )
    return [*pieces, ending]


def _unpack(packed: Packed, version: int, table_id: str, phone: str) -> Table:
    """A checked table from a backup, with this phone as its host."""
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
    if version < 3:
        keep_old_results(table)
    if table.check:
        check_sheet(table)
        if version < 3:
            open_old_sheet(table)
    return table


def _parsed(data: bytes) -> tuple[list[Packed], int, str]:
    """The tables, the file's version, and when they were saved if the file says."""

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
            tables = backup["tables"]
            if type(tables) is not list or not all(isinstance(each, Packed) for each in tables):
                raise TypeError
            return tables, backup["version"], from_plain(str, backup.get("saved", ""))
    except UNSOUND as error:
        raise Refused(_DAMAGED) from error
    raise Refused(msg("That backup was made by a newer release. Update the app to restore it."))


class _Outline(NamedTuple):
    """Enough of a table to know it again. A file holds no table's id, since that is its link."""

    digest: bytes
    """A digest of all but its label as a copy, and its results, which older backups lack."""
    copy: int
    start: tuple[object, ...]
    first_people: list[Person]
    actions: frozenset[int]

    @classmethod
    def of(cls, packed: Packed) -> "_Outline":
        table = packed.table
        hands = [replace(hand, result=None) for hand in table.hands]
        plain = to_plain(Packed(replace(table, hands=hands, copy=0, saved=""), packed.logs), sparse=True)
        digest = sha256(json.dumps(plain, sort_keys=True).encode()).digest()
        actions = frozenset(hash(action.id) for log in packed.logs for action in log)
        return cls(digest, table.copy or 1, (table.started, table.hands[0].seed), table.people[:2], actions)

    def began_like(self, other: "_Outline") -> bool:
        """Whether they may be one table at two times."""
        if self.start != other.start:
            return False
        if self.actions and other.actions:
            return not self.actions.isdisjoint(other.actions)
        return self.first_people == other.first_people


def read_backup(data: bytes, phone: str, have: Iterable[Table], id_for: Callable[[str], str]) -> list[Table]:
    """The tables in it that this phone does not already have just as they are.

    Nothing is overwritten: another state of a table that is here comes in beside it, as a numbered copy.
    """
    (offered, version, saved), here = _parsed(data), [*map(_Outline.of, _packed(have, phone))]
    unmatched, digest = [each.digest for each in here], sha256(data).hexdigest()

    def new_tables() -> Iterator[Table]:
        for place, packed in enumerate(offered):
            outline = _Outline.of(packed)
            if version < 3 and packed.table.check:  # The same sheet, if it is here, has been given its log.
                sheet = _unpack(deepcopy(packed), version, "", phone)
                outline = _Outline.of(_pack(sheet, sheet.host))
            if outline.digest in unmatched:
                unmatched.remove(outline.digest)
                continue
            if copies := [each.copy for each in here if each.began_like(outline)]:
                packed.table.copy, packed.table.saved = max(copies) + 1, saved
            yield _unpack(packed, version, id_for(f"{len(here)} {digest} {place}"), phone)

    try:
        return list(new_tables())
    except UNSOUND as error:
        raise Refused(_DAMAGED) from error


def copy_label(table: Table) -> Message | None:
    """What tells a restored copy from the table beside it."""
    if not table.copy:
        return None
    if not table.saved:
        return msg("Copy {number}, from a backup", number=table.copy)
    saved = datetime.fromisoformat(table.saved)
    label = msg("Copy {number}, from the backup of {day} at {time}")
    return label.given(number=table.copy, day=day_and_month(saved), time=f"{saved:%H:%M}")
