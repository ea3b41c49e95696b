"""From doubt to time: how many turns each player still needs, and so who is likely to declare first.

The curves and constants were fitted to simulated games at two tables: a slow one of easy players, and a quick
one of players who deduce completely and play for extra turns. The coach goes by a blend of the two.
"""

from collections.abc import Sequence
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from companion.games.mystery_hand.coach.forecast import Floats, Sample
from companion.games.mystery_hand.entries import Ask, AskAll, Request, View
from companion.games.mystery_hand.moves import ToRequest
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import DECLARE_AFTER, two_sided
from companion.record import Seat

Curve = tuple[Sequence[float], Sequence[float], Sequence[float]]
"""Some points, and the turns needed from each at a slow table and at a quick one."""

MY_TURNS: Curve = ((0, 0.5, 2.5, 5, 45), (0, 0.45, 0.8, 1.3, 9.5), (0, 0.45, 0.75, 1.05, 6.3))
"""By my doubt, the turns that I need before the one on which I declare, at a table of four."""
RIVAL_TURNS: Curve = ((0, 2, 5, 10, 20, 40), (0, 1.1, 2.1, 3.8, 6.2, 9.5), (0, 0.3, 0.85, 1.55, 2.9, 4.4))
"""The same for a rival, by their doubtful cards."""
FULL_ANSWERS = (0.23, 0.45)
"""How often a rival's request is answered with four cards, at a slow table and at a quick one."""
NEWS = 0.07
"""Turns saved later by each nat learnt about the deal as a whole."""
REQUEST_COST = 0.02
"""The cost in turns of any request, so that a free one must still be of some use."""
FREE = 0.95
"""A request this sure of an extra turn cannot be made again and again, so it cannot set the price of one."""
MOST_EXTRA = 1.5
"""The most turns that going again is taken to save."""

_STEP = 0.5
_TURNS = np.arange(0, 14.5, _STEP)


def _crowding(play: Play) -> float:
    """Give the factor on the turns needed: below 1 at a larger table, whose rounds bring more answers."""
    return min(4 / len(play.playing), 1.15)


def quickness(view: View, me: Seat) -> float:
    """Estimate the chance that this is a quick table, by how often the rivals get all four cards."""
    if two_sided(view.header):
        return 0.0
    (slow, quick), evidence = FULL_ANSWERS, 0.0
    for entry in view.entries:
        if isinstance(entry, Request) and entry.seat != me:
            shown = entry.total if isinstance(entry, AskAll) else isinstance(entry, Ask) and entry.count
            evidence += log(quick / slow if (shown or 0) >= 4 else (1 - quick) / (1 - slow))
    return 1 / (1 + exp(min(-evidence, 30)))


def _turns(at: Floats | NDArray[np.int64], curve: Curve, quick: float) -> Floats:
    """Read the turns needed off a curve, blending the slow table's and the quick one's."""
    points, slowly, quickly = curve
    return np.asarray(np.interp(at, points, np.multiply(slowly, 1 - quick) + np.multiply(quickly, quick)))


def chance_of_time(doubtful: NDArray[np.int64], play: Play, quick: float, late: bool) -> Floats:
    """Give the chance that no rival declares within so many turns, from their doubtful cards by deal.

    If `late`, they each have one turn more.
    """
    need = _turns(doubtful, RIVAL_TURNS, quick)[..., None] * _crowding(play) ** 0.75
    if DECLARE_AFTER in play.header.options:
        need = np.maximum(need - 1, 0)
    turns = np.append(0, _TURNS + late)
    each = 1 / (1 + np.exp((turns - need - 0.5) / (0.25 + 0.1 * need + 0.08 * turns)))
    chances = each.prod(-3).mean(-2)
    return np.asarray(chances[..., 1:] / chances[..., :1])


