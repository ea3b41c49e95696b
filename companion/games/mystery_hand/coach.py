"""The best requests and declarations, and the computer players."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from companion.cards import DECK, cards_in, mask_of
from companion.errors import Contradiction, Refused
from companion.games.mystery_hand import facts, moves, pencil, rules
from companion.games.mystery_hand.controls import reopen
from companion.games.mystery_hand.entries import Declare, Entry, Request, TurnsUp, View
from companion.games.protocol import Move
from companion.record import Seat

if TYPE_CHECKING:
    from companion.games.mystery_hand.race import Race


def _seat(view: View) -> Seat:
    if view.header.me is None:
        raise Refused("Advice is for one player. Say whose view to take.")
    return view.header.me


def _race(view: View) -> "Race | None":
    """None if this seat has no more moves to make."""
    from companion.games.mystery_hand.race import Race  # NumPy loads only once advice is wanted.

    me, state = _seat(view), rules.replay(view)
    return None if state.over or me in state.out else Race(view, state, me)


def advise(view: View) -> Sequence[Move]:
    if (race := _race(view)) is None:
        return []
    header = view.header
    return [
        Move(
            moves.written(each.move, header),
            moves.title(each.move, header),
            f"It clears about {each.clears:.0%} of your doubt."
            if isinstance(each.move, Request)
            else f"The chance that it is right is {each.worth:.0%}.",
            reopen(view, each.move),
            each.worth,
        )
        for each in race.ranked()[:3]
    ]


def weigh(view: View, entry: Entry) -> float | None:
    if not isinstance(entry, Request | moves.Ending) or entry.seat != view.header.me:
        return None
    if (race := _race(view)) is None:
        return None
    if isinstance(entry, TurnsUp):
        return race.endings()[0].worth if race.blind else None
    if isinstance(entry, Declare):
        return race.declaring(mask_of(entry.cards)).worth
    return race.requests(entry)[0].worth


def _give_up(view: View, state: rules.Play, me: Seat, rng: Random) -> moves.Ending:
    if moves.must_turn_up(state, me):
        return TurnsUp(me, ())
    unseen = cards_in(mask_of(DECK) & ~facts.seen_in_hands(view)[me])
    return Declare(me, tuple(sorted(rng.sample(unseen if len(unseen) >= 4 else DECK, 4))), False)


def play(view: View, strong: bool, rng: Random) -> str:
    me, state = _seat(view), rules.replay(view)
    try:
        race = _race(view) if strong else None
        move = race.ranked()[0].move if race else pencil.choose(view, state, me, rng)
    except Contradiction:
        # An edit has made the log untrue, so no request can be trusted to help.
        move = _give_up(view, state, me, rng)
    return moves.written(move, view.header.unnamed())
