"""What each move is worth.

The hand is a race. A move is worth the chance of winning it afterwards, averaged over the cards that mine
could be, from how many candidates it leaves to me and to each rival. That one measure weighs what a question
gives away against what it gains, and turns to guessing sooner when a rival is close.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from operator import mul
from typing import assert_never

from companion.cards import Card, mask_of
from companion.errors import Refused
from companion.games.deck_head.coach import question_menu
from companion.games.deck_head.coach.pace import alike, paces, winning
from companion.games.deck_head.deduction import deduce
from companion.games.deck_head.deduction.rivals import candidates
from companion.games.deck_head.entries import CrossesOff, Passes, Question, View, visible_cards
from companion.games.deck_head.moves import Ask, Guess, Move
from companion.games.deck_head.rules.questions import about_suits, named, yes_cards
from companion.games.deck_head.variants import NUMBERS
from companion.games.knowledge import Effort
from companion.record import Header, Seat
from companion.wording import msg

Menu = Callable[[Header, Sequence[Seat]], Iterable[Question]]

GIVEAWAY_SHARE = 0.5
"""With three players, the share of what a question gives away that is charged to it. They have so few
questions that most of it comes out anyway, and to charge it all is to put off asking for ever."""
MOST_WEIGHED = 80
"""Only so many of the most even splits are weighed in full."""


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
        self.paces = paces(view, self.me)
        self._misses: dict[int, list[float]] = {}
        self.inseparable = {
            seat: [
                (mask & self._inseparable_from(seat, mine)).bit_count() or 1
                for mask, mine in zip(masks, self.odds, strict=True)
            ]
            for seat, masks in {self.me: [self.mask] * len(self.odds), **self.rivals}.items()
        }

    def _inseparable_from(self, seat: Seat, mine: Card) -> int:
        """The cards that no question could tell from a player's, were this card mine.

        With three players a question names one card, so they soon run out. With more, none is reckoned on.
        """
        if len(self.view.header.players) > 3 or len(self.visible) < 2:
            return 0
        cards, numbers = {**self.visible, self.me: mine}, NUMBERS in self.view.header.options
        own = cards.pop(seat)
        one, other = (alike(card, numbers)[own] for card in cards.values())
        return one & other

    def yes(self, question: Question) -> int:
        """The mask of my candidates for which the answer would be yes."""
        return self.mask & yes_cards(question, self.me, self.me, self.visible)

    def splits(self, question: Question) -> bool:
        """Whether the answer would rule out some of my candidates, whichever it is."""
        return self.yes(question) not in (0, self.mask)

    def sizes_after(self, question: Question) -> dict[Seat, list[int]]:
        """Each rival's number of candidates after the answer, for each card that mine could be."""
        yes, sizes = self.yes(question), dict(self.sizes)
        # The question sees only my suit, or only my value, so one card of each kind stands for the rest.
        suits = about_suits(question)
        of_kind = [card - card % 13 if suits else card % 13 for card in self.odds]
        answers = {kind: yes >> card & 1 for kind, card in zip(of_kind, self.odds, strict=True)}
        for seat in named(question):
            kept = {}
            for kind, is_yes in answers.items():
                theirs = yes_cards(question, self.me, seat, {**self.visible, self.me: kind})
                kept[kind] = theirs if is_yes else ~theirs
            masks = zip(self.rivals[seat], of_kind, strict=True)
            sizes[seat] = [(mask & kept[kind]).bit_count() for mask, kind in masks]
        return sizes

    def _chances(self, mine: Iterable[int], sizes: dict[Seat, list[int]], tried: int = 0) -> list[float]:
        """My chance of winning for each card that mine could be, given everybody's number of candidates.

        `tried` is the mask of cards that no question tells from a missed guess, which are now one fewer.
        """
        own = zip(self.odds, self.inseparable[self.me], strict=True)
        floors = {**self.inseparable, self.me: [floor - (tried >> card & 1) for card, floor in own]}
        players = (
            zip(left, floors[seat], repeat(self.paces[seat]))
            for seat, left in ((self.me, mine), *sizes.items())
        )
        return [*map(winning, *players)]

    def _asking(self, yes: int, sizes: dict[Seat, list[int]]) -> float:
        """My chance of winning after a question with this mask for yes, which leaves the rivals `sizes`."""
        sides = (len(self.odds) - yes.bit_count(), yes.bit_count())
        return self.mean(self._chances((sides[yes >> card & 1] for card in self.odds), sizes))

    def _guessing(self, guess: Card) -> float:
        """My chance of winning by this guess, or later if it misses."""
        if (tried := self._inseparable_from(self.me, guess)) not in self._misses:
            self._misses[tried] = self._chances(repeat(len(self.odds) - 1), self.sizes, tried)
        misses = zip(self.odds, self._misses[tried], strict=True)
        return self.mean([1 if card == guess else chance for card, chance in misses])

    def worth(self, move: Move) -> float:
        """My chance of winning the hand if I make this move."""
        match move:
            case Guess() if move.card in self.odds:
                return self._guessing(move.card)
            case Ask() if self.visible.keys() >= set(named(move.question)):
                heard = self._asking(self.yes(move.question), self.sizes_after(move.question))
                if len(self.view.header.players) > 3:
                    return heard
                return GIVEAWAY_SHARE * heard + (1 - GIVEAWAY_SHARE) * self.worth_unheard(move.question)
            case Guess() | Ask() | Passes() | CrossesOff():  # The turn gains nothing.
                return self.mean(self._chances(repeat(len(self.odds)), self.sizes))
            case _:
                assert_never(move)

    def worth_unheard(self, question: Question) -> float:
        """What a question would be worth if its answer told the others nothing."""
        return self._asking(self.yes(question), self.sizes)

    def ranked(self, questions: Menu = question_menu.wide) -> list[tuple[float, Ask | Guess]]:
        """My guesses and the most even questions, with their worth: best first, then simplest first."""
        size = len(self.odds)
        splits = {q: self.yes(q).bit_count() for q in questions(self.view.header, [*self.visible])}
        even = sorted(splits, key=lambda question: abs(size - 2 * splits[question]))[:MOST_WEIGHED]
        useful = [question for question in even if 0 < splits[question] < size]
        moves: list[Ask | Guess] = [Guess(self.me, card) for card in self.odds]
        moves += (Ask(self.me, question) for question in (useful if len(moves + useful) > 2 else even[:3]))
        return sorted(((self.worth(move), move) for move in moves), key=lambda pair: -round(pair[0], 12))

    def mean(self, values: Sequence[float]) -> float:
        """The average of a value for each card that mine could be, weighted by its odds."""
        return float(sum(map(mul, self.odds.values(), values)))
