"""What a seat knows of its own card.

The public view has no card of its own and sees none, so there the hidden thing is all the cards being worn.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.cards import DECK, Card, mask_of
from companion.errors import Contradiction
from companion.games.deck_head.deduction.evidence import gather
from companion.games.deck_head.deduction.odds import NEARLY, can_be, solve
from companion.games.deck_head.deduction.reasons import fewest_lines
from companion.games.deck_head.deduction.reasons import why as why
from companion.games.deck_head.deduction.slips import alternatives as alternatives
from companion.games.deck_head.entries import CrossesOff, View, Wears, visible_cards
from companion.games.deck_head.variants import one_deck
from companion.games.knowledge import MAX_LISTED_HANDS, Effort, Knowledge


def seen(view: View) -> Knowledge:
    """The cards in sight, with no inference. Cards crossed off are out, since the player did that."""
    header, visible = view.header, visible_cards(view)
    players = {
        seat: {visible[seat]: 1.0} if seat in visible else {} for seat in header.seats if seat != header.me
    }
    known = partial(Knowledge, players=players, precision="none", one_deck=one_deck(header))
    if header.me is None:
        worn = dict.fromkeys(visible.values(), 1.0)
        rest = dict.fromkeys(DECK, 0.5) if len(visible) < len(players) else {}
        return known(rest | worn, len(players if rest else worn))
    if header.me in visible:
        return known({visible[header.me]: 1.0}, 1)
    gone = set(visible.values() if one_deck(header) else ())
    for line in view.lines:
        if isinstance(line.entry, CrossesOff) and line.entry.seat == header.me and not line.doubted:
            gone.update(line.entry.cards)
    return known({card: 0.5 for card in DECK if card not in gone}, 1)


def deduce(view: View, effort: Effort) -> Knowledge:
    """The odds of each card on each head. Raises Contradiction if no deal fits."""
    header = view.header
    heads = solve(gather(view), effort)
    players = {seat: heads.odds[seat] for seat in header.seats if seat != header.me}
    hands: list[tuple[tuple[Card, ...], float]] = []
    if header.me is None:
        mystery = heads.on_any_head()
        # With separate decks, there may be fewer different cards than heads.
        size = len(mystery if len(mystery) == len(heads.worn) else players)
        if len(heads.worn) == size:
            hands = [(tuple(sorted(heads.worn)), 1.0)]
    else:
        mystery, size = heads.odds[header.me], 1
        if len(mystery) <= MAX_LISTED_HANDS:
            hands = sorted((((card,), odds) for card, odds in mystery.items()), key=lambda hand: -hand[1])
    return Knowledge(
        mystery, size, players, precision=heads.precision, hands=tuple(hands), one_deck=one_deck(header)
    )


def fits(view: View) -> bool:
    """Whether some deal fits the view. False only if it is proved that none does."""
    try:
        return can_be(gather(view), {})
    except Contradiction:
        return False


def conflict(view: View) -> tuple[int, ...]:
    """The numbers of a minimal set of lines that cannot all be true, given that no deal fits."""
    return fewest_lines(view, lambda kept: not fits(kept))


def chance(view: View, cards: Sequence[Card]) -> tuple[float, bool]:
    """The odds that my card is this one (in public: that these are worn, one to a head), and if exact."""
    header, evidence = view.header, gather(view)
    heads = solve(evidence, Effort.NORMAL)
    if header.me is None and heads.on_any_head() == dict.fromkeys(cards, 1.0):
        return 1.0, True
    if len(set(cards)) != (len(header.players) if header.me is None else 1):
        return 0.0, True
    if header.me is not None:
        odds = heads.odds[header.me].get(cards[0], 0.0)
        return odds, heads.precision == "exact" or odds in (0, 1)
    try:
        # There is a card for each head, so no two heads wear the same, even with separate decks.
        one_each = replace(evidence, one_deck=True)
        these = solve(one_each.narrowed(dict.fromkeys(header.seats, mask_of(cards))), Effort.NORMAL)
    except Contradiction:
        return 0.0, True
    share = these.deals / heads.deals if these.deals and heads.deals else 1 - NEARLY
    return min(share, NEARLY), heads.precision == these.precision == "exact"


def recall(record: View) -> View:
    """Add a `wears` entry for each card that came out only at the end, since the others saw it all along."""
    worn = {line.entry.seat for line in record.lines if isinstance(line.entry, Wears) and not line.doubted}
    return record.extended(
        Wears(seat, card) for seat, card in visible_cards(record).items() if seat not in worn
    )
