"""How a move compares with the coach's choice, and which two moves of a hand are worth telling of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from companion.games.protocol import Advice

# The coach's figures are estimates, so each line is drawn both in points and in odds.
LEVEL_GAP, LEVEL_ODDS = 0.02, 0.95
"""A move within either of these of the coach's choice is as good."""
CLEAR_GAP, CLEAR_ODDS = 0.05, 0.75
"""A move must fall short by both of these to be a miss. Anything between is a close call."""


@dataclass(frozen=True)
class Verdict:
    """How a move that was made compares with the coach's choice."""

    step: int
    worth: float
    """The worth of the move made, from 0 to 1, as a chance of winning or a share of the pot."""
    choice: Advice[Any]
    ruled_out: int = 0
    """How many cards the move showed not to be the answer."""
    solved: bool = False
    """Whether the move made its player sure of the answer."""
    won: bool = False
    """Whether the move named the answer."""
    put_out: bool = False
    """Whether the move put its player out."""
    could_win: bool = False
    """Whether its player was sure of the answer already."""

    @property
    def gap(self) -> float:
        return self.choice.worth - self.worth

    @property
    def rating(self) -> float:
        """The move's odds as a share of those of the coach's choice, from 0 to 1."""
        best = self.choice.worth
        return 1 if self.worth >= best else self.worth * (1 - best) / (best * (1 - self.worth))

    @property
    def passed_up_the_win(self) -> bool:
        return self.could_win and self.gap > 0

    @property
    def as_good(self) -> bool:
        return not self.passed_up_the_win and (self.gap <= LEVEL_GAP or self.rating >= LEVEL_ODDS)

    @property
    def missed(self) -> bool:
        """Whether there was a clearly better move. One that solved or won the hand is never a miss."""
        if self.solved or self.won:
            return False
        return self.passed_up_the_win or (self.gap >= CLEAR_GAP and self.rating <= CLEAR_ODDS)


def fair_choice(advice: Sequence[Advice[Any]], worth: float) -> Advice[Any]:
    """The advice to hold a move of this worth against: the best, unless that is a gamble with little edge."""
    best = advice[0]
    safe = (each for each in advice if not each.gamble and best.worth - each.worth < CLEAR_GAP)
    return best if worth >= best.worth else next(safe, best)


def best_move(verdicts: Sequence[Verdict]) -> Verdict | None:
    """The move that solved the hand, or a guess that won it, or else the sound move that ruled out most."""

    def merit(verdict: Verdict) -> tuple[bool, bool, int, float]:
        return verdict.solved, verdict.won and not verdict.could_win, verdict.ruled_out, verdict.rating

    sound = (each for each in verdicts if not (each.missed or each.put_out))
    useful = (each for each in sound if each.as_good or each.solved or each.won or each.ruled_out > 0)
    return max(useful, key=merit, default=None)


def worst_miss(verdicts: Sequence[Verdict]) -> Verdict | None:
    """The first sure win that was passed up, or else the miss that cost most."""
    misses = [each for each in verdicts if each.missed]
    costliest = max(misses, key=lambda each: each.gap, default=None)
    return next((each for each in misses if each.passed_up_the_win), costliest)
