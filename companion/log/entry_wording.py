"""Putting an entry into an action: what everybody sees of it, and who sees the rest."""

from dataclasses import replace
from typing import Any

from companion.log.actions import Action
from companion.log.audience import EVERYBODY, only
from companion.log.replay import Log, Row


def worded(log: Log, action: Action, entry: Any) -> Action:
    """The action, carrying the entry split into what all see and what only its audience does."""
    game, header = log.game, log.unnamed
    shown = game.rules.public(entry, header)
    public = "" if shown is None else game.notation.write(shown, header)
    if shown == entry:
        return replace(action, public=public, audience=EVERYBODY)
    audience = only(game.rules.audience(entry, header))
    private = game.notation.write(entry, header)
    return replace(action, public=public, private=private, audience=audience, hidden=shown is None)


def for_first_audience(row: Row, edit: Action) -> Action:
    """An edit whose private details reach only its writer, and those who were shown the entry's first."""
    if not (row.details and edit.private):
        return edit
    seats = (seat for seat in edit.audience.seats or () if seat == edit.by or seat in row.details[0].audience)
    return replace(edit, audience=only(seats))
