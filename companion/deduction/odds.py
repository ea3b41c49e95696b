"""Each card's odds for each pile, from a finished count.

Only sums and products of positive numbers are used, so a place has odds of 0 just when no path leads there.
"""

import numpy as np

from companion.cards import cards_in
from companion.deduction.board import unsettled
from companion.deduction.layers import Count, Floats, Layer
from companion.deduction.tallies import Pooling, Step

Shares = dict[int, float]
"""How a card marked with some label is shared among piles, or among other labels."""


def odds_of(count: Count) -> list[dict[int, float]]:
    """For each pile, the cards that some counted deal puts there, with their odds."""
    loose = unsettled(count.board.may)
    odds = [dict.fromkeys(cards_in(cards & ~loose), 1.0) for cards in count.board.may]
    fixed = {pool.label: parts for pool, parts, _ in count.fixed}
    dealt = _dealt(count)
    for cards in count.order:
        # Interchangeable cards have the same odds, so their steps are averaged.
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
    """For each layer, the ways to finish from each of its later states."""
    futures = [np.ones(len(count.ways))]
    for layer in count.layers[:0:-1]:
        after = futures[-1] if layer.target is None else futures[-1][layer.target]
        edges = after if layer.gain is None else after * layer.gain
        futures.append(np.bincount(layer.source, edges, len(layer.before)).astype(np.float64, copy=False))
    return futures[::-1] if count.layers else []


def _dealt(count: Count) -> dict[int, Shares]:
    """For each step's cards, the weight of their going to each pile or fixed pool.

    A card dealt to a pool belongs to each part in proportion to the room that the part had at the pooling.
    That differs from state to state, so each part's share of the ways is carried forward beside them.
    """
    dealt: dict[int, Shares] = {}
    pools: dict[int, dict[int, Floats]] = {}
    waiting: dict[int, int] = {}
    for layer, future in zip(count.layers, _futures(count), strict=True):
        edges = {
            pool: {label: layer.carry(ways) for label, ways in parts.items()} for pool, parts in pools.items()
        }
        if isinstance(layer.cause, Pooling):
            edges[layer.cause.pool.label] = _pooled(layer, layer.cause, edges)
            waiting[layer.cause.pool.label] = layer.cause.cards
        elif isinstance(layer.cause, Step):
            after = future if layer.target is None else future[layer.target]
            dealt[layer.cause.cards] = _step_shares(layer, layer.cause, after, edges)
            waiting = {pool: cards & ~layer.cause.cards for pool, cards in waiting.items()}
        pools = {
            pool: {label: layer.gather(ways) for label, ways in parts.items()}
            for pool, parts in edges.items()
            if waiting[pool]
        }
    return dealt


def _pooled(layer: Layer, pooling: Pooling, edges: dict[int, dict[int, Floats]]) -> dict[int, Floats]:
    assert layer.rooms is not None
    fractions = layer.rooms / np.maximum(layer.rooms.sum(0), 1)
    whole = layer.carry(layer.before)
    shares: dict[int, Floats] = {}
    for part, fraction in zip(pooling.parts, fractions, strict=True):
        for label, ways in edges.pop(part.label, {part.label: whole}).items():
            shares[label] = shares[label] + ways * fraction if label in shares else ways * fraction
    return shares


def _step_shares(layer: Layer, step: Step, after: Floats, edges: dict[int, dict[int, Floats]]) -> Shares:
    def by_move(ways: Floats) -> list[float]:
        assert layer.move is not None
        weights: list[float] = np.bincount(layer.move, ways * after, len(step.moves)).tolist()
        return weights

    shares: Shares = {}
    for move, weight in zip(step.moves, by_move(layer.carry(layer.before)), strict=True):
        for label in move.labels:
            shares[label] = shares.get(label, 0.0) + weight
    for pool, parts in edges.items():
        if shares.pop(pool, 0):
            taken = [move.labels.count(pool) for move in step.moves]
            for label, ways in parts.items():
                weight = sum(cards * each for cards, each in zip(taken, by_move(ways), strict=True))
                shares[label] = shares.get(label, 0.0) + weight
    return shares
