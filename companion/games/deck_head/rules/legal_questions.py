"""Which questions may be asked. That follows from the question and the table, never from a card."""

from fractions import Fraction
from functools import lru_cache
from itertools import product
from operator import add, mul, sub, truediv
from typing import assert_never

from companion.games.deck_head.entries import Between, Compare, Operation, Question, Same, Sum, Worn
from companion.games.deck_head.rules.arithmetic import ratio, terms
from companion.games.deck_head.rules.questions import answerers, named
from companion.games.deck_head.variants import NUMBERS, one_deck
from companion.record import Header, Seat
from companion.wording import Message, msg

MAX_TRIED = 3
"""Up to this many players in a sum, every combination of their values is tried."""

_NOUGHT = (Fraction(0), Fraction(0))
_OPERATORS = {"+": add, "-": sub, "*": mul, "/": truediv}


def fault(question: Question, asker: Seat, header: Header) -> Message | None:
    """Why a question may not be asked, if it may not. Players go by name, as in the line that is refused."""
    seats, names = named(question), header.players
    if not seats:
        return msg("A question must name another player, to compare your card with theirs.")
    if asker in seats:
        return msg("{name} is the one asking, so the question must name other players.", name=names[asker])
    if twice := [seat for seat in seats if seats.count(seat) > 1]:
        return msg(
            "A question names each player at most once, and this one names {name} twice.",
            name=names[twice[0]],
        )
    if not answerers(question, asker, header):
        return msg(
            "Nobody could answer: that takes a player who neither asks nor is named, "
            "so with {players} players a question names at most {most}.",
            players=len(names),
            most=len(names) - 2,
        )
    match question:
        case Same():
            if question.trait == "value" and question.every and len(seats) > 3 and one_deck(header):
                return msg("Only four cards share a value, so the answer could never be yes.")
        case Compare():
            if NUMBERS not in header.options and len([*terms(question.total)]) > len(seats):
                return msg(
                    "Plain numbers need the house rule “{key}”, which this table does not play.", key=NUMBERS
                )
            if (idle := _irrelevant_player(question, asker)) is not None:
                return msg(
                    "The answer must be able to depend on every card in it, and {name}’s cannot matter.",
                    name=names[idle],
                )
        case Between():
            pass
        case _:
            assert_never(question)
    return None


@lru_cache(maxsize=2048)
def _irrelevant_player(question: Compare, asker: Seat) -> Seat | None:
    """A player whose card is proved unable to change the answer."""
    seats = named(question)
    if len(seats) > MAX_TRIED:
        span = _span(question.total)
        if span and not _straddles(question.relation, *span):
            return asker
        return _cancelled(question.total)
    unproved = [asker, *seats]
    first_seen: dict[tuple[int, ...], range] = {}
    for values in product(range(1, 14), repeat=len(seats)):
        yes = _yes_values(
            question.relation, *ratio(question.total, dict(zip(seats, values, strict=True)).get)
        )
        moved = {asker} if 0 < len(yes) < 13 else set()
        for place, seat in enumerate(seats):
            if first_seen.setdefault((*values[:place], 0, *values[place + 1 :]), yes) != yes:
                moved.add(seat)
        unproved = [seat for seat in unproved if seat not in moved]
        if not unproved:
            return None
    return unproved[0]


def _yes_values(relation: str, top: int, bottom: int) -> range:
    """The asker's values for which the answer is yes."""
    if bottom == 0:
        return range(0)
    floor, ceiling = top // bottom, -(-top // bottom)
    least, most = {"higher than": (floor + 1, 13), "lower than": (1, ceiling - 1)}.get(
        relation, (ceiling, floor)
    )
    return range(max(least, 1), min(most, 13) + 1)


def _span(total: Sum) -> tuple[Fraction, Fraction] | None:
    """The least and most that a sum can come to, or None if a divisor's range holds zero."""
    if not isinstance(total, Operation):
        return (Fraction(1), Fraction(13)) if isinstance(total, Worn) else (Fraction(total), Fraction(total))
    left, right = _span(total.left), _span(total.right)
    if left is None or right is None or (total.sign == "/" and right[0] <= 0 <= right[1]):
        return None
    corners = [_OPERATORS[total.sign](a, b) for a in left for b in right]
    return min(corners), max(corners)


def _straddles(relation: str, least: Fraction, most: Fraction) -> bool:
    """Whether a total in this span could be met by one value of the asker's and missed by another."""
    return (least < 13 or (least == 13 and relation != "higher than")) and (
        most > 1 or (most == 1 and relation != "lower than")
    )


def _cancelled(total: Sum, whole: Sum | None = None) -> Seat | None:
    """A player whose value is multiplied by nought, or who is in a sum that always divides by it."""
    if not isinstance(total, Operation):
        return None
    whole = whole or total
    lost: Sum = 0
    if total.sign == "/" and _span(total.right) == _NOUGHT:
        lost = whole
    elif _span(total) == _NOUGHT:
        lost = total
    found = [term.seat for term in terms(lost) if isinstance(term, Worn)]
    found += [seat for part in total[1:] if (seat := _cancelled(part, whole)) is not None]
    return found[0] if found else None
