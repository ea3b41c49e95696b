"""A computer player's move, as slow work."""

from random import Random
from typing import Any

from companion.budget import SECOND, attempt
from companion.games.protocol import AnyGame
from companion.record import Record
from companion.tables.slow_work import slow_work

STRONG_WORK = 3 * SECOND


def computer_move(game: AnyGame, view: Record[Any], strong: bool, rng: Random) -> Any:
    """A strong player who runs out of work moves as an easy one would, so that the hand goes on."""
    with slow_work():
        if strong:
            with attempt(STRONG_WORK):
                return game.coach.play(view, True, rng)
        return game.coach.play(view, False, rng)
