"""Plays the rest of a hand in many deals at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from companion.games.wheelbarrow.coach import hand_values
from companion.games.wheelbarrow.coach.hand_values import Cards, Ranks
from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE
from companion.record import Seat

# A player's moves are trades within nine rows: the hand, the five face-up cards, and the centre.
_HAND_ROWS = range(HAND_SIZE)
_FACE_UP_ROWS = range(HAND_SIZE, HAND_SIZE + CORNERS)
CENTRE_ROW = HAND_SIZE + CORNERS

Trade = tuple[int, int]
STAY: Trade = (0, 0)
SWAPS = (STAY, *((given, taken) for given in _HAND_ROWS for taken in _FACE_UP_ROWS))
KEEPS = (STAY, *((given, CENTRE_ROW) for given in _HAND_ROWS))
TRADES = SWAPS + KEEPS[1:]

_WORTH_SHOWING = 5854
"""The weakest straight. With less than this in sight, a look at the centre is the better last turn."""


@cache
def _rows_after(trades: tuple[Trade, ...], rows: int) -> tuple[Cards, Cards]:
    """For each trade: the rows of the hand, and each two shared rows as a place among all twos."""
    twos = list(combinations(range(rows), 2))
    hands, shared = [], []
    for given, taken in trades:
        order = list(range(rows))
        order[given], order[taken] = order[taken], order[given]
        hands.append(order[:HAND_SIZE])
        shared.append([twos.index((min(two), max(two))) for two in combinations(order[HAND_SIZE:], 2)])
    return np.array(hands, np.intp).T, np.array(shared, np.intp)


def ranks_after(cards: Cards, trades: tuple[Trade, ...]) -> Ranks:
    """The rank of the best hand after each trade, a row for each. `cards` omits the centre if unseen."""
    hands, shared = _rows_after(trades, len(cards))
    first, second = np.triu_indices(len(cards), 1)
    twos = hand_values.twos(cards[first], cards[second])
    best: Ranks = hand_values.ranks(hand_values.threes(*cards[hands])[:, None], twos[shared]).max(1)
    return best


@dataclass
class Deals:
    """Many whole deals, a column each, in which a turn is played all at once."""

    hands: Cards
    """Each seat's three cards, with a row for each card and a column for each deal."""
    shared: Cards
    """The five face-up cards, then the centre."""
    tie_breaks: NDArray[np.int32]
    """For each of TRADES, a number below 32 that settles a choice between equals."""

    def copy(self) -> "Deals":
        return Deals(self.hands.copy(), self.shared.copy(), self.tie_breaks)

    def rows(self, seat: Seat) -> Cards:
        """The nine rows that a seat trades within: its hand, the face-up cards and the centre."""
        return np.concatenate((self.hands[seat], self.shared))

    def trade(self, seat: Seat, given: Cards | int, taken: Cards | int) -> None:
        """In each deal, exchange the cards in two of the seat's rows."""
        rows, deals = self.rows(seat), np.arange(self.shared.shape[1])
        rows[given, deals], rows[taken, deals] = rows[taken, deals], rows[given, deals]
        self.hands[seat], self.shared = rows[:HAND_SIZE], rows[HAND_SIZE:]

    def best(self, cards: Cards, trades: tuple[Trade, ...]) -> tuple[Cards, Ranks]:
        """The trade that gives the best hand, as two rows, and that hand's rank."""
        ranks = ranks_after(cards, trades)
        chosen = (ranks.astype(np.int32) * 32 + self.tie_breaks[: len(trades)]).argmax(0)
        return np.array(trades, np.intp)[chosen].T, ranks.max(0)

    def swap_greedily(self, seat: Seat) -> None:
        """Make the face-up swap that most improves the seat's hand in sight, if any does."""
        self.trade(seat, *self.best(self.rows(seat)[:CENTRE_ROW], SWAPS)[0])

    def look(self, seat: Seat) -> None:
        """Look at the centre card, and keep it where that improves the seat's hand."""
        self.trade(seat, *self.best(self.rows(seat), KEEPS)[0])

    def play_well(self, seat: Seat, knows_centre: bool) -> None:
        """Make the best trade. With the centre unknown, look at it unless a swap makes a straight or more."""
        rows = self.rows(seat)
        if knows_centre:
            self.trade(seat, *self.best(rows, TRADES)[0])
        else:
            swap, rank = self.best(rows[:CENTRE_ROW], SWAPS)
            self.trade(seat, *np.where(rank >= _WORTH_SHOWING, swap, self.best(rows, KEEPS)[0]))

    def play_out(self, me: Seat, turns: Sequence[Seat], knows_centre: bool) -> None:
        """Play these seats' turns in order: mine well, and the others' greedily."""
        for seat in turns:
            if seat == me:
                self.play_well(me, knows_centre)
            else:
                self.swap_greedily(seat)

    def pot_shares(self, me: Seat, live: Sequence[Seat]) -> NDArray[np.float64]:
        """My share of the pot in each deal, at a showdown between these seats."""
        ranks = np.array([hand_values.best_ranks(self.hands[seat], self.shared) for seat in live])
        wins = ranks == ranks.max(0)
        shares: NDArray[np.float64] = wins[live.index(me)] / wins.sum(0)
        return shares
