"""The best question or guess, and the computer players."""

from random import Random
from typing import assert_never

from companion.cards import DECK
from companion.errors import Contradiction, Refused
from companion.games.deck_head.coach import easy_player
from companion.games.deck_head.coach.advice import advise as advise
from companion.games.deck_head.coach.advice import wants as wants
from companion.games.deck_head.coach.race import Race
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
    visible_cards,
)
from companion.games.deck_head.moves import Guess, Move, unanswered
from companion.games.deck_head.variants import one_deck
from companion.wording import msg


def weigh(view: View, entry: Entry) -> float | None:
    """This seat's chance of winning after the move in the entry, or None if it is no move of theirs."""
    match entry:
        case Asks() | Guesses():
            move: Move = unanswered(entry)
        case Passes():
            move = entry
        # What a free question gained is not in the log, so it cannot be weighed.
        case AsksOther() | Wears() | Shows() | Note() | CrossesOff():
            return None
        case _:
            assert_never(entry)
    return Race(view).worth(move) if move.seat == view.header.me else None


def play(view: View, strong: bool, rng: Random) -> Move:
    """A computer player's move: the coach's best if it is strong, or else the easy player's."""
    me = view.header.me
    if me is None:
        raise Refused(msg("A computer player needs a seat."))
    try:
        return Race(view).ranked()[0][1] if strong else easy_player.choose(view, me, rng)
    except Contradiction:
        # An edit has made the log untrue. Guessing keeps the game going.
        taken = visible_cards(view).values() if one_deck(view.header) else ()
        return Guess(me, rng.choice([card for card in DECK if card not in taken]))
