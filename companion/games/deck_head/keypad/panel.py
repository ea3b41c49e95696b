"""The heads above the grid."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.cards import Card
from companion.games.deck_head.deduction.rivals import candidates
from companion.games.deck_head.entries import View, Wears, visible_cards
from companion.games.knowledge import Knowledge
from companion.games.protocol import Standing
from companion.record import Seat


@dataclass(frozen=True)
class Head:
    """One player in the row of heads: their card if it is in sight, and how many candidates they have."""

    seat: Seat
    card: Card | None
    sizes: tuple[int, ...]
    """How many cards the player could still take theirs for, with each that mine could be. Least first."""

    @property
    def left(self) -> str:
        """The number of candidates as it is shown: `12`, or `8–12` where it depends on my card."""
        ends = dict.fromkeys(self.sizes[:1] + self.sizes[-1:])
        return "–".join(map(str, ends))


def panel(view: View, knowledge: Knowledge | None, standing: Standing | None = None) -> Mapping[str, object]:
    """The values for `panel.html`: each player's head, and whether a card has just been entered."""
    header, visible = view.header, visible_cards(view)
    sizes: dict[Seat, tuple[int, ...]] = {}
    # Cards that are merely seen come with no precision, and must not be counted as if they were deduced.
    if knowledge and knowledge.precision != "none" and header.me is not None:
        sizes[header.me] = (len(knowledge.mystery),)
        if visible.keys() | {header.me} == set(header.seats):
            for seat, masks in candidates(view, [*knowledge.mystery]).items():
                sizes[seat] = tuple(sorted(mask.bit_count() for mask in masks))
    return {
        "heads": [Head(seat, visible.get(seat), sizes.get(seat, ())) for seat in header.seats],
        "just_dealt": any(isinstance(entry, Wears) for entry in view.entries[-1:]),
    }
