"""A proof that answers about long sums clash, which a search would meet only once every head was dealt.

An answer about a sum of + and − is a linear inequality. If no values fit those, even in fractions, then a few
of them add up, by weight, to one that cannot hold. Floats only suggest the weights; integers check them.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.cards import cards_in
from companion.games.deck_head.deduction.evidence import Clue, Evidence
from companion.games.deck_head.entries import Compare, Operation, Sum, Worn
from companion.jobs.budget import charge
from companion.record import Seat

Floats = NDArray[np.float64]
_ROUNDS = 60
_NEARLY_NOTHING = 1e-9


class _AtLeast(NamedTuple):
    """The heads' values, each taken so many times, come to at least `least`."""

    times: dict[Seat, int]
    least: int
    clue: Clue | None = None


def _add(total: Sum, sign: int, times: dict[Seat | None, int]) -> bool:
    """Numbers are added up under None. False if the sum is not linear."""
    if isinstance(total, Operation):
        right = {"+": sign, "-": -sign}.get(total.sign)
        return right is not None and _add(total.left, sign, times) and _add(total.right, right, times)
    seat, amount = (total.seat, sign) if isinstance(total, Worn) else (None, sign * total)
    times[seat] = times.get(seat, 0) + amount
    return True


def _inequalities(clue: Clue) -> Iterator[_AtLeast]:
    excess: dict[Seat | None, int] = {clue.asker: 1}
    if not isinstance(clue.question, Compare) or not _add(clue.question.total, -1, excess):
        return
    ways = {
        ("higher than", True): [(1, 1)],
        ("higher than", False): [(-1, 0)],
        ("lower than", True): [(-1, 1)],
        ("lower than", False): [(1, 0)],
        ("equal to", True): [(1, 0), (-1, 0)],
    }
    for sign, least in ways.get((clue.question.relation, clue.yes), ()):
        times = {seat: sign * each for seat, each in excess.items() if seat is not None}
        yield _AtLeast(times, least - sign * excess.get(None, 0), clue)


def _weights(columns: Floats, goal: Floats) -> Floats:
    """None negative, and bringing the columns' sum nearest to the goal (Lawson and Hanson)."""
    weights = np.zeros(columns.shape[1])
    for _ in range(_ROUNDS):
        charge(150 + columns.size / 500)
        pull = (goal - columns @ weights) @ columns
        if pull.max() < _NEARLY_NOTHING:
            break
        used = np.append(np.flatnonzero(weights), pull.argmax())
        while len(used) and (best := np.linalg.lstsq(columns[:, used], goal)[0]).min() < 0:
            now = weights[used]
            reach = np.where(best < 0, now / np.maximum(now - best, _NEARLY_NOTHING), np.inf)
            weights[used] = np.maximum(now + reach.min() * (best - now), 0)
            weights[used[reach.argmin()]] = 0
            used = np.delete(used, reach.argmin())
        weights[used] = best if len(used) else 0
    return weights


def clashing(evidence: Evidence) -> set[Clue]:
    """Ties that cannot all hold, given the cards that each head could wear. Finding none proves nothing."""
    charge(100 + 15 * len(evidence.ties))
    rows = [row for clue in evidence.ties for row in _inequalities(clue)]
    if not rows:
        return set()
    masks = {**{seat: 1 << card for seat, card in evidence.known.items()}, **evidence.open}
    values = {seat: sorted(card % 13 + 1 for card in cards_in(mask)) for seat, mask in masks.items()}
    for seat, own in values.items():
        rows += [_AtLeast({seat: 1}, own[0]), _AtLeast({seat: -1}, -own[-1])]
    columns = np.array([[*(row.times.get(seat, 0) for seat in values), row.least] for row in rows], float).T
    columns[-1] -= 7 * columns[:-1].sum(axis=0)  # From the middle value, where floats are best behaved.
    lengths = np.maximum(np.linalg.norm(columns, axis=0), 1)
    weights = _weights(columns / lengths, np.eye(len(columns))[-1]) / lengths
    whole = np.rint(weights / max(weights.max(), _NEARLY_NOTHING) * 2**30).astype(np.int64).tolist()
    chosen = [(row, weight) for row, weight in zip(rows, whole, strict=True) if weight > 0 and row.clue]
    times: Counter[Seat] = Counter()
    for row, weight in chosen:
        times.update({seat: weight * each for seat, each in row.times.items()})
    most = sum(max(each * values[seat][0], each * values[seat][-1]) for seat, each in times.items())
    proved = most < sum(weight * row.least for row, weight in chosen)
    return {row.clue for row, _ in chosen if row.clue} if proved else set()
