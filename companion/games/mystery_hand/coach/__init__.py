"""The best requests and declarations, and the computer players."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from companion.cards import mask_of
from companion.errors import Contradiction, Refused
from companion.games.mystery_hand.coach import easy_player
from companion.games.mystery_hand.coach.hindsight import recall
from companion.games.mystery_hand.entries import Declare, Entry, Request, TurnsUp, View
from companion.games.mystery_hand.keypad.turn_steps import start_of
from companion.games.mystery_hand.moves import Move
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.protocol import Advice
from companion.record import Seat
from companion.wording import msg

if TYPE_CHECKING:
    from companion.games.mystery_hand.coach.race import Race

__all__ = ["advise", "play", "recall", "weigh"]


def _seat(view: View) -> Seat:
    if view.header.me is None:
        raise Refused(msg("Advice is for one player. Say whose view to take."))
    return view.header.me


def _race(view: View) -> "Race | None":
    """None if this seat has no more moves to make."""
    from companion.games.mystery_hand.coach.race import Race

    me, state = _seat(view), replay(view)
    return None if state.over or me in state.out else Race(view, state, me)


def advise(view: View) -> Sequence[Advice[Move]]:
    if (race := _race(view)) is None:
        return []
    from companion.games.mystery_hand.coach import advice

    header, ranked = view.header, race.ranked()
    return [
        Advice(
            each.move,
            advice.title(each.move, header),
            advice.why(race, each, ranked),
            start_of(header, each.move, race.play.out),
            each.worth,
        )
        for each in advice.three(ranked)
    ]


def weigh(view: View, entry: Entry) -> float | None:
    if not isinstance(entry, Request | Declare | TurnsUp) or entry.seat != view.header.me:
        return None
    if (race := _race(view)) is None:
        return None
    if isinstance(entry, TurnsUp):
        return race.endings()[0].worth if race.blind else None
    if isinstance(entry, Declare):
        return race.declaring(mask_of(entry.cards)).worth
    return race.requests(entry.move)[-1].worth


def play(view: View, strong: bool, rng: Random) -> Move:
    me, state = _seat(view), replay(view)
    try:
        race = _race(view) if strong else None
        return race.ranked()[0].move if race else easy_player.choose(view, state, me, rng)
    except Contradiction:
        return easy_player.give_up(view, state, me, rng)
