"""Cutting a puzzle down, by quick and sound rules, to the cards and constraints still in question.

The first two rules are those of a player with a pencil: a count that is full rules out its other cards, and a
count with no card to spare takes them all. Next, an exact count cuts its pile in two. If Bob holds 12 cards
and two of the 5s, he has a *bin* of two 5s and a bin of ten others. Then `matching` rules out each place that
no filling of the bins uses. These repeat until nothing changes.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.deduction.constraints import Puzzle
from companion.deduction.matching import Bin, fill, usable
from companion.jobs.budget import charge

Bound = tuple[int, int, int, int]
"""A constraint without its source: pile, cards, least, most."""
Places = Sequence[int]
"""A mask of cards for each pile. In a deal, each card is in just one."""


class Reduced(NamedTuple):
    """A puzzle after the quick rules, which just the same deals fit."""

    may: Places
    """The cards not yet ruled out of each pile, settled ones included."""
    bins: Sequence[Bin]
    """Each pile's unsettled cards, cut into parts of which it holds a known number."""
    bounds: Sequence[Bound]
    """The other constraints that still bind, over unsettled cards only."""

    def all_bounds(self) -> list[Bound]:
        """List the bins, as exact bounds, and then the other bounds."""
        return [*((pile, cards, size, size) for pile, cards, size in self.bins), *self.bounds]

    def assuming(self, *bounds: Bound) -> "Reduced | None":
        """Reduce again with some more bounds. Give None if the quick rules find a clash."""
        return _narrow(list(self.may), self.bins, [*self.bounds, *bounds])

    def within(self, places: Places) -> "Reduced | None":
        """Reduce again with only these places open. Give None if the quick rules find a clash."""
        return _narrow(list(places), self.bins, self.bounds)

    def classes(self) -> list[int]:
        """Group the unsettled cards so that no constraint tells those of one class apart."""
        classes = [unsettled(self.may)]
        for cards in {each[1] for each in (*self.bins, *self.bounds)}:
            for index in range(len(classes)):
                inside = classes[index] & cards
                if inside and inside != classes[index]:
                    classes[index] ^= inside
                    classes.append(inside)
        return sorted(filter(None, classes))

    def hubs(self) -> list[int]:
        """Find the classes that most lower limits involve, as jokers do.

        Until they are placed, those limits say little.
        """
        needy = {cards for _, cards, least, _ in self.bounds if least}
        enough = max(3, 0.7 * len(needy))
        few = (each for each in self.classes() if each.bit_count() <= 2)
        return [each for each in few if sum(bool(each & cards) for cards in needy) >= enough]


def unsettled(may: Places) -> int:
    """Give the cards that have more than one place, as a mask."""
    once = twice = 0
    for cards in may:
        twice |= once & cards
        once |= cards
    return twice


def simple_places(puzzle: Puzzle) -> Places | None:
    """Apply one constraint at a time, and give the places left, or None for a clash.

    This is sound, but not complete: no deal may use some of those places.
    """
    may, bins, bounds = _start(puzzle)
    return None if _settle(may, bins, bounds) is None else may


def reduced_from(puzzle: Puzzle) -> Reduced | None:
    """Apply all the quick rules, or give None if they find a clash. Even if not, no deal may fit."""
    return _narrow(*_start(puzzle))


def _start(puzzle: Puzzle) -> tuple[list[int], list[Bin], Iterable[Bound]]:
    """Set a puzzle out with every place open, a bin for each whole pile, and its distinct bounds."""
    deck = (1 << sum(puzzle.sizes)) - 1
    bins = [(pile, deck, size) for pile, size in enumerate(puzzle.sizes)]
    return [deck] * len(bins), bins, dict.fromkeys(constraint[:4] for constraint in puzzle.constraints)


