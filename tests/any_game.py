"""Random hands of every game, played through the protocol alone."""

from functools import cache
from random import Random
from typing import Any, NamedTuple

from keypad_walk import Walk

from companion.errors import Refused
from companion.games import game_named
from companion.games.protocol import Game, Referee
from companion.games.records import view_of
from companion.games.setup import check_setup
from companion.record import Header, Record

TABLES = (
    "mystery-hand 3",
    "mystery-hand 7",
    "mystery-hand 4 sneak +jokers-for-everyone +declare-after-request",
    "mystery-hand 5 keep-em-guessing no-exact-card +extra-turn-only-for-everyone",
    "mystery-hand 2 two-seen",
    "mystery-hand 2 two-chosen",
    "mystery-hand 2 two-blind",
    "deck-head 3",
    "deck-head 5 +numbers +inclusive-between",
    "wheelbarrow 2 +stake-5",
    "wheelbarrow 4",
    "wheelbarrow 3 betting +ante-1",
)
_MOST_MOVES = 30


class Played(NamedTuple):
    game: Game[Any]
    record: Record[Any]
    """With every seat's secrets, and seat words for names."""
    referee: Referee[Any]


def _header(spec: str) -> Header:
    key, players, *choices = spec.split()
    options = frozenset(choice[1:] for choice in choices if choice[0] == "+")
    variants = frozenset(choice for choice in choices if choice[0] != "+")
    return Header(key, ("",) * int(players), 0, None, variants, options).unnamed()


@cache
def played(spec: str, seed: int = 0) -> Played:
    """Some moves are random taps on the practice keypad, and the rest are the easy computer's."""
    header, rng = _header(spec), Random(f"{spec} {seed}")
    game = game_named(header.game)
    check_setup(game, header)
    referee = game.referee(header, seed)
    record = Record(header).extended(referee.opening())
    for _ in range(_MOST_MOVES):
        standing = game.rules.standing(record)
        seat = standing.turn if standing.deciding is None else standing.deciding
        if seat is None:
            break
        view = view_of(record, seat)
        tapped = None
        if seat == standing.deciding or rng.random() < 0.5:
            tapped = Walk(game.controls.keypad(view, True)).at_random(rng)
        try:
            added = referee.answer(record, tapped or game.coach.play(view, False, rng))
        except Refused:
            # Taps can build a question that is not allowed. The computer must never be refused.
            if not tapped:
                raise
            continue
        # A blind guess that ends the hand would leave little to test.
        if not (tapped and len(record.lines) < 20 and game.rules.standing(record.extended(added)).winners):
            record = record.extended(added)
    return Played(game, record, referee)
