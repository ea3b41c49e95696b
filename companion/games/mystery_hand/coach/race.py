"""The hand as a race, in which a move is worth my chance of winning after it.

A declaration is worth its odds. For a request, `forecast` says how much doubt each answer would leave me,
`rivals` says how much the others would still have, and `turns_to_win` turns both into the chance that I
declare first. In a two-player form, `duel` plans to the end instead.
"""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np

from companion.cards import cards_in
from companion.deduction import certainty, counting
from companion.deduction.constraints import Constraint, Puzzle
from companion.games.mystery_hand.coach.duel import Duel
from companion.games.mystery_hand.coach.forecast import Merits, Prospect, Sample, safety
from companion.games.mystery_hand.coach.rivals import Rivals
from companion.games.mystery_hand.coach.turns_to_win import Pace, chance_of_time, quickness
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.known_cards import missing_cards
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToDeclare, ToPass, ToRequest, ToSeek, ToTurnUp
from companion.games.mystery_hand.rules import legality
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import AGAIN_FOR_EVERYONE, DECLARE_AFTER, GUESSING, two_sided
from companion.record import Seat

DEALS = 1500
GLANCE = 400
"""Every request is tried on so many of the deals, and only a shortlist on them all."""
SHORTLIST = {ToAsk: 4, ToAskAll: 7, ToSeek: 1}
RIVAL_DEALS = 12
OPPONENT_DEALS = 64
"""How many deals the opponent's sheet is worked for in a two-player form, where timing is all."""
AWKWARD = 1.5
"""How much more a doubtful card counts if asking for it is sure to end my turn."""
UNPROVED = 0.999
"""The most that a move can be worth without a proof."""


