"""The moves open to a seat, and how each is written and said. A move is an entry that lacks its answer."""

from companion.cards import DECK, GROUPS, label, labels
from companion.games.mystery_hand import facts, notation
from companion.games.mystery_hand.entries import Ask, AskAll, Declare, Request, Seek, TurnsUp, View, wanted
from companion.games.mystery_hand.rules import Play
from companion.games.mystery_hand.variants import GUESSING, TWO_BLIND, may_seek, two_sided
from companion.record import Header, Seat

Ending = Declare | TurnsUp
"""In the blind form a player commits to declaring by turning up their own four."""


def requests(view: View, play: Play, me: Seat) -> list[Request]:
    """Every request that the cards seen in my hand allow."""
    header, out = view.header, frozenset(play.out)
    found: list[Request] = [
        Ask(me, other, group, None) for other in play.playing if other != me for group in GROUPS
    ]
    if not two_sided(header):
        found += (AskAll(me, group, (), out) for group in GROUPS)
    if may_seek(header):
        found += (Seek(me, card, None, out=out) for card in DECK)
    held = 0 if GUESSING in header.variants else facts.seen_in_hands(view)[me]
    return [request for request in found if wanted(request) & ~held]


def must_turn_up(play: Play, me: Seat) -> bool:
    return TWO_BLIND in play.header.variants and play.bound != me


def written(move: Request | Ending, header: Header) -> str:
    line = notation.write(move, header)
    return line.rstrip() if isinstance(move, TurnsUp) else line[: line.rindex(":")]


def title(move: Request | Ending, header: Header) -> str:
    if isinstance(move, TurnsUp):
        return "Turn up your four, then declare"
    if isinstance(move, Declare):
        return f"Declare {labels(move.cards)}"
    if isinstance(move, Seek):
        return f"Seek {label(move.card)}"
    return f"Ask {header.players[move.asked] if isinstance(move, Ask) else 'everyone'} for {move.group.label}"
