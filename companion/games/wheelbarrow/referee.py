"""A dealer for practice games, who knows one deal and answers truthfully."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from companion.cards import DECK
from companion.errors import Illegal
from companion.games.protocol import check_turn
from companion.games.records import view_of
from companion.games.wheelbarrow import rules
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
    Barrow,
    Bet,
    Entry,
    Fold,
    Holds,
    Keep,
    Mystery,
    Peek,
    Play,
    Puncture,
    PutBack,
    Shows,
    Swap,
    View,
    high_first,
)
from companion.games.wheelbarrow.moves import Move, OpenMove, SealedPeek
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.seen_cards import SeenCards
from companion.games.wheelbarrow.variants import BETTING
from companion.record import Header
from companion.wording import msg


class Referee:
    """Deals the hands and the wheelbarrow from a seed, and does the dealer's part after each move."""

    def __init__(self, header: Header, seed: int) -> None:
        pack = Random(seed).sample(DECK, len(header.players) * HAND_SIZE + CORNERS + 1)
        self.betting = BETTING in header.variants
        self.centre = pack.pop()
        self.barrow = Barrow(high_first(pack[-CORNERS:]))
        self.hands = [
            Holds(seat, high_first(pack[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])) for seat in header.seats
        ]

    def opening(self) -> Sequence[Entry]:
        """The entries of the deal. With betting, the wheelbarrow waits for the first round to end."""
        return self.hands if self.betting else [*self.hands, self.barrow]

    def answer(self, record: View, move: Move) -> Sequence[Entry]:
        """The entry for a move, and any dealing, turning up and showing that follows. Raises Illegal."""
        _check_due(Progress(record), move)
        entry = _entry_for(move, self.true_cards(record))
        # On the mover's own view, so that a refusal cannot give away where a card is.
        rules.check(view_of(record, move.seat), entry)
        added: list[Entry] = [entry]
        if not isinstance(move, Peek):  # The player has still to keep the card or put it back.
            while following := self._following(record.extended(added)):
                added += following
        return added

    def true_cards(self, record: View) -> SeenCards:
        """Where every card really is after the turns in the record."""
        cards = SeenCards([list(hand.cards) for hand in self.hands], list(self.barrow.cards), self.centre)
        for entry in record.entries:
            if isinstance(entry, Play):
                cards.follow(entry)
        return cards

    def _following(self, record: View) -> list[Entry]:
        """The entries that are due without a move: the wheelbarrow, the mystery card or the showdown."""
        progress, cards = Progress(record), self.true_cards(record)
        if progress.stage is Stage.DEAL:
            return [self.barrow]
        if progress.stage is Stage.REVEAL and cards.centre is not None:
            return [Mystery(cards.centre)]
        if progress.stage is Stage.SHOWDOWN:
            return [Shows(seat, high_first(cards.hands[seat])) for seat in progress.unshown]
        return []


def _check_due(progress: Progress, move: Move) -> None:
    """Raise Illegal unless this player is to move, and this kind of move is due."""
    if isinstance(move, Keep | PutBack) and move.seat == progress.deciding:
        return
    check_turn(progress.header, move.seat, progress.actor, msg("No more turns are due in this hand."))
    if isinstance(move, Play | SealedPeek) and progress.stage is Stage.BETS:
        raise Illegal(msg("The betting round comes first."))


def _entry_for(move: Move, cards: SeenCards) -> OpenMove:
    """The move with the mystery card filled in, if the player sees it."""
    match move:
        case SealedPeek():
            assert cards.centre is not None
            return _entry_for(move.on_seeing(cards.centre), cards)
        case Keep():
            if move.gives not in cards.hands[move.seat]:
                raise Illegal(msg("Say which of your three cards takes the place of the mystery card."))
            return Keep(move.seat, move.gives, cards.centre)
        case Peek():
            return Peek(move.seat, cards.centre)
        case Swap() | PutBack() | Puncture() | Bet() | Fold():
            return move
        case _:
            assert_never(move)
