"""Tables and actions as the text of the database's rows."""

import json
import pickle
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from companion.log.actions import Action
from companion.plumbing.json_values import from_plain, to_plain
from companion.storage.soundness import check_actions, check_heading
from companion.tables.table import Table

T = TypeVar("T")
ActionRow = tuple[str, int, int, int, str]


def as_json(value: object) -> str:
    return json.dumps(to_plain(value), separators=(",", ":"))


def from_json(kind: type[T], text: str) -> T:
    """Build a value of this type from a row's text."""
    if "\ufffd" in str(text):  # What is stored is ASCII, so this stands for a byte that is not text.
        raise ValueError
    return from_plain(kind, json.loads(text))


def heading_from(table_id: str, state: str) -> Table:
    """A table without its logs, read from its row and checked."""
    table = from_json(Table, state)
    check_heading(table)
    if table.id != table_id:
        raise ValueError
    return table


def add_actions(table: Table, rows: Iterable[tuple[int, str]]) -> None:
    """Append stored actions, each with its hand's key, and check the logs that have grown."""
    fresh: dict[int, list[Action]] = {}
    for hand, action in rows:
        fresh.setdefault(hand, []).append(from_json(Action, action))
    for hand, actions in fresh.items():
        table.actions[hand] = (*table.actions.get(hand, ()), *actions)
    for each in table.hands:
        if each.key in fresh:
            check_actions(table, each, table.actions_of(each))


def working_copy(old: Table) -> Table:
    """A copy of a table to make the next revision in. Actions are frozen, so they are shared."""
    table: Table = pickle.loads(pickle.dumps(replace(old, actions={})))
    table.actions, table.revision = dict(old.actions), old.revision + 1
    return table


def changed_state(table: Table, old: Table) -> str | None:
    """The new text of a table's row; None if only its logs have changed, as after most writes."""
    return None if replace(table, actions=old.actions, revision=old.revision) == old else as_json(table)


def action_rows(table: Table, old: Table | None) -> list[ActionRow]:
    """The database's rows for the actions that are new since `old`."""
    return [
        (table.id, table.revision, hand, at, as_json(actions[at]))
        for hand, actions in table.actions.items()
        for at in range(len(old.actions.get(hand, ())) if old else 0, len(actions))
    ]
