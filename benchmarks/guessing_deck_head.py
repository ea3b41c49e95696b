"""Whether the Deck Head coach is right to guess early with three players, when it could still ask.

The measured seat follows the coach. Each baseline plays the same deals and follows the coach too, except that
where the coach would guess from 12 cards or more, it asks the coach's best question instead: either any that
would narrow its card, or only an even one, which is sure to rule out a third of the cards. The rivals are
easy players, or coached.

Deals and seats are as in `strength_deck_head.py`. The difference is paired by deal, with a 95% interval.
"""

import argparse
from math import sqrt
from random import Random
from statistics import mean, stdev

from strength_deck_head import Player, at_random, coached, wins

from companion.games.deck_head.coach import question_menu
from companion.games.deck_head.coach.race import Race
from companion.games.deck_head.entries import View
from companion.games.deck_head.moves import Ask, Move
from companion.games.deck_head.variants import SEPARATE_DECKS

MANY_CARDS = 12
RIVALS = {"easy": at_random, "coached": coached}
BASELINES = {"any question": 0.0, "an even question": 1 / 3}


def asking_first(share: float) -> Player:
    """The coached player, who from many cards asks if a question is sure to rule out this share of them."""

    def player(view: View, rng: Random) -> Move:
        race = Race(view)
        size, moves = len(race.odds), [move for _, move in race.ranked(question_menu.usual)]
        if isinstance(moves[0], Ask) or size < MANY_CARDS:
            return moves[0]
        splits = ((move, race.yes(move.question).bit_count()) for move in moves if isinstance(move, Ask))
        return next((move for move, yes in splits if min(yes, size - yes) >= max(1, share * size)), moves[0])

    return player


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1500, help="against each kind of rival")
    parser.add_argument("--against", nargs="+", default=[*RIVALS], choices=RIVALS)
    parser.add_argument("--separate-decks", action="store_true")
    args = parser.parse_args()
    options = frozenset({SEPARATE_DECKS} if args.separate_decks else ())

    def results(player: Player, rival: str) -> list[int]:
        return [int(wins(player, 3, seed, RIVALS[rival], options)) for seed in range(args.games)]

    print("| Rivals | Games | The coach wins | The baseline asks | It wins | The coach's lead, in points |")
    print("|---|--:|--:|---|--:|--:|")
    for rival in args.against:
        ours = results(coached, rival)
        for name, share in BASELINES.items():
            theirs = results(asking_first(share), rival)
            leads = [100 * (one - other) for one, other in zip(ours, theirs, strict=True)]
            lead = f"{mean(leads):.1f} ± {1.96 * stdev(leads) / sqrt(args.games):.1f}"
            row = (rival, f"{args.games:,}", f"{mean(ours):.1%}", name, f"{mean(theirs):.1%}", lead)
            print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
