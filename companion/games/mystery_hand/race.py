"""The hand as a race. A move is worth my chance of winning after it.

My doubt says how many turns I still need, and a rival's doubtful cards say the same of them. The constants
were fitted to simulated games.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from companion.cards import cards_in, mask_of
from companion.deduction import certainty, counting
from companion.deduction.facts import Fact, Puzzle
from companion.games.mystery_hand import facts, moves
from companion.games.mystery_hand.entries import Ask, AskAll, Declare, Request, Seek, TurnsUp, View, wanted
from companion.games.mystery_hand.forecast import Floats, Ints, Sample
from companion.games.mystery_hand.rivals import Rivals
from companion.games.mystery_hand.rules import Play
from companion.games.mystery_hand.variants import DECLARE_AFTER, GUESSING
from companion.record import Seat

DEALS = 1500
RIVAL_DEALS = 16
SHORTLIST = {Ask: 5, AskAll: 5, Seek: 1}

MY_TURNS = ((0, 0.3, 1.4, 3, 6, 13), (0, 0.4, 0.9, 1.7, 3.6, 8.5))
"""By my doubt, the turns that I need before the one on which I declare."""
RIVAL_TURNS = ((0, 2, 5, 10, 20, 40), (0, 1.3, 2.5, 4.5, 8, 13))
"""The same for a rival, by their doubtful cards."""
NEWS = 0.05
"""Turns saved later by each nat learnt about the deal as a whole."""
LEAK = 1.0
FUSS = 0.03
"""The cost in turns of any request, so that a free one must still be of some use."""
UNPROVED = 0.999


@dataclass(frozen=True)
class Prospect:
    move: Request | moves.Ending
    worth: float
    again: float = 0.0
    """The chance of an extra turn."""
    solves: float = 0.0
    """The chance that the answer leaves no doubt."""
    clears: float = 0.0
    """The share of my doubt that it is expected to remove."""
    tells: float = 0.0
    """How many doubtful cards it is expected to settle for each rival."""


def _my_turns(doubt: Floats | float) -> Floats:
    return np.asarray(np.interp(doubt, *MY_TURNS))


def _lasting(doubtful: Ints, turns: Floats) -> Floats:
    """The chance that no rival declares within so many turns, from their doubtful cards in some deals."""
    need = np.interp(doubtful, *RIVAL_TURNS)[..., None]
    each = 1 / (1 + np.exp((turns - need - 0.5) / (0.25 + 0.2 * need + 0.05 * turns)))
    lasting: Floats = each.prod(-3).mean(-2)
    return lasting / lasting[..., :1]


class Race:
    """One seat's position, ready for moves to be weighed. Raises Contradiction if no deal fits."""

    _TURNS = np.arange(0, 16.5, 0.5)

    def __init__(self, view: View, play: Play, me: Seat) -> None:
        self.view, self.play, self.me = view, play, me
        self.puzzle = facts.puzzle(view)
        self.blind = moves.must_turn_up(play, me)
        self.piles = [facts.target(view.header), *[facts.aside_pile(me)] * self.blind]
        self.sample = Sample(counting.deals(self.puzzle, DEALS), self.piles)
        self.rivals = Rivals(view, play, me, self.sample.deals[:RIVAL_DEALS])
        self.hands = self._hands(self.piles)
        self.proved = self._proves(self.piles) or (self.blind and self._proves(self.piles[:1]))

    def _hands(self, piles: list[int]) -> dict[int, float]:
        """What these piles may hold between them, likeliest first."""
        bits = np.int64(1) << np.arange(self.sample.deals.shape[1], dtype=np.int64)
        drawn = Counter((np.isin(self.sample.deals, piles) * bits).sum(1).tolist())
        return {hand: times / DEALS for hand, times in drawn.most_common()}

    def _proves(self, piles: list[int]) -> bool:
        hand, *others = self.hands if piles == self.piles else self._hands(piles)
        rest = (1 << sum(self.puzzle.sizes)) - 1 & ~hand
        strays = (
            Puzzle(self.puzzle.sizes, (*self.puzzle.facts, Fact(pile, rest, 1, 4, 0))) for pile in piles
        )
        return not others and not any(map(certainty.fits, strays))

    def declaring(self, hand: int) -> Prospect:
        odds = (self._hands(self.piles[:1]) if self.blind else self.hands).get(hand, 0.0)
        worth = odds if self.proved else min(odds, UNPROVED)
        return Prospect(Declare(self.me, cards_in(hand), False), worth)

    def endings(self) -> list[Prospect]:
        likeliest = [*self.hands.items()][:8]
        if not self.blind:
            return [self.declaring(hand) for hand, _ in likeliest[:3]]
        # My own four are any half of the eight unseen cards. I then name the likeliest other half.
        best: dict[tuple[int, ...], float] = {}
        for eight, odds in likeliest:
            for mine in combinations(cards_in(eight), 4):
                best.setdefault(mine, odds / 70)
        return [Prospect(TurnsUp(self.me, ()), 1.0 if self.proved else min(sum(best.values()), UNPROVED))]

    def _legal(self) -> list[Request]:
        """Leaving out what I may well hold myself, in case my cards have not been entered."""
        requests = moves.requests(self.view, self.play, self.me)
        if GUESSING in self.view.header.variants:
            return requests
        maybe = mask_of(np.flatnonzero((self.sample.places == self.me).any(1)).tolist())
        return [each for each in requests if wanted(each) & ~maybe or not isinstance(each, Seek)]

    def requests(self, also: Request | None = None) -> list[Prospect]:
        """The most promising few of each kind, and last the one asked about."""
        requests = [*self._legal(), *filter(None, [also])]
        cast = self.sample.forecast(requests, self.play)
        now, after = _my_turns(self.sample.doubt), _my_turns(cast.doubt)
        solved = cast.doubt < 1e-9
        after = np.maximum(after - NEWS * cast.news[cast.request] * np.minimum(after, 1), 0)
        gain, again = now - cast.mean(after), cast.mean(cast.again)
        # An extra turn is worth what the best request that puts the turn at risk would gain.
        extra = float((gain + again * gain.max())[again < 0.9].max(initial=0))
        if DECLARE_AFTER in self.view.header.options:
            waits = np.maximum(after + ~solved - cast.again * extra, 0)
        else:
            waits = np.maximum(1 + after - cast.again * np.where(solved, 1, extra), 0)
        order = np.argsort(cast.mean(waits).round(9), kind="stable").tolist()
        rows = []
        for kind, most in SHORTLIST.items():
            rows += [row for row in order if isinstance(requests[row], kind)][:most]
        if also is not None:
            rows = [len(requests) - 1]
        before = self.rivals.doubtful()
        doubtful = self.rivals.doubtful_after([requests[row] for row in rows])
        lasting = _lasting(before + LEAK * (doubtful - before), self._TURNS)
        solves, left = cast.mean(solved * 1.0), cast.mean(cast.doubt)
        prospects = []
        for row, theirs, curve in zip(rows, doubtful, lasting, strict=True):
            own = cast.request == row
            worth = cast.chance[own] @ np.interp(waits[own] + FUSS, self._TURNS, curve)
            clears = max(0.0, 1 - left[row] / self.sample.doubt) if self.sample.doubt > 1e-9 else 0.0
            tells = (before - theirs).mean()
            numbers = (min(worth, UNPROVED), again[row], solves[row], clears, tells)
            prospects.append(Prospect(requests[row], *map(float, numbers)))
        return prospects

    def ranked(self) -> list[Prospect]:
        requests = [] if self.play.bound == self.me else self.requests()
        return sorted([*self.endings(), *requests], key=lambda prospect: -round(prospect.worth, 9))
