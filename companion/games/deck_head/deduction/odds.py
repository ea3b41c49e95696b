"""The odds of every card on every head, by the cheapest method that settles them.

With every other card in sight, that is plain Python. NumPy and the solver load only when they are needed.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import perm, prod
from typing import Literal

from companion.cards import DECK, Card, cards_in, mask_of
from companion.errors import Contradiction, OverBudget
from companion.games.deck_head.deduction.evidence import Evidence
from companion.games.deck_head.rules.questions import EVERY_CARD
from companion.games.knowledge import Effort, Odds
from companion.jobs.budget import SECOND
from companion.record import Seat

ROWS = {Effort.POSSIBLE: 3_000, Effort.QUICK: 20_000, Effort.NORMAL: 141_000, Effort.EXACT: 1_000_000}
"""The largest layer that is counted. 52 × 52 × 52 rows settle any four unknown cards."""
SAMPLED_ROWS = (20_000, 120_000)
"""The size of a thinned layer, and for a second try."""
ENOUGH_DEALS = 5_000
"""Odds that rest on fewer independent deals are too rough to be called an estimate."""
EXACT_PATIENCE = 10
DEPTH_FIRST_WORK = SECOND // 2
FEW_HEADS = 3
"""So many unknown cards are counted as quickly as they are searched."""
NEARLY = 1 - 1e-9
"""The highest odds of anything that is not proved."""

_LEAST_ODDS = 1e-6


@dataclass(frozen=True)
class Heads:
    """The odds of each card on each head."""

    odds: Mapping[Seat, Odds]
    worn: frozenset[Card]
    """The cards that are certainly on some head."""
    deals: float
    """How many deals fit, as precisely as the odds; 0 if they were not counted."""
    precision: Literal["exact", "estimate", "none"] = "exact"
    on_any: Sequence[float] = ()
    """For each card, the odds that some head wears it, where those are not just the sum over the heads."""

    def on_any_head(self) -> Odds:
        """The odds that each card is being worn by somebody."""
        totals = {card: sum(odds.get(card, 0) for odds in self.odds.values()) for card in DECK}
        possible = {card: total for card, total in totals.items() if total}
        if self.on_any:
            possible = {card: self.on_any[card] or _LEAST_ODDS for card in possible}
        return {card: 1.0 if card in self.worn else min(odds, NEARLY) for card, odds in possible.items()}


def _unseen(evidence: Evidence) -> int:
    """The mask of cards that are not known to be on a head."""
    return EVERY_CARD & ~mask_of(evidence.known.values())


def _constrained(evidence: Evidence) -> list[Seat]:
    """The open seats that must be counted together.

    From one deck, those are all about which anything is known, and the others take whatever cards are left.
    With separate decks, only a tie makes one head depend on another.
    """
    tied = {seat for clue in evidence.ties for seat in clue.seats}
    if not evidence.one_deck:
        return [seat for seat in evidence.open if seat in tied]
    return [seat for seat, mask in evidence.open.items() if seat in tied or mask != _unseen(evidence)]


def _completed(
    evidence: Evidence,
    counted: Mapping[Seat, Sequence[float]],
    deals: float,
    on_counted: Sequence[float] = (0,) * 52,
) -> Heads:
    """The odds for every head, from those of the counted ones and of each card being on any of them."""
    odds: dict[Seat, Odds] = {seat: {card: 1.0} for seat, card in evidence.known.items()}
    odds |= {seat: {card: row[card] for card in DECK if row[card]} for seat, row in counted.items()}
    if evidence.one_deck:
        return _with_cards_left_over(evidence, odds, deals)
    return _with_own_decks(evidence, odds, deals, on_counted)


def _with_cards_left_over(evidence: Evidence, odds: dict[Seat, Odds], deals: float) -> Heads:
    """Add the heads that have no odds yet, which share what the others leave of the one deck."""
    taken = [sum(each.get(card, 0) for each in odds.values()) for card in DECK]
    # An exact count has under 10⁸ deals, so a card that any of them leaves out falls well short of 1.
    worn = frozenset(card for card in DECK if taken[card] > 1 - 1e-12)
    left = 52 - len(odds)
    free = [seat for seat in evidence.open if seat not in odds]
    for seat in free:
        odds[seat] = {card: (1 - taken[card]) / left for card in DECK if card not in worn}
    return Heads(odds, worn, deals * perm(left, len(free)))


def _with_own_decks(
    evidence: Evidence, odds: dict[Seat, Odds], deals: float, on_counted: Sequence[float]
) -> Heads:
    """Add the heads that have no odds yet, each of which draws from its own cards, whatever the others do."""
    free = {seat: cards_in(mask) for seat, mask in evidence.open.items() if seat not in odds}
    odds |= {seat: dict.fromkeys(cards, 1 / len(cards)) for seat, cards in free.items()}
    worn = frozenset((*evidence.known.values(), *(card for card in DECK if on_counted[card] == 1)))
    on_none = ((1 - on_counted[card]) * prod(1 - odds[seat].get(card, 0) for seat in free) for card in DECK)
    return Heads(odds, worn, deals * prod(map(len, free.values())), on_any=[1 - each for each in on_none])


def _counted(evidence: Evidence, most_rows: int) -> Heads:
    """Exact odds, by counting deals. Raises Contradiction if none fits, and OverBudget past `most_rows`."""
    seats = _constrained(evidence)
    if len(seats) <= 1:
        masks = {seat: evidence.open[seat] for seat in seats}
        rows = {
            seat: [(mask >> card & 1) / mask.bit_count() for card in DECK] for seat, mask in masks.items()
        }
        return _completed(evidence, rows, masks[seats[0]].bit_count() if seats else 1)
    from companion.games.deck_head.deduction.counting import count

    found = count(evidence, seats, most_rows)
    if not found.deals:
        raise Contradiction
    return _completed(evidence, found.odds, found.deals, found.on_any)


def _found_depth_first(evidence: Evidence, most_work: float) -> bool | None:
    """Whether a depth-first search finds a deal. None if that is left to counting and the solver."""
    seats = _constrained(evidence)
    if len(seats) <= FEW_HEADS:
        return None
    from companion.games.deck_head.deduction.depth_first import any_deal_fits

    return any_deal_fits(evidence, seats, most_work)


def solve(evidence: Evidence, effort: Effort) -> Heads:
    """The odds for every head: counted if that is within the effort, or else searched for and estimated.

    Raises Contradiction if no deal fits.
    """
    if (
        _found_depth_first(evidence, DEPTH_FIRST_WORK / 20 if effort is Effort.QUICK else DEPTH_FIRST_WORK)
        is False
    ):
        raise Contradiction
    try:
        return _counted(evidence, ROWS[effort])
    except OverBudget:
        if effort is Effort.QUICK:
            raise
    from companion.games.deck_head.deduction.search import searching

    with searching(evidence, EXACT_PATIENCE if effort is Effort.EXACT else 1) as search:
        masks, needed, decided = search.possible()
    if masks != evidence.open:
        evidence = evidence.narrowed(masks)
        with suppress(OverBudget):
            return _counted(evidence, ROWS[effort])
    even = {seat: [1 / mask.bit_count()] * 52 for seat, mask in evidence.open.items()}
    heads = Heads(
        _held_to(evidence, even), frozenset((*evidence.known.values(), *cards_in(needed))), 0, "none"
    )
    return _estimated(evidence, heads) if decided and effort is not Effort.POSSIBLE else heads


def _held_to(evidence: Evidence, rows: Mapping[Seat, Sequence[float]]) -> dict[Seat, Odds]:
    """Rough odds, kept to precisely the possible cards, and off 0 and 1 unless those are proved."""
    odds: dict[Seat, Odds] = {seat: {card: 1.0} for seat, card in evidence.known.items()}
    for seat, mask in evidence.open.items():
        odds[seat] = {
            card: min(max(rows[seat][card], _LEAST_ODDS), 1 - _LEAST_ODDS) for card in cards_in(mask)
        }
    return odds


def _estimated(evidence: Evidence, possible: Heads) -> Heads:
    """Add odds to what is possible, from a sample of the deals. Too small a sample has no precision."""
    from companion.games.deck_head.deduction.counting import count

    for most_rows in SAMPLED_ROWS:
        found = count(evidence, _constrained(evidence), most_rows, thin=True)
        if enough := found.independent is None or found.independent >= ENOUGH_DEALS:
            break
    if not found.deals:
        return possible
    rough = _completed(evidence, found.odds, found.deals, found.on_any)
    rows = {seat: [odds.get(card, 0) for card in DECK] for seat, odds in rough.odds.items()}
    held = _held_to(evidence, rows)
    return replace(rough, odds=held, worn=possible.worn, precision="estimate" if enough else "none")


def can_be(evidence: Evidence, masks: Mapping[Seat, int]) -> bool:
    """Whether a deal fits that holds these seats to these cards. False only if that is proved."""
    try:
        evidence = evidence.narrowed(masks) if masks else evidence
        if not evidence.ties and all(
            mask.bit_count() >= len(evidence.open) for mask in evidence.open.values()
        ):
            return True
        if (fits := _found_depth_first(evidence, DEPTH_FIRST_WORK)) is not None:
            return fits
        with suppress(OverBudget):
            return _counted(evidence, ROWS[Effort.POSSIBLE]).deals > 0
    except Contradiction:
        return False
    from companion.games.deck_head.deduction.search import searching

    with searching(evidence) as search, suppress(OverBudget):
        return search.deal() is not None
    return True
