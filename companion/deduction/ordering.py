"""The order in which to deal the classes of interchangeable cards, which decides the size of the count.

A constraint is *open* from when the first of its cards is dealt until the last is. Each open constraint
multiplies the states in a layer, so a good order finishes some before it starts others. Any order gives the
same count.
"""

from functools import reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from companion.deduction.reduction import Reduced

_SMALL = 6
"""Constraints about more cards than this, hand sizes mostly, stay open nearly throughout."""
_MOST_WEIGHED = 300


def quick_order(reduced: Reduced) -> list[int]:
    """Order the classes greedily: always take the one that leaves the fewest small constraints open."""
    masks = [cards for _, cards, _, _ in reduced.all_bounds()]
    small = [cards for cards in masks if cards.bit_count() <= _SMALL]
    wide = [cards for cards in masks if cards.bit_count() > _SMALL]
    bits = [(mask, 1 << index) for index, mask in enumerate(small)]
    touches = {cards: sum([bit for mask, bit in bits if mask & cards]) for cards in reduced.classes()}
    spread = {cards: len([mask for mask in wide if mask & cards]) for cards in touches}
    loose = sorted((cards for cards in touches if not touches[cards]), key=spread.__getitem__)
    waiting = [cards for cards in touches if touches[cards]]
    order = []
    opened = 0
    while waiting:
        once = shared = 0
        for cards in waiting:
            shared |= once & touches[cards]
            once |= touches[cards]
        fresh, closing = shared & ~opened, opened & ~shared
        best = min(
            waiting,
            key=lambda cards: (
                4 * (touches[cards] & fresh).bit_count()
                - 3 * (touches[cards] & closing).bit_count()
                - (touches[cards] & opened).bit_count()
                + spread[cards]
            ),
        )
        waiting.remove(best)
        order.append(best)
        opened |= touches[best]
    return order + loose


def careful_order(reduced: Reduced, beam: int) -> list[int]:
    """Order the classes by a beam search, from last to first, for layers that look narrow.

    Cards that nothing is known about come at the very end, where pooling makes them free.
    """
    classes = reduced.classes()
    if len(classes) < 2:
        return classes
    hubs = reduced.hubs()
    telling = _telling_cards(reduced, classes)
    small = [cards for _, cards, _, _ in reduced.all_bounds() if cards.bit_count() <= _SMALL]
    told = reduce(or_, (*small, *telling.values(), *hubs), 0)
    choices = np.array([cards for cards in classes if cards & told and cards not in hubs], np.int64)
    widths = _Widths(reduced, telling, sum(hubs))
    dealt, costs = choices.sum(keepdims=True), np.zeros(1)
    history = []
    for _ in choices:
        parents, picks = (dealt[:, None] & choices).nonzero()
        dealt, firsts = np.unique(dealt[parents] ^ choices[picks], return_index=True)
        parents, picks = parents[firsts], picks[firsts]
        width = widths.logs(dealt)
        costs = np.logaddexp(costs[parents], width)
        kept = (width + 3 * costs).argsort(kind="stable")[:beam]
        kept = kept[costs[kept].argsort(kind="stable")]
        dealt, costs = dealt[kept], costs[kept]
        history.append((parents[kept], picks[kept]))
    order, at = hubs, 0
    for parents, picks in reversed(history):
        order.append(int(choices[picks[at]]))
        at = parents[at]
    return order + [cards for cards in classes if not cards & told]


class _Widths:
    """Estimates a layer's size from how many values each open running count could have."""

    def __init__(self, reduced: Reduced, telling: dict[int, int], gone: int) -> None:
        bounds = reduced.all_bounds()[:_MOST_WEIGHED]
        _, masks, least, most = np.array(bounds, np.int64).T[:, :, None]
        least = least - np.bitwise_count(masks & gone)
        masks = masks & ~gone
        sizes = np.bitwise_count(masks).astype(np.int64)
        dealt = np.arange(64)
        values = np.minimum(dealt, most) - np.maximum(0, least - sizes + dealt) + 1
        # The running counts move partly in step, so each counts for less than its whole range.
        logs = 0.7 * np.log(np.maximum(values, 1)) * (dealt < sizes)
        # "Not all of these" is soon met, and then adds nothing.
        logs = np.where((least <= 0) & (most == sizes - 1), np.minimum(logs, 0.3), logs)
        self._logs = logs.ravel()
        self._rows = np.arange(len(bounds)) * len(dealt)
        self._masks = masks[:, 0]
        self._telling = np.full(len(bounds), -1, np.int64)
        for index, cards in telling.items():
            self._telling[index] = cards & ~gone

    def logs(self, dealt: NDArray[np.int64]) -> NDArray[np.float64]:
        """Estimate the log of the layer's size once each of these sets of cards has been dealt."""
        sets = dealt[:, None]
        logs = self._logs[np.bitwise_count(sets & self._masks) + self._rows]
        total: NDArray[np.float64] = (logs * (self._telling & ~sets != 0)).sum(1)
        return total


def _telling_cards(reduced: Reduced, classes: list[int]) -> dict[int, int]:
    """Find, for each wide bin, the cards that must be dealt before it can be pooled with the others."""
    wide = {index: each for index, each in enumerate(reduced.bins) if each[1].bit_count() > _SMALL}
    usual = sum(
        cards for cards in classes if 2 * sum(bool(cards & each[1]) for each in wide.values()) > len(wide)
    )
    bound = [0] * len(reduced.may)
    for pile, cards, _, _ in reduced.bounds:
        bound[pile] |= cards
    return {index: cards ^ usual | cards & bound[pile] for index, (pile, cards, _) in wide.items()}
