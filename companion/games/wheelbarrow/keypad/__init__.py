"""The server's side of the keypad, whose screens are in `web/static/games/wheelbarrow/`."""

from companion.games.wheelbarrow.entries import Entry, Keep, Peek, View, cards_named
from companion.games.wheelbarrow.keypad.panel import panel
from companion.games.wheelbarrow.keypad.places import reopen
from companion.games.wheelbarrow.keypad.position import position
from companion.wording import Message, msg

__all__ = ["hint", "lacking", "panel", "position", "reopen"]


def lacking(view: View, entry: Entry) -> Message | None:
    """An invitation to add the cards to a look or a mystery swap of mine that was logged without them."""
    if isinstance(entry, Peek) and entry.seat == view.header.me and entry.card is None:
        return msg("Add the card you saw")
    if isinstance(entry, Keep) and entry.seat == view.header.me and len(cards_named(entry)) < 2:
        return msg("Add the cards you swapped")
    return None


def hint(view: View, draft: str) -> None:
    """Give no hint, since no screen of this keypad asks for one."""
