"""Which requests are allowed, and remarks on those that were logged all the same."""

from companion.cards import DECK, GROUPS, label, mask_of
from companion.errors import Illegal
from companion.games.mystery_hand.deduction.constraints import seen_in_hands
from companion.games.mystery_hand.entries import FaceUp, Request, View
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToRequest, ToSeek, wanted
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import GUESSING, may_seek, two_sided
from companion.record import Header, Seat
from companion.wording import Message, Text, msg

NO_MOVE = msg("A turn is a request or a declaration.")


def check_still_in(play: Play, seat: Seat) -> None:
    """Raise Illegal if this player is out."""
    if seat in play.out:
        who = play.header.player(seat)
        raise Illegal(msg("{Who:you are|{who} is} out, and can neither ask nor answer.", who=who))


def may_want(header: Header, cards: int, held: int) -> bool:
    """Whether a player who holds some cards may ask for these. Both are masks."""
    return GUESSING in header.variants or bool(cards & ~held)


def requests(view: View, play: Play, me: Seat) -> list[ToRequest]:
    """List every request that the cards seen in my hand allow."""
    header = view.header
    found: list[ToRequest] = [
        ToAsk(me, other, group) for other in play.playing if other != me for group in GROUPS
    ]
    if not two_sided(header):
        found += (ToAskAll(me, group) for group in GROUPS)
    if may_seek(header):
        found += (ToSeek(me, card) for card in DECK)
    held = seen_in_hands(view)[me]
    return [request for request in found if may_want(header, wanted(request), held)]


def _lying_face_up(request: ToRequest) -> Message:
    """Word the remark on a request for cards that lie face up."""
    if isinstance(request, ToSeek):
        return msg("Everyone can see {card} lying face up.", card=label(request.card))
    return msg("Everyone can see all of {group} lying face up.", group=request.group.label)


def _held_already(request: ToRequest, header: Header) -> Message:
    """Word the remark on a request for cards that the asker holds."""
    who = header.player(request.seat)
    if isinstance(request, ToSeek):
        return msg(
            "{Who:you hold|{who} holds} {card}, and so may not ask for it.", who=who, card=label(request.card)
        )
    return msg(
        "{Who:you hold|{who} holds} all of {group}, and so may not ask for them.",
        who=who,
        group=request.group.label,
    )


def request_notes(view: View) -> dict[int, Text]:
    """Remark, by line number, on requests for cards that lie face up or are seen in the asker's hand."""
    held = seen_in_hands(view)
    face_up = mask_of(card for entry in view.entries if isinstance(entry, FaceUp) for card in entry.cards)
    notes: dict[int, Text] = {}
    for line in view.lines:
        if isinstance(line.entry, Request) and not line.doubted:
            request = line.entry.move
            if not wanted(request) & ~face_up:
                notes[line.number] = _lying_face_up(request)
            elif not may_want(view.header, wanted(request), held[request.seat]):
                notes[line.number] = _held_already(request, view.header)
    return notes
