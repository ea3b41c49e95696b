"""Where the keypad takes over: at the answer to a move that is chosen, or at an entry that is made again."""

from collections.abc import Collection
from typing import assert_never

from companion.cards import code
from companion.games.keypad import Place, card_codes, place, seat_words
from companion.games.mystery_hand import rules
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
    WholePile,
)
from companion.games.mystery_hand.keypad.position import line_of
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToDeclare, ToPass, ToRequest, ToSeek
from companion.games.mystery_hand.rules.unentered import entered_counts
from companion.record import Header, Seat, seat_word


def place_of_answer(move: ToRequest | ToDeclare | ToPass, out: Collection[Seat] = ()) -> Place:
    """Give the place that takes the answer to a move, which is not put to those who are `out`."""
    absent = seat_words(sorted(out))
    match move:
        case ToAsk():
            return place("count", move.seat, whom=seat_word(move.asked), group=move.group.code)
        case ToAskAll():
            return place("counts", move.seat, group=move.group.code, out=absent, counts={})
        case ToSeek():
            return place("holder", move.seat, card=code(move.card), out=absent)
        case ToDeclare():
            return place("verdict", move.seat, picked=card_codes(move.cards))
        case ToPass():
            return place("pass", move.seat)
        case _:
            assert_never(move)


def place_of_pile(pile: WholePile, header: Header) -> Place:
    """Give the place that takes a pile, with this entry's cards picked."""
    return place("pile", rules.actor(pile) or 0, line=line_of(pile, header), picked=card_codes(pile.cards))


def place_of_faces(entry: Entry) -> Place | None:
    """Give the place that takes the cards which one player showed to another, and leaves their count."""
    if not (isinstance(entry, Ask) and entry.count):
        return None
    return {**place_of_answer(entry.move), "step": "faces", "count": entry.count, "picked": []}


def reopen(view: View, entry: Entry) -> Place:
    """Give the place at which this entry's answer or cards are entered again."""
    match entry:
        case Ask() | Declare():
            return place_of_answer(entry.move)
        case AskAll():
            counts = entered_counts(entry, view.header).items()
            was = {seat_word(seat): "?" if count is None else count for seat, count in counts}
            return {**place_of_answer(entry.move, entry.out), "was": was}
        case Seek():
            return place_of_answer(entry.move, entry.out)
        case Passes():
            return place("turn", entry.seat)
        case Holds() | FaceUp() | Shows() | SetsAside() | TurnsUp() | Reveal():
            return place_of_pile(entry, view.header)
        case Knows():
            return place("fact", view.header.me or 0, picked=card_codes(entry.cards))
        case _:
            assert_never(entry)
