"""Rules of thumb for a betting round. They neither bluff nor read anything into the others' bets."""

from typing import NamedTuple

from companion.games.wheelbarrow.entries import Bet, Fold, View
from companion.games.wheelbarrow.rules.pot import Pot
from companion.games.wheelbarrow.rules.progress import Progress
from companion.record import Seat
from companion.wording import Text, msg, msg_for, spaced

# By how much a share must pass an even one before more money should go in.
_TO_BET, _TO_RAISE = 0.1, 0.25
_MOST_LIFTS = 3


class Wager(NamedTuple):
    """A way to bet or to fold, with its reason and a score that ranks it."""

    move: Bet | Fold
    why: Text
    worth: float


def usual_lift(pot: Pot, me: Seat) -> Bet:
    """The bet or raise that the coach would make: half the pot for a bet, and double for a raise."""
    amount = max(1, 2 * pot.level if pot.lifts else (pot.total or 0) // 2)
    return Bet(me, "raises" if pot.lifts else "bets", min(amount, 10**9 - 1) if pot.amounts else None)


def ranked_wagers(view: View, progress: Progress, me: Seat) -> list[Wager]:
    """My ways to bet, best first, by my share of the pot against an even share and the price of a call."""
    from companion.games.wheelbarrow.coach.equity import share_as_it_stands

    pot, share, even = progress.pot, share_as_it_stands(view, me).mean, 1 / len(progress.live)
    edge, lift = share - even, usual_lift(pot, me)
    why_lift = msg(
        "An even share is {share:.0%}, and it pays to put in more when you are well above that.", share=even
    )
    if pot.lifts:
        if pot.total:
            price = pot.owed(me) / (pot.total + pot.owed(me))
            cost = msg("A call costs {price:.0%} of the pot.", price=price)
        else:
            price = 1 / (len(progress.live) + 2)
            cost = msg("A usual call costs about {price:.0%} of the pot.", price=price)
        call = share - price
        wagers = [
            Wager(Bet(me, "calls"), cost, call),
            Wager(Fold(me), spaced(cost, msg("Folding loses no more.")), 0.0),
            Wager(lift, why_lift, call + edge - _TO_RAISE if pot.lifts < _MOST_LIFTS else -1.0),
        ]
    else:
        wagers = [
            Wager(Bet(me, "checks"), msg("It costs nothing to stay in."), 0.0),
            Wager(lift, why_lift, edge - _TO_BET),
            Wager(Fold(me), msg_for("why not to fold", "There is no need, while you can check."), -1.0),
        ]
    wagers = [wager for wager in wagers if wager.move != lift or pot.can_lift]
    return sorted(wagers, key=lambda wager: -wager.worth)
