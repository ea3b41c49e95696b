"""What a player can choose to do. A question or a guess becomes an entry once it is answered."""

from dataclasses import dataclass
from typing import TypeAlias

from companion.cards import Card
from companion.games.deck_head.entries import Asks, CrossesOff, Guesses, Passes, Question
from companion.record import Seat


@dataclass(frozen=True)
class Ask:
    """A question that is not yet answered."""

    seat: Seat
    question: Question


@dataclass(frozen=True)
class Guess:
    """A guess that has no verdict yet."""

    seat: Seat
    card: Card


Move: TypeAlias = Ask | Guess | Passes | CrossesOff
"""Any move. Passing and crossing off get no answer, so each is its own entry."""


def unanswered(entry: Asks | Guesses) -> Ask | Guess:
    """The move that an entry was made by, without its answer."""
    return Ask(entry.seat, entry.question) if isinstance(entry, Asks) else Guess(entry.seat, entry.card)
