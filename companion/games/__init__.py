"""The games, by the names that records use for them."""

from functools import cache
from importlib import import_module
from typing import Any

from companion.errors import Refused
from companion.games.protocol import Game

GAME_KEYS = ("mystery-hand", "deck-head", "wheelbarrow")


@cache
def game_named(key: str) -> Game[Any]:
    """Loaded on first use, so that a table pays only for the game that it plays."""
    if key not in GAME_KEYS:
        raise Refused(f"There is no game called “{key[:40]}”. The games are {', '.join(GAME_KEYS)}.")
    game: Game[Any] = import_module(f"{__name__}.{key.replace('-', '_')}").GAME
    return game
