"""The file of saved games on disk: its connections, the log beside it, and copies of it.

While the file is open, SQLite keeps the latest writes in a log, which costs one sync a write where a rollback
journal costs five. Closing folds the log in, and marks the file as one that has none.
"""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Condition, Lock
from weakref import WeakSet

from companion.storage.store_errors import StoreClosed, StoreError, emptied, in_plain_words
from companion.wording import msg, say

FILE_NAME = "companion.sqlite3"
APPLICATION_ID = 0x4D484331
LOGS = ("-wal", "-journal")
"""The endings of the files in which SQLite keeps a part of a database."""
_SMALLEST_FILE = 512
_SETTINGS = """PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"""

_open_files: WeakSet["DataFile"] = WeakSet()


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def is_empty(path: Path) -> bool:
    """Whether a file is too short to be a database. SQLite would take it as new, and delete its log."""
    return path.is_file() and path.stat().st_size < _SMALLEST_FILE


def spare_name(path: Path, label: str) -> Path:
    """A name for a `.bak` file that no other has."""
    stem = f".{label}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (beside(path, f"{stem}-{number}.bak" if number else f"{stem}.bak") for number in count())
    return next(name for name in names if not name.exists())


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Where a copy is made, so that it gets its real name only once it is whole."""
    draft = beside(path, ".partial")

    def clear() -> None:
        for ending in ("", "-shm", *LOGS):
            beside(draft, ending).unlink(missing_ok=True)

    clear()
    try:
        yield draft
    finally:
        clear()


def connect(path: Path | str) -> sqlite3.Connection:
    """Open a connection that syncs every write. A string is taken as one of SQLite's URIs."""
    db = sqlite3.connect(
        path, timeout=5, isolation_level=None, check_same_thread=False, uri=isinstance(path, str)
    )
    db.text_factory = lambda data: data.decode(errors="replace")
    try:
        db.executescript(_SETTINGS)
    except BaseException:
        db.close()
        raise
    return db


def fold_log(db: sqlite3.Connection) -> None:
    """Write the log into the file, and delete it. This fails while another connection has it open."""
    db.execute("PRAGMA journal_mode = DELETE").fetchall()


def checked_version(db: sqlite3.Connection, newest: int) -> int:
    """The file's version, if it is sound, ours, and no newer than this release."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    ours = db.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,)
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError
    if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchall():
        raise StoreError(msg("This file belongs to another program. Choose another folder with --data."))
    if version > newest:
        raise StoreError(msg("These games were saved by a newer release. Update the app to open them."))
    return version


class DataFile:
    """The open file, which lends its connections to threads until it is closed."""

    def __init__(self, path: Path, single_file: bool) -> None:
        self.path = path
        self._single_file = single_file
        self._idle: list[sqlite3.Connection] = []
        self._lent = 0
        self._closed = False
        self._lending = Condition()
        # SQLite would make writers poll for their turn; a lock hands it over at once.
        self._write_lock = Lock()
        self._holder: sqlite3.Connection | None = None
        """A connection that stays open throughout. Its lock tells other processes that the file is in use."""

    def open(self, newest: int) -> None:
        """Checks the file, and backs it up if its version is older than `newest`."""
        with in_plain_words():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if is_empty(self.path):
                raise StoreError(emptied())
            log = beside(self.path, "-wal")
            if log.exists() and self._has_no_log():
                self._set_aside(log)
            # A connection that may write would fold the log into a file that fails the check.
            source = f"{self.path.absolute().as_uri()}?mode=ro" if log.exists() else self.path
            with closing(connect(source)) as db:
                version = checked_version(db, newest)
                if 0 < version < newest:
                    self._back_up(db, f"v{version}")
            if not self._single_file:
                self._holder = connect(self.path)
                self._holder.executescript("PRAGMA journal_mode = WAL; PRAGMA user_version")
                _open_files.add(self)
            else:
                with closing(connect(self.path)) as db:
                    fold_log(db)

    def _has_no_log(self) -> bool:
        """Whether the file is missing, or its header says that it was closed whole."""
        if not self.path.exists():
            return True
        # On POSIX, reading a file behind SQLite's back would drop the locks that this process has on it.
        if any(other.path.resolve() == self.path.resolve() for other in _open_files):
            return False
        with self.path.open("rb") as file:
            return file.read(20)[18:] == b"\x01\x01"

    def _set_aside(self, log: Path) -> None:
        """Rename a log whose file has been replaced by hand. SQLite would write it into the new one."""
        aside = log.rename(spare_name(log, "stray"))
        notice = msg(
            "The file of saved games has been replaced, so the old one’s log has been set aside as {file}.",
            file=str(aside),
        )
        logging.getLogger(__name__).warning(say(notice))

    def _back_up(self, db: sqlite3.Connection, label: str) -> None:
        """Copy the file to a `.bak` beside it."""
        with draft_of(self.path) as draft:
            with closing(connect(draft)) as copy:
                db.backup(copy)
                fold_log(copy)
            draft.rename(spare_name(self.path, label))

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """Lend a connection for the block."""
        with self._lending:
            if self._closed:
                raise StoreClosed
            self._lent += 1
            idle = self._idle.pop() if self._idle else None
        try:
            with in_plain_words():
                db = idle or connect(self.path)
                try:
                    yield db
                except BaseException:
                    db.close()
                    raise
                if self._single_file:
                    db.close()
                else:
                    self._idle.append(db)
        finally:
            with self._lending:
                self._lent -= 1
                self._lending.notify_all()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Run the block as one transaction, which is on disk when it ends. Any error rolls it back."""
        with self._write_lock, self.connection() as db:
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")

    def close(self) -> None:
        """Waits for the reads and writes in hand, refuses any more, and leaves every game in the one file."""
        with self._lending:
            self._closed = True
            self._lending.wait_for(lambda: not self._lent)
            while self._idle:
                self._idle.pop().close()
            holder, self._holder = self._holder, None
            if holder:
                # If the disk is full or another process has the file, the log stays, and loses nothing.
                with closing(holder), suppress(sqlite3.Error):
                    holder.executescript("PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(TRUNCATE)")
                    fold_log(holder)
            _open_files.discard(self)
