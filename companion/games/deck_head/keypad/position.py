"""Where a hand stands, as the keypad's script needs it. `position.js` has the types."""

from companion.cards import code
from companion.games.deck_head.entries import (
    AsksOther,
    CrossesOff,
    Guesses,
    Shows,
    Turn,
    View,
    Wears,
    visible_cards,
)
from companion.games.deck_head.rules.turn_order import standing
from companion.games.keypad import Position, card_codes, seat_words, word_or_none
from companion.record import seat_word


def position(view: View) -> Position:
    """Say where the hand stands after this view."""
    header, entries, turn, worn = view.header, view.entries, standing(view).turn, visible_cards(view)
    trusted = [line.entry for line in view.lines if not line.doubted]
    entered = {entry.seat for entry in entries if isinstance(entry, Wears | Shows)} | worn.keys()
    round_to_me = () if header.me is None else header.clockwise_from(header.me)
    wrong = (entry for entry in trusted if isinstance(entry, Guesses) and not entry.right)
    return {
        "turn": word_or_none(turn),
        "playing": seat_words(header.seats),
        "over": turn is None,
        "worn": {seat_word(seat): code(card) for seat, card in worn.items()},
        "missing": seat_words(seat for seat in round_to_me if seat not in entered),
        "missed": [f"{seat_word(guess.seat)} {code(guess.card)}" for guess in wrong],
        "struck": card_codes(card for each in trusted if isinstance(each, CrossesOff) for card in each.cards),
        "turns": sum(isinstance(entry, Turn) for entry in entries),
        "crossing": any(isinstance(last, AsksOther) and last.seat == header.me for last in entries[-1:]),
    }