class Race:
    """One seat's position, ready for moves to be weighed. Raises Contradiction if no deal fits."""

    def __init__(self, view: View, play: Play, me: Seat) -> None:
        self.view, self.play, self.me = view, play, me
        self.puzzle = constraints.puzzle(view)
        self.blind = play.must_turn_up(me)
        self.piles = [constraints.target(view.header), *[constraints.aside_pile(me)] * self.blind]
        deals = counting.deals(self.puzzle, DEALS)
        self.weights = 1 + AWKWARD * (1 - safety(deals, play, me))
        self.sample = Sample(deals, self.piles, self.weights)
        hand_known = ((deals == me) == (deals[0] == me)).all()
        planned = two_sided(view.header) and hand_known and missing_cards(view, me) is None
        self.rivals = Rivals(view, play, me, deals[: OPPONENT_DEALS if planned else RIVAL_DEALS])
        self.duel = Duel(self.sample, self.rivals, play, me) if planned else None
        self.quick = quickness(view, me)
        self.hands = self._hands(self.piles)
        self.proved = self._proves(self.piles) or (self.blind and self._proves(self.piles[:1]))

    def _hands(self, piles: list[int]) -> dict[int, float]:
        """Give the odds of each set of cards that these piles hold between them, likeliest first."""
        deals = self.sample.deals
        bits = np.int64(1) << np.arange(deals.shape[1], dtype=np.int64)
        drawn = Counter((((deals == piles[0]) | (deals == piles[-1])) @ bits).tolist())
        return {hand: times / DEALS for hand, times in drawn.most_common()}

    def _proves(self, piles: list[int]) -> bool:
        """Say whether the cards that these piles hold between them are proved, and not just likely."""
        hand, *others = self.hands if piles == self.piles else self._hands(piles)
        rest = (1 << sum(self.puzzle.sizes)) - 1 & ~hand
        strays = (
            Puzzle(self.puzzle.sizes, (*self.puzzle.constraints, Constraint(pile, rest, 1, 4, 0)))
            for pile in piles
        )
        return not others and not any(map(certainty.fits, strays))

    def declaring(self, hand: int) -> Prospect:
        """Weigh a declaration of the cards in this mask."""
        odds = (self._hands(self.piles[:1]) if self.blind else self.hands).get(hand, 0.0)
        worth = odds if self.proved else min(odds, UNPROVED)
        return Prospect(ToDeclare(self.me, cards_in(hand)), worth)

    def endings(self) -> list[Prospect]:
        """Weigh the likeliest declarations or, in the blind form, turning up my four."""
        likeliest = [*self.hands.items()][:8]
        if not self.blind:
            return [self.declaring(hand) for hand, _ in likeliest[:3]]
        # My own four are any half of the eight unseen cards. I then name the likeliest other half.
        best: dict[tuple[int, ...], float] = {}
        for eight, odds in likeliest:
            for mine in combinations(cards_in(eight), 4):
                best.setdefault(mine, odds / 70)
        # Both fall short: the one has only the likeliest deals, and the other takes all to be alike.
        odds = max(sum(best.values()), float(self.duel.right[-1]) if self.duel else 0)
        return [Prospect(ToTurnUp(self.me), 1.0 if self.proved else min(odds, UNPROVED))]

    def _choices(self) -> list[ToRequest]:
        """List the legal requests, without those that are pointless or might be for my own card."""
        header, requests = self.view.header, legality.requests(self.view, self.play, self.me)
        if len(self.play.playing) == 2 and AGAIN_FOR_EVERYONE not in header.options:
            # With one other player left, asking everyone only hides the faces from me.
            requests = [each for each in requests if not isinstance(each, ToAskAll)]
        if GUESSING in header.variants:
            return requests
        # Until my cards are entered, any card that I sought might be my own.
        maybe_mine = (self.sample.places == self.me).any(1)
        return [each for each in requests if not (isinstance(each, ToSeek) and maybe_mine[each.card])]

    def _shortlist(self) -> list[ToRequest]:
        """Pick by a glance at a few deals the best requests of each kind, if the turn ends and if not."""
        requests = self._choices()
        pace = Pace(
            Sample(self.sample.deals[:GLANCE], self.piles, self.weights), requests, self.play, self.quick
        )
        chosen: dict[int, None] = {}
        for extra in np.array([1, 0.4]) * pace.unopposed_extra():
            order = np.argsort(pace.forecast.mean(pace.waits(extra)).round(9), kind="stable").tolist()
            for kind, most in SHORTLIST.items():
                chosen |= dict.fromkeys([row for row in order if isinstance(requests[row], kind)][:most])
        return [requests[row] for row in chosen]

    def _forecast(self, also: list[ToRequest], late: bool) -> list[Prospect]:
        """Weigh the shortlist, and then the requests in `also`, on all the deals."""
        shortlist = self._shortlist()
        requests = shortlist + also
        pace, doubt = Pace(self.sample, requests, self.play, self.quick), self.sample.doubt
        before, after = self.rivals.doubtful(), self.rivals.doubtful_after(requests)
        now, then = (chance_of_time(doubtful, self.play, self.quick, late) for doubtful in (before, after))
        merits = pace.merits(now, then, self.endings()[0].worth, len(shortlist))
        left = pace.forecast.mean(pace.forecast.doubt)
        columns = (
            merits.sum(1),
            pace.again,
            pace.forecast.mean(pace.solved.astype(np.float64)),
            np.maximum(1 - left / doubt, 0) if doubt else np.zeros(len(requests)),
            (before - after).mean((1, 2)),
        )
        rows = zip(requests, np.transpose(columns).tolist(), merits.tolist(), strict=True)
        return [
            Prospect(request, worth, again, solves, clears, tells, Merits(*parts))
            for request, (worth, again, solves, clears, tells), parts in rows
        ]

    def _with_gamble(self, found: list[Prospect]) -> list[Prospect]:
        """Raise each request's worth to that of the gamble which I may take straight after it."""
        odds = self.endings()[0].worth
        floors = (max(each.solves, odds + each.clears * min(odds, 1 - odds)) for each in found)
        return [
            replace(each, worth=floor, merits=Merits(floor)) if floor > each.worth else each
            for each, floor in zip(found, floors, strict=True)
        ]

    def requests(self, also: ToRequest | None = None, late: bool = False) -> list[Prospect]:
        """Weigh the most promising requests, and `also` last. If `late`, each rival has a turn first."""
        extra = [] if also is None else [also]
        if self.duel:
            found = self.duel.prospects(self._choices() + extra, late)
        else:
            found = self._forecast(extra, late)
            if DECLARE_AFTER in self.view.header.options and not late:
                found = self._with_gamble(found)
        return [replace(each, worth=each.worth * UNPROVED) for each in found]

    def passing(self) -> Prospect:
        """Weigh not declaring now, which is worth the best request of my next turn."""
        return Prospect(ToPass(self.me), max(each.worth for each in self.requests(late=True)))

    def ranked(self, as_if_turn: bool = False) -> list[Prospect]:
        """List my moves, best first. Just after my request I only declare or pass, unless `as_if_turn`."""
        if self.play.bound == self.me:
            others = []
        elif self.play.deciding == self.me and not as_if_turn:
            others = [self.passing()]
        else:
            others = self.requests()
        return sorted([*self.endings(), *others], key=lambda prospect: -round(prospect.worth, 9))
