"""Each card's odds for each pile, from a finished count.

The count knows the ways to reach each state. A pass backwards gives the ways to finish from it, its *future*.
The deals that use an edge are the ways before it times the future after it. Adding those up over the edges
that put a card in a pile gives the deals in which it lies there.

Only sums and products of positive numbers are used, so a place has odds of 0 just when no path leads there.
"""

import numpy as np

from companion.cards import cards_in
from companion.deduction.layers import Count, Floats, Layer, sums
from companion.deduction.reduction import unsettled
from companion.deduction.running_counts import Batch, Pooling

Shares = dict[int, float]
"""How a card marked with some label is shared among piles, or among other labels."""
Carried = dict[tuple[int, int], Floats]
"""For a pool and one of its parts: the ways to reach each state, times that part's share of the pool."""


def odds_of(count: Count) -> list[dict[int, float]]:
    """Give, for each pile, the cards that some counted deal puts there, with their odds."""
    loose = unsettled(count.reduced.may)
    odds = [dict.fromkeys(cards_in(cards & ~loose), 1.0) for cards in count.reduced.may]
    fixed = {pool.label: parts for pool, parts, _ in count.fixed}
    dealt = _dealt(count)
    for cards in count.order:
        # Interchangeable cards have the same odds, so their batches are averaged.
        pending = [each for batch, shares in dealt.items() if batch & cards for each in shares.items()]
        piles: Shares = {}
        for label, share in pending:
            if label in fixed:
                size = sum(part.most for part in fixed[label])
                pending += [(part.label, share * part.most / size) for part in fixed[label]]
            elif share:
                piles[label] = piles.get(label, 0.0) + share
        total = sum(piles.values())
        members = cards_in(cards)
        for pile, share in piles.items():
            odds[pile].update(dict.fromkeys(members, share / total))
    return odds


def _futures(count: Count) -> list[Floats]:
    """Count, for each layer, the ways to finish from each of its later states."""
    futures = [np.ones(len(count.ways))]
    for layer in count.layers[:0:-1]:
        futures.append(sums(layer.source, _by_edge(layer, futures[-1]), len(layer.before)))
    return futures[::-1] if count.layers else []


def _by_edge(layer: Layer, future: Floats) -> Floats:
    """Turn the ways to finish from each later state into the ways to finish along each edge."""
    edges = future if layer.target is None else future[layer.target]
    return edges if layer.gain is None else edges * layer.gain


def _dealt(count: Count) -> dict[int, Shares]:
    """Weigh, for each batch's cards, their going to each pile or fixed pool.

    A card dealt to a pool belongs to each part in proportion to the room that the part had at the pooling.
    That differs from state to state, so each part's share of the ways is carried forward beside them.
    """
    dealt: dict[int, Shares] = {}
    carried: Carried = {}
    waiting: dict[int, int] = {}
    for layer, future in zip(count.layers, _futures(count), strict=True):
        if isinstance(layer.cause, Pooling):
            waiting[layer.cause.pool.label] = layer.cause.cards
            carried = _pooled(layer, layer.cause, carried)
            continue
        if isinstance(layer.cause, Batch):
            dealt[layer.cause.cards] = _batch_shares(layer, layer.cause, _by_edge(layer, future), carried)
            waiting = {pool: cards & ~layer.cause.cards for pool, cards in waiting.items()}
        if carried:
            carried = {
                key: layer.gather(layer.carry(ways)) for key, ways in carried.items() if waiting[key[0]]
            }
    return dealt


def _pooled(layer: Layer, pooling: Pooling, carried: Carried) -> Carried:
    """Carry the shares across a pooling, and give each of its parts a share of the new pool."""
    assert layer.rooms is not None
    room = np.maximum(layer.rooms.sum(0), 1)
    rooms = {part.label: row for part, row in zip(pooling.parts, layer.rooms, strict=True)}
    whole = {(label, label): layer.before for label in sorted(rooms.keys() - {pool for pool, _ in carried})}
    onward: Carried = {}
    for (pool, label), ways in (carried | whole).items():
        edges = layer.carry(ways)
        if pool in rooms:
            edges *= rooms[pool] / room
            pool = pooling.pool.label
        onward[pool, label] = onward.get((pool, label), 0) + layer.gather(edges)
    return onward


def _batch_shares(layer: Layer, batch: Batch, future: Floats, carried: Carried) -> Shares:
    """Weigh where one batch's cards go, from `future`, the ways to finish along each edge."""
    assert layer.placing is not None
    shares: Shares = {}
    weights = sums(layer.placing, layer.before[layer.source] * future, len(batch.placings)).tolist()
    for placing, weight in zip(batch.placings, weights, strict=True):
        for label in placing[3]:
            shares[label] = shares.get(label, 0.0) + weight
    # For each pool and earlier state: the ways to finish, times the cards that go to the pool on the way.
    into: dict[int, Floats] = {}
    for (pool, label), ways in carried.items():
        if shares.pop(pool, 0):
            taken = np.array([placing[3].count(pool) for placing in batch.placings], np.float64)
            into[pool] = sums(layer.source, taken[layer.placing] * future, len(ways))
        if pool in into:
            shares[label] = shares.get(label, 0.0) + float(np.add.reduce(ways * into[pool]))
    return shares
