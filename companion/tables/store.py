"""The SQLite file. All SQL and all migrations are here."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import TypeVar

from companion.errors import Problem
from companion.tables.actions import Action
from companion.tables.json_values import from_plain, to_plain
from companion.tables.recent_cache import Memo
from companion.tables.table import Table
from companion.wording import Message, msg

FILE_NAME = "companion.sqlite3"
APPLICATION_ID = 0x4D484331
# No 0, O, 1, I or L: a code is read off one phone and typed into another.
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 6

# The file's version is the number of these that it has had. Append to the list; never change an entry.
MIGRATIONS: list[tuple[str, ...]] = [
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
]
# Newest first. Ordering by the last change would tell of other seats' private entries.
_OF_PHONE = "FROM phones JOIN tables ON id = table_id WHERE phone = ? ORDER BY tables.rowid DESC"

_SETTINGS = """PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"""

T = TypeVar("T")


class StoreError(Problem):
    """The file cannot be used. Nothing in it has been changed."""


class NoSuchTable(LookupError):
    pass


def _explained(error: Exception) -> Message:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_FULL":
        return msg("The disk is full, so nothing more can be saved. Free some space; what was saved is safe.")
    if name.startswith("SQLITE_IOERR"):
        return msg("The disk would not take this; it may be full. Free some space; what was saved is safe.")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return msg("Another program is holding the saved games. Close it and try again.")
    if isinstance(error, OSError) or name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return msg(
            "The data folder cannot be written to. Check its permissions, or choose another with --data."
        )
    if name and not name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return msg(
            "The saved games could not be used ({cause}). Nothing in them was changed.", cause=str(error)
        )
    return msg(
        "The file of saved games is damaged, and has been left as it is. "
        "Put back a copy, or move it away to start afresh."
    )


def _json(value: object) -> str:
    return json.dumps(to_plain(value), separators=(",", ":"))


def _parsed(kind: type[T], text: str) -> T:
    try:
        return from_plain(kind, json.loads(text))
    except (TypeError, ValueError) as error:
        raise StoreError(_explained(error)) from error


class Store:
    def __init__(self, folder: Path, *, single_file: bool = False) -> None:
        """With `single_file`, no log file or open connection outlives a call, so the file can be copied."""
        self.path = folder / FILE_NAME
        self._single_file = single_file
        self._idle: list[sqlite3.Connection] = []
        self._tables: Memo[Table] = Memo(400)
        self._table_locks = [Lock() for _ in range(64)]
        # SQLite would make writers poll for their turn; a lock hands it over at once.
        self._write_lock = Lock()
        try:
            with self._errors():
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.signing_key = self._prepare()
        except StoreError as error:
            self.close()
            raise StoreError(msg("{cause} ({file})", cause=error.message, file=str(self.path))) from error

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StoreError(_explained(error)) from error

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self._errors():
            try:
                db, settings = self._idle.pop(), ""
            except IndexError:
                db = sqlite3.connect(self.path, timeout=5, isolation_level=None, check_same_thread=False)
                settings = _SETTINGS
            try:
                if settings:
                    db.executescript(settings)
                yield db
            except BaseException:
                db.close()
                raise
            if self._single_file:
                db.close()
            else:
                self._idle.append(db)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """Returns only once the change is on disk. On any error, closing the connection rolls it back."""
        with self._write_lock, self._connection() as db:
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")

    def _prepare(self) -> str:
        with self._connection() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            ours = db.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,)
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchall():
                raise StoreError(
                    msg("This file belongs to another program. Choose another folder with --data.")
                )
            if version > len(MIGRATIONS):
                raise StoreError(
                    msg("These games were saved by a newer release. Update the app to open them.")
                )
            if 0 < version < len(MIGRATIONS):
                copy = self.path.with_name(f"{FILE_NAME}.v{version}-{time.strftime('%Y%m%d-%H%M%S')}.bak")
                with closing(sqlite3.connect(copy)) as backup:
                    db.backup(backup)
            db.execute(f"PRAGMA journal_mode = {'DELETE' if self._single_file else 'WAL'}").fetchall()
        with self._writing() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            for number, statements in enumerate(MIGRATIONS[version:], version + 1):
                for statement in (*statements, f"PRAGMA user_version = {number}"):
                    db.execute(statement)
            db.execute("INSERT OR IGNORE INTO settings VALUES ('signing key', ?)", (secrets.token_hex(32),))
            return str(db.execute("SELECT value FROM settings WHERE name = 'signing key'").fetchone()[0])

    def table(self, table_id: str) -> Table:
        """Shared between requests: read it, and make changes through `changing`."""
        known = self._tables.get(table_id)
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
        table = _parsed(Table, rows[0][1])
        fresh: dict[int, list[Action]] = {}
        for hand, action in added:
            fresh.setdefault(hand, []).append(_parsed(Action, action))
        table.revision = rows[0][0]
        table.actions = dict(known.actions) if known else {}
        for hand, actions in fresh.items():
            table.actions[hand] = (*table.actions.get(hand, ()), *actions)
        return self._tables.put(table_id, table)

    @contextmanager
    def changing(self, table_id: str) -> Iterator[Table]:
        """A copy of the table to change. It is saved whole if the block ends well, or not at all."""
        with self._table_locks[hash(table_id) % len(self._table_locks)]:
            old = self.table(table_id)
            state = to_plain(old)
            table = from_plain(Table, state)
            table.actions, table.revision = dict(old.actions), old.revision + 1
            yield table
            if table.actions == old.actions and to_plain(table) == state:
                return
            with self._writing() as db:
                updated = db.execute(
                    "UPDATE tables SET state = ?, revision = ?, touched = ? WHERE id = ? AND revision = ?",
                    (_json(table), table.revision, time.time(), table_id, old.revision),
                )
                if not updated.rowcount:
                    raise StoreError(msg("The table was changed elsewhere at the same moment. Try again."))
                self._save_parts(db, table, old)
            self._tables.put(table_id, table)

    def _save_parts(self, db: sqlite3.Connection, table: Table, old: Table | None) -> None:
        for hand, actions in table.actions.items():
            saved = len(old.actions.get(hand, ())) if old else 0
            db.executemany(
                "INSERT INTO actions VALUES (?, ?, ?, ?, ?)",
                [
                    (table.id, table.revision, hand, at, _json(actions[at]))
                    for at in range(saved, len(actions))
                ],
            )
        if old is None or old.phones() != table.phones():
            db.execute("DELETE FROM phones WHERE table_id = ?", (table.id,))
            db.executemany(
                "INSERT INTO phones VALUES (?, ?)", [(table.id, phone) for phone in table.phones()]
            )

    def add(self, *tables: Table) -> None:
        """Give each a short code and save them, all or none. One that is there already is left alone."""
        with self._writing() as db:
            for table in tables:
                if db.execute("SELECT 1 FROM tables WHERE id = ?", (table.id,)).fetchall():
                    continue
                # Revisions start from the clock, so a table deleted and made again never repeats one.
                table.revision = time.time_ns() // 1000
                while (
                    not table.code
                    or db.execute("SELECT 1 FROM tables WHERE code = ?", (table.code,)).fetchall()
                ):
                    table.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
                row = (table.id, table.code, table.revision, time.time(), _json(table))
                db.execute("INSERT INTO tables VALUES (?, ?, ?, ?, ?)", row)
                self._save_parts(db, table, None)
                self._tables.forget(table.id)

    def delete(self, table_id: str) -> None:
        with self._writing() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
        self._tables.forget(table_id)

    def _found(self, query: str, *values: object) -> list[Table]:
        with self._connection() as db:
            ids = db.execute(query, values).fetchall()
        tables = []
        for (table_id,) in ids:
            with suppress(NoSuchTable):
                tables.append(self.table(table_id))
        return tables

    def with_code(self, code: str) -> Table | None:
        return next(iter(self._found("SELECT id FROM tables WHERE code = ?", code)), None)

    def tables_of(self, phone: str) -> list[Table]:
        return self._found(f"SELECT id {_OF_PHONE}", phone)

    def headings_of(self, phone: str) -> list[Table]:
        """As `tables_of`, but without reading their logs."""
        with self._connection() as db:
            rows = db.execute(f"SELECT state {_OF_PHONE}", (phone,)).fetchall()
        return [_parsed(Table, state) for (state,) in rows]

    def latest(self, count: int) -> list[Table]:
        return self._found("SELECT id FROM tables ORDER BY touched DESC LIMIT ?", count)
