"""From candidates to time: how soon each player may guess right, and so who is likely to be first.

Questions divide a player's candidates at a steady pace, down to those that no question tells apart. These
must then be guessed one by one. The paces were fitted to simulated games against the easy player.
"""

from functools import cache, lru_cache
from itertools import pairwise
from math import log, prod
from operator import mul

from companion.cards import SETS, Card
from companion.games.deck_head.coach import question_menu
from companion.games.deck_head.entries import Asks, AsksOther, Turn, View
from companion.games.deck_head.rules.questions import EVERY_CARD, yes_cards
from companion.record import Header, Seat

Runner = tuple[int, int, float]
"""A player's candidates, how many of them no question can tell from their card, and their pace."""

MY_PACE = 2.2
"""By how much a round divides my candidates, with what the others' questions tell me."""
RIVAL_PACE = 1.7
RIVAL_CARE = 0.8
"""The most that a rival's chance of winning on any one turn is taken to be."""
TURNS = 26

_TABLE_OF_THREE = Header("", ("",) * 3, 0)


def paces(view: View, me: Seat) -> dict[Seat, float]:
    """By how much a round is expected to divide each player's candidates.

    A rival who has stopped asking is taken to go on guessing, which tells me nothing. Otherwise I would
    guess turn after turn, waiting for questions that cost me nothing and never come.
    """
    last = {entry.seat: entry for entry in view.entries if isinstance(entry, Turn)}
    rivals = [seat for seat in view.header.seats if seat != me]
    asking = [seat for seat in rivals if seat not in last or isinstance(last[seat], Asks | AsksOther)]
    return {
        me: MY_PACE ** (len(asking) / len(rivals)),
        **{seat: RIVAL_PACE if seat in asking else 1.0 for seat in rivals},
    }


@cache
def alike(other: Card, numbers: bool) -> tuple[int, ...]:
    """By card, the mask of those that answer as it does to every question that names only `other`."""
    splits = [yes_cards(question, 0, 0, {1: other}) for question in question_menu.usual(_TABLE_OF_THREE, [1])]
    masks = []
    for card in range(52):
        mask = SETS[card % 13].mask if numbers else EVERY_CARD
        for yes in splits:
            mask &= yes if yes >> card & 1 else ~yes
        masks.append(mask)
    return tuple(masks)


def _right_by(left: Runner, turn: int) -> float:
    """The chance of having guessed right by a coming turn, the next being 0."""
    size, pace = max(left[0], 1), left[2]
    inseparable = min(max(left[1], 1), size)
    if pace**turn <= size / inseparable:
        asking = pace**turn / size
    else:
        asking = (1 + turn - log(size / inseparable, pace)) / inseparable
    return min(1.0, max(asking, (1 + turn) / size))


@lru_cache(maxsize=1024)
def _finishing(left: Runner) -> tuple[float, ...]:
    """The chance that I first guess right on each coming turn."""
    done = [0.0, *(_right_by(left, turn) for turn in range(TURNS))]
    return tuple(after - before for before, after in pairwise(done) if before < 1)


@lru_cache(maxsize=1024)
def _lasting(left: Runner) -> tuple[float, ...]:
    """The chance that a rival has still not won after each coming turn."""
    chances = [1.0]
    for turn in range(TURNS):
        chances.append(max(1 - _right_by(left, turn), chances[-1] * (1 - RIVAL_CARE)))
    return tuple(chances[1:])


def winning(mine: Runner, *rivals: Runner) -> float:
    """My chance of guessing right first, when every rival moves before I do."""
    lasting = map(prod, zip(*map(_lasting, rivals), strict=True))
    return float(sum(map(mul, _finishing(mine), lasting)))
