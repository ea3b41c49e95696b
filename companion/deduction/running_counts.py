"""The states of the count in `layers`, and what dealing a card does to them.

While cards are dealt, each bin and bound has a *running count* of how many more it may take. A state is all
of those, packed into the bit fields of an integer. A field exists only from the count's first card to its
last, and its bits are then used again.

Each field lies under a guard bit. Taking too many borrows from the guard, and adding a batch's `tight`
carries into it when too few cards are left to satisfy the count. So one addition and one mask test every
constraint at once.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb, factorial
from typing import NamedTuple

from companion.deduction.reduction import Reduced

WORD = 64
_USABLE_BITS = 62


@dataclass(slots=True, eq=False)
class RunningCount:
    """A bin, a bound or a pool of bins, and where its field lies in a state."""

    source: int
    """Its place in `Reduced.all_bounds`; for a pool, that of one of its parts."""
    pile: int
    cards: int
    """Its cards that are yet to be dealt."""
    least: int
    most: int
    label: int = -1
    """What a card dealt to this bin is marked with: its pile, or a higher number for a pool."""
    flag: int = 0
    """1 for "not all of these" and -1 for "at least one". Each needs one bit, which says "not met yet"."""
    shift: int = -1
    """Where its field starts, once it has one."""
    bits: int = 0


Labels = tuple[int, ...]
"""Where a batch's cards go, in no particular order."""
Placing = tuple[int, int, int, Labels]
"""What to add to a state, the bits to clear in it, the ways to do so, and the labels."""


class Batch(NamedTuple):
    """Every way to deal some interchangeable cards."""

    cards: int
    placings: list[Placing]
    tight: int
    """What to add to a state so that a count which can no longer be met sets its guard."""
    guards: int
    """The bits that are set in a state only if it breaks a constraint."""
    spent: int
    """The fields to wipe afterwards."""


class Pooling(NamedTuple):
    """Bins that the remaining cards cannot tell apart, and which go on as one."""

    pool: RunningCount
    parts: Sequence[RunningCount]
    cards: int
    """The cards that were yet to be dealt when the bins were pooled."""


