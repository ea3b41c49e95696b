"""How often the coached seat wins at Mystery Hand.

One seat makes the first move that the app's advice lists. Each player sees only their own view. The others
are all of one kind, and only the last kind declares without being sure:

    simple    The easy computer player. It applies simple rules to every answer at the table, and picks at
              random between its most useful request to one player (45%), the group with the most doubtful
              cards from everyone (45%) and one doubtful card (10%).
    complete  It deduces all that can be deduced, and asks in the same way.
    sensible  It deduces completely, and makes the request that tests most doubtful cards. They count double
              where asking everyone could earn another turn, and it never puts a group to everyone twice.
    wary      The sensible player, who also gambles once a rival has probably solved the hand.

Game n is dealt from seed n, and the measured seat is n modulo the number of players, so it starts as often
as any other. The baseline plays the same deals with that seat playing like the rest. Intervals are Wilson's,
at 95%. Seeds from 10,000 were used for tuning.

A table is its size, then any variants, and any options with a plus: "4 sneak +declare-after-request".
"""

import argparse
from collections.abc import Callable
from random import Random

from strength_deck_head import share

from companion.deduction import certainty
from companion.deduction.reduction import unsettled
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.coach import easy_player
from companion.games.mystery_hand.coach.race import Race
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import AskAll, View
from companion.games.mystery_hand.moves import Move, ToAsk, ToAskAll, ToRequest, wanted
from companion.games.mystery_hand.rules import legality
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.records import view_of
from companion.games.setup import check_setup
from companion.record import Header, Record

Player = Callable[[View, Random], Move]

MATCHES = (
    ("4", "simple", 400),
    ("4", "sensible", 400),
    ("4 sneak", "simple", 200),
    ("4 keep-em-guessing", "simple", 200),
    ("2 two-seen", "sensible", 1000),
    ("2 two-blind", "sensible", 1000),
)


def coached(view: View, rng: Random) -> Move:
    return GAME.coach.play(view, True, rng)


def simple(view: View, rng: Random) -> Move:
    return GAME.coach.play(view, False, rng)


def complete(view: View, rng: Random) -> Move:
    assert view.header.me is not None
    return easy_player.choose(
        view, replay(view), view.header.me, rng, lambda seen: certainty.places(constraints.puzzle(seen))
    )


def sensible(view: View, rng: Random) -> Move:
    me, play, may = view.header.me, replay(view), certainty.places(constraints.puzzle(view))
    assert me is not None
    theirs = 0
    for seat in play.playing:
        theirs |= may[seat] * (seat != me)
    doubtful = may[constraints.target(view.header)] & theirs & unsettled(may)
    if not doubtful or me in (play.bound, play.deciding):
        return easy_player.choose(view, play, me, rng, lambda _: may)

    def use(request: ToRequest) -> float:
        cards = wanted(request) & doubtful
        if isinstance(request, ToAskAll) and cards:
            return cards.bit_count() * (1 if wanted(request) & ~theirs else 2) + 0.5
        return (cards & may[request.asked] if isinstance(request, ToAsk) else cards).bit_count()

    made = {entry.move for entry in view.entries if isinstance(entry, AskAll)}
    requests = [each for each in legality.requests(view, play, me) if each not in made]
    rng.shuffle(requests)
    return max(requests, key=use)


def wary(view: View, rng: Random) -> Move:
    assert view.header.me is not None
    race = Race(view, replay(view), view.header.me)
    if (race.rivals.doubtful() == 0).any(0).mean() > 0.5:
        return race.endings()[0].move
    return sensible(view, rng)


OPPONENTS = {player.__name__: player for player in (simple, complete, sensible, wary)}


def header_of(table: str) -> Header:
    """Turn a table such as `4 sneak` into a header."""
    size, *choices = table.split()
    variants = frozenset(choice for choice in choices if choice[0] != "+")
    options = frozenset(choice[1:] for choice in choices if choice[0] == "+")
    header = Header(GAME.key, ("",) * int(size), int(size) - 1, None, variants, options).unnamed()
    check_setup(GAME, header)
    return header


def wins(player: Player, opponent: Player, header: Header, seed: int) -> bool:
    """Play one seeded game, and say whether `player` wins it against a table of `opponent`."""
    referee, rng, seat = GAME.referee(header, seed), Random(f"moves {seed}"), seed % len(header.players)
    record = Record(header).extended(referee.opening())
    while not (play := replay(record)).over and seat not in play.out:
        mover = play.turn if play.deciding is None else play.deciding
        move = (player if mover == seat else opponent)(view_of(record, mover), rng)
        record = record.extended(referee.answer(record, move))
    return play.winner == seat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", help="by default, the six usual matches")
    parser.add_argument("--against", choices=OPPONENTS, default="simple")
    parser.add_argument("--games", type=int, default=400, help="at each table named")
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    parser.add_argument("--baseline", action="store_true", help="play the baseline too")
    args = parser.parse_args()
    print("| Table | Against | Games | Coached seat wins | Baseline |\n|---|---|---|---|---|")
    for table, against, games in [(each, args.against, args.games) for each in args.tables] or MATCHES:
        header, opponent, seeds = header_of(table), OPPONENTS[against], range(args.seed, args.seed + games)
        coach, baseline = (
            share(sum(wins(player, opponent, header, seed) for seed in seeds), games) if played else ""
            for player, played in ((coached, True), (opponent, args.baseline))
        )
        print(f"| {table} | {against} | {games:,} | {coach} | {baseline} |", flush=True)


if __name__ == "__main__":
    main()
