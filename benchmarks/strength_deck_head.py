"""How often the coached seat wins at Deck Head, and how long its advice takes.

One seat follows the coach. The others deduce their own card fully, pick at random among the questions that
would narrow it, and guess at three candidates or fewer, or when no question helps. Everybody, the coach
included, chooses from one menu: the questions that name one or two players, with sums and differences and no
plain numbers.

Each player sees only their own view. Game n is dealt from seed n, and the measured seat is n modulo the
number of players, so it starts as often as any other. The baseline plays the same deals with that seat
playing like the rest. The interval is Wilson's, at 95%. Advice is timed by the clock at the coached seat's
first 300 turns, as the app asks for it: with the reasons, and with products and quotients on the menu too.
"""

import argparse
from collections.abc import Callable
from math import sqrt
from random import Random
from time import perf_counter

from companion.games.deck_head import GAME, coach
from companion.games.deck_head.coach import question_menu
from companion.games.deck_head.coach.race import Race
from companion.games.deck_head.entries import View
from companion.games.deck_head.moves import Move
from companion.games.records import view_of
from companion.record import Header, Record

TIMED_TURNS = 300

Player = Callable[[View, Random], Move]


def at_random(view: View, rng: Random) -> Move:
    return coach.play(view, False, rng)


def coached(view: View, rng: Random) -> Move:
    return Race(view).ranked(question_menu.usual)[0][1]


def wins(
    player: Player, players: int, seed: int, rival: Player = at_random, options: frozenset[str] = frozenset()
) -> bool:
    """Whether the measured seat wins the game dealt from this seed, when it plays in this way."""
    header = Header(GAME.key, ("",) * players, dealer=players - 1, options=options).unnamed()
    referee, rng, seat = GAME.referee(header, seed), Random(f"moves {seed}"), seed % players
    record = Record(header).extended(referee.opening())
    while (turn := GAME.rules.standing(record).turn) is not None:
        move = (player if turn == seat else rival)(view_of(record, turn), rng)
        record = record.extended(referee.answer(record, move))
    return GAME.rules.standing(record).winners == (seat,)


def share(won: int, games: int) -> str:
    """The share of games won, with its Wilson interval at 95%."""
    z = 1.96
    centre = (won + z * z / 2) / (games + z * z)
    reach = z * sqrt(won * (games - won) / games + z * z / 4) / (games + z * z)
    return f"{won / games:.1%} ({centre - reach:.1%} to {centre + reach:.1%})"


def row(players: int, seeds: range) -> str:
    """Play these seeds with and without the coach, and return the row of the results."""
    times = []

    def timed(view: View, rng: Random) -> Move:
        if len(times) < TIMED_TURNS:
            start = perf_counter()
            coach.advise(view)
            times.append(perf_counter() - start)
        return coached(view, rng)

    shares = (
        share(sum(wins(player, players, seed) for seed in seeds), len(seeds)) for player in (timed, at_random)
    )
    cells = (
        players,
        len(seeds),
        *shares,
        f"{1 / players:.1%}",
        f"{sorted(times)[len(times) * 95 // 100] * 1000:.0f} ms",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=420, help="for each number of players")
    parser.add_argument("--players", type=int, nargs="+", default=[4, 6], choices=GAME.players)
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    args = parser.parse_args()
    print(
        "| Players | Games | Coached seat wins | Baseline: same seat, uncoached | Fair share | Advice, p95 |"
    )
    print("|---|---|---|---|---|---|")
    for players in args.players:
        print(row(players, range(args.seed, args.seed + args.games)), flush=True)


if __name__ == "__main__":
    main()
