"""From doubt to time: how many turns each player still needs, and so who is likely to declare first.

The curves and constants were fitted to simulated games against the easy player.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from companion.games.mystery_hand.coach.forecast import Floats, Sample
from companion.games.mystery_hand.moves import ToRequest
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import DECLARE_AFTER

MY_TURNS = ((0, 0.5, 2.5, 5, 45), (0, 0.45, 0.8, 1.3, 9.5))
"""By my doubt, the turns that I need before the one on which I declare, at a table of four."""
RIVAL_TURNS = ((0, 2, 5, 10, 20, 40), (0, 1.1, 2.1, 3.8, 6.2, 9.5))
"""The same for a rival, by their doubtful cards."""
NEWS = 0.07
"""Turns saved later by each nat learnt about the deal as a whole."""
FUSS = 0.02
"""The cost in turns of any request, so that a free one must still be of some use."""
FREE = 0.95
"""A request this sure of an extra turn cannot be made again and again, so it cannot set the price of one."""
MOST_EXTRA = 1.5

_STEP = 0.5
_TURNS = np.arange(0, 14.5, _STEP)


def _crowding(play: Play) -> float:
    """Below 1 at a larger table, where each round brings more answers."""
    return min(4 / len(play.playing), 1.15)


def lasting(doubtful: NDArray[np.int64], play: Play, late: bool) -> Floats:
    """The chance that no rival declares within so many turns, from doubtful cards by rival and deal.

    If `late`, they each have one turn more.
    """
    need = np.interp(doubtful, *RIVAL_TURNS)[..., None] * _crowding(play) ** 0.75
    if DECLARE_AFTER in play.header.options:
        need = np.maximum(need - 1, 0)
    turns = np.append(0, _TURNS + late)
    each = 1 / (1 + np.exp((turns - need - 0.5) / (0.25 + 0.1 * need + 0.08 * turns)))
    chances = each.prod(-3).mean(-2)
    return np.asarray(chances[..., 1:] / chances[..., :1])


class Pace:
    """How soon I could declare after each answer. `extra` is the turns saved by going again."""

    def __init__(self, sample: Sample, requests: Sequence[ToRequest], play: Play) -> None:
        cast = self.cast = sample.forecast(requests, play)
        scale = _crowding(play) ** 0.25
        after = self.by_doubt = np.interp(cast.doubt, *MY_TURNS) * scale
        self.now = float(np.interp(sample.doubt, *MY_TURNS)) * scale
        self.after = np.maximum(after - NEWS * cast.news[cast.request] * np.minimum(after, 1), 0)
        self.solved = cast.doubt < 1e-9
        self.again = cast.mean(cast.again)
        self.at_once = DECLARE_AFTER in play.header.options
        self.most_extra = min(self.now, MOST_EXTRA)

    def _waits(self, after: Floats, again: Floats, extra: float) -> Floats:
        if_solved = (1 - again) * (not self.at_once)
        return np.where(self.solved, if_solved, np.maximum(1 + after - again * extra, 0)) + FUSS

    def waits(self, extra: float) -> Floats:
        """For each answer, the turns that each rival gets before I declare."""
        return self._waits(self.after, self.cast.again, extra)

    def unopposed_extra(self) -> float:
        """What the best string of requests gains before the turn passes, leaving the rivals aside."""
        gain, risky = self.now - self.cast.mean(self.after) - FUSS, self.again < FREE
        return min(float((gain[risky] / (1 - self.again[risky])).max(initial=0)), self.most_extra)

    def _winning(self, curves: Floats, waits: Floats) -> Floats:
        steps = np.minimum(waits / _STEP, len(_TURNS) - 1.001)
        whole = steps.astype(np.intp)
        low, high = curves[self.cast.request, whole], curves[self.cast.request, whole + 1]
        return self.cast.mean(low + (high - low) * (steps - whole))

    def _extra(self, before: Floats, curves: Floats, choices: int) -> float:
        """Such that going again with nothing learnt equals the best of the first `choices`."""
        risky = np.flatnonzero(self.again[:choices] < FREE)
        low, high = 0.0, self.most_extra
        for _ in range(8):
            extra = (low + high) / 2
            best = self._winning(curves, self.waits(extra))[risky].max(initial=0)
            if best > np.interp(1 + self.now - extra, _TURNS, before):
                low = extra
            else:
                high = extra
        return low

    def merits(self, before: Floats, curves: Floats, choices: int) -> Floats:
        """My chance after each request, from how long the rivals last before it and after it.

        It comes as a row of the parts that `Merits` names.
        """
        waits, never = self.waits(self._extra(before, curves, choices)), np.zeros(len(self.after))
        unheard = np.broadcast_to(before, curves.shape)
        stages = (
            self._winning(unheard, self._waits(self.by_doubt, never, 0)),
            self._winning(unheard, self._waits(self.after, never, 0)),
            self._winning(unheard, waits),
            self._winning(curves, waits),
        )
        return np.diff(stages, axis=0, prepend=0).T
