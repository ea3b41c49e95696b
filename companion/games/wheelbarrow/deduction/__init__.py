"""What the centre card and each hand could be."""

from collections.abc import Sequence

from companion.cards import DECK, Card
from companion.deduction.minimal_sets import fewest
from companion.errors import Contradiction
from companion.games import knowledge
from companion.games.knowledge import MAX_LISTED_HANDS, Effort, Knowledge, Reason
from companion.games.wheelbarrow.deduction import reasons
from companion.games.wheelbarrow.deduction.slips import alternatives as alternatives
from companion.games.wheelbarrow.entries import CENTRE, FACE_UP, HAND_SIZE, Bet, View
from companion.games.wheelbarrow.rules.pot import Clash
from companion.games.wheelbarrow.rules.progress import Progress, broken_rule, can_be_true
from companion.games.wheelbarrow.rules.seen_cards import seen_cards
from companion.games.wheelbarrow.rules.tracing import events_of, odds_by_place
from companion.record import Seat

_SOMETIMES = 0.5
"""Stands for odds that are not worked out."""


def _clashes(view: View) -> list[Clash]:
    """The bets in the log that cannot follow what went before them."""
    return Progress(view).pot.clashes if any(isinstance(entry, Bet) for entry in view.entries) else []


def seen(view: View) -> Knowledge:
    """Where this seat has seen the cards go, with no inference and no odds."""
    cards = seen_cards(view)
    placed = {*cards.shared, *cards.held}
    loose = dict.fromkeys((card for card in DECK if card not in placed), _SOMETIMES)
    return Knowledge(
        mystery=loose if cards.centre is None else {cards.centre: 1.0},
        size=1,
        players={
            seat: (loose if len(hand) < HAND_SIZE else {}) | dict.fromkeys(hand, 1.0)
            for seat, hand in enumerate(cards.hands)
        },
        elsewhere=dict.fromkeys(cards.face_up, knowledge.FACE_UP),
        precision="none",
    )


def deduce(view: View, effort: Effort) -> Knowledge:
    """The odds of each card in each place, exact at any effort. Raises Contradiction if no deal fits."""
    odds = None if broken_rule(view, _clashes(view)) else odds_by_place(events_of(view))
    if odds is None:
        raise Contradiction
    likeliest = sorted(odds[CENTRE].items(), key=lambda each: -each[1])
    return Knowledge(
        mystery=odds[CENTRE],
        size=1,
        players={seat: odds[seat] for seat in view.header.seats},
        elsewhere={card: knowledge.FACE_UP for card, chance in odds[FACE_UP].items() if chance == 1},
        hands=tuple(((card,), p) for card, p in likeliest) if len(likeliest) <= MAX_LISTED_HANDS else (),
    )


def fits(view: View) -> bool:
    """Whether the log keeps the rules, and some deal fits it."""
    return can_be_true(view, _clashes(view))


def conflict(view: View) -> tuple[int, ...]:
    """The numbers of a minimal set of lines that cannot all be true, given that no deal fits."""
    suspects = broken_rule(view, _clashes(view)) or [line.number for line in view.lines if not line.doubted]
    # Minimal sets differ in size, and neither end of the log always gives the smaller one.
    orders = (suspects, suspects[::-1])
    return min((fewest(order, lambda kept: not fits(view.trusting_only(kept))) for order in orders), key=len)


def chance(view: View, cards: Sequence[Card]) -> tuple[float, bool]:
    """The odds that the centre card is this one card, and that they are exact."""
    centre = deduce(view, Effort.EXACT).mystery
    return (centre.get(cards[0], 0.0) if len(cards) == 1 else 0.0), True


def why(view: View, card: Card, seat: Seat | None) -> Reason | None:
    """Why a card is, or is not, in a hand (None: the centre). None if that is not settled."""
    return reasons.why(view, card, CENTRE if seat is None else seat) if fits(view) else None
