"""Counting the deals that fit, when several cards are unknown.

The heads are dealt one at a time. Each row of a layer is a part of a deal, and every tie is tested as soon as
its last head is dealt. A layer that is too large is either given up or thinned at random, without bias.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.cards import cards_in
from companion.errors import OverBudget
from companion.games.deck_head.deduction.evidence import Clue, Evidence
from companion.games.deck_head.entries import Compare
from companion.games.deck_head.rules.arithmetic import terms
from companion.games.deck_head.rules.questions import about_suits, answer, kinds
from companion.jobs.budget import charge
from companion.record import Seat

USUAL_LOAD = 80
"""Every tie is tested on every row, so past this many ties the layers are kept smaller."""
WIDE_LOAD = 12
"""A tie of five or more unknown cards costs about as much as this many narrow ones."""


@dataclass(frozen=True)
class Count:
    """How many deals fit, and the odds that they give."""

    deals: float
    odds: Mapping[Seat, Sequence[float]]
    """For each seat counted, the odds of each of the 52 cards. Empty if no deal was found."""
    independent: float | None
    """After thinning, about how many independent deals the odds are worth. None if they are exact."""
    on_any: Sequence[float] = ()
    """With separate decks, the odds for each card that at least one of the seats counted wears it."""


def answers(clue: Clue, cards: Mapping[Seat, Any]) -> NDArray[np.bool_]:
    """Whether the clue holds, for arrays of cards."""
    kind: type = np.int64
    if isinstance(clue.question, Compare):
        bound = prod(term + 1 if isinstance(term, int) else 14 for term in terms(clue.question.total))
        kind = np.int64 if bound < 2**58 else object
    # At least one dimension each, or NumPy would turn a lone big number back into a fixed-width one.
    wide: dict[Seat, Any] = {seat: np.atleast_1d(cards[seat]).astype(kind) for seat in clue.seats}
    return np.asarray(answer(clue.question, clue.asker, wide) == clue.yes, dtype=bool)


def _order(evidence: Evidence, seats: Sequence[Seat]) -> list[Seat]:
    """The order in which to deal the heads: next, always the one that should leave the smallest layer.

    Each tie that a head completes is taken to halve the layer.
    """
    ties = [set(evidence.unknown_in(clue)) for clue in evidence.ties]
    charge(len(ties) * len(seats) ** 2 / 8)
    order: list[Seat] = []

    def growth(seat: Seat) -> float:
        waits = (len(tie.difference(order)) for tie in ties if seat in tie)
        return evidence.open[seat].bit_count() * prod(0.5 if wait == 1 else 0.95 for wait in waits)

    while len(order) < len(seats):
        order.append(min((seat for seat in seats if seat not in order), key=growth))
    return order


def _fitting(
    evidence: Evidence, dealt: Sequence[Seat], rows: NDArray[np.int8], seat: Seat
) -> NDArray[np.bool_]:
    """For each row, which of the 52 cards can go on the next head."""
    suits, values = np.ones((len(rows), 4), bool), np.ones((len(rows), 13), bool)
    charge(100 + len(rows) / 2 + 3 * len(evidence.ties))
    for clue in evidence.ties:
        unknown = evidence.unknown_in(clue)
        if seat in unknown and set(unknown) <= {*dealt, seat}:
            charge(100 + len(rows) * (len(unknown) / 20 if len(unknown) <= 4 else len(unknown) / 4))
            places = [dealt.index(other) for other in unknown if other != seat]
            alike = rows[:, places] // 13 * 13 if about_suits(clue.question) else rows[:, places] % 13
            # Rows are many and their kinds few, so each kind of row is answered once.
            keys = alike.astype(np.int64) @ 52 ** np.arange(len(places), dtype=np.int64)
            _, first, kind_of = np.unique(keys, return_index=True, return_inverse=True)
            cards: dict[Seat, Any] = {dealt[place]: alike[first, at, None] for at, place in enumerate(places)}
            holds = answers(clue, {**evidence.known, **cards, seat: np.array([[*kinds(clue.question)]])})
            fits = suits if about_suits(clue.question) else values
            fits &= holds[kind_of]
    allowed = np.zeros(52, bool)
    allowed[[*cards_in(evidence.open[seat])]] = True
    fitting: NDArray[np.bool_] = (suits[:, :, None] & values[:, None, :]).reshape(-1, 52) & allowed
    if evidence.one_deck:
        fitting[np.arange(len(rows))[:, None], rows] = False
    return fitting


def _deals_with_each_card(rows: NDArray[np.int8], fitting: NDArray[np.bool_]) -> NDArray[np.float64]:
    """For each card, how many deals have it on some head. A deal that has it on two counts once."""
    charge(50 + len(rows) / 5)
    ways, dealt = fitting.sum(axis=1), np.zeros_like(fitting)
    dealt[np.arange(len(rows))[:, None], rows] = True
    row, card = np.nonzero(dealt)
    deals: NDArray[np.float64] = np.bincount(card, ways[row], 52) + (fitting & ~dealt).sum(axis=0)
    return deals


def count(evidence: Evidence, seats: Sequence[Seat], most_rows: int, thin: bool = False) -> Count:
    """Count the deals to these open seats, which must include all that are tied.

    Raises OverBudget if a layer has more than `most_rows` and may not be thinned.
    """
    order = _order(evidence, seats)
    load = sum(1 if len(evidence.unknown_in(clue)) <= 4 else WIDE_LOAD for clue in evidence.ties)
    most_rows = max(1, most_rows // (1 + load // USUAL_LOAD))
    rows: NDArray[np.int8] = np.zeros((1, 0), np.int8)
    weight, families = 1.0, None
    rng = np.random.default_rng(0)
    for place, seat in enumerate(order[:-1]):
        fitting = _fitting(evidence, order[:place], rows, seat)
        size = np.count_nonzero(fitting)
        if size == 0:
            return Count(0, {}, None if families is None else 0)
        if size > most_rows and not thin:
            raise OverBudget
        chosen = np.flatnonzero(fitting)
        if size > most_rows:
            chosen = chosen[
                ((np.arange(most_rows) + rng.random(most_rows)) * size / most_rows).astype(np.int64)
            ]
            weight *= size / most_rows
        parents, cards = np.divmod(chosen, 52)
        rows = np.column_stack((rows[parents], cards.astype(np.int8)))
        if families is not None:
            families = families[parents]
        elif size > most_rows:
            families = np.arange(most_rows)
    fitting = _fitting(evidence, order[:-1], rows, order[-1])
    ways = fitting.sum(axis=1, dtype=np.int64)
    total = int(ways.sum())
    if total == 0:
        return Count(0, {}, None if families is None else 0)
    counts = [*(np.bincount(column, ways, 52) for column in rows.T), fitting.sum(axis=0, dtype=np.int64)]
    odds = {seat: (each / total).tolist() for seat, each in zip(order, counts, strict=True)}
    # Deals that descend from one row of the first thinned layer are alike, so they count as one.
    independent = None if families is None else total**2 / float((np.bincount(families, ways) ** 2).sum())
    on_any = () if evidence.one_deck else (_deals_with_each_card(rows, fitting) / total).tolist()
    return Count(total * weight, odds, independent, on_any)
