"""The saved games, as rows of an SQLite file. Every query about them and every migration is here."""

import logging
import os
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from companion.plumbing.json_values import from_plain
from companion.plumbing.recent_cache import RecentCache
from companion.storage.data_file import APPLICATION_ID, FILE_NAME, DataFile, is_empty
from companion.storage.soundness import UNSOUND
from companion.storage.store_errors import DamagedTable, NoSuchTable, StoreError
from companion.storage.store_rows import (
    ActionRow,
    action_rows,
    add_actions,
    as_json,
    changed_state,
    heading_from,
    working_copy,
)
from companion.tables.old_sheets import open_old_sheet
from companion.tables.results import keep_old_results
from companion.tables.table import Table
from companion.wording import msg, say

# No 0, O, 1, I or L: a code is read off one phone and typed into another.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6


def _to_version_3(db: sqlite3.Connection) -> None:
    """Store each finished hand's result, and give each sheet a log. A damaged table is left as it is."""
    logs = "SELECT hand, action FROM actions WHERE table_id = ? ORDER BY revision, hand, place"
    for table_id, revision, state in db.execute("SELECT id, revision, state FROM tables").fetchall():
        with suppress(*UNSOUND):
            old = heading_from(table_id, state)
            add_actions(old, db.execute(logs, (table_id,)))
            table = replace(working_copy(old), revision=revision)
            keep_old_results(table)
            if table.check:
                open_old_sheet(table)
            db.execute("UPDATE tables SET state = ? WHERE id = ?", (as_json(table), table_id))
            db.executemany(_ADD_ACTION, action_rows(table, old))


# The file's version is the number of these that it has had. Append to the list; never change an entry.
MIGRATIONS: list[tuple[str | Callable[[sqlite3.Connection], None], ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        """CREATE TABLE tables (id TEXT PRIMARY KEY, code TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL,
               touched REAL NOT NULL, state TEXT NOT NULL)""",
        """CREATE TABLE actions (table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
               revision INTEGER NOT NULL, hand INTEGER NOT NULL, place INTEGER NOT NULL, action TEXT NOT NULL,
               PRIMARY KEY (table_id, revision, hand, place)) WITHOUT ROWID""",
        """CREATE TABLE phones (table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
               phone TEXT NOT NULL, PRIMARY KEY (table_id, phone)) WITHOUT ROWID""",
        "CREATE INDEX phones_by_phone ON phones (phone)",
    ),
    # Only the JSON inside has grown. The number tells an older release that the file is newer, not damaged.
    (),
    (_to_version_3,),
]
# Newest first. Ordering by the last change would tell of other seats' private entries.
_OF_PHONE = "FROM phones JOIN tables ON id = table_id WHERE phone = ? ORDER BY tables.rowid DESC"
_UPDATE = (
    "UPDATE tables SET state = COALESCE(?, state), revision = ?, touched = ? WHERE id = ? AND revision = ?"
)
_ADD_ACTION = "INSERT INTO actions VALUES (?, ?, ?, ?, ?)"


Allowance = Callable[[int, int], None]
"""A check that may refuse a write. It is told how many more bytes that needs, and how many are in use."""
_BYTES_A_ROW = 60


