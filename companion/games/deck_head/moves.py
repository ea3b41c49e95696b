"""What a player can choose to do. A question or a guess becomes an entry once it is answered."""

from dataclasses import dataclass
from typing import TypeAlias

from companion.cards import Card
from companion.games.deck_head.entries import Asks, CrossesOff, Guesses, Passes, Question
from companion.record import Seat


@dataclass(frozen=True)
class Ask:
    seat: Seat
    question: Question


@dataclass(frozen=True)
class Guess:
    seat: Seat
    card: Card


Move: TypeAlias = Ask | Guess | Passes | CrossesOff
"""Passing and crossing off get no answer, so each is its own entry."""


def unanswered(entry: Asks | Guesses) -> Ask | Guess:
    return Ask(entry.seat, entry.question) if isinstance(entry, Asks) else Guess(entry.seat, entry.card)
