"""Puts a copy of the file of saved games in the present one's place."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.storage.data_file import (
    FILE_NAME,
    LOGS,
    beside,
    checked_version,
    connect,
    draft_of,
    fold_log,
    is_empty,
    spare_name,
)
from companion.storage.store import MIGRATIONS
from companion.storage.store_errors import StoreError, in_plain_words
from companion.wording import msg


def put_back(copy: Path, folder: Path) -> Path | None:
    """Put a checked copy in the file's place, and return where the file that it replaced is kept."""
    path = folder / FILE_NAME
    if not (os.path.isfile(copy) and os.access(copy, os.R_OK)):
        raise StoreError(msg("{file} is not a file that can be read.", file=str(copy)))
    with in_plain_words():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with draft_of(path) as draft:
            _make_whole(copy, draft)
            _check_unused(path)
            kept = spare_name(path, "replaced")
            for ending in ("", *LOGS):
                if beside(path, ending).exists():
                    beside(path, ending).rename(beside(kept, ending))
            beside(path, "-shm").unlink(missing_ok=True)
            draft.rename(path)
    return kept if kept.exists() else None


def _make_whole(copy: Path, draft: Path) -> None:
    """Checks the copy, and joins it to its own log if it was taken with one."""
    for ending in ("", *LOGS):
        if beside(copy, ending).exists():
            shutil.copyfile(beside(copy, ending), beside(draft, ending))
    try:
        with closing(connect(draft)) as db:
            db.execute("SELECT id, code, revision FROM tables LIMIT 1").fetchall()
            checked_version(db, len(MIGRATIONS))
            fold_log(db)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise
        unfit = msg(
            "{file} is damaged, or holds no saved games. Nothing has been changed. "
            "A backup that was saved from a phone is restored in the app itself.",
            file=str(copy),
        )
        raise StoreError(unfit) from error
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def _check_unused(path: Path) -> None:
    """Refuse if the app has the file open, which shows in SQLite's not granting it alone."""
    if not path.exists() or is_empty(path):
        return
    try:
        with closing(sqlite3.connect(path, timeout=0)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            fold_log(db)
    except sqlite3.DatabaseError as error:
        # Any other fault is a reason to put a copy back.
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            in_use = msg("The app, or another program, is using the saved games. Stop it, and try again.")
            raise StoreError(in_use) from error
