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
)
from companion.games.mystery_hand.rules.legality import check_still_in, request_notes
from companion.games.mystery_hand.rules.players_out import left_out, stray_hands
from companion.games.mystery_hand.rules.turn_order import replay, taking_part
from companion.games.mystery_hand.variants import two_sided
from companion.games.protocol import TURN, Standing
from companion.record import Header, Seat
from companion.wording import msg, spaced


def public(entry: Entry, header: Header) -> Entry | None:
    """Give what everybody sees of an entry: all of it, a request without its faces, or nothing."""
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
    """Give the seats that see the whole of an entry."""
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
    """Give the player who made an entry's move, or whose cards it gives. A fact has none."""
    match entry:
        case Ask() | AskAll() | Seek() | Declare() | Passes() | Holds() | Shows() | SetsAside() | TurnsUp():
            return entry.seat
        case FaceUp() | Reveal() | Knows():
            return None
        case _:
            assert_never(entry)


def topic(entry: Entry) -> str:
    """Name the pile that an entry gives, which a hand has only once, or else give TURN."""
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
    """Raise Illegal if an entry cannot follow the view in live play."""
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
    """Find the four cards that a reveal or a right declaration showed, or nothing."""
    for entry in reversed(view.entries):
        if isinstance(entry, Reveal) or (isinstance(entry, Declare) and entry.right):
            return entry.cards
    return ()


def standing(view: View) -> Standing:
    """Sum up the hand: whose turn it is, who is out, who has won, and remarks on its lines."""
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
        may_declare=frozenset(
            seat for seat in (play.turn, play.deciding) if seat is not None and not play.must_turn_up(seat)
        ),
        notes=notes,
        revealed=_revealed(view),
        skipped=play.skipped,
        left_out=left_out(view),
        strays=stray_hands(view),
    )
