"""Who sees what, whose turn it is, and who has won."""

from dataclasses import replace
from typing import assert_never

from companion.errors import Illegal
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Request,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
    WholePile as WholePile,
)
from companion.games.mystery_hand.moves import (
    ToAsk as ToAsk,
    ToAskAll as ToAskAll,
    ToDeclare as ToDeclare,
    ToPass as ToPass,
    ToRequest as ToRequest,
    ToSeek as ToSeek,
    ToTurnUp as ToTurnUp,
)
from companion.games.mystery_hand.rules.legality import check_still_in, request_notes
from companion.games.mystery_hand.rules.players_out import left_out
from companion.games.mystery_hand.rules.turn_order import replay, taking_part
from companion.games.mystery_hand.variants import two_sided
from companion.games.protocol import TURN, Standing
from companion.record import Header, Seat
from companion.wording import msg, spaced


def public(entry: Entry, header: Header) -> Entry | None:
    match entry:
        case Holds() | SetsAside() | Knows():
            return None
        case Ask():
            return entry if two_sided(header) else replace(entry, faces=())
        case AskAll() | Seek() | Declare() | Passes() | FaceUp() | Shows() | TurnsUp() | Reveal():
            return entry
        case _:
            assert_never(entry)


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    match entry:
        case Knows():
            return frozenset((entry.writer,))
        case Holds() | SetsAside():
            return frozenset((entry.seat,))
        case Ask():
            private = entry.faces and not two_sided(header)
            return frozenset((entry.seat, entry.asked) if private else header.seats)
        case AskAll() | Seek() | Declare() | Passes() | FaceUp() | Shows() | TurnsUp() | Reveal():
            return frozenset(header.seats)
        case _:
            assert_never(entry)


def actor(entry: Entry) -> Seat | None:
    match entry:
        case Ask() | AskAll() | Seek() | Declare() | Passes() | Holds() | Shows() | SetsAside() | TurnsUp():
            return entry.seat
        case FaceUp() | Reveal() | Knows():
            return None
        case _:
            assert_never(entry)


def topic(entry: Entry) -> str:
    match entry:
        case Ask() | AskAll() | Seek() | Declare() | Passes() | Knows():
            return TURN
        case Holds():
            return f"holds {entry.seat}"
        case Shows():
            return f"shows {entry.seat}"
        case SetsAside():
            return f"sets aside {entry.seat}"
        case TurnsUp():
            return f"turns up {entry.seat}"
        case FaceUp():
            return "face up"
        case Reveal():
            return "mystery"
        case _:
            assert_never(entry)


def check(view: View, entry: Entry) -> None:
    match entry:
        case Ask() | AskAll() | Seek() | Declare():
            _check_turn(view, entry)
        case Passes() | Knows() | Holds() | FaceUp() | Shows() | SetsAside() | TurnsUp() | Reveal():
            pass
        case _:
            assert_never(entry)


def _check_turn(view: View, entry: Request | Declare) -> None:
    """Refuse a turn once the hand is over, or if a player who is out takes part in it."""
    play = replay(view)
    if play.over:
        raise Illegal(msg("The hand is over, so there are no more turns. Undo its ending to play on."))
    for seat in taking_part(entry):
        check_still_in(play, seat)


def _revealed(view: View) -> Cards:
    for entry in reversed(view.entries):
        if isinstance(entry, Reveal) or (isinstance(entry, Declare) and entry.right):
            return entry.cards
    return ()


def standing(view: View) -> Standing:
    play = replay(view)
    notes = request_notes(view)
    for number, remark in play.notes.items():
        notes[number] = spaced(remark, notes.get(number))
    return Standing(
        turn=None if play.over else play.turn,
        status=play.status,
        next_dealer=view.header.dealer if play.winner is None else play.winner,
        out=frozenset(play.out),
        winners=() if play.winner is None else (play.winner,),
        deciding=None if play.over else play.deciding,
        notes=notes,
        revealed=_revealed(view),
        skipped=play.skipped,
        left_out=left_out(view),
    )
