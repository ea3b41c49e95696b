"""Who sees what, whose turn it is, and who has won."""

from dataclasses import replace

from companion.errors import Illegal
from companion.games.mystery_hand.entries import (
    Ask,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Request,
    Reveal,
    SetsAside,
    Shows,
    TurnsUp,
    View,
)
from companion.games.mystery_hand.rules.legality import check_still_in, request_notes
from companion.games.mystery_hand.rules.players_out import left_out
from companion.games.mystery_hand.rules.turn_order import replay, taking_part
from companion.games.mystery_hand.variants import two_sided
from companion.games.protocol import TURN, Standing
from companion.record import Header, Seat
from companion.wording import msg, spaced

_TOPICS = {Holds: "holds", Shows: "shows", SetsAside: "sets aside", TurnsUp: "turns up"}


def public(entry: Entry, header: Header) -> Entry | None:
    if isinstance(entry, Holds | SetsAside | Knows):
        return None
    if isinstance(entry, Ask) and entry.faces and not two_sided(header):
        return replace(entry, faces=())
    return entry


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    if isinstance(entry, Knows):
        return frozenset((entry.writer,))
    if isinstance(entry, Holds | SetsAside):
        return frozenset((entry.seat,))
    if isinstance(entry, Ask) and entry.faces and not two_sided(header):
        return frozenset((entry.seat, entry.asked))
    return frozenset(header.seats)


def actor(entry: Entry) -> Seat | None:
    return None if isinstance(entry, FaceUp | Reveal | Knows) else entry.seat


def topic(entry: Entry) -> str:
    if isinstance(entry, Request | Declare | Passes | Knows):
        return TURN
    if isinstance(entry, FaceUp | Reveal):
        return "face up" if isinstance(entry, FaceUp) else "mystery"
    return f"{_TOPICS[type(entry)]} {entry.seat}"


def check(view: View, entry: Entry) -> None:
    if not isinstance(entry, Request | Declare):
        return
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