class Store:
    """The saved tables. Any thread may use it, and a change is on disk before it returns."""

    def __init__(
        self, folder: Path, *, single_file: bool = False, allowance: Allowance | None = None
    ) -> None:
        """Open the file. With `single_file`, nothing but it outlives a call, so it can be copied."""
        self._allowance = allowance
        self.on_change: Callable[[str], None] = lambda _: None
        """A function that is called with the id of each table that is changed or deleted."""
        self.path = folder / FILE_NAME
        self._single_file = single_file
        self._file = DataFile(self.path, single_file)
        self._connection, self._writing = self._file.connection, self._file.writing
        self._tables: RecentCache[Table] = RecentCache(400)
        self._damaged: set[str] = set()
        self._table_locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()
        self._finding_a_lock = Lock()
        new = not os.path.exists(self.path)
        try:
            self._file.open(len(MIGRATIONS))
            self.signing_key = self._migrate()
        except BaseException as error:
            self.close()
            with suppress(OSError):
                if new and is_empty(self.path):
                    self.path.unlink()
            if isinstance(error, StoreError):
                raise StoreError(msg("{cause} ({file})", cause=error.message, file=str(self.path))) from error
            raise

    def close(self) -> None:
        """Close the file for good, from any thread. It then holds every game, with no log beside it."""
        self._file.close()

    def _migrate(self) -> str:
        """Brings the file up to date, and returns its signing key."""
        with self._writing() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            for number, statements in enumerate(MIGRATIONS[version:], version + 1):
                for statement in (*statements, f"PRAGMA user_version = {number}"):
                    if isinstance(statement, str):
                        db.execute(statement)
                    else:
                        statement(db)
            db.execute("INSERT OR IGNORE INTO settings VALUES ('signing key', ?)", (secrets.token_hex(32),))
            return str(db.execute("SELECT value FROM settings WHERE name = 'signing key'").fetchone()[0])

    @contextmanager
    def _reading(self, table_id: str) -> Iterator[None]:
        """Turn any fault in reading a table into DamagedTable, and say so once on the console."""
        try:
            yield
        except UNSOUND as error:
            if table_id not in self._damaged:
                self._damaged.add(table_id)
                notice = msg(
                    "A damaged table has been set aside, and left as it is in {file}.", file=str(self.path)
                )
                logging.getLogger(__name__).warning(say(notice))
            raise DamagedTable from error

    def table(self, table_id: str, keep: bool = True) -> Table:
        """The table with this id. Requests share it, so make changes only through `changing`."""
        known = self._tables.get(table_id)
        if known and self._single_file:
            return known  # Whoever puts another copy of the file in place makes a new Store.
        since = known.revision if known else -1
        with self._connection() as db:
            rows = db.execute(
                "SELECT revision, CASE WHEN revision != ? THEN state END FROM tables WHERE id = ?",
                (since, table_id),
            ).fetchall()
            if rows and known and rows[0][0] == since:
                return known
            added = db.execute(
                "SELECT hand, action FROM actions WHERE table_id = ? AND revision > ? AND revision <= ?"
                " ORDER BY revision, hand, place",
                (table_id, since, rows[0][0] if rows else 0),
            ).fetchall()
        if not rows:
            raise NoSuchTable(table_id)
        with self._reading(table_id):
            table = heading_from(table_id, rows[0][1])
            table.revision = from_plain(int, rows[0][0])
            table.actions = dict(known.actions) if known else {}
            add_actions(table, added)
        self._damaged.discard(table_id)
        return self._tables.put(table_id, table) if keep else table

    @contextmanager
    def changing(self, table_id: str) -> Iterator[Table]:
        """A copy of the table to change. It is saved whole if the block ends well, or not at all."""
        with self._finding_a_lock:
            lock = self._table_locks.setdefault(table_id, Lock())
        with lock:
            old = self.table(table_id)
            table = working_copy(old)
            yield table
            state, actions = changed_state(table, old), action_rows(table, old)
            if state is None and not actions:
                return
            with self._writing() as db:
                if self._allowance:
                    self._ask_for_room(db, len(state) - len(as_json(old)) if state else 0, actions)
                updated = db.execute(_UPDATE, (state, table.revision, time.time(), table_id, old.revision))
                if not updated.rowcount:
                    raise StoreError(msg("The table was changed elsewhere at the same moment. Try again."))
                db.executemany(_ADD_ACTION, actions)
                self._save_phones(db, table, old)
            self._tables.put(table_id, table)
        self.on_change(table_id)

    def _ask_for_room(self, db: sqlite3.Connection, heading: int, actions: list[ActionRow]) -> None:
        """Ask the allowance, if there is one, for room for a larger heading and these rows."""
        more = max(heading, 0) + sum(len(row[-1]) + _BYTES_A_ROW for row in actions)
        if self._allowance and more:
            query = """SELECT (page_count - freelist_count) * page_size
                FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
            self._allowance(more, db.execute(query).fetchone()[0])

    def _save_phones(self, db: sqlite3.Connection, table: Table, old: Table | None) -> None:
        """Keep the index from phones to their tables up to date."""
        if old is None or old.phones() != table.phones():
            db.execute("DELETE FROM phones WHERE table_id = ?", (table.id,))
            db.executemany(
                "INSERT INTO phones VALUES (?, ?)", [(table.id, phone) for phone in table.phones()]
            )

    def add(self, tables: Iterable[Table]) -> None:
        """Save new tables, all or none, each with a short code. One that is there already is left alone."""
        # Revisions start from the clock, so a table deleted and made again never repeats one.
        revised = (replace(table, revision=time.time_ns() // 1000) for table in tables)
        with self._writing() as db:
            for table in revised:
                if db.execute("SELECT 1 FROM tables WHERE id = ?", (table.id,)).fetchall():
                    continue
                while (
                    not table.code
                    or db.execute("SELECT 1 FROM tables WHERE code = ?", (table.code,)).fetchall()
                ):
                    table.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
                actions = action_rows(table, None)
                row = (table.id, table.code, table.revision, time.time(), as_json(table))
                self._ask_for_room(db, len(row[-1]) + 4 * _BYTES_A_ROW, actions)
                db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", row)
                db.executemany(_ADD_ACTION, actions)
                self._save_phones(db, table, None)
                self._tables.forget(table.id)

    def delete(self, table_id: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
        self._tables.forget(table_id)
        self.on_change(table_id)

    def _ids(self, query: str, *values: object) -> list[str]:
        with self._connection() as db:
            return [table_id for (table_id,) in db.execute(query, values)]

    def _found(self, ids: Iterable[str], keep: bool = True) -> Iterator[Table]:
        """The tables with these ids, less any that are gone or damaged."""
        for table_id in ids:
            try:
                table = self.table(table_id, keep)
            except (NoSuchTable, DamagedTable):
                continue
            yield table

    def with_code(self, code: str) -> Table | None:
        """The table with this short code, if there is one."""
        return next(self._found(self._ids("SELECT id FROM tables WHERE code = ?", code)), None)

    def tables_of(self, phone: str) -> list[Table]:
        """The tables at which a phone has a place, the newest first."""
        return list(self._found(self._ids(f"SELECT id {_OF_PHONE}", phone)))

    def one_by_one(self, phone: str) -> Iterator[Table]:
        """A phone's tables, the oldest first, without holding them all in memory."""
        return self._found(reversed(self._ids(f"SELECT id {_OF_PHONE}", phone)), keep=False)

    def headings_of(self, phone: str) -> list[Table]:
        """A phone's tables, the newest first, without reading their logs."""
        with self._connection() as db:
            rows = db.execute(f"SELECT id, state {_OF_PHONE}", (phone,)).fetchall()
        tables = []
        for table_id, state in rows:
            with suppress(DamagedTable), self._reading(table_id):
                tables.append(
                    self.table(table_id) if table_id in self._damaged else heading_from(table_id, state)
                )
        return tables

    def damaged_of(self, phone: str) -> int:
        """How many of this phone's tables have been set aside. A log is checked when it is first read."""
        return len(self._damaged.intersection(self._ids(f"SELECT id {_OF_PHONE}", phone)))

    def latest(self, count: int) -> list[Table]:
        """The tables that were changed most recently."""
        return list(self._found(self._ids("SELECT id FROM tables ORDER BY touched DESC LIMIT ?", count)))
