"""The easy computer player, which gives no thought to its rivals."""

from random import Random

from companion.cards import mask_of
from companion.games.deck_head.coach import question_menu
from companion.games.deck_head.deduction import deduce
from companion.games.deck_head.entries import View, visible_cards
from companion.games.deck_head.moves import Ask, Guess
from companion.games.deck_head.rules.questions import yes_cards
from companion.games.knowledge import Effort
from companion.record import Seat

GUESSES_AT = 3


def choose(view: View, me: Seat, rng: Random) -> Ask | Guess:
    """Ask any usual question that would narrow my card, or guess if none would or at most three are left."""
    cards = [*deduce(view, Effort.POSSIBLE).mystery]
    if len(cards) > GUESSES_AT:
        visible, mask = visible_cards(view), mask_of(cards)
        questions = [*question_menu.usual(view.header, [seat for seat in sorted(visible) if seat != me])]
        rng.shuffle(questions)
        for question in questions:
            if mask & yes_cards(question, me, me, visible) not in (0, mask):
                return Ask(me, question)
    return Guess(me, rng.choice(cards))
