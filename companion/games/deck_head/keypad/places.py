"""Where the keypad takes over: at the answer to a move that is chosen, or at an entry that is made again."""

import re
from typing import assert_never

from companion.cards import code
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Passes,
    Shows,
    View,
    Wears,
)
from companion.games.deck_head.moves import Ask, Guess, unanswered
from companion.games.deck_head.notation import write_question
from companion.games.keypad import Place, card_codes, place
from companion.record import Header, Seat


def place_of_answer(move: Ask | Guess, header: Header) -> Place:
    """Give the place at which this move has been tapped in, and only its answer is left."""
    if isinstance(move, Guess):
        return place("verdict", move.seat, card=code(move.card))
    opening = move.question.opening
    others = write_question(move.question, header.unnamed(), printed=True).removeprefix(opening)
    key = "same value as" if opening == "equal to" else opening
    return place("answer", move.seat, opening=key, parts=re.findall(r"\w+|\S", others))


def place_of_head(seat: Seat) -> Place:
    """Give the place that takes the card on a player's head."""
    return place("wears", seat)


def reopen(view: View, entry: Entry) -> Place:
    """Give the place at which this entry's answer, cards or words are entered again."""
    match entry:
        case Asks() | Guesses():
            return place_of_answer(unanswered(entry), view.header)
        case AsksOther():
            return place("other", entry.seat, text=entry.text)
        case Note():
            return place("note", view.header.me or 0, text=entry.text)
        case Wears():
            return place_of_head(entry.seat)
        case Shows():
            return place("shows", entry.seat)
        case CrossesOff():
            return place("cross", entry.seat, picked=card_codes(entry.cards))
        case Passes():
            return place("turn", entry.seat)
        case _:
            assert_never(entry)