class Pace:
    """How soon I could declare after each answer. `extra` is the turns saved by going again."""

    def __init__(self, sample: Sample, requests: Sequence[ToRequest], play: Play, quick: float) -> None:
        forecast = self.forecast = sample.forecast(requests, play)
        scale = _crowding(play) ** 0.25
        after = self.by_doubt = _turns(forecast.doubt, MY_TURNS, quick) * scale
        self.now = float(_turns(np.array(sample.doubt), MY_TURNS, quick)) * scale
        self.after = np.maximum(after - NEWS * forecast.news[forecast.request] * np.minimum(after, 1), 0)
        self.solved = forecast.doubt < 1e-9
        self.again = forecast.mean(forecast.again)
        self.at_once = DECLARE_AFTER in play.header.options
        self.doubt_left = forecast.doubt / (sample.doubt or 1)
        self.most_extra = min(self.now, MOST_EXTRA)

    def _waits(self, after: Floats, again: Floats, extra: float) -> Floats:
        """Count the rivals' turns before I declare, from the turns that I need `after` each answer."""
        if_solved = (1 - again) * (not self.at_once)
        return np.where(self.solved, if_solved, np.maximum(1 + after - again * extra, 0)) + REQUEST_COST

    def waits(self, extra: float) -> Floats:
        """Count, for each answer, the turns that each rival gets before I declare."""
        return self._waits(self.after, self.forecast.again, extra)

    def unopposed_extra(self) -> float:
        """Estimate the turns that going again saves, by my best string of requests, rivals aside."""
        gain, risky = self.now - self.forecast.mean(self.after) - REQUEST_COST, self.again < FREE
        return min(float((gain[risky] / (1 - self.again[risky])).max(initial=0)), self.most_extra)

    def _winning(self, curves: Floats, waits: Floats, gambles: Floats) -> Floats:
        """Give my chance after each request, if I then play on for a proof or gamble, whichever is better."""
        steps = np.minimum(waits / _STEP, len(_TURNS) - 1.001)
        whole = steps.astype(np.intp)
        low, high = curves[self.forecast.request, whole], curves[self.forecast.request, whole + 1]
        return self.forecast.mean(np.maximum(low + (high - low) * (steps - whole), gambles))

    def _gambles(self, curves: Floats, odds: float, again: Floats) -> Floats:
        """Give, for each answer, my chance if I declare as soon as I may. `odds` is that of declaring now."""
        in_time = curves[self.forecast.request, 0]
        if not self.at_once:
            in_time = again * in_time + (1 - again) * curves[self.forecast.request, round(1 / _STEP)]
        return np.asarray(odds**self.doubt_left * in_time * (1 - REQUEST_COST))

    def _extra(self, before: Floats, curves: Floats, gambles: Floats, choices: int) -> float:
        """Find the turns that going again saves, by halving.

        It is such that going again with nothing learnt equals the best of the first `choices` requests.
        """
        risky = np.flatnonzero(self.again[:choices] < FREE)
        low, high = 0.0, self.most_extra
        for _ in range(8):
            extra = (low + high) / 2
            best = self._winning(curves, self.waits(extra), gambles)[risky].max(initial=0)
            if best > np.interp(1 + self.now - extra, _TURNS, before):
                low = extra
            else:
                high = extra
        return low

    def merits(self, before: Floats, curves: Floats, odds: float, choices: int) -> Floats:
        """Give my chance after each request, from how long the rivals last before it and after it.

        It comes as a row of the parts that `Merits` names.
        """
        gambles, never = self._gambles(curves, odds, self.forecast.again), np.zeros(len(self.after))
        waits = self.waits(self._extra(before, curves, gambles, choices))
        unheard = np.broadcast_to(before, curves.shape)
        next_turn = self._gambles(unheard, odds, never)
        stages = (
            self._winning(unheard, self._waits(self.by_doubt, never, 0), next_turn),
            self._winning(unheard, self._waits(self.after, never, 0), next_turn),
            self._winning(unheard, waits, self._gambles(unheard, odds, self.forecast.again)),
            self._winning(curves, waits, gambles),
        )
        return np.diff(stages, axis=0, prepend=0).T
