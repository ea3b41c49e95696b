"""Actions that go with another, and are undone with it."""

from dataclasses import replace
from typing import Any

from companion.errors import Refused
from companion.log.actions import Action
from companion.log.audience import EVERYBODY
from companion.log.replay import Log, Row
from companion.record import seat_word
from companion.wording import msg


def _rewordings(log: Log, cause: Action, changes: list[tuple[Row, Any]]) -> list[Action]:
    """Edits by the app that give these rows new entries, and are undone with their cause."""
    actions = []
    for index, (row, entry) in enumerate(changes):
        edit = Action(f"{cause.id}+{index}", "edit", None, row.id, audience=EVERYBODY, follows=cause.id)
        actions.append(replace(edit, public=log.game.notation.write(entry, log.unnamed)))
        if row.doubted:
            actions.append(replace(edit, id=f"{edit.id}?", kind="doubt"))
    return actions


def kept_out(log: Log, action: Action) -> list[Action]:
    """Edits that write down who was out, wherever only the entry now being changed said so.

    Otherwise “was not asked” would become “showed none”.
    """
    if action.kind not in ("edit", "move", "delete") or action.hidden:
        return []
    rows = zip(log.rows, log.view.entries, strict=True)
    implied = [
        (row, entry) for row, entry in rows if entry != log.entry(row.text) and row.id != action.target
    ]
    if not implied:
        return []
    changed = Log(log.header, (*log.actions.values(), action))
    now = {row.id: entry for row, entry in zip(changed.rows, changed.view.entries, strict=True)}
    return _rewordings(log, action, [(row, entry) for row, entry in implied if now[row.id] != entry])


def copy_noted(log: Log, action: Action) -> list[Action]:
    """Tell everybody that a new entry merged into another phone's, so that its Undo leaves the entry be."""
    row = log.by_id.get(action.target)
    if row is None or not row.public or not action.hidden or row.added.by == action.by or action.is_implied:
        return []
    return [Action(f"{action.id}+copy", "same", action.by, row.id, audience=EVERYBODY, follows=action.id)]


def undone_with(log: Log, undo: Action) -> list[Action]:
    """Undos for whatever followed a hidden action, since those who saw that do not see its own undo."""
    if undo.kind not in ("undo", "redo") or not undo.hidden:
        return []
    following = (each for each in log.actions.values() if each.follows == undo.target)
    return [
        replace(undo, id=f"{undo.id}+{each.target}", by=None, target=each.id).as_hidden_as(each)
        for each in following
    ]


def answers_given(log: Log, action: Action, player: str, after: str) -> list[Action]:
    """Edits that say that a player showed none, in the turns up to `after` that left them out."""
    lines = next((lines for seat, lines in log.standing.left_out.items() if seat_word(seat) == player), {})
    seen = len(log.view_before(log.by_id[after]).lines) + 1 if after in log.by_id else 0
    changes = [(log.rows[number - 1], entry) for number, entry in lines.items() if number <= seen]
    if not changes:
        raise Refused(msg("No turn leaves that player out any more."))
    first, *rest = _rewordings(log, action, changes)
    return [replace(first, id=action.id, by=action.by, follows=""), *rest]
