"""What each move is worth.

The hand is a race. A move is worth the chance of winning it afterwards, averaged over the cards that mine
could be, from how many candidates it leaves to me and to each rival. That one measure weighs what a question
gives away against what it gains, and turns to guessing sooner when a rival is close.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import prod
from operator import mul

from companion.cards import Card, mask_of
from companion.errors import Refused
from companion.games.deck_head.coach import question_menu
from companion.games.deck_head.deduction import deduce
from companion.games.deck_head.deduction.rivals import candidates
from companion.games.deck_head.entries import Question, View, visible_cards
from companion.games.deck_head.moves import Ask, Guess, Move
from companion.games.deck_head.rules.questions import named, yes_cards
from companion.games.knowledge import Effort
from companion.record import Header, Seat
from companion.wording import msg

Menu = Callable[[Header, Sequence[Seat]], Iterable[Question]]

MY_PACE = 2.2
"""By how much a round divides my candidates, with what the others' questions tell me."""
RIVAL_PACE = 1.7
RIVAL_CARE = 0.8
"""The most that a rival's chance of winning on any one turn is taken to be."""
TURNS = 8
MOST_WEIGHED = 80
"""Only so many of the most even splits are weighed in full."""


@lru_cache(maxsize=64)
def _finishing(size: int) -> tuple[float, ...]:
    """With so many candidates, the chance that I first guess right on each coming turn."""
    done = [0.0, *(min(1.0, MY_PACE**turn / size) for turn in range(TURNS))]
    return tuple(after - before for before, after in pairwise(done))


@lru_cache(maxsize=64)
def _lasting(size: int) -> tuple[float, ...]:
    """With so many candidates, the chance that a rival has still not won after each coming turn."""
    chances = [1.0]
    for turn in range(TURNS):
        chances.append(max(1 - RIVAL_PACE**turn / max(size, 1), chances[-1] * (1 - RIVAL_CARE)))
    return tuple(chances[1:])


@lru_cache(maxsize=16384)
def _winning(mine: int, *rivals: int) -> float:
    """My chance from these numbers of candidates, when every rival moves before I do."""
    lasting = map(prod, zip(*map(_lasting, rivals), strict=True))
    return float(sum(map(mul, _finishing(mine), lasting)))


class Race:
    """One seat's position, ready for moves to be weighed."""

    def __init__(self, view: View) -> None:
        if view.header.me is None:
            raise Refused(msg("Advice is for one player. Say whose view to take."))
        self.view, self.me = view, view.header.me
        self.odds = deduce(view, Effort.NORMAL).mystery
        self.mask = mask_of(self.odds)
        self.visible = {seat: card for seat, card in sorted(visible_cards(view).items()) if seat != self.me}
        self.rivals = candidates(view, [*self.odds])
        self.sizes = {seat: [mask.bit_count() for mask in masks] for seat, masks in self.rivals.items()}

    def yes(self, question: Question) -> int:
        return self.mask & yes_cards(question, self.me, self.me, self.visible)

    def splits(self, question: Question) -> bool:
        return self.yes(question) not in (0, self.mask)

    def sizes_after(self, question: Question) -> dict[Seat, list[int]]:
        """Each rival's number of candidates after the answer, for each card that mine could be."""
        yes, sizes, cards = self.yes(question), dict(self.sizes), dict(self.visible)
        for seat in named(question):
            sizes[seat] = []
            for card, mask in zip(self.odds, self.rivals[seat], strict=True):
                cards[self.me] = card
                theirs = yes_cards(question, self.me, seat, cards)
                sizes[seat].append((mask & (theirs if yes >> card & 1 else ~theirs)).bit_count())
        return sizes

    def _worth(self, left: Callable[[Card], int], sizes: dict[Seat, list[int]]) -> float:
        """`left` gives my candidates afterwards, or 0 if I have won."""
        worlds = zip(self.odds.items(), zip(*sizes.values(), strict=True), strict=True)
        return sum(
            odds * (_winning(n, *rivals) if (n := left(card)) else 1) for (card, odds), rivals in worlds
        )

    def worth(self, move: Move) -> float:
        size = len(self.odds)
        if isinstance(move, Guess) and move.card in self.odds:
            return self._worth(lambda card: 0 if card == move.card else size - 1, self.sizes)
        if isinstance(move, Ask) and self.visible.keys() >= set(named(move.question)):
            yes = self.yes(move.question)
            sides = (size - yes.bit_count(), yes.bit_count())
            return self._worth(lambda card: sides[yes >> card & 1], self.sizes_after(move.question))
        return self._worth(lambda card: size, self.sizes)

    def ranked(self, questions: Menu = question_menu.wide) -> list[tuple[float, Ask | Guess]]:
        """Best first, and of equals the simplest."""
        size = len(self.odds)
        splits = {q: self.yes(q).bit_count() for q in questions(self.view.header, [*self.visible])}
        even = sorted(splits, key=lambda question: abs(size - 2 * splits[question]))[:MOST_WEIGHED]
        useful = [question for question in even if 0 < splits[question] < size]
        moves: list[Ask | Guess] = [Guess(self.me, card) for card in self.odds]
        moves += (Ask(self.me, question) for question in (useful if len(moves + useful) > 2 else even[:3]))
        return sorted(((self.worth(move), move) for move in moves), key=lambda pair: -round(pair[0], 12))

    def mean(self, sizes: Sequence[int]) -> float:
        return float(sum(map(mul, self.odds.values(), sizes)))
