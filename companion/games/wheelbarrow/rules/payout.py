"""The chips cut into a main pot and side pots, and who takes each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.games.wheelbarrow.rules.pot import Pot
from companion.games.wheelbarrow.rules.ranking import Five
from companion.record import Seat


@dataclass(frozen=True)
class PotPart:
    """The main pot, or a side pot."""

    amount: int
    open_to: tuple[Seat, ...]
    """Who can win it: all but those who went all in for less, from the dealer's left."""
    contenders: tuple[Seat, ...]
    """Those of them who are still in; or the last to give up, since nobody then contested it."""

    def shares(self, takers: Sequence[Seat]) -> dict[Seat, int]:
        """Divide the pot among its takers. Odd chips go one each to those nearest the dealer's left."""
        each, odd = divmod(self.amount, len(takers))
        nearest = [seat for seat in self.open_to if seat in takers]
        return {seat: each + (place < odd) for place, seat in enumerate(nearest)}


def matched(pot: Pot) -> dict[Seat, int]:
    """What each player has put in, less a bet that nobody has matched."""
    second = sorted(pot.paid.values())[-2]
    return {seat: min(paid, second) for seat, paid in pot.paid.items()}


def pot_parts(pot: Pot, given_up: Sequence[Seat]) -> list[PotPart]:
    """Cut the chips into the main pot and a side pot after each all-in. Empty if they are not counted."""
    if pot.total is None:
        return []
    paid, order = matched(pot), pot.header.clockwise_from(pot.header.dealer)
    tops = sorted({paid[seat] for seat in pot.all_in} | {max(paid.values())})
    found = []
    for floor, top in zip([0, *tops], tops, strict=False):
        amount = sum(max(0, min(each, top) - floor) for each in paid.values())
        open_to = tuple(seat for seat in order if seat not in pot.all_in or paid[seat] >= top)
        still_in = [seat for seat in open_to if seat not in given_up]
        gone = [seat for seat in given_up if paid[seat] >= top]
        found.append(PotPart(amount, open_to, tuple(still_in or gone[-1:])))
    return found


def best_of(seats: Sequence[Seat], fives: Mapping[Seat, Five]) -> tuple[Seat, ...]:
    """The seats with the best hand. A player alone needs no cards; of several, none is best until shown."""
    if len(seats) == 1 or not fives:
        return tuple(seats) if len(seats) == 1 else ()
    best = max(fives[seat].value for seat in seats)
    return tuple(sorted(seat for seat in seats if fives[seat].value == best))


def takers(part: PotPart, ruling: Sequence[Sequence[Seat]], fives: Mapping[Seat, Five]) -> tuple[Seat, ...]:
    """Who takes a pot: the first whom the host named and who can win it, or else the best hand, if known."""
    named = (tuple(seat for seat in equals if seat in part.open_to) for equals in ruling)
    return next(filter(None, named), None) or best_of(part.contenders, fives)
