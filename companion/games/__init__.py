"""The games, by the names that records use for them."""

from importlib import import_module

from companion.errors import Refused
from companion.games.protocol import AnyGame
from companion.wording import msg, separated

GAME_KEYS = ("mystery-hand", "deck-head", "wheelbarrow")


def game_named(key: str) -> AnyGame:
    """The game with this key, imported on first use so that a table loads only the game that it plays."""
    if key not in GAME_KEYS:
        raise Refused(
            msg(
                "There is no game called “{key}”. The games are {games}.",
                key=key[:40],
                games=separated(GAME_KEYS),
            )
        )
    game: AnyGame = import_module(f"{__name__}.{key.replace('-', '_')}").GAME
    return game
