"""The server's side of the keypad, whose screens are in `web/static/games/mystery-hand/`."""

from companion.games.mystery_hand.entries import Ask, Entry, View
from companion.games.mystery_hand.keypad.panel import panel
from companion.games.mystery_hand.keypad.places import reopen
from companion.games.mystery_hand.keypad.position import position
from companion.wording import Text, msg

__all__ = ["hint", "lacking", "panel", "position", "reopen"]


def lacking(view: View, entry: Entry) -> Text | None:
    """Invite the asker to add the faces to a request of theirs that has only a count."""
    unseen = isinstance(entry, Ask) and entry.count and not entry.faces and entry.seat == view.header.me
    return msg("Add the cards you saw") if unseen else None


def hint(view: View, draft: str) -> Text | None:
    """Give no hint. No screen asks for one, since my hand is part of the position."""
    return None
