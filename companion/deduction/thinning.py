"""Cutting a layer down without bias: a state kept with chance p counts for 1 / p times its ways."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from companion.deduction.board import Board
from companion.deduction.tallies import Tally
from companion.deduction.weights import Floats, Weights


class Thinner:
    def __init__(self, board: Board) -> None:
        weights = Weights(board)
        weights.improve(40)
        self._cards = weights.cards
        self._odds = weights.odds(weights.logs)[weights.piles]
        self._logs = weights.logs
        self._rng = np.random.default_rng(0)

    def _outlook(self, tally: Tally) -> Floats:
        """For each value of a tally's field, the log of roughly how many ways the rest can satisfy it."""
        odds = self._odds[tally.source][tally.cards >> self._cards & 1 == 1]
        ways = [1.0] + [0.0] * tally.most
        if len(odds) > 6:
            for taken in range(1, len(ways)):
                ways[taken] = ways[taken - 1] * odds.sum() / taken
        else:
            for each in (odds / (1 - 0.5 * odds)).tolist():
                for taken in range(tally.most, 0, -1):
                    ways[taken] += ways[taken - 1] * each
        logs = np.log(np.maximum(ways, 1e-12)) - self._logs[tally.source] * np.arange(len(ways))
        slack = tally.most - tally.least
        return np.array(
            [np.logaddexp.reduce(logs[max(0, room - slack) : room + 1]) for room in range(len(ways))]
        )

    def choose(
        self, ways: Floats, fields: Iterable[tuple[Tally, NDArray[np.int64]]], number: int
    ) -> tuple[NDArray[np.intp], Floats]:
        """About so many states, by their ways times their likely future; and what each now counts for."""
        scores = np.log(ways)
        for tally, values in fields:
            if not tally.breaker:
                scores += self._outlook(tally)[values]
        worth = np.exp(np.maximum(scores - scores.max(), -40))
        chances = worth * (number / worth.sum())
        for _ in range(4):
            sure = chances >= 1
            chances *= max(1, (number - sure.sum()) / max(chances[~sure].sum(), 1e-9))
        np.minimum(chances, 1, out=chances)
        marks = np.floor(chances.cumsum() + self._rng.random())
        kept = np.diff(marks, prepend=0).nonzero()[0]
        return kept, 1 / chances[kept]