def _narrow(may: list[int], bins: Sequence[Bin], bounds: Iterable[Bound]) -> Reduced | None:
    """Settle, split and match in turn until nothing changes. Give None for a clash."""
    while True:
        bounds = [*bounds]
        charge(100 + 3 * len(bounds))
        settled = _settle(may, bins, bounds)
        if settled is None:
            return None
        bins, bounds = settled
        bins, bounds, again = _split(bins, bounds)
        if again:
            continue
        held = fill(bins)
        if held is None:
            return None
        for (pile, cards, _), kept in zip(bins, usable(bins, held), strict=True):
            if kept != cards:
                may[pile] ^= cards ^ kept
                again = True
        if not again:
            return Reduced(may, bins, _needed(bins, bounds))


def _settle(
    may: list[int], bins: Sequence[Bin], bounds: Iterable[Bound]
) -> tuple[list[Bin], list[Bound]] | None:
    """Apply each constraint that is full or has no card to spare, changing `may`.

    Return the bins and bounds that remain, or None for a clash.
    """
    deck = (1 << max(may).bit_length()) - 1
    pending = [(*bound, False) for bound in bounds]
    pending += [(pile, cards, size, size, True) for pile, cards, size in bins]
    changed = True
    while changed:
        once = loose = 0
        for cards in may:
            loose |= once & cards
            once |= cards
        if once != deck:
            return None
        changed, constraints, pending = False, pending, []
        for pile, cards, least, most, is_bin in constraints:
            cards &= may[pile]
            if held := cards & ~loose:
                cards ^= held
                least -= held.bit_count()
                most -= held.bit_count()
            count = cards.bit_count()
            if least < 0:
                least = 0
            if most > count:
                most = count
            if least > most:
                return None
            if most - least == count:
                continue
            if most == 0:
                may[pile] ^= cards
                changed = True
            elif least == count:
                may[:] = [each & ~cards for each in may]
                may[pile] |= cards
                loose ^= cards
                changed = True
            else:
                pending.append((pile, cards, least, most, is_bin))
    return [constraint[:3] for constraint in pending if constraint[4]], [
        constraint[:4] for constraint in pending if not constraint[4]
    ]


def _split(bins: Sequence[Bin], bounds: Sequence[Bound]) -> tuple[list[Bin], list[Bound], bool]:
    """Give each exact count that lies within a bin a bin of its own, and take bins out of wider bounds.

    The flag says that some constraint came out full, empty or impossible, so there is more to settle.
    """
    parts: dict[int, dict[int, int]] = {}
    for pile, cards, size in bins:
        parts.setdefault(pile, {})[cards] = size
    ranges: dict[tuple[int, int], tuple[int, int]] = {}
    again = False
    for pile, cards, least, most in sorted(bounds, key=lambda bound: bound[1].bit_count()):
        own = parts[pile]
        around = 0
        for part, size in own.items():
            if not part & ~cards:
                cards, least, most = cards ^ part, least - size, most - size
            elif not cards & ~part:
                around = part
        if known := ranges.pop((pile, cards), None):
            least, most = max(least, known[0]), min(most, known[1])
        count = cards.bit_count()
        if least <= 0 and most >= count:
            continue
        if least == most and around:
            size = own.pop(around) - least
            own[cards], own[around ^ cards] = least, size
            again |= not 0 < size < around.bit_count() - count
        else:
            ranges[pile, cards] = least, most
        again |= not (0 <= least <= most <= count and most > 0 and least < count)
    bins = [(pile, cards, size) for pile, own in parts.items() for cards, size in own.items()]
    return bins, [(*where, *span) for where, span in ranges.items()], again


def _needed(bins: Sequence[Bin], bounds: Sequence[Bound]) -> list[Bound]:
    """Drop the upper limits that could not be passed anyway, as most of those from requests cannot."""

    def idle(pile: int, cards: int, most: int) -> bool:
        here, left = 0, cards.bit_count()
        for owner, part, size in bins:
            if part & cards:
                if owner == pile:
                    here += min(size, (part & cards).bit_count())
                elif (forced := size - (part & ~cards).bit_count()) > 0:
                    left -= forced
        return here <= most or left <= most

    return [bound for bound in bounds if bound[2] or not idle(bound[0], bound[1], bound[3])]
