"""The best requests and declarations, and the computer players."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from companion.cards import DECK, cards_in, mask_of
from companion.errors import Contradiction, Refused
from companion.games.keypad import Start
from companion.games.mystery_hand import facts, moves, pencil, rules
from companion.games.mystery_hand.controls import start_of
from companion.games.mystery_hand.entries import Declare, Entry, Request, TurnsUp, View
from companion.games.mystery_hand.hindsight import recall as recall
from companion.games.protocol import Move
from companion.record import Seat, seat_word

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


def _start(view: View, move: Request | moves.Ending) -> Start:
    # Turning up is entered differently in practice, so it is left to the turn's own Declare key.
    return (
        Start("turn", {"actor": seat_word(move.seat)})
        if isinstance(move, TurnsUp)
        else start_of(view.header, move)
    )


def advise(view: View) -> Sequence[Move]:
    if (race := _race(view)) is None:
        return []
    from companion.games.mystery_hand import advising

    header, ranked = view.header, race.ranked()
    return [
        Move(
            moves.written(each.move, header),
            moves.title(each.move, header),
            advising.why(race, each, ranked),
            _start(view, each.move),
            each.worth,
        )
        for each in advising.three(ranked)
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
    return race.requests(entry)[-1].worth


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
