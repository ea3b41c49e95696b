"""What can go wrong with the saved games, in words that say what to do."""

from companion.errors import Problem
from companion.wording import Message, msg


class StoreError(Problem):
    """The file cannot be used. Nothing in it has been changed."""


class DamagedTable(StoreError):
    """It stays in the file as it is, and the other tables carry on."""

    def __init__(self) -> None:
        super().__init__(
            msg("This table is damaged, and has been set aside. An earlier backup can bring it back.")
        )


class NoSuchTable(LookupError):
    pass


def explained(error: Exception) -> Message:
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
