"""The cards that lie on the table, for a screen with no slots."""

from collections.abc import Mapping

from companion.games.knowledge import Knowledge
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.text import ASSUMES_RANDOM, four_of
from companion.games.mystery_hand.variants import TWO_CHOSEN, two_sided
from companion.games.protocol import Standing
from companion.wording import msg


def panel(view: View, knowledge: Knowledge | None, standing: Standing | None = None) -> Mapping[str, object]:
    """Give the values for `panel.html`: the hidden cards found so far, and those that lie beside them."""
    header = view.header
    piles = constraints.whole_piles(view)
    mine = header.me or 0
    found = piles.get(constraints.target(header), ()) if knowledge is None else knowledge.certain
    if two_sided(header):
        title, beside_title = (four_of(header.player(seat)) for seat in (1 - mine, mine))
        beside = constraints.aside_pile(mine)
    else:
        title, beside_title, beside = msg("Mystery hand"), msg("Face up"), len(header.players) + 1
    unsolved = knowledge is not None and not knowledge.solved
    return {
        "title": title,
        "found": found,
        "beside_title": beside_title,
        "beside": piles.get(beside, ()),
        "caveat": ASSUMES_RANDOM if TWO_CHOSEN in header.variants and unsolved else None,
    }
