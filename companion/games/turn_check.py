"""What every referee checks before it answers a move."""

from companion.errors import Illegal
from companion.record import Header, Seat
from companion.wording import Message, msg

_OVER = msg("The hand is over.")


def check_turn(header: Header, mover: Seat, due: Seat | None, if_none_is_due: Message = _OVER) -> None:
    if due is None:
        raise Illegal(if_none_is_due)
    if mover != due:
        raise Illegal(msg("It is {who:your|{who}’s} turn.", who=header.player(due)))
