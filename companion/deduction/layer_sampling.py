"""Turning a count that is too large into an estimate, by keeping only some states of each layer.

A state that is kept with chance p counts for 1 / p times its ways, so any chances would be unbiased. The
estimate is tight when they follow each state's ways times its future, which is the number of ways to finish
the deal from it. So the future is guessed at, as though the cards still to come fell independently.
"""

from collections.abc import Callable, Iterable, Sequence
from math import exp

import numpy as np
from numpy.typing import NDArray

from companion.cards import cards_in
from companion.deduction.reduction import Reduced
from companion.deduction.running_counts import RunningCount
from companion.deduction.weights import Floats, Weights

Ints = NDArray[np.int64]
_FEW_CARDS = 6
_MOST_COMBINED = 4


class LayerSampler:
    """Chooses which states of a layer to keep. It is seeded, so an estimate is always the same."""

    def __init__(self, reduced: Reduced) -> None:
        weights = Weights(reduced)
        weights.improve(40)
        cards = weights.cards.tolist()
        self._odds = [dict(zip(cards, row, strict=True)) for row in weights.odds(weights.logs).tolist()]
        self._piles = weights.piles.tolist()
        self._logs = weights.logs.tolist()
        self._rng = np.random.default_rng(0)

    def choose(
        self, ways: Floats, counts: Iterable[RunningCount], field: Callable[[RunningCount], Ints], number: int
    ) -> tuple[NDArray[np.intp], Floats]:
        """Pick about `number` of the states. Give their indices, and what to multiply their ways by."""
        alike: dict[tuple[int, int], list[RunningCount]] = {}
        for running in counts:
            alike.setdefault(
                (running.pile if running.pile >= 0 else -running.label, running.cards), []
            ).append(running)
        scores = np.log(ways)
        for group in alike.values():
            if any(running.bits for running in group[:_MOST_COMBINED]):
                scores += self._outlook(group[:_MOST_COMBINED], field)
        worth = np.exp(np.maximum(scores - scores.max(), -40))
        chances = worth * (number / worth.sum())
        for _ in range(4):
            sure = chances >= 1
            chances *= max(1, (number - sure.sum()) / max(chances[~sure].sum(), 1e-9))
        np.minimum(chances, 1, out=chances)
        marks = np.floor(chances.cumsum() + self._rng.random())
        kept = np.diff(marks, prepend=0).nonzero()[0]
        return kept, 1 / chances[kept]

    def _outlook(self, group: Sequence[RunningCount], field: Callable[[RunningCount], Ints]) -> Floats:
        """Guess, for each state, the log of the ways to meet some counts of the same cards."""
        size = group[0].cards.bit_count()
        taken = np.arange(size + 1)
        allowed = np.ones((1, size + 1), np.bool_)
        index: Ints | int = 0
        for running in group:
            values = np.arange(2 if running.flag else running.most + 1)[:, None]
            if running.flag:
                meets = (values == 0) | (taken < size if running.flag > 0 else taken > 0)
            else:
                meets = (taken <= values) & (taken >= values - running.most + running.least)
            if running.bits:
                allowed = (allowed[:, None] & meets).reshape(-1, size + 1)
                index = index * len(values) + field(running)
            else:
                allowed = allowed & meets[-1]
        outlook: Floats = np.log(allowed @ self._spread(group) + 1e-200)[index]
        return outlook

    def _spread(self, group: Sequence[RunningCount]) -> list[float]:
        """Weigh taking 0, 1, 2… of the cards, as if these running counts did not bind."""
        own = self._odds[self._piles[group[0].source]]
        odds = [own[card] for card in cards_in(group[0].cards)]
        undo = exp(-min(max(sum(self._logs[running.source] for running in group), -10), 10))
        ways = [1.0] + [0.0] * len(odds)
        if len(odds) > _FEW_CARDS:
            mean = sum(odds) * undo
            for taken in range(1, len(ways)):
                ways[taken] = ways[taken - 1] * mean / taken
        else:
            for each in odds:
                for taken in range(len(odds), 0, -1):
                    ways[taken] += ways[taken - 1] * undo * each / (1 - 0.9 * each)
        return ways
