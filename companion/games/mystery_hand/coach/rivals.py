"""How much the others know: in a few deals that fit my view, I fill in the sheet that each would keep.

They are taken to apply one constraint at a time, as the easy player does. All the sheets are worked at once,
as columns.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from companion.deduction.random_deals import Deals
from companion.games.mystery_hand.coach import easy_player
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import Ask, View
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToRequest, wanted
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import TWO_BLIND, may_pad, owners_look
from companion.games.records import view_of
from companion.jobs.budget import look_up
from companion.record import Seat

Ints = NDArray[np.int64]
Rule = tuple[frozenset[int], Ints, Ints, Ints]
"""Piles, and rows of: cards, and the least and the most of them that those piles hold."""


def _public_rules(view: View) -> list[Rule]:
    """Gather the counts that everybody has heard, by the piles that they are about."""
    public = view_of(view, None)
    puzzle = constraints.puzzle(public)
    deck = (1 << sum(puzzle.sizes)) - 1
    rows: dict[frozenset[int], list[tuple[int, int, int]]] = defaultdict(list)
    for pile, size in enumerate(puzzle.sizes):
        rows[frozenset((pile,))].append((deck, size, size))
    for constraint in puzzle.constraints:
        rows[frozenset((constraint.pile,))].append((constraint.cards, constraint.least, constraint.most))
    for piles, group, count in easy_player.remainders(public):
        rows[piles].append((group, count, count))
    tables = {piles: np.array(sorted(set(each)), np.int64).T[:, :, None] for piles, each in rows.items()}
    return [(piles, table[0], table[1], table[2]) for piles, table in tables.items()]


def _settle(may: Ints, rules: Sequence[Rule]) -> Ints:
    """Cross off places in `may` (a row of masks for each pile) until no rule has more to say."""
    sides = [(sorted(rule[0]), [pile for pile in range(len(may)) if pile not in rule[0]]) for rule in rules]
    before = None
    while before is None or (before != may).any():
        look_up()
        before = may.copy()
        for (ins, outs), (_, cards, least, most) in zip(sides, rules, strict=True):
            inside = np.bitwise_or.reduce(may[ins]) & cards
            either = inside & np.bitwise_or.reduce(may[outs])
            may[ins] &= ~np.bitwise_or.reduce(either * (np.bitwise_count(inside ^ either) == most))
            may[outs] &= ~np.bitwise_or.reduce(either * (np.bitwise_count(inside) == least))
    return may


class Rivals:
    """The sheet that each rival would have in each of a few deals."""

    def __init__(self, view: View, play: Play, me: Seat, deals: Deals) -> None:
        header = self.header = view.header
        self.seats = [seat for seat in play.playing if seat != me]
        self.rules = _public_rules(view)
        bits = np.int64(1) << np.arange(deals.shape[1], dtype=np.int64)
        piles = np.array([((deals == pile) * bits).sum(1) for pile in range(len(constraints.sizes(header)))])
        self.truth = np.tile(piles, len(self.seats))
        sheets = [self._seen_by(seat, view, piles) for seat in self.seats]
        self.may = _settle(np.hstack(sheets), self.rules)

    def _seen_by(self, seat: Seat, view: View, piles: Ints) -> Ints:
        """Start a rival's sheet in each deal, from their own cards and the faces shown to them."""
        deck = np.bitwise_or.reduce(piles)
        looked = [0] * len(piles)
        looked[seat] = -1
        if owners_look(self.header):
            looked[constraints.aside_pile(seat)] = -1
        for line in view.lines:
            if isinstance(entry := line.entry, Ask) and entry.seat == seat and not line.doubted:
                looked[entry.asked] |= entry.group.mask
        looks = np.array(looked, np.int64)[:, None]
        known = np.bitwise_or.reduce(piles & looks)
        may: Ints = deck & ~known & ~looks | piles & looks
        return may

    def _candidates(self, may: Ints) -> Ints:
        """Count, by request (if any), rival and deal, the cards that they have yet to rule in or out."""
        if TWO_BLIND in self.header.variants:
            sought = [constraints.aside_pile(0), constraints.aside_pile(1)]
        else:
            sought = [constraints.sought_by(self.header, self.seats[0])]
        rest = np.bitwise_or.reduce(np.delete(may, sought, 0))
        open_cards = np.bitwise_count(np.bitwise_or.reduce(may[sought]) & rest).astype(np.int64)
        return np.reshape(open_cards, (-1, len(self.seats), self.truth.shape[1] // len(self.seats)))

    def doubtful(self) -> Ints:
        """Count the cards that each rival (rows) is in doubt about in each deal."""
        return np.asarray(self._candidates(self.may)[0])

    def doubtful_after(self, requests: Sequence[ToRequest]) -> Ints:
        """Count the rivals' doubtful cards after each of these requests of mine has been answered."""
        width = self.may.shape[1]
        truth = np.tile(self.truth, len(requests))
        heard: dict[frozenset[int], Ints] = defaultdict(lambda: np.zeros((1, truth.shape[1]), np.int64))
        for index, request in enumerate(requests):
            for piles in self._counted(request):
                heard[piles][0, index * width : (index + 1) * width] = wanted(request)
        rules = []
        for piles, cards in heard.items():
            count = np.bitwise_count(np.bitwise_or.reduce(truth[sorted(piles)]) & cards).astype(np.int64)
            rules.append((piles, cards, count, count))
        return self._candidates(_settle(np.tile(self.may, len(requests)), [*rules, *self.rules]))

    def _counted(self, request: ToRequest) -> list[frozenset[int]]:
        """List the piles, alone or together, whose share of the cards becomes public, jokers aside."""
        if isinstance(request, ToAsk):
            return [frozenset((request.asked,))]
        each = [frozenset((seat,)) for seat in self.seats]
        summed = isinstance(request, ToAskAll) and not may_pad(self.header, everyone=True)
        return [*each, frozenset(self.seats)] if summed else each
