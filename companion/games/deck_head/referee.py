"""The cards of a practice game."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from companion.cards import DECK
from companion.games.deck_head.entries import Asks, CrossesOff, Entry, Guesses, Passes, Shows, View, Wears
from companion.games.deck_head.moves import Ask, Guess, Move
from companion.games.deck_head.rules.questions import answer
from companion.games.deck_head.rules.turn_order import standing
from companion.games.deck_head.variants import one_deck
from companion.games.protocol import check_turn
from companion.record import Header


class Referee:
    """Deals a card to each head from a seed, and answers moves truthfully."""

    def __init__(self, header: Header, seed: int) -> None:
        self.header = header
        rng, heads = Random(seed), len(header.players)
        cards = rng.sample(DECK, heads) if one_deck(header) else rng.choices(DECK, k=heads)
        self.cards = dict(enumerate(cards))

    def opening(self) -> Sequence[Entry]:
        return [Wears(seat, card) for seat, card in self.cards.items()]

    def answer(self, record: View, move: Move) -> Sequence[Entry]:
        """The move with its true answer. After a right guess, everybody else shows their card."""
        if not isinstance(move, CrossesOff):
            check_turn(self.header, move.seat, standing(record).turn)
        match move:
            case Passes() | CrossesOff():
                return [move]
            case Ask():
                return [Asks(move.seat, move.question, answer(move.question, move.seat, self.cards))]
            case Guess():
                if move.card != self.cards[move.seat]:
                    return [Guesses(move.seat, move.card, False)]
                others = (Shows(seat, card) for seat, card in self.cards.items() if seat != move.seat)
                return [Guesses(move.seat, move.card, True), *others]
            case _:
                assert_never(move)
