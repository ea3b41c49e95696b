"""The two-player forms, where the race can be planned to its end.

A request settles every open card in it, whatever the answer, and tells the opponent nothing. So the task is
to cover my open cards with the fewest groups. I have also heard all that the opponent has, so I can tell
when they are done, and keep my gamble for the last turn that I will get.
"""

from collections.abc import Sequence
from math import comb

import numpy as np

from companion.cards import GROUPS, mask_of
from companion.games.mystery_hand.coach.forecast import Floats, Merits, Prospect, Sample
from companion.games.mystery_hand.coach.rivals import Ints, Rivals
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.moves import ToRequest, wanted
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import DECLARE_AFTER, TWO_BLIND
from companion.record import Seat

PLANS = 3
"""How many plans are kept for each first request, at each step of the search."""
TURNS = 14
"""The 13 sets cover any cards."""
DELAYS = (0.94, 0.04, 0.02)
"""The chance that the opponent is on time, or a turn or two late, in seeing that they are done."""

_GROUPS = np.array([group.mask for group in GROUPS], np.int64)
_DECK = (1 << 52) - 1
_NO_PLAN = np.iinfo(np.int64).max


def left_open(cards: int, firsts: Ints) -> Ints:
    """Find, by first request and number of requests, the fewest cards that a beam search leaves open."""
    pieces = np.unique(_GROUPS & cards)
    pieces = pieces[((pieces[:, None] & ~pieces) == 0).sum(1) == 1]
    # Of plans that leave as many cards, prefer that which has dealt with those in no large group.
    awkward = ~np.bitwise_or.reduce(pieces[np.bitwise_count(pieces) > 2])
    plans = (cards & ~firsts)[:, None]
    left = np.zeros((len(firsts), TURNS), np.int64)
    for turn in range(TURNS):
        left[:, turn] = np.bitwise_count(plans[:, 0])
        if not left[:, turn].any():
            break
        after = (plans[:, :, None] & ~pieces).reshape(len(firsts), -1)
        cost = np.bitwise_count(after).astype(np.int64) * 32 + np.bitwise_count(after & awkward)
        keys = np.sort(cost << 52 | after)
        keys[:, 1:][keys[:, 1:] == keys[:, :-1]] = _NO_PLAN
        plans = np.sort(keys)[:, :PLANS] & _DECK & cards
    return left


def chances(cards: int, unseen: int, blind: bool) -> tuple[Floats, Floats]:
    """Give my chance of being sure, and of declaring rightly, by how many cards are still left open.

    Of the `cards` open at first, `unseen` are set aside. Whatever I may see, one of the deals that would show
    it wins. So the second chance is a count of what I may see.
    """
    sure, right = np.zeros(cards + 1), np.zeros(cards + 1)
    for left in range(cards + 1):
        for missing in range(min(left, unseen) + 1):
            share = comb(cards - left, unseen - missing) / comb(cards, unseen)
            sure[left] += share * (missing in (0, left))
            if blind:
                # Turning up my four shows which of the missing cards are mine.
                mine = range(min(missing, 4) + 1)
                share *= sum(comb(8 - missing, 4 - count) * comb(left, count) for count in mine) / comb(8, 4)
            right[left] += share
    return sure, right


def _opponents_turns(rivals: Rivals, me: Seat) -> Floats:
    """Give the chance of each number of requests that the opponent needs, if each tests all it can."""
    held = rivals.truth[me]
    cards = rivals.may[me] & (rivals.may[constraints.aside_pile(0)] | rivals.may[constraints.aside_pile(1)])
    needed, rng = np.zeros(len(cards), np.intp), np.random.default_rng(0)
    while (unsure := (cards & held != 0) & (cards & ~held != 0)).any():
        needed += unsure
        tested = np.bitwise_count(cards[:, None] & _GROUPS)
        cards = cards & ~_GROUPS[(tested + rng.random(tested.shape)).argmax(1)]
    return np.convolve(np.bincount(needed, minlength=TURNS) / len(needed), DELAYS)[: TURNS + 1]


class Duel:
    """Weighs the requests of a seat that has entered its cards, taking all open cards as equally likely."""

    def __init__(self, sample: Sample, rivals: Rivals, play: Play, me: Seat) -> None:
        theirs = sample.deals[:, :52] == 1 - me
        open_cards = np.flatnonzero(theirs.any(0) & ~theirs.all(0))
        self.cards = mask_of(open_cards.tolist())
        unseen = int((~theirs[0, open_cards]).sum())
        self.sure, self.right = chances(len(open_cards), unseen, TWO_BLIND in play.header.variants)
        self.at_once = DECLARE_AFTER in play.header.options
        self.turns = _opponents_turns(rivals, me)

    def _winning(self, left: Ints, late: bool) -> Floats:
        """Give each plan's chance of winning, from the cards that it leaves open after each request."""
        right = self.right[left]
        if not self.at_once:
            # They spend a turn on declaring, so I get as many requests as they need, and then my gamble.
            return right @ self.turns[1:]
        # They declare without warning, so I must choose beforehand after which request to gamble.
        alive = np.append(np.cumsum(self.turns[::-1])[::-1], 0)[1 + late :][:TURNS]
        if not late:
            alive[0] = 1
        sure = self.sure[left]
        before = np.hstack([np.zeros((len(left), 1)), sure[:, :-1]])
        won = alive * (sure - before)
        best: Floats = (won.cumsum(1) + alive * (right - sure)).max(1)
        return best

    def prospects(self, requests: Sequence[ToRequest], late: bool) -> list[Prospect]:
        """Weigh each request by the best plan that starts with it. If `late`, the opponent goes first."""
        asked = np.array([wanted(request) for request in requests], np.int64) & self.cards
        firsts, rows = np.unique(asked, return_inverse=True)
        left = left_open(self.cards, firsts)[rows]
        size = self.cards.bit_count()
        clears = (size - left[:, 0]) / max(size, 1)
        # Of requests that are worth the same, the one that tests most comes first.
        worths = self._winning(left, late) * (1 - 1e-4 * (1 - clears))
        return [
            Prospect(request, worth, solves=solves, clears=share, merits=Merits(worth))
            for request, worth, solves, share in zip(
                requests, worths.tolist(), self.sure[left[:, 0]].tolist(), clears.tolist(), strict=True
            )
        ]
