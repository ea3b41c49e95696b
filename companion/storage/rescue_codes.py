"""Codes, shown only on the host's console, that put a table's host back in their own seat."""

import hmac
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.storage.data_file import FILE_NAME
from companion.storage.store import CODE_LENGTH, CODE_LETTERS, Store
from companion.tables.news import News
from companion.tables.seating import check_unseated, hand_over
from companion.tables.table import Table
from companion.wording import Message, msg, separated

LISTED = 20


@dataclass(frozen=True)
class Rescue:
    """A table, as the console lists it, and the code that gets it back."""

    title: Message
    code: str


def bare_code(typed: str) -> str:
    """A typed code in capitals, without its spaces and dashes."""
    return "".join(letter for letter in typed[:100].upper() if letter.isascii() and letter.isalnum())


def _code(store: Store, table: Table) -> str:
    """A table's rescue code. It changes with every move of the host's seat, so it works once."""
    holder = f"rescue {table.id} {table.founder} {table.people[table.founder].phone} {table.rescues}"
    digest = hmac.digest(store.signing_key.encode(), holder.encode(), "sha256")
    letters = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:12])
    return f"{table.code}-{letters[:6]}-{letters[6:]}"


def _title(table: Table) -> Message:
    hand = table.hand()
    return msg(
        "{game}, {date}: {players} ({host}’s seat)",
        game=hand.game.title,
        date=table.started,
        players=separated(table.header(hand).players),
        host=table.people[table.founder].name,
    )


def codes_in(store: Store) -> list[Rescue]:
    """For the tables most recently played at."""
    return [Rescue(_title(table), _code(store, table)) for table in store.latest(LISTED)]


def rescue_codes(data: Path) -> list[Rescue]:
    """The codes for the tables most recently played at, in a data folder."""
    if not (data / FILE_NAME).exists():
        return []
    with closing(Store(data)) as store:
        return codes_in(store)


def rescue(store: Store, typed: str, phone: str) -> str | None:
    """Give this phone the host's seat that a code opens. Returns the table's id; None for a wrong code."""
    code = bare_code(typed)
    found = store.with_code(code[:CODE_LENGTH])
    if found is None:
        return None
    with store.changing(found.id) as table:
        if not hmac.compare_digest(code, bare_code(_code(store, table))):
            return None
        if table.person_with(phone) != table.founder:
            check_unseated(table, phone)
            table.rescues += 1
            name = table.people[table.founder].name
            hand_over(table, table.founder, phone, News("rescued", name))
    return found.id
