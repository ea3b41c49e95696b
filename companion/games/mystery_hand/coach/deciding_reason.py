"""Why one request ranks above another: the merit in which it gains most."""

from collections.abc import Sequence
from enum import Enum, auto

from companion.games.mystery_hand.coach.prospect import Prospect
from companion.wording import Message, msg

SLIGHT = 0.005
"""A smaller difference in a chance or a share is lost in the rounding."""
CLOSE = 0.01
"""Moves are level if they differ by less than this share of the chance of winning, or of losing."""


class Edge(Enum):
    CLEARS = auto()
    SOLVES = auto()
    OUTLOOK = auto()
    """It clears no more on average, but leaves what is quicker to finish."""
    NEWS = auto()
    AGAIN = auto()
    SECRECY = auto()
    NONE = auto()


_BEST = {
    Edge.CLEARS: msg("Best because it clears the most doubt."),
    Edge.SOLVES: msg("Best because it is likelier to settle the hand at once."),
    Edge.OUTLOOK: msg("Best because what it leaves in doubt should take fewer turns to settle."),
    Edge.NEWS: msg("Best because it shows more of who holds what, which sharpens later answers."),
    Edge.AGAIN: msg("Best because it is likelier to earn another turn."),
    Edge.SECRECY: msg("Best because it helps your closest rivals less."),
    Edge.NONE: msg("Best, but by very little."),
}
_LOWER = {
    Edge.CLEARS: msg("Lower because it clears less doubt."),
    Edge.SOLVES: msg("Lower because it is less likely to settle the hand at once."),
    Edge.OUTLOOK: msg("Lower because what it leaves in doubt should take more turns to settle."),
    Edge.NEWS: msg("Lower because it shows less of who holds what."),
    Edge.AGAIN: msg("Lower because it is likelier to end your turn."),
    Edge.SECRECY: msg("Lower because it helps your closest rivals more."),
    Edge.NONE: msg("As good as the move above, or nearly."),
}


def edge(better: Prospect, worse: Prospect) -> Edge:
    """It never names a merit that the figures shown beside it would belie."""
    doubt, news, again, secrecy = (
        one - other for one, other in zip(better.merits, worse.merits, strict=True)
    )
    level = better.worth - worse.worth <= CLOSE * min(better.worth, 1 - better.worth)
    if level and abs(better.clears - worse.clears) < 2 * SLIGHT:
        return Edge.NONE
    if better.clears > worse.clears + SLIGHT:
        gains = {Edge.CLEARS: doubt}
    else:
        gains = {Edge.SOLVES if better.solves > worse.solves + 0.05 else Edge.OUTLOOK: doubt}
    gains[Edge.NEWS] = news
    if better.again > worse.again + SLIGHT:
        gains[Edge.AGAIN] = again
    if better.tells < worse.tells + SLIGHT:
        gains[Edge.SECRECY] = secrecy
    most = max(gains, key=gains.__getitem__)
    return most if gains[most] > 0 else Edge.NONE


def deciding_reason(request: Prospect, requests: Sequence[Prospect]) -> Message | None:
    """Among the requests shown. The best is held against whichever other clears most, as a reader would."""
    if place := requests.index(request):
        return _LOWER[edge(requests[place - 1], request)]
    rival = max(requests[1:], key=lambda each: each.clears, default=None)
    return None if rival is None else _BEST[edge(request, rival)]
