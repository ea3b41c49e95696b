"""The row of heads, and what may be said of my card while they are covered."""

from collections.abc import Mapping

from companion.games.deck_head.entries import View, visible_cards
from companion.games.deck_head.telling import in_open_words
from companion.games.knowledge import Knowledge
from companion.games.protocol import Standing


def panel(view: View, knowledge: Knowledge | None, standing: Standing | None = None) -> Mapping[str, object]:
    """Give the values for `panel.html` and `slots.html`."""
    return {"worn": visible_cards(view), "open_words": in_open_words(view)}
