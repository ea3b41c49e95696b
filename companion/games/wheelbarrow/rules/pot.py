"""The stake or the bets, and who gets them."""

from collections.abc import Sequence

from companion.games.wheelbarrow.entries import Bet
from companion.games.wheelbarrow.variants import opening_amount
from companion.record import Header, Seat


class Pot:
    def __init__(self, header: Header) -> None:
        opening = opening_amount(header)
        self.header = header
        self.paid = dict.fromkeys(header.seats, opening or 0)
        self.amounts = opening is not None
        """Whether this table says how much it plays for."""
        self.uncounted = False
        """Some bet has no amount that can be trusted."""
        self.round = 0
        """The latest betting round to have opened, from 1."""
        self.waiting: list[Seat] = []
        """Who has yet to speak in it, in order."""
        self.lifts = 0
        """Its bets and raises."""
        self.level = 0
        self.staked = dict.fromkeys(header.seats, 0)

    @property
    def total(self) -> int | None:
        return sum(self.paid.values()) if self.amounts and not self.uncounted else None

    def owed(self, seat: Seat) -> int:
        return self.level - self.staked[seat]

    def open(self, number: int, live: Sequence[Seat]) -> None:
        self.close()
        self.round, self.waiting, self.lifts, self.level = number, list(live), 0, 0
        self.staked = dict.fromkeys(self.header.seats, 0)

    def close(self) -> None:
        """Whoever is still in without having spoken must have called."""
        for seat in self.waiting:
            self._match(seat)
        self.waiting = []

    def _match(self, seat: Seat) -> None:
        self.paid[seat] += self.owed(seat)
        self.staked[seat] = self.level

    def bet(self, bet: Bet, doubted: bool, live: Sequence[Seat]) -> None:
        if bet.lifts:
            self.lifts += 1
            self.amounts |= bet.amount is not None
            self.uncounted |= doubted or bet.amount is None
            self.level = max(self.level, bet.amount or 0)
            self.waiting = [seat for seat in self.header.clockwise_from(bet.seat) if seat in live]
        elif bet.verb == "checks" and self.lifts:
            return  # A bet cannot be checked, so they have still to answer it.
        self._match(bet.seat)
        self.excuse(bet.seat)

    def excuse(self, seat: Seat) -> None:
        if seat in self.waiting:
            self.waiting.remove(seat)

    def shares(self, winners: Sequence[Seat]) -> dict[Seat, int]:
        """Odd chips go one each to the winners nearest the dealer's left."""
        if self.total is None or not winners:
            return {}
        each, odd = divmod(self.total, len(winners))
        nearest = [seat for seat in self.header.clockwise_from(self.header.dealer) if seat in winners]
        return {seat: each + (place < odd) for place, seat in enumerate(nearest)}

    def balances(self, winners: Sequence[Seat]) -> dict[Seat, int]:
        shares = self.shares(winners)
        return {seat: shares.get(seat, 0) - paid for seat, paid in self.paid.items()} if shares else {}
