"""Counting the deals that fit, without listing them.

Deal the cards out in some order, trying each in every pile that could take it. Part of the way through, all
that matters for the rest is how many more cards each constraint may take. That is a *state*. Part-deals with
the same state have the same future, so they are merged, and only their number is kept: the state's *ways*.
The states after each step are a *layer*, and an *edge* leads from a state to one in the next layer. Every
deal that fits is a path through the layers, and the ways of the last layer add up to their number.

`running_counts` packs a state into integers, and NumPy works on a whole layer at once. The edges are kept,
for `odds` and `random_deals` to walk back along.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from companion.deduction.layer_sampling import LayerSampler
from companion.deduction.reduction import Reduced
from companion.deduction.running_counts import WORD, Batch, Pooling, RunningCount, RunningCounts
from companion.errors import OverBudget
from companion.jobs.budget import charge

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Indices = NDArray[np.integer]

_FACTORIALS = np.array([float(factorial(number)) for number in range(128)])
_SCRAMBLE = 0x1E3779B97F4A7C15
# Below these sizes, NumPy's cost for each call outweighs its cost for each state.
_FEW_STATES = 48
_FEW_TRIES = 600
_MOST_PLACINGS = 40
_MANY_EDGES = 15_000
_SHORT_STATE = 3
# A layer takes several times as much memory while it is built as it does afterwards.
_WIDEST_SHARE = 5
_ALWAYS_SAFE = 500_000


def sums(groups: Indices, values: Floats, length: int = 0) -> Floats:
    """Add up the values in each group."""
    return np.bincount(groups, values, length)  # type: ignore[return-value]


@dataclass(slots=True)
class Layer:
    """Edges from the states of one layer to those of the next."""

    cause: Batch | Pooling | None
    """The step that was taken: dealing a batch, pooling some bins or, if None, sampling."""
    before: Floats
    """The ways to reach each earlier state."""
    source: Indices
    """For each edge, the earlier state that it leaves."""
    placing: Indices | None = None
    """For each edge of a batch, which of its placings it is."""
    gain: Floats | None = None
    """What each edge multiplies the ways by, if not 1."""
    rooms: Indices | None = None
    """For a pooling, the cards that each part lacks (rows) on each edge."""
    target: Indices | None = None
    """For each edge, the later state that it reaches, in rising order. None if each has its own."""

    def carry(self, ways: Floats) -> Floats:
        """Turn a value for each earlier state into one for each edge."""
        return ways[self.source] if self.gain is None else ways[self.source] * self.gain

    def gather(self, ways: Floats) -> Floats:
        """Add up a value for each edge into one for each later state."""
        return ways if self.target is None else sums(self.target, ways)


class Count:
    """Every deal that fits a reduced puzzle, as paths through layers of states.

    With `apart`, the last layer has a state for each hand of that pile. With `states`, wider layers are
    sampled to about so many. Without, OverBudget is raised before more than `work` placings are tried.
    """

    def __init__(
        self, reduced: Reduced, order: list[int], apart: int | None, *, work: int = 0, states: int = 0
    ) -> None:
        self.reduced = reduced
        self.order = order
        self.layers: list[Layer] = []
        self.fixed: list[Pooling] = []
        """Poolings of bins that had no card yet, which are the same in every state."""
        self.exact = True
        self.ways: Floats = np.ones(1)
        self._scale = 1
        self._work = 0
        self._states: list[Ints] = [np.zeros(1, np.int64)]
        self._running = RunningCounts(reduced, apart)
        self._most_work, self._most_states = work, states
        self._sampler: LayerSampler | None = None
        for cards in self.order:
            for pooling in self._running.poolings():
                self._pool(pooling)
            while cards and len(self.ways):
                batch = self._running.batch(cards, min(_MOST_PLACINGS, _FEW_TRIES // len(self.ways)))
                self._afford(batch)
                charge(100 + len(self.ways) * (1 + self._running.words) / 2)
                self._deal(self._running.deal(batch))
                cards ^= batch
            if not len(self.ways):
                break

    @property
    def total(self) -> float:
        """How many deals fit. If the count was sampled it is an estimate, and 0 proves nothing."""
        return float(np.add.reduce(self.ways)) * self._scale

    def hands(self) -> dict[int, float]:
        """Give the odds of each set of unsettled cards that the pile kept apart may have."""
        hands = np.zeros(len(self.ways), np.int64)
        for card, shift in self._running.marks.items():
            hands += (self._states[shift // WORD] >> shift % WORD & 1) * card
        odds: dict[int, float] = {}
        for hand, share in zip(hands.tolist(), (self.ways / self.ways.sum()).tolist(), strict=True):
            odds[hand] = odds.get(hand, 0.0) + share
        return odds

    def _field(self, running: RunningCount) -> Ints:
        """Read one running count out of every state."""
        return self._states[running.shift // WORD] >> running.shift % WORD & (1 << running.bits) - 1

    def _words(self, numbers: Sequence[int]) -> Sequence[Sequence[int]]:
        """Cut packed numbers, which may be negative in any field, into a row for each word of the state."""
        words = self._running.words
        if words == 1:
            return (numbers,)
        while len(self._states) < words:
            self._states.append(np.zeros(len(self.ways), np.int64))
        half = 1 << WORD - 1
        bias = sum(half << word * WORD for word in range(words))
        return [
            [(each + bias >> word * WORD) % (2 * half) - half for each in numbers] for word in range(words)
        ]

    def _afford(self, cards: int) -> None:
        """Keep within the limits before dealing these cards: sample the layer, or raise OverBudget."""
        if self._most_states:
            # Very long states, which take hundreds of constraints, cost time and memory in proportion.
            most = self._most_states * _SHORT_STATE // max(_SHORT_STATE, self._running.words) or 1
            if len(self.ways) > most:
                self._sample(most)
            return
        placings = len([each for each in self._running.bins if each.cards & cards])
        tries = len(self.ways) * placings * (1 + self._running.words) // 2
        self._work += tries
        if self._work > self._most_work or tries > max(self._most_work // _WIDEST_SHARE, _ALWAYS_SAFE):
            raise OverBudget

    def _sample(self, most: int) -> None:
        """Cut the layer down to about `most` states, which makes the count an estimate."""
        self.exact = False
        self._sampler = self._sampler or LayerSampler(self.reduced)
        counts = (*self._running.bins, *self._running.bounds)
        kept, gain = self._sampler.choose(self.ways, counts, self._field, most)
        self.layers.append(Layer(None, self.ways, kept, gain=gain))
        self.ways = self.ways[kept] * gain
        self._states = [word[kept] for word in self._states]

    def _pool(self, pooling: Pooling) -> None:
        """Add the parts' fields into the pool's, and multiply by the ways to share its cards among them."""
        pool, parts, _ = pooling
        if not pool.bits:
            self._scale *= factorial(pool.most) // prod(factorial(part.most) for part in parts)
            self.fixed.append(pooling)
            return
        rooms = np.empty((len(parts), len(self.ways)), np.int64)
        for row, part in enumerate(parts):
            rooms[row] = self._field(part) if part.bits else part.most
        room = np.add.reduce(rooms)
        wiped = sum((1 << part.bits) - 1 << part.shift for part in parts if part.bits)
        for index, (mask,) in enumerate(self._words([wiped])):
            self._states[index] &= ~mask
        self._states[pool.shift // WORD] |= room << pool.shift % WORD
        gain = _FACTORIALS[room] / np.multiply.reduce(_FACTORIALS[rooms])
        self._advance(Layer(pooling, self.ways, np.arange(len(room)), gain=gain, rooms=rooms))

    def _deal(self, batch: Batch) -> None:
        """Add the layer in which a batch of cards is dealt."""
        if not batch.placings:
            self.ways = self.ways[:0]
            return
        self._advance(self._try_placings(batch))

    def _try_placings(self, batch: Batch) -> Layer:
        """Replace the states with the outcome of each placing that breaks no constraint."""
        adds, clears, ways, _ = zip(*batch.placings, strict=True)
        tests = self._words((batch.tight, batch.guards, batch.spent))
        tried = []
        broken: Ints | None = None
        for word, add, clear, (tight, guards, spent) in zip(
            self._states, self._words(adds), self._words(clears), tests, strict=True
        ):
            after = np.array(add, np.int64)[:, None] + word
            if any(clear):
                after &= ~np.array(clear, np.int64)[:, None]
            if tight:
                faults = after + tight
                faults |= after
                faults &= guards
            else:
                faults = after & guards
            if spent:
                after &= ~spent
            tried.append(after)
            broken = faults if broken is None else broken | faults
        assert broken is not None
        sound = np.logical_not(broken)
        placing, source = sound.nonzero()
        self._states = [after[sound] for after in tried]
        gain = np.array(ways, np.float64)[placing] if max(ways) > 1 else None
        return Layer(batch, self.ways, source, placing, gain)

    def _advance(self, layer: Layer) -> None:
        """Make a layer the latest, and work out the ways to reach its states."""
        if len(layer.source) > _MANY_EDGES:
            _shrink(layer)
        if len(layer.source) > _FEW_STATES:
            self._merge(layer)
        self.ways = layer.gather(layer.carry(self.ways))
        self.layers.append(layer)

    def _merge(self, layer: Layer) -> None:
        """Merge equal states, and sort the layer's edges by the state that they now reach."""
        order = _grouping(self._states)
        words = [word[order] for word in self._states]
        fresh = np.empty(len(order), np.bool_)
        fresh[0] = False
        np.not_equal(words[0][1:], words[0][:-1], out=fresh[1:])
        for word in words[1:]:
            fresh[1:] |= word[1:] != word[:-1]
        layer.target = fresh.cumsum(dtype=layer.source.dtype)
        fresh[0] = True
        self._states = [word[fresh] for word in words]
        layer.source = layer.source[order]
        if layer.placing is not None:
            layer.placing = layer.placing[order]
        if layer.gain is not None:
            layer.gain = layer.gain[order]
        if layer.rooms is not None:
            layer.rooms = layer.rooms[:, order]


def _grouping(words: list[Ints]) -> Indices:
    """Find an order that brings equal states together. A clash of hashes can only leave some unmerged."""
    if len(words) == 1:
        return words[0].argsort(kind="stable")
    keys = words[0] * _SCRAMBLE
    for word in words[1:]:
        keys = ((keys ^ keys >> 29) + word) * _SCRAMBLE
    # Sorting keys that carry their own index is several times as fast as an argsort.
    low = (1 << len(keys).bit_length()) - 1
    keys &= ~low
    keys |= np.arange(len(keys))
    keys.sort()
    return keys & low


def _shrink(layer: Layer) -> None:
    """Store a large layer's edges in narrower integers, since every layer is kept to the end."""
    layer.source = layer.source.astype(np.int32)
    if layer.rooms is not None:
        layer.rooms = layer.rooms.astype(np.int8)
    if layer.placing is not None:
        layer.placing = layer.placing.astype(np.int8)
