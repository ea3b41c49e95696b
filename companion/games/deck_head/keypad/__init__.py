"""The server's side of the keypad, whose screens are in `web/static/games/deck-head/`."""

from companion.games.deck_head.entries import Entry, View
from companion.games.deck_head.keypad.hints import hint
from companion.games.deck_head.keypad.panel import panel
from companion.games.deck_head.keypad.places import reopen
from companion.games.deck_head.keypad.position import position

__all__ = ["hint", "lacking", "panel", "position", "reopen"]


def lacking(view: View, entry: Entry) -> None:
    """Invite nothing to be added, since no turn of this game has a private part."""
