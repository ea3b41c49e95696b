"""What the server tells a game's keypad, which is a script in `web/static/games/`.

The server decides what is legal and where the hand stands. So that the keypad can go on without it, each
game's `position.js` restates how an entry moves the hand on. A change to turn order must be made there too.
"""

from collections.abc import Iterable, Mapping

from companion.cards import Card, code
from companion.record import Seat, seat_word

Position = Mapping[str, object]
"""Where a hand stands, as the script's `Position` type has it: `turn`, `playing`, `over`, and more."""
Place = Mapping[str, object]
"""How far an entry has been tapped in, as the script's `Place` type has it."""


def place(step: str, actor: Seat, **fields: object) -> Place:
    """Make a place at which the keypad takes over."""
    return {"step": step, "actor": seat_word(actor), **fields}


def word_or_none(seat: Seat | None) -> str:
    """Give a seat's word, or an empty one for nobody."""
    return "" if seat is None else seat_word(seat)


def seat_words(seats: Iterable[Seat]) -> list[str]:
    return [seat_word(seat) for seat in seats]


def card_codes(cards: Iterable[Card]) -> list[str]:
    return [code(card) for card in cards]
