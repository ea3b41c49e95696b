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
RIVAL_DEALS = 12
SHORTLIST = {Ask: 4, AskAll: 7, Seek: 1}

MY_TURNS = ((0, 0.3, 1.4, 3, 6, 13), (0, 0.45, 0.85, 1.5, 2.7, 5.2))
"""By my doubt, the turns that I need before the one on which I declare."""
RIVAL_TURNS = ((0, 2, 5, 10, 20, 40), (0, 1.1, 2.1, 3.8, 6.2, 9.5))
"""The same for a rival, by their doubtful cards."""
NEWS = 0.01
"""Turns saved later by each nat learnt about the deal as a whole."""
LEAK = 1.0
FUSS = 0.01
"""The cost in turns of any request, so that a free one must still be of some use."""
UNPROVED = 0.999
GLANCE = 400
MOST_EXTRA = 3.0
TURNS = np.arange(0, 14.5, 0.5)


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
    each = 1 / (1 + np.exp((turns - need - 0.5) / (0.25 + 0.1 * need + 0.08 * turns)))
    lasting: Floats = each.prod(-3).mean(-2)
    return lasting / lasting[..., :1]


class Pace:
    """How soon I could declare after each answer to each request, leaving the rivals aside."""

    def __init__(self, sample: Sample, requests: list[Request], play: Play) -> None:
        cast = self.cast = sample.forecast(requests, play)
        self.at_once = DECLARE_AFTER in play.header.options
        self.solved = cast.doubt < 1e-9
        self.now, after = float(_my_turns(sample.doubt)), _my_turns(cast.doubt)
        self.after = np.maximum(after - NEWS * cast.news[cast.request] * np.minimum(after, 1), 0)

    def waits(self, extra: float) -> Floats:
        """The turns that each rival gets before I declare, if going again saves so much of a turn."""
        again = self.cast.again
        if_solved = (1 - again) * (not self.at_once)
        return np.where(self.solved, if_solved, np.maximum(1 + self.after - again * extra, 0))

    def extra(self) -> float:
        """What the best string of requests gains before the turn passes."""
        gain, again = self.now - self.cast.mean(self.after) - FUSS, self.cast.mean(self.cast.again)
        return float(np.clip((gain / np.maximum(1 - again, 0.05)).max(), 0, min(self.now, MOST_EXTRA)))


class Race:
    """One seat's position, ready for moves to be weighed. Raises Contradiction if no deal fits."""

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
        deals = self.sample.deals
        bits = np.int64(1) << np.arange(deals.shape[1], dtype=np.int64)
        drawn = Counter((((deals == piles[0]) | (deals == piles[-1])) @ bits).tolist())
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

    def _shortlist(self) -> list[Request]:
        """By a glance at a few deals: of each kind, the best if the turn ends, and the best if it goes on."""
        requests = self._legal()
        pace = Pace(Sample(self.sample.deals[:GLANCE], self.piles), requests, self.play)
        chosen = {}
        for extra in (pace.extra(), 0.4 * pace.extra()):
            order = np.argsort(pace.cast.mean(pace.waits(extra)).round(9), kind="stable").tolist()
            for kind, most in SHORTLIST.items():
                chosen |= dict.fromkeys([row for row in order if isinstance(requests[row], kind)][:most])
        return [requests[row] for row in chosen]

    def requests(self, also: Request | None = None) -> list[Prospect]:
        """The most promising few of each kind, and last the one asked about."""
        requests = [*self._shortlist(), *filter(None, [also])]
        pace = Pace(self.sample, requests, self.play)
        cast, before = pace.cast, self.rivals.doubtful()
        after = self.rivals.doubtful_after(requests)
        curves, unmoved = _lasting(before + LEAK * (after - before), TURNS), _lasting(before, TURNS)

        def worths(extra: float) -> Floats:
            steps = np.minimum((pace.waits(extra) + FUSS) / TURNS[1], len(TURNS) - 1.001)
            whole = steps.astype(np.int64)
            low, high = curves[cast.request, whole], curves[cast.request, whole + 1]
            return cast.mean(low + (high - low) * (steps - whole))

        # An extra turn is worth so much that going again with nothing learnt equals my best request.
        low, high = 0.0, min(pace.now, MOST_EXTRA)
        for _ in range(8):
            extra = (low + high) / 2
            idle = np.interp(1 + pace.now - extra, TURNS, unmoved)
            low, high = (
                (extra, high) if worths(extra)[: len(requests) - bool(also)].max() > idle else (low, extra)
            )
        columns = (
            np.minimum(worths(low), UNPROVED),
            cast.mean(cast.again),
            cast.mean(np.where(pace.solved, 1.0, 0.0)),
            np.maximum(1 - cast.mean(cast.doubt) / max(self.sample.doubt, 1e-9), 0)
            * (self.sample.doubt > 1e-9),
            (before - after).mean((1, 2)),
        )
        return [Prospect(request, *map(float, row)) for request, *row in zip(requests, *columns, strict=True)]

    def ranked(self) -> list[Prospect]:
        requests = [] if self.play.bound == self.me else self.requests()
        return sorted([*self.endings(), *requests], key=lambda prospect: -round(prospect.worth, 9))
