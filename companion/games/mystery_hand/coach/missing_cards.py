"""The cards that a seat saw at the deal and has not entered. Without them, advice may not even be legal."""

from companion.deduction.reduction import simple_places, unsettled
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import FaceUp, Holds, SetsAside, View
from companion.games.mystery_hand.variants import owners_look
from companion.record import Seat


def missing_cards(view: View, me: Seat) -> Holds | SetsAside | FaceUp | None:
    """The first entry that is wanted, without its cards. Facts may stand in for it, or solve the hand."""
    header, may = view.header, simple_places(constraints.puzzle(view))
    if may is None:
        return None
    loose = unsettled(may) & ~constraints.BOTH_JOKERS
    if not may[constraints.target(header)] & loose:
        return None
    if may[me] & loose:
        return Holds(me, ())
    if owners_look(header) and may[constraints.aside_pile(me)] & loose:
        return SetsAside(me, ())
    face_up = constraints.face_up_pile(header)
    return FaceUp(()) if face_up is not None and may[face_up] & loose else None
