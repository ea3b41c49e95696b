"""Matching cards to bins, which settles the pigeonhole arguments that a SAT solver is slowest at.

A bin wants an exact number of cards from some set, and each card can go to one bin. Bins take free cards
while they can. A bin that finds none borrows from another, which makes up its loss in the same way. If no
such chain ends at a free card, the bins cannot all be filled. From one filling, every other is reached by
passing cards round rings of bins.
"""

from collections.abc import Sequence

Bin = tuple[int, int, int]
"""Pile, cards, size: the pile holds just so many of these cards. A pile's bins do not overlap."""


def fill(bins: Sequence[Bin]) -> list[int] | None:
    """Find one way to fill every bin, and give the cards of each. Give None if there is no way."""
    held = [0] * len(bins)
    free = 0
    for _, cards, _ in bins:
        free |= cards
    for index in sorted(range(len(bins)), key=lambda index: bins[index][1].bit_count()):
        _, cards, size = bins[index]
        if size < 0:
            return None
        for _ in range(size):
            if choice := cards & free:
                card = choice & -choice
                held[index] |= card
            elif not (card := _borrow(bins, held, index, free)):
                return None
            free ^= card
    return None if free else held


def _borrow(bins: Sequence[Bin], held: list[int], needy: int, free: int) -> int:
    """Pass cards along a chain of bins to the needy one. Return the free card that ends it, or 0."""
    lends_to = {needy: needy}
    queue = [needy]
    for index in queue:
        cards = bins[index][1]
        if choice := cards & free:
            taken = choice & -choice
            held[index] |= taken
            while index != needy:
                choice = held[index] & bins[lends_to[index]][1]
                held[index] ^= choice & -choice
                index = lends_to[index]
                held[index] |= choice & -choice
            return taken
        for other, theirs in enumerate(held):
            if theirs & cards and other not in lends_to:
                lends_to[other] = index
                queue.append(other)
    return 0


def usable(bins: Sequence[Bin], held: Sequence[int]) -> list[int]:
    """Find the cards that each bin has in some filling: those that can reach it round a ring from `held`."""
    wants = [cards for _, cards, _ in bins]
    kept = [0] * len(bins)
    left = [index for index, cards in enumerate(held) if cards]
    while left:
        ring = _linked(_linked(left, wants, held), held, wants)
        cards = sum(held[index] for index in ring)
        for index in ring:
            kept[index] = wants[index] & cards
        left = [index for index in left if not kept[index]]
    return kept


def _linked(among: list[int], out: Sequence[int], into: Sequence[int]) -> list[int]:
    """Find the bins that the first leads to. One leads to another if its `out` meets their `into`."""
    found, rest = among[:1], among[1:]
    reach = out[among[0]]
    while True:
        missed = []
        for index in rest:
            if into[index] & reach:
                reach |= out[index]
                found.append(index)
            else:
                missed.append(index)
        if len(missed) == len(rest):
            return found
        rest = missed
