"""Scores a hand as releases 1.0 and 1.1 did, for the hands that they stored without their results.

Both went by the logged swaps, whatever turns were missing. The first took the cards shown and the bets at
their word, even in a log that could not be true.
"""

from typing import assert_never

from companion.games.protocol import Score
from companion.games.wheelbarrow.entries import (
    ALL_IN,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
)
from companion.games.wheelbarrow.rules.payout import PotPart, best_of
from companion.games.wheelbarrow.rules.pot import Pot
from companion.games.wheelbarrow.rules.progress import Progress
from companion.record import Seat


class _TrustingPot(Pot):
    """Takes every bet as it is logged, and takes whoever has not spoken to have called."""

    def bet(self, bet: Bet, number: int, doubted: bool) -> None:
        if bet.seat not in self._bettors or (bet.verb == "checks" and self.lifts):
            return
        if bet.verb in ("bets", "raises"):
            self.lifts += 1
            self.amounts |= bet.amount is not None
            self.uncounted |= doubted or bet.amount is None
            self.level = max(self.level, bet.amount or 0)
            self.waiting = [seat for seat in self.header.clockwise_from(bet.seat) if seat in self._bettors]
        self._stake(bet.seat, self.level)
        self._stop_waiting_for(bet.seat)

    def halt(self) -> None:
        """A ruling did not cut a round of betting short."""


class _TrustingProgress(Progress):
    """Takes the face-up cards to be as the logged swaps left them."""

    def _face_up_in_doubt(self) -> bool:
        return False


def second_scoring(view: View) -> Score | None:
    """The result by release 1.1, if it gave one where today's rules wait for a missing turn."""
    then = _TrustingProgress(view)
    return Score(then.winners, then.balances) if then.winners and Progress(view).held else None


def _came_later(entry: Entry) -> bool:
    """Whether only a later release could have logged this entry."""
    match entry:
        case Mucks() | OutOfChips():
            return True
        case Bet():
            return entry.verb == ALL_IN
        case Peek():
            return entry.undecided
        case Ruling():
            return bool(entry.runners_up)
        case Holds() | Barrow() | Swap() | Keep() | PutBack():
            return False
        case Puncture() | Fold() | BettingDone() | Mystery() | Shows():
            return False
        case _:
            assert_never(entry)


def first_scoring(view: View) -> Score | None:
    """Who won, and what each gained or lost. None if nobody won, or a later release wrote in this log."""
    if any(map(_came_later, view.entries)):
        return None
    pot = _TrustingPot(view.header)
    progress = Progress(view, pot)
    winners = progress.ruling[0] if progress.ruling else best_of(progress.live, progress.fives)
    if not winners:
        return None
    pot.close()
    balances: dict[Seat, int] = {}
    if pot.total is not None:
        everybody = tuple(view.header.clockwise_from(view.header.dealer))
        shares = PotPart(pot.total, everybody, winners).shares(winners)
        balances = {seat: shares.get(seat, 0) - paid for seat, paid in pot.paid.items()}
    return Score(winners, balances)