class RunningCounts:
    """The running counts that are not finished, as the cards are dealt. Pile `apart` is never pooled."""

    def __init__(self, reduced: Reduced, apart: int | None = None) -> None:
        self.bins: list[RunningCount] = []
        self.bounds: list[RunningCount] = []
        self.apart = apart
        self.marks: dict[int, int] = {}
        """For each card that pile `apart` may get, the bit that stays set in the states where it did."""
        self.words = 1
        self._top = 0
        self._free: dict[int, list[int]] = {}
        self._labels = len(reduced.may)
        for source, (pile, cards, size) in enumerate(reduced.bins):
            self.bins.append(RunningCount(source, pile, cards, size, size, pile))
        for source, (pile, cards, least, most) in enumerate(reduced.bounds, len(self.bins)):
            count = cards.bit_count()
            flag = 1 if (least, most) == (0, count - 1) else -1 if (least, most) == (1, count) else 0
            self.bounds.append(RunningCount(source, pile, cards, least, most, flag=flag))

    def _allot(self, bits: int) -> int:
        """Find room in the state for a field of so many bits, and give where it starts."""
        if free := self._free.get(bits):
            return free.pop()
        if self._top % WORD + bits > _USABLE_BITS:
            self._top = self.words * WORD
            self.words += 1
        self._top += bits
        return self._top - bits

    def _open(self, running: RunningCount) -> None:
        """Give a running count its field."""
        running.bits = 1 if running.flag else running.most.bit_length() + 1
        running.shift = self._allot(running.bits)

    def _release(self, running: RunningCount) -> None:
        """Free a running count's field for another."""
        if running.bits:
            self._free.setdefault(running.bits, []).append(running.shift)

    def poolings(self) -> Iterator[Pooling]:
        """Pool the bins that have the same cards to come and no bound on them, and yield each pooling."""
        if len({each.cards for each in self.bins}) == len(self.bins):
            return
        bound: dict[int, int] = {} if self.apart is None else {self.apart: -1}
        for running in self.bounds:
            bound[running.pile] = bound.get(running.pile, 0) | running.cards
        alike: dict[int, list[RunningCount]] = {}
        for running in self.bins:
            if not running.cards & bound.get(running.pile, 0):
                alike.setdefault(running.cards, []).append(running)
        for cards, parts in alike.items():
            if len(parts) > 1:
                size = sum(part.most for part in parts)
                pool = RunningCount(parts[0].source, -1, cards, size, size, self._labels)
                self._labels += 1
                self.bins = [each for each in self.bins if each not in parts] + [pool]
                if any(part.bits for part in parts):
                    for part in parts:
                        self._release(part)
                    self._open(pool)
                yield Pooling(pool, parts, cards)

    def batch(self, cards: int, most_placings: int) -> int:
        """Take as many of these interchangeable cards as can be dealt at once in about so many placings."""
        count = cards.bit_count()
        if count == 1:
            return cards
        piles = [each.pile for each in self.bins if each.cards & cards]
        while count > 1 and (self.apart in piles or comb(count + len(piles) - 1, count) > most_placings):
            cards &= cards - 1
            count -= 1
        return cards

    def deal(self, cards: int) -> Batch:
        """Move the counts past these cards, and give every way to place them, with the masks that test it."""
        count = cards.bit_count()
        opening = tight = guards = spent = 0
        bounds = [each for each in self.bounds if each.cards & cards]
        options = []
        finished = []
        for place in self.bins:
            if not place.cards & cards:
                continue
            least, most, unit, unless_all, unless_none = 0, count, 0, 0, 0
            for running in (
                (place, *[each for each in bounds if each.pile == place.pile]) if bounds else (place,)
            ):
                running.cards ^= cards
                left = running.cards.bit_count()
                if running.most < most:
                    most = running.most
                if not left:
                    finished.append(running)
                if not running.bits:
                    if running.least - left > least:
                        least = running.least - left
                    if not left:
                        continue
                    self._open(running)
                    opening += (1 if running.flag else running.most) << running.shift
                one = 1 << running.shift
                if running.flag:
                    unless_all |= one * (running.flag > 0)
                    unless_none |= one * (running.flag < 0)
                    guards |= 0 if left else one
                    continue
                guard = one << (running.bits - 1)
                unit += one
                guards |= guard
                limit = (left + running.most - running.least + 1) << running.shift
                if limit < guard:
                    tight += guard - limit
                if not left and running.least < running.most:
                    spent |= guard - one
            if place.pile == self.apart:
                self.marks[cards] = self._allot(1)
                unit -= 1 << self.marks[cards]
            options.append((place.label, least, most, unit, unless_all, unless_none))
        if finished:
            for running in finished:
                self._release(running)
            self.bins = [each for each in self.bins if each.cards]
            self.bounds = [each for each in self.bounds if each.cards]
        return Batch(cards, _placings(options, count, opening), tight, guards, spent)


def _placings(options: list[tuple[int, int, int, int, int, int]], count: int, opening: int) -> list[Placing]:
    """List every way to share out `count` cards among the options, within the limits of each.

    An option is a bin: its label, the least and most that it may take, what each card takes from the state,
    and the flags that are met unless it takes all, and unless it takes none.
    """
    if count == 1:
        return _placings_of_one(options, opening)
    partial: list[Placing] = [(opening, 0, factorial(count), ())]
    room = sum([option[2] for option in options])
    for label, least, most, unit, unless_all, unless_none in options:
        room -= most
        grown = []
        for add, clear, ways, labels in partial:
            left = count - len(labels)
            taken = least if least > left - room else left - room
            while taken <= most and taken <= left:
                met = (unless_all if taken < count else 0) | (unless_none if taken else 0)
                grown.append(
                    (add - taken * unit, clear | met, ways // factorial(taken), labels + (label,) * taken)
                )
                taken += 1
        partial = grown
    return partial


def _placings_of_one(options: list[tuple[int, int, int, int, int, int]], opening: int) -> list[Placing]:
    """List the placings of a single card, which is the usual case. Seeded deals follow their order."""
    missed = owed = 0
    for option in options:
        missed += option[4]
        owed += option[1]
    return [
        (opening - unit, missed - unless_all | unless_none, 1, (label,))
        for label, least, most, unit, unless_all, unless_none in options
        if most and least == owed
    ]
