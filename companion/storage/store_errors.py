"""What can go wrong with the saved games, in words that say what to do."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from companion.errors import Problem
from companion.plumbing.own_command import own_command
from companion.wording import Message, msg


class StoreError(Problem):
    """The file of saved games cannot be used. Nothing in it has been changed."""


class DamagedTable(StoreError):
    """One table cannot be read. It stays in the file as it is, and the others carry on."""

    def __init__(self) -> None:
        super().__init__(
            msg("This table is damaged, and has been set aside. An earlier backup can bring it back.")
        )


class StoreClosed(StoreError):
    """The request came as the app was stopping, and is worth sending again."""

    def __init__(self) -> None:
        super().__init__(msg("The app is stopping. Try again once it has been started."))


class NoSuchTable(LookupError):
    """No table has this id. It may have been deleted."""

    pass


@contextmanager
def in_plain_words() -> Iterator[None]:
    """Makes a StoreError of whatever SQLite or the disk raises."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StoreError(explained(error)) from error


def emptied() -> Message:
    """What to tell a user whose file has been cut to nothing."""
    return msg(
        "The file of saved games is empty, so whatever it held has been lost. "
        "Put back a copy with `{command}`, or delete it to start afresh.",
        command=_how_to_put_back(),
    )


def _how_to_put_back() -> str:
    return own_command("restore FILE")


def explained(error: Exception) -> Message:
    """What an error of SQLite or the disk means, and what to do about it."""
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_FULL" or getattr(error, "errno", None) == errno.ENOSPC:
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
        "Put back a copy with `{command}`, or move it away to start afresh.",
        command=_how_to_put_back(),
    )
