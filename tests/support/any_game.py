"""Tables and random hands of every game in the registry, played through the protocol alone.

A table is written as its game, its size, its variants, and its options with a plus: `wheelbarrow 2 +stake-5`.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.games.protocol import AnyGame, Choice, Referee
from companion.games.records import read_move, view_of
from companion.games.setup import check_setup
from companion.record import Header, Record
from support.keypad_walk import Walk

_MOST_MOVES = 30


def header_of(spec: str) -> Header:
    """With seat words for names, and P1 as the dealer."""
    key, players, *choices = spec.split()
    options = frozenset(choice[1:] for choice in choices if choice[0] == "+")
    variants = frozenset(choice for choice in choices if choice[0] != "+")
    return Header(key, ("",) * int(players), 0, None, variants, options).unnamed()


def _spec(game: AnyGame, players: int, choices: list[Choice]) -> str:
    words = (
        "+" * (each in game.options) + each.key + (f"-{each.amounts[:5][-1]}" if each.amounts else "")
        for each in choices
    )
    return " ".join((game.key, str(players), *words))


def _can_be_set_up(game: AnyGame, players: int, choices: list[Choice]) -> bool:
    try:
        check_setup(game, header_of(_spec(game, players, choices)))
    except Refused:
        return False
    return True


def _tables_of(game: AnyGame) -> Iterator[str]:
    """The smallest and largest plain tables, one for each variant, and every option at least once.

    The variants take whichever sizes have been used least, and each option joins the first that allows it.
    """
    used = Counter({game.players[0], game.players[-1]})
    yield from (_spec(game, players, []) for players in sorted(used))
    every = (*game.variants, *game.options)
    waiting = list(every)
    while waiting:
        first = waiting.pop(0)
        choices = [each for each in every if each is first or each.key in first.needs]
        sizes = (players for players in game.players if _can_be_set_up(game, players, choices))
        players = min(sizes, key=used.__getitem__)
        used[players] += 1
        for option in game.options:
            if option in waiting and _can_be_set_up(game, players, [*choices, option]):
                choices.append(option)
                waiting.remove(option)
        yield _spec(game, players, choices)


TABLES = tuple(spec for key in GAME_KEYS for spec in _tables_of(game_named(key)))


class Played(NamedTuple):
    game: AnyGame
    record: Record[Any]
    """With every seat's secrets, and seat words for names."""
    referee: Referee[Any, Any]


def dealt(header: Header, seed: int) -> Played:
    game = game_named(header.game)
    check_setup(game, header)
    referee = game.referee(header, seed)
    return Played(game, Record(header).extended(referee.opening()), referee)


def computer_moves(header: Header, seed: int, strong: bool = False) -> Iterator[tuple[Any, Record[Any]]]:
    """Each move of a hand between computer players, with the record after it."""
    (game, record, referee), rng = dealt(header, seed), Random(seed)
    while (seat := game.rules.standing(record).turn) is not None:
        move = game.coach.play(view_of(record, seat), strong, rng)
        record = record.extended(referee.answer(record, move))
        yield move, record


def between_computers(header: Header, seed: int, turns: int) -> Record[Any]:
    """The record after that many easy moves, or at the hand's end."""
    records = [record for _, record in islice(computer_moves(header, seed), turns)]
    return records[-1] if records else dealt(header, seed).record


@cache
def played(spec: str, seed: int = 0) -> Played:
    """Some moves are random taps on the practice keypad, and the rest are the easy computer's."""
    header, rng = header_of(spec), Random(f"{spec} {seed}")
    game, record, referee = dealt(header, seed)
    for _ in range(_MOST_MOVES):
        standing = game.rules.standing(record)
        seat = standing.turn if standing.deciding is None else standing.deciding
        if seat is None:
            break
        view = view_of(record, seat)
        tapped = None
        if seat == standing.deciding or rng.random() < 0.5:
            tapped = Walk.on(view, practice=True).at_random(rng)
        try:
            move = read_move(game, header, tapped) if tapped else game.coach.play(view, False, rng)
            added = referee.answer(record, move)
        except Refused:
            # Taps can build a question that is not allowed. The computer must never be refused.
            if not tapped:
                raise
            continue
        # A blind guess that ends the hand would leave little to test.
        if not (tapped and len(record.lines) < 20 and game.rules.standing(record.extended(added)).winners):
            record = record.extended(added)
    return Played(game, record, referee)


def battered(record: Record[Any], rng: Random) -> Record[Any]:
    """With lines deleted, doubted, repeated and out of order, as mending can leave them."""
    entries = [entry for entry in record.entries for _ in range(rng.choice((0, 1, 1, 1, 2)))]
    entries.insert(rng.randrange(len(entries) + 1), rng.choice(record.entries))
    odd = Record(record.header).extended(entries)
    return odd.doubting({line.number for line in odd.lines if rng.random() < 0.2})


def lines_of(record: Record[Any]) -> list[str]:
    """Each entry in notation, and each fact with its writer."""
    notation, header = game_named(record.header.game).notation, replace(record.header, me=None)
    return [notation.write(entry, header) for entry in record.entries]
