"""The stake or the bets: what each player has put in, and who has yet to speak."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.wheelbarrow.entries import ALL_IN, Bet
from companion.games.wheelbarrow.variants import opening_amount
from companion.record import Header, Seat
from companion.wording import Message, msg


class Clash(NamedTuple):
    """Why a bet cannot follow what went before."""

    cause: Message
    lines: tuple[int, ...]
    """The lines that cannot all be true, in order."""


class Pot:
    """The money in a hand, kept up bet by bet. A "lift" is a bet or a raise, which the others must answer."""

    def __init__(self, header: Header) -> None:
        opening = opening_amount(header)
        self.header = header
        self.paid = dict.fromkeys(header.seats, opening or 0)
        self.amounts = opening is not None
        """Whether this table says how much it plays for."""
        self.uncounted = False
        """Whether some bet has no amount that can be trusted."""
        self.clashes: list[Clash] = []
        """The bets that clash in the log as it is written, doubted lines included."""
        self.all_in: list[Seat] = []
        self._bettors = header.clockwise_from(header.dealer)
        """Who has neither given up nor gone all in."""
        self._stopped: dict[Seat, int] = {}
        """The line at which each of the others did."""
        self.round = 0
        """The latest betting round to have opened, from 1."""
        self._begin([])

    def _begin(self, waiting: Sequence[Seat]) -> None:
        """Start a betting round in which these players are to speak. One alone has nobody to bet against."""
        self.waiting = list(waiting) if len(waiting) > 1 else []
        """Who has yet to speak in this round, in order."""
        self.lifts = 0
        """How many bets and raises this round has had."""
        self.level = 0
        self.staked = dict.fromkeys(self.header.seats, 0)
        self._since_lift: list[int] = []
        """The lines of its last bet or raise and of the answers; or, before any, of the checks."""
        self._staked_by: dict[Seat, tuple[int, ...]] = {}
        """The lines that say how much each player has staked in it."""
        self._halted = False

    @property
    def total(self) -> int | None:
        """All the chips put in, or None if the table keeps no amounts or the bets cannot be counted."""
        return sum(self.paid.values()) if self.amounts and not (self.uncounted or self.clashes) else None

    @property
    def can_lift(self) -> bool:
        """Whether anybody could answer a bet."""
        return len(self._bettors) > 1

    def owed(self, seat: Seat) -> int:
        """What a player must add to call."""
        return self.level - self.staked[seat]

    def open(self, number: int) -> None:
        """Close the present betting round, and open the one with this number."""
        self.close()
        self.round = number
        self._begin(self._bettors)

    def close(self) -> None:
        """End the round because play has gone on, so whoever has yet to speak is taken to have called."""
        for seat in [] if self._halted else self.waiting:
            self._stake(seat, self.level)
        self.waiting = []

    def halt(self) -> None:
        """Note that play was cut short, so that nobody is taken to have called."""
        self._halted = True

    def _stake(self, seat: Seat, amount: int) -> None:
        """Set how much a player has put in during this round."""
        self.paid[seat] += amount - self.staked[seat]
        self.staked[seat] = amount

    def clash_with(self, bet: Bet) -> Clash | None:
        """Why a bet cannot come next, if it cannot. Both refusing a bet and finding a conflict use this."""
        who, lines = self.header.player(bet.seat), tuple(self._since_lift)
        if bet.seat in self._stopped:
            cause = (
                msg("{Who:you are|{who} is} all in, and can bet no more.", who=who)
                if bet.seat in self.all_in
                else msg("{Who:you have|{who} has} folded, and can take no more part in this hand.", who=who)
            )
            return Clash(cause, (self._stopped[bet.seat],))
        if not self.lifts:
            nothing_to_answer = Clash(msg("Nobody has bet in this round. Check or bet."), lines)
            return nothing_to_answer if bet.verb in ("calls", "raises") else None
        if bet.verb in ("checks", "bets"):
            return Clash(msg("There is already a bet in this round. Call it, raise it or fold."), lines[:1])
        if not self.waiting or (bet.verb == "calls" and bet.seat not in self.waiting):
            return Clash(msg("{Who:you have|{who} has} no bet left to answer.", who=who), lines)
        if bet.amount is not None and bet.verb == "raises" and bet.amount <= self.level:
            cause = msg(
                "The bet stands at {amount}, so a raise must be to more than that.", amount=self.level
            )
            return Clash(cause, lines[:1])
        if bet.amount is not None and bet.amount < self.staked[bet.seat]:
            cause = msg(
                "{Who:you have|{who} has} already put in {amount} this round. An all-in includes that.",
                who=who,
                amount=self.staked[bet.seat],
            )
            return Clash(cause, self._staked_by[bet.seat])
        return None

    def bet(self, bet: Bet, number: int, doubted: bool) -> None:
        """Take in the bet on line `number`, and note any clash with those before it."""
        if not self.waiting and bet.verb in ("checks", "bets"):
            self._begin(self._bettors)  # The deal or the turn that opened this round is not in the log.
        if clash := self.clash_with(bet):
            self.clashes.append(Clash(clash.cause, (*clash.lines, number)))
            if bet.seat in self._stopped:
                return
        self._halted = False
        if bet.verb not in ("checks", "calls"):
            self.amounts |= bet.amount is not None
            self.uncounted |= doubted or bet.amount is None
        if self._lifted_by(bet):
            self.lifts += 1
            self.level, self._since_lift = max(self.level, bet.amount or 0), []
            self.waiting = [seat for seat in self.header.clockwise_from(bet.seat) if seat in self._bettors]
        self._since_lift.append(number)
        self._staked_by[bet.seat] = tuple(sorted({self._since_lift[0], number}))
        if bet.verb == ALL_IN:
            self._stake(bet.seat, bet.amount or self.level)
            self.all_in.append(bet.seat)
            self.stop(bet.seat, number)
        else:
            self._stake(bet.seat, self.level)
            self._stop_waiting_for(bet.seat)

    def run_out(self, seat: Seat, number: int) -> None:
        """Put a player all in for what they have paid so far. One who bets no more anyway is left be."""
        if seat not in self._stopped:
            self.all_in.append(seat)
            self.stop(seat, number)

    def _lifted_by(self, bet: Bet) -> bool:
        """Whether the others must answer this bet. An all-in of no stated size is taken for a raise."""
        if bet.verb == ALL_IN:
            return bet.amount is None or bet.amount > self.level
        return bet.verb in ("bets", "raises")

    def stop(self, seat: Seat, number: int) -> None:
        """Take a player out of the betting from line `number` on, after a fold or an all-in."""
        self._stopped.setdefault(seat, number)
        self._bettors = [other for other in self._bettors if other != seat]
        self._stop_waiting_for(seat)
        if not (self.can_lift or self.lifts):
            self.waiting = []

    def _stop_waiting_for(self, seat: Seat) -> None:
        """Stop waiting for this player to speak."""
        if seat in self.waiting:
            self.waiting.remove(seat)
