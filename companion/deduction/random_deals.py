"""Random deals from a finished count, each as likely as any other.

A deal is a path through the count's layers. Starting at the end, and choosing each edge in proportion to the
ways that lead along it, gives every path the same chance. So no deal is ever drawn and thrown away.
"""

import numpy as np
from numpy.typing import NDArray

from companion.cards import cards_in
from companion.deduction.layers import Count, Floats, Indices, Layer
from companion.deduction.running_counts import Batch, Pooling
from companion.jobs.budget import look_up

Deals = NDArray[np.int8]
"""A row for each deal, giving the pile of each card."""


def draw(count: Count, number: int, rng: np.random.Generator) -> Deals:
    """Draw `number` deals at once, by walking back from the last layer."""
    start = np.zeros(max(count.reduced.may).bit_length(), np.int8)
    for pile, cards in enumerate(count.reduced.may):
        start[list(cards_in(cards))] = pile
    deals = np.tile(start, (number, 1))
    states = _pick(count.ways / count.ways.sum(), rng.random(number))
    for layer in reversed(count.layers):
        look_up()
        edges = states if layer.target is None else _edges_into(layer, states, rng)
        if isinstance(layer.cause, Batch):
            assert layer.placing is not None
            labels = np.array([labels for *_, labels in layer.cause.placings], np.int8)
            deals[:, cards_in(layer.cause.cards)] = labels[layer.placing[edges]]
        elif isinstance(layer.cause, Pooling):
            assert layer.rooms is not None
            _share_out(deals, layer.cause, layer.rooms[:, edges], rng)
        states = layer.source[edges]
    for pooling in reversed(count.fixed):
        _share_out(deals, pooling, np.array([[part.most] for part in pooling.parts]), rng)
    for cards in count.order:
        if cards & cards - 1:
            deals[:, cards_in(cards)] = deals.take(_shuffled(deals, cards, rng))
    return deals


def _pick(shares: Floats, points: Floats) -> Indices:
    """Lay the shares end to end, and give the index of the one in which each point falls."""
    return np.minimum(shares.cumsum().searchsorted(points, "right"), len(shares) - 1)


def _edges_into(layer: Layer, states: Indices, rng: np.random.Generator) -> Indices:
    """Choose an edge into each of these states, in proportion to its ways."""
    assert layer.target is not None
    ways = layer.carry(layer.before)
    # The edges into each state are given shares that sum to 1, so state n's lie between n and n + 1.
    # The margin keeps a rounding error from choosing an edge of the state next door.
    points = states + rng.uniform(1e-6, 1 - 1e-6, len(states))
    return _pick(ways / layer.gather(ways)[layer.target], points)


def _shuffled(deals: Deals, cards: int, rng: np.random.Generator) -> Indices:
    """Give, for each deal, the flat positions of these cards in a random order."""
    columns = np.array(cards_in(cards), np.uint32)
    keys = rng.integers(0, 1 << 32, (len(deals), len(columns)), np.uint32) << 6 | columns
    keys.sort(axis=1)
    positions: Indices = (keys & 63).astype(np.intp) + np.arange(0, deals.size, deals.shape[1])[:, None]
    return positions


def _share_out(deals: Deals, pooling: Pooling, rooms: Indices, rng: np.random.Generator) -> None:
    """Give the cards marked for a pool to its parts at random, as many to each as it had room for."""
    flat = deals.reshape(-1)
    positions = _shuffled(deals, pooling.cards, rng).reshape(-1)
    pooled = positions[flat[positions] == pooling.pool.label]
    labels = np.array([part.label for part in pooling.parts], np.int8)
    times = np.broadcast_to(rooms.T.astype(np.intp), (len(deals), len(labels)))
    flat[pooled] = np.tile(labels, len(deals)).repeat(times.reshape(-1))
