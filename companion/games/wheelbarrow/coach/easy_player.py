"""The easy computer player, who goes by the cards in front of it."""

from dataclasses import replace
from random import Random

from companion.games.wheelbarrow.coach.betting import usual_lift
from companion.games.wheelbarrow.coach.decisions import five_after
from companion.games.wheelbarrow.entries import CORNERS, Bet, Fold, Peek, Puncture, Swap
from companion.games.wheelbarrow.rules.progress import Progress
from companion.games.wheelbarrow.rules.ranking import Kind, best_five
from companion.games.wheelbarrow.rules.seen_cards import SeenCards
from companion.record import Seat


def greedy(me: Seat, seen: SeenCards, rng: Random) -> Swap | Puncture:
    """The face-up swap that most improves the hand in sight, or a puncture if none does."""
    seen = replace(seen, centre=None)
    swaps = [Swap(me, gives, takes) for gives in seen.hands[me] for takes in seen.face_up]
    rng.shuffle(swaps)
    moves: list[Swap | Puncture] = [Puncture(me), *swaps]
    return max(moves, key=lambda move: five_after(move, seen).value)


def turn(me: Seat, seen: SeenCards, rng: Random) -> Peek | Swap | Puncture:
    """Look at the centre three times in ten, and otherwise swap greedily."""
    return Peek(me) if rng.random() < 0.3 else greedy(me, seen, rng)


def bet(progress: Progress, me: Seat, seen: SeenCards, rng: Random) -> Bet | Fold:
    """Mostly check or call. Sometimes fold a pair or less to a bet, and often bet three of a kind or more."""
    kind = best_five(seen.hands[me], seen.face_up).value[0] if len(seen.face_up) == CORNERS else Kind.PAIR
    if progress.pot.lifts:
        return Fold(me) if kind <= Kind.PAIR and rng.random() < 0.2 else Bet(me, "calls")
    return usual_lift(progress.pot, me) if kind >= Kind.THREE and rng.random() < 0.6 else Bet(me, "checks")
