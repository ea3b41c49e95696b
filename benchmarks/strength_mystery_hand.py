"""How often the coached seat wins at Mystery Hand.

One seat makes the first move that the app's advice lists. The others are the easy computer players: they
apply simple rules to every answer at the table, the remainder of a request to everyone included, and declare
when sure. Each picks at random between its most useful request to one player (45%), the group with the most
doubtful cards from everyone (45%) and one doubtful card (10%).

Each player sees only their own view. Game n is dealt from seed n, and the measured seat is n modulo the
number of players, so it starts as often as any other. Two baselines play the same deals in that seat: the
same easy player, and that player with complete deduction. Intervals are Wilson's, at 95%. Seeds from 10,000
were used for tuning.
"""

import argparse
from collections.abc import Callable
from random import Random

from strength_deck_head import share

from companion.deduction import certainty
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.coach import easy_player
from companion.games.mystery_hand.deduction import facts
from companion.games.mystery_hand.entries import View
from companion.games.mystery_hand.moves import Move
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.records import view_of
from companion.record import Header, Record

Player = Callable[[View, Random], Move]

GAMES = {3: 120, 4: 400, 6: 90, 8: 64}


def coached(view: View, rng: Random) -> Move:
    return GAME.coach.advise(view)[0].move


def easy(view: View, rng: Random) -> Move:
    return GAME.coach.play(view, False, rng)


def deducing(view: View, rng: Random) -> Move:
    assert view.header.me is not None
    return easy_player.choose(
        view, replay(view), view.header.me, rng, lambda seen: certainty.places(facts.puzzle(seen))
    )


def wins(player: Player, players: int, seed: int) -> bool:
    header = Header(GAME.key, ("",) * players, dealer=players - 1).unnamed()
    referee, rng, seat = GAME.referee(header, seed), Random(f"moves {seed}"), seed % players
    record = Record(header).extended(referee.opening())
    while not (play := replay(record)).over and seat not in play.out:
        move = (player if play.turn == seat else easy)(view_of(record, play.turn), rng)
        record = record.extended(referee.answer(record, move))
    return play.winner == seat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, help=f"for each number of players; by default {GAMES}")
    parser.add_argument("--players", type=int, nargs="+", default=[*GAMES], choices=GAME.players)
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    args = parser.parse_args()
    print("| Players | Games | Coached | Baseline: complete deduction | Baseline: uncoached | Fair share |")
    print("|---|---|---|---|---|---|")
    for players in args.players:
        seeds = range(args.seed, args.seed + (args.games or GAMES.get(players, 10 * players)))
        won = (sum(wins(player, players, seed) for seed in seeds) for player in (coached, deducing, easy))
        cells = (players, len(seeds), *(share(each, len(seeds)) for each in won), f"{1 / players:.1%}")
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


if __name__ == "__main__":
    main()
