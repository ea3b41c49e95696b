"""A weight for each constraint, such that cards dealt independently by weight meet them all on average.

Let each card fall in a pile by chance, leaning towards the piles whose constraints weigh most on it. Raise
the weight of a constraint that gets too few cards, lower that of one that gets too many, and repeat. The
weights guide `layer_sampling`. Where no weights will do, they grow into a proof that no deal fits.
"""

import numpy as np
from numpy.typing import NDArray

from companion.cards import cards_in
from companion.deduction.reduction import Reduced, unsettled
from companion.jobs.budget import charge

Floats = NDArray[np.float64]


class Weights:
    """The weights for one puzzle, kept as `logs`. They start even."""

    def __init__(self, reduced: Reduced) -> None:
        bounds = reduced.all_bounds()
        self.cards = np.array(cards_in(unsettled(reduced.may)), np.int64)
        self.piles = np.array([bound[0] for bound in bounds])
        masks, self.least, self.most = np.array([bound[1:] for bound in bounds], np.int64).T
        self.covers = (masks[:, None] >> self.cards & 1).astype(np.float64)
        self.owns = (np.arange(len(reduced.may))[:, None] == self.piles).astype(np.float64)
        self.barred = np.where(np.array(reduced.may, np.int64)[:, None] >> self.cards & 1, 0.0, -np.inf)
        self.logs: Floats = np.zeros(len(bounds))
        self._ahead = self.logs
        self._rounds = 0

    def _scores(self, logs: Floats) -> Floats:
        """Add up, for each pile (rows) and unsettled card, the logs of the weights that bear on it."""
        scores: Floats = (self.owns * logs) @ self.covers + self.barred
        return scores

    def odds(self, logs: Floats) -> Floats:
        """Give the odds of each pile (rows) for each unsettled card, were it dealt by these weights."""
        scores = self._scores(logs)
        odds: Floats = np.exp(scores - scores.max(0))
        odds /= odds.sum(0)
        return odds

    def improve(self, rounds: int) -> None:
        """Take accelerated gradient steps towards the most even odds that meet the constraints."""
        crowding = (self.owns @ self.covers)[self.piles] * self.covers
        for _ in range(rounds):
            odds = self.odds(self._ahead)[self.piles]
            means = (odds * self.covers).sum(1)
            rate = 1 / np.maximum((odds * crowding).sum(1), 0.5)
            raised = self._ahead + rate * (self.least - means)
            lowered = self._ahead + rate * (self.most - means)
            logs = np.maximum(raised, 0) + np.minimum(lowered, 0)
            self._rounds += 1
            self._ahead = logs + (logs - self.logs) * (self._rounds - 1) / (self._rounds + 2)
            self.logs = logs

    def balanced(self) -> bool:
        """Whether the constraints are so nearly met that no proof is likely to come."""
        means = (self.odds(self.logs)[self.piles] * self.covers).sum(1)
        return bool(np.maximum(self.least - means, means - self.most).clip(0).sum() < 0.25)

    def refutes(self) -> bool:
        """Whether the constraints, added up by weight, ask for more than the best place for every card gives.

        The weights are rounded to whole numbers first, so the sums are exact and the proof is sound.
        """
        whole = np.rint(self.logs / max(np.abs(self.logs).max(), 1e-9) * 2**20)
        asked = np.where(whole > 0, self.least, self.most) @ whole
        return bool(asked > self._scores(whole).max(0).sum())


def outweighed(reduced: Reduced, rounds: int = 400) -> bool:
    """Try to prove that no deal fits, even were cards cut into fractions. False proves nothing."""
    weights = Weights(reduced)
    for _ in range(rounds // 20):
        charge(1_500 + weights.covers.size / 3)
        weights.improve(20)
        if weights.refutes():
            return True
        if weights.balanced():
            break
    return False
