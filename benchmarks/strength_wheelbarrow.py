"""The share of Mystery Wheelbarrow pots that the coach wins, against players who swap greedily.

    python benchmarks/strength_wheelbarrow.py [--games 400] [--players 4] [--seed 0]

A greedy player makes the face-up swap that most improves their present hand (their three cards and the best
two face up), choosing at random between equals, and punctures if none does. One seat plays in another way:
it follows the coach's first move, or is the easy computer player, or, as the baseline, is greedy too. Each
way plays the same seeded deals, and the seat moves on one place with each deal. Every player is given only
their own view. A split pot counts as its fraction, and the intervals are 95%, by the normal approximation.
"""

import argparse
from collections.abc import Callable
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev
from time import process_time

from companion.games.records import view_of
from companion.games.wheelbarrow import GAME, coach
from companion.games.wheelbarrow.coach import easy_player
from companion.games.wheelbarrow.entries import View
from companion.games.wheelbarrow.moves import Move
from companion.games.wheelbarrow.rules.seen_cards import seen_cards
from companion.record import Header, Record, seat_word

Strategy = Callable[[View, Random], Move]
advice_times: list[float] = []


def greedy(view: View, rng: Random) -> Move:
    assert view.header.me is not None
    return easy_player.greedy(view.header.me, seen_cards(view), rng)


def easy(view: View, rng: Random) -> Move:
    return coach.play(view, False, rng)


def coached(view: View, rng: Random) -> Move:
    """The coach's first move. The time that the advice took is noted."""
    started = process_time()
    moves = coach.advise(view)
    advice_times.append(process_time() - started)
    return moves[0].move


def share(player: Strategy, players: int, seed: int) -> float:
    """The measured seat's share of the pot in the hand dealt from this seed, when it plays in this way."""
    header = Header(GAME.key, tuple(map(seat_word, range(players))), dealer=players - 1)
    referee, rng, seat = GAME.referee(header, seed), Random(f"moves {seed}"), seed % players
    record = Record(header).extended(referee.opening())
    while not (standing := GAME.rules.standing(record)).winners:
        mover = seat if player is coached and standing.deciding == seat else standing.turn
        move = (player if mover == seat else greedy)(view_of(record, mover), rng)
        record = record.extended(referee.answer(record, move))
    return (seat in standing.winners) / len(standing.winners)


def interval(samples: list[float], sign: str = "") -> str:
    """The mean of the samples, with its 95% interval in percentage points."""
    return f"{fmean(samples):{sign}.1%} ± {196 * stdev(samples) / sqrt(len(samples)):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description="How many pots the Mystery Wheelbarrow coach wins.")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--players", type=int, nargs="+", default=[4], choices=GAME.players)
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    args = parser.parse_args()
    if args.games < 2:
        parser.error("an interval needs at least 2 games")
    seeds = range(args.seed, args.seed + args.games)
    print("| Players | Games | The seat plays | Share of pots | Against the baseline, deal by deal |")
    print("|---|---|---|---|---|")
    for players in args.players:
        baseline = [share(greedy, players, seed) for seed in seeds]
        print(f"| {players} | {args.games} | greedily (baseline) | {interval(baseline)} | |")
        for name, player in (("as the easy computer", easy), ("as the coach advises", coached)):
            shares = [share(player, players, seed) for seed in seeds]
            gains = [mine - plain for mine, plain in zip(shares, baseline, strict=True)]
            print(f"| {players} | {args.games} | {name} | {interval(shares)} | {interval(gains, '+')} |")
    middle, slow = median(advice_times) * 1000, quantiles(advice_times, n=20)[-1] * 1000
    print(f"\nAdvice took {middle:.0f} ms of CPU at the median, and {slow:.0f} ms at the 95th percentile.")


if __name__ == "__main__":
    main()
