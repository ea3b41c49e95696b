"""The line under a question or a guess: who may answer it, and the answer when it is mine to give."""

from typing import assert_never

from companion.cards import label
from companion.errors import Illegal, Unfinished, Unreadable
from companion.games.deck_head.entries import CrossesOff, Passes, View, visible_cards
from companion.games.deck_head.moves import Ask, Guess
from companion.games.deck_head.notation import read_move
from companion.games.deck_head.rules.questions import answer, answerers, named
from companion.games.deck_head.text import worked
from companion.notation import Words
from companion.record import Header, Seat
from companion.wording import Message, Text, any_of, counted, msg

_MOST_LISTED = 3


def hint(view: View, draft: str) -> Text | None:
    """The sentence to show under a half-made question or guess, or its fault if it cannot be asked."""
    try:
        # The draft has seat words, but a fault in it is told with the players' names.
        words = Words(draft, view.header.unnamed().players)
        move = read_move(words, view.header)
        words.end()
    except (Unfinished, Illegal):
        # A half-built sum is not a mistake yet, and a line that is no move has no answer.
        return None
    except Unreadable as error:
        return error.fault
    match move:
        case Ask():
            return _for_question(view, move)
        case Guess():
            return _for_guess(view, move)
        case Passes() | CrossesOff():
            return None
        case _:
            assert_never(move)


def _for_guess(view: View, guess: Guess) -> Message | None:
    """Whether another player's guess is right, if their card is entered."""
    card = visible_cards(view).get(guess.seat)
    if card is None or guess.seat == view.header.me:
        return None
    # A wrong guess is not told the true card, since the guesser may be looking over a shoulder.
    name, guessed = view.header.player(guess.seat), label(guess.card)
    if card == guess.card:
        return msg("Right: {name}’s card is {card}.", name=name, card=guessed)
    return msg("Wrong: {name}’s card is not {card}.", name=name, card=guessed)


def _for_question(view: View, ask: Ask) -> Text:
    """The answer to a question, worked out, if I may give it. Otherwise, who may."""
    header, visible = view.header, visible_cards(view)
    seats = answerers(ask.question, ask.seat, header)
    if header.me not in seats:
        return _who_may_answer(seats, header)
    if unseen := [seat for seat in (ask.seat, *named(ask.question)) if seat not in visible]:
        return msg("Enter {name}’s card to have it worked out.", name=header.player(unseen[0]))
    truth = msg("Yes: {working}.") if answer(ask.question, ask.seat, visible) else msg("No: {working}.")
    return truth.given(working=worked(ask.question, ask.seat, visible))


def _who_may_answer(seats: list[Seat], header: Header) -> Message:
    if len(seats) > _MOST_LISTED:
        return msg("Anyone not named may answer.")
    return counted(
        "{Who} may answer.", "{Who} may answer.", len(seats), who=any_of(map(header.player, seats))
    )
