"""The cards of a practice game."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from companion.cards import DECK
from companion.errors import Refused
from companion.games.deck_head import rules
from companion.games.deck_head.entries import Asks, AsksOther, Entry, Guesses, Shows, Turn, View, Wears
from companion.games.deck_head.notation import read_move
from companion.games.deck_head.questions import answer
from companion.record import Header


class Referee:
    def __init__(self, header: Header, seed: int) -> None:
        self.header = header
        self.cards = dict(enumerate(Random(seed).sample(DECK, len(header.players))))

    def opening(self) -> Sequence[Entry]:
        return [Wears(seat, card) for seat, card in self.cards.items()]

    def answer(self, record: View, move: str) -> Sequence[Entry]:
        entry = read_move(move, self.header.unnamed())
        if isinstance(entry, Wears | Shows):
            raise Refused("In a practice game the cards are dealt and shown for you.")
        if isinstance(entry, AsksOther):
            raise Refused("The computer players answer only questions built on the keypad.")
        if not isinstance(entry, Turn):
            return [entry]
        turn = rules.standing(record).turn
        if turn != entry.seat:
            raise Refused(
                "The hand is over." if turn is None else f"It is {self.header.players[turn]}’s turn."
            )
        if isinstance(entry, Asks):
            return [replace(entry, yes=answer(entry.question, entry.seat, self.cards))]
        if isinstance(entry, Guesses) and entry.card == self.cards[entry.seat]:
            others = (Shows(seat, card) for seat, card in self.cards.items() if seat != entry.seat)
            return [replace(entry, right=True), *others]
        return [entry]
