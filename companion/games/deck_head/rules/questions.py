"""Whom a question names, who may answer it, and its true answer."""

from collections.abc import Mapping
from functools import lru_cache, reduce
from operator import and_, or_
from typing import Any, assert_never

from companion.cards import DECK, SETS, Card, mask_of
from companion.games.deck_head.entries import Between, Compare, Question, Same, Worn
from companion.games.deck_head.rules.arithmetic import ratio, terms
from companion.jobs.budget import look_up
from companion.record import Header, Seat

EVERY_CARD = mask_of(DECK)
# One card stands for each value, or each suit, beside the mask of all that a question cannot tell from it.
_VALUES = {rank: SETS[rank].mask for rank in range(13)}
_SUITS = {ace: mask_of(range(ace, ace + 13)) for ace in range(0, 52, 13)}


def named(question: Question) -> tuple[Seat, ...]:
    """The players whose cards the asker's is compared with."""
    match question:
        case Compare():
            return tuple(term.seat for term in terms(question.total) if isinstance(term, Worn))
        case Same() | Between():
            return question.seats
        case _:
            assert_never(question)


def answerers(question: Question, asker: Seat, header: Header) -> list[Seat]:
    """The players who may answer a question: all who neither ask it nor are named in it."""
    return [seat for seat in header.seats if seat != asker and seat not in named(question)]


def about_suits(question: Question) -> bool:
    """Whether the question looks only at suits. If not, it looks only at values."""
    match question:
        case Same():
            return question.trait != "value"
        case Compare() | Between():
            return False
        case _:
            assert_never(question)


def kinds(question: Question) -> Mapping[Card, int]:
    """A card of each kind that the question tells apart, with the mask of its like."""
    return _SUITS if about_suits(question) else _VALUES


def _trait(trait: str, card: Any) -> Any:
    """A number that two cards share exactly if they have the same colour, suit or value."""
    if trait == "value":
        return card % 13
    return card // 13 if trait == "suit" else (card // 13 + 1) // 2 % 2


def answer(question: Question, asker: Seat, cards: Mapping[Seat, Any]) -> Any:
    """Whether the true answer is yes. The cards may be arrays, to answer for many deals at once."""
    match question:
        case Same():
            own = _trait(question.trait, cards[asker])
            matches = (_trait(question.trait, cards[seat]) == own for seat in question.seats)
            return reduce(and_ if question.every else or_, matches)
        case Between():
            one, other = (cards[seat] % 13 - cards[asker] % 13 for seat in question.seats)
            return one * other <= 0 if question.inclusive else one * other < 0
        case Compare():
            top, bottom = ratio(question.total, lambda seat: cards[seat] % 13 + 1)
            excess = (cards[asker] % 13 + 1) * bottom - top
            if question.relation == "equal to":
                return (excess == 0) & (bottom != 0)
            if question.relation == "lower than":
                excess = -excess
            return ((excess > 0) & (bottom > 0)) | ((excess < 0) & (bottom < 0))
        case _:
            assert_never(question)


def yes_cards(question: Question, asker: Seat, seat: Seat, cards: Mapping[Seat, Card]) -> int:
    """The mask of cards that would make the answer yes on this seat's head, given the others involved."""
    others = [cards[other] for other in (asker, *named(question)) if other != seat]
    if about_suits(question):
        return _yes_cards(question, asker, seat, *[card - card % 13 for card in others])
    return _yes_cards(question, asker, seat, *[card % 13 for card in others])


@lru_cache(maxsize=16384)
def _yes_cards(question: Question, asker: Seat, seat: Seat, *others: Card) -> int:
    """Work out `yes_cards` from the others' suits or values alone, so that its cache serves many deals."""
    look_up()
    cards = dict(zip((other for other in (asker, *named(question)) if other != seat), others, strict=True))
    mask = 0
    for cards[seat], alike in kinds(question).items():
        if answer(question, asker, cards):
            mask |= alike
    return mask
