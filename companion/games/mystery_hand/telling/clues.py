"""What is proved of the cards still in doubt: that at least so many of a few are in the mystery hand."""

from collections.abc import Iterator
from itertools import combinations

from companion.cards import GROUPS, cards_in, mask_of
from companion.deduction.floors import Floors
from companion.games.knowledge import Clue, Knowledge
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import View

_ROUNDING = 1e-6


def clues(view: View, knowledge: Knowledge) -> tuple[Clue, ...]:
    """Find the smallest clues within each group, given what `deduce` made of the view."""
    doubtful = mask_of(card for card, odds in knowledge.mystery.items() if odds < 1)

    def may_hold_one(cards: int) -> bool:
        # Exact odds add up to the average number held, and no floor is above the average.
        if knowledge.precision == "exact":
            return sum(knowledge.mystery[card] for card in cards_in(cards)) > 1 - _ROUNDING
        return cards.bit_count() > 1

    parts = sorted(filter(may_hold_one, {group.mask & doubtful for group in GROUPS}))
    if not parts:
        return ()
    hands = (mask_of(cards) for cards, _ in knowledge.hands)
    floors = Floors(constraints.puzzle(view), constraints.target(view.header), hands)

    def smallest(cards: int) -> Iterator[Clue]:
        """Yield clues for the parts of these cards, but for any that a smaller or stronger one covers."""
        if not (most := floors.fewest(cards)):
            return
        found: list[Clue] = []
        for size in range(2, cards.bit_count() + 1):
            for part in combinations(cards_in(cards), size):
                if may_hold_one(mask_of(part)) and (least := floors.fewest(mask_of(part))):
                    clue = Clue(part, least)
                    if not clue.follows_from(found):
                        found.append(clue)
        for clue in found:
            if clue.least == most or not clue.follows_from(each for each in found if each != clue):
                yield clue

    every = {clue for cards in parts for clue in smallest(cards)}
    return tuple(sorted(every, key=lambda clue: (len(clue.cards) - clue.least, clue.cards)))
