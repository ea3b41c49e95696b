"""What a player can choose to do. Nearly every move is an entry that lacks the mystery card's face."""

from dataclasses import dataclass
from typing import assert_never

from companion.cards import Card, label
from companion.games.wheelbarrow.entries import ALL_IN, Bet, Fold, Keep, Peek, Play, Puncture, PutBack, Swap
from companion.record import Seat
from companion.wording import Message, msg, msg_for


@dataclass(frozen=True)
class SealedPeek:
    """A computer player's whole turn: a look, with what to do about each card settled beforehand.

    It needs no second move, so a practice hand never waits on a computer that is still deciding.
    """

    seat: Seat
    gives_for: tuple[tuple[Card, Card], ...]
    """Each centre card that it would keep, in order, with the card that it would leave."""

    def on_seeing(self, centre: Card) -> Peek | Keep:
        """The move that this comes to with this centre card: a swap for it, or only a look."""
        gives = dict(self.gives_for).get(centre)
        return Peek(self.seat) if gives is None else Keep(self.seat, gives)


CardMove = Play | PutBack
OpenMove = CardMove | Bet | Fold
"""A move that a person can make."""
Move = OpenMove | SealedPeek

FOLD = msg_for("poker move", "Fold")
PUNCTURE = msg_for("the move that changes nothing", "Puncture")
PUT_BACK = msg_for("the mystery card", "Put it back")
LOOK = msg("Look at the mystery card")
BETS = {
    "checks": msg_for("poker move", "Check"),
    "calls": msg_for("poker move", "Call"),
    "bets": msg_for("poker move", "Bet"),
    "raises": msg_for("poker move", "Raise"),
    ALL_IN: msg_for("poker move", "All in"),
}


def title(move: OpenMove) -> Message:
    """A move as its key and the coach name it: `Swap 5♦ for K♠`."""
    match move:
        case Swap(_, gives, takes):
            return msg("Swap {gives} for {takes}", gives=label(gives), takes=label(takes))
        case Keep(_, gives):
            assert gives is not None
            return msg("Keep the mystery card for {gives}", gives=label(gives))
        case Bet(_, "bets", int(amount)):
            return msg_for("poker move", "Bet {amount}", amount=amount)
        case Bet(_, "raises", int(amount)):
            return msg_for("poker move", "Raise to {amount}", amount=amount)
        case Bet(_, verb):
            return BETS[verb]
        case Peek():
            return LOOK
        case PutBack():
            return PUT_BACK
        case Puncture():
            return PUNCTURE
        case Fold():
            return FOLD
        case _:
            assert_never(move)
