"""Codes, shown only on the host's console, that put a table's host back in their own seat."""

import hmac
from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from companion.storage.data_file import FILE_NAME
from companion.storage.store import CODE_LENGTH, CODE_LETTERS, Store
from companion.tables.news import News
from companion.tables.seating import check_silent, check_unseated, hand_over
from companion.tables.table import Table
from companion.wording import Message, msg, separated

LISTED = 20


@dataclass(frozen=True)
class Rescue:
    """A table, as the console lists it, and the codes that get it back."""

    title: Message
    codes: dict[str, str]
    """By the name of the seat that each opens: the host's, and then the first host's if that is another."""


class WhoseSeat(Exception):
    """The code is one of two for its table, so its user must first say that the seat is theirs."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def bare_code(typed: str) -> str:
    """A typed code in capitals, without its spaces and dashes."""
    return "".join(letter for letter in typed[:100].upper() if letter.isascii() and letter.isalnum())


def _code(store: Store, table: Table, person: int) -> str:
    """The rescue code for one seat. It changes with every rescue and move of the seat, so it works once."""
    holder = f"rescue {table.id} {person} {table.people[person].phone} {table.rescues}"
    digest = hmac.digest(store.signing_key.encode(), holder.encode(), "sha256")
    letters = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:12])
    return f"{table.code}-{letters[:6]}-{letters[6:]}"


def _codes(store: Store, table: Table) -> dict[int, str]:
    """A table's codes by person: one for its host, and one for its first host."""
    return {person: _code(store, table, person) for person in (table.host, table.founder)}


def _title(table: Table) -> Message:
    """Names a table by its game and players, and by enough more to tell it from another of that day."""
    hand = table.hand()
    return msg(
        "{game}, {date}: {players} (table {code}, hand {number})",
        game=hand.game.title,
        date=f"{table.started} {table.started_at}".strip(),
        players=separated(table.header(hand).players),
        code=f"{table.code[:3]} {table.code[3:]}",
        number=len(table.hands),
    )


def codes_in(store: Store) -> list[Rescue]:
    """The codes for the tables most recently played at."""
    return [
        Rescue(_title(table), {table.people[at].name: code for at, code in _codes(store, table).items()})
        for table in store.latest(LISTED)
    ]


def rescue_codes(data: Path) -> list[Rescue]:
    """The codes for the tables most recently played at, in a data folder."""
    if not (data / FILE_NAME).exists():
        return []
    with closing(Store(data)) as store:
        return codes_in(store)


def rescue(
    store: Store, typed: str, phone: str, sure: bool, connected: Callable[[Table], Collection[str]]
) -> str | None:
    """Give this phone the seat that a code opens, and the hosting. Returns the table's id, or else None.

    Where hosting has passed on, it raises WhoseSeat unless the user is `sure` that the seat is theirs, and
    it never takes the new host's seat from a phone that is `connected`.
    """
    code = bare_code(typed)
    found = store.with_code(code[:CODE_LENGTH])
    if found is None:
        return None
    with store.changing(found.id) as table:
        codes = _codes(store, table)
        person = next((at for at, each in codes.items() if hmac.compare_digest(code, bare_code(each))), None)
        if person is None:
            return None
        moves = table.person_with(phone) != person
        if moves:
            check_unseated(table, phone)
            if person != table.founder:
                check_silent(table.people[person], connected(table))
            if len(codes) > 1 and not sure:
                raise WhoseSeat(table.people[person].name)
            hand_over(table, person, phone, News("rescued", table.people[person].name))
        if moves or table.host != person:
            table.host, table.rescues = person, table.rescues + 1
    return found.id
