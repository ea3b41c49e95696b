"""The single steps of counting that a player can follow, and where each one applies.

    FULL      a pile may have only so many of some cards, and that many are accounted for
    NEEDED    a pile must have so many of some cards, and only just that many are open to it
    TAKEN     several counts need, between them, every one of some cards
    LEFT      some cards must be somewhere, and the other piles have no room for them all

Every step also notices when the numbers cannot work at all, which ends an argument by contradiction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from companion.cards import cards_in
from companion.deduction.constraints import Constraint

MAX_COUNTS_TOGETHER = 4
MAX_CARDS_TOGETHER = 7
_MAX_COMBINATIONS = 4000
_MAX_PACKINGS = 150

Cells = tuple[tuple[int, int], ...]
"""Piles, each with a mask of cards."""


class Kind(Enum):
    """Which of the steps above an argument takes."""

    FULL = "full"
    NEEDED = "needed"
    TAKEN = "taken"
    LEFT = "left"
    BOTH = "both"
    """Only a contradiction: a card has been shown to be in a place, and not to be."""


class Bound(NamedTuple):
    """A constraint as a step uses it, which may be given or worked out by an earlier step."""

    pile: int
    cards: int
    least: int
    most: int
    source: "Constraint | Inference | None" = None
    """Where it comes from. None stands for the size of the pile."""


class Placed(NamedTuple):
    """The knowledge that a card is, or is not, in a pile, and where that comes from."""

    pile: int
    card: int
    inside: bool
    source: "Constraint | Inference"


class Argument(NamedTuple):
    """One step of counting: what it takes as known, and what follows."""

    kind: Kind
    floors: tuple[Bound, ...] = ()
    """The bounds whose `least` it uses."""
    ceilings: tuple[Bound, ...] = ()
    """The bounds whose `most` it uses."""
    given_in: Cells = ()
    """The cards that it takes to be in their piles, as `given_out` has those that it takes not to be."""
    given_out: Cells = ()
    cards: int = 0
    """The cards that it counts."""
    inside: Cells = ()
    """The cards that it puts in piles, as `outside` has those that it rules out."""
    outside: Cells = ()
    bound: Bound | None = None
    """A new count that follows, if it places no card."""
    impossible: bool = False
    """Whether it shows that no deal fits."""

    def sources(self, given: Sequence[Placed]) -> "list[Constraint | Inference | None]":
        """List where each of its bounds, and each of the `given` cards, comes from."""
        return [bound.source for bound in self.floors + self.ceilings] + [each.source for each in given]


@dataclass(frozen=True, eq=False)
class Inference:
    """An argument, with how each card that it takes as given came to be known."""

    argument: Argument
    given: tuple[Placed, ...]
    order: int
    """Rises with each inference made, so that sorting by it puts a proof in order."""
    before: frozenset["Inference"] = field(repr=False)
    """Every earlier step that it rests on."""


class Sheet:
    """What has been worked out so far, and the arguments that could come next.

    For each pile, `has` is the cards known to be in it, and `may` those not yet ruled out. A floor is a bound
    that still needs cards, and a ceiling is one that has no room for all its open cards.
    """

    def __init__(self, has: Sequence[int], may: Sequence[int], bounds: Sequence[Bound], deck: int) -> None:
        self.has, self.may = has, may
        self.piles = range(len(has))
        self.loose = deck & ~sum(has)
        self.floors: list[list[Bound]] = [[] for _ in has]
        self.ceilings: list[list[Bound]] = [[] for _ in has]
        floors: dict[tuple[int, int], int] = {}
        ceilings: dict[tuple[int, int], int] = {}
        # Of two bounds that now say the same, the earlier has the shorter proof.
        for bound in bounds:
            cards = self.open(bound)
            key = (bound.pile, cards)
            if self.need(bound) > floors.get(key, 0):
                floors[key] = self.need(bound)
                self.floors[bound.pile].append(bound)
            if self.room(bound) < ceilings.get(key, cards.bit_count()):
                ceilings[key] = self.room(bound)
                self.ceilings[bound.pile].append(bound)

    def open(self, bound: Bound) -> int:
        """Give the bound's cards that are neither placed in its pile nor ruled out of it."""
        return bound.cards & self.may[bound.pile] & ~self.has[bound.pile]

    def need(self, bound: Bound) -> int:
        """Count how many more of the bound's cards its pile must have."""
        return bound.least - (bound.cards & self.has[bound.pile]).bit_count()

    def room(self, bound: Bound) -> int:
        """Count how many more of the bound's cards its pile may have."""
        return bound.most - (bound.cards & self.has[bound.pile]).bit_count()

    def arguments(self) -> Iterator[Argument]:
        """Yield the steps that can be taken from here."""
        for pile in self.piles:
            for floor in self.floors[pile]:
                yield from self._needed(floor)
            for ceiling in self.ceilings[pile]:
                yield from self._full(ceiling)
        singles = (1 << card for card in cards_in(self.loose))
        bounds = (bound for pile in self.piles for bound in self.floors[pile] + self.ceilings[pile])
        groups = (bound.cards & self.loose for bound in bounds if bound.source)
        for cards in dict.fromkeys((*singles, *groups)):
            yield from self._left(cards)
        yield from self._taken()
        yield from self._crowded()

    def _needed(self, floor: Bound) -> Iterator[Argument]:
        """Yield a floor's NEEDED steps: with no ceiling, with each alone, and with as many as help."""
        cards, need = self.open(floor), self.need(floor)
        if cards.bit_count() <= need:
            yield self._needed_after(floor, ())
            return
        useful = [each for each in self.ceilings[floor.pile] if self._saving(each, cards) > 0]
        for ceiling in useful:
            if floor.source and cards & ~ceiling.cards and need > self.room(ceiling):
                yield self._needed_after(floor, (ceiling,))
        chosen = []
        while useful and cards.bit_count() > need:
            best = max(useful, key=lambda each: self._saving(each, cards))
            chosen.append(best)
            cards, need = cards & ~best.cards, need - self.room(best)
            useful = [each for each in useful if self._saving(each, cards) > 0]
        if chosen and cards.bit_count() <= need and (cards or need):
            yield self._needed_after(floor, tuple(chosen))

    def _saving(self, ceiling: Bound, cards: int) -> int:
        """Count how many of these cards a ceiling keeps out of its pile."""
        return (ceiling.cards & cards).bit_count() - self.room(ceiling)

    def _needed_after(self, floor: Bound, ceilings: tuple[Bound, ...]) -> Argument:
        """Build the step in which the ceilings supply all that they can, and other cards the rest."""
        pile = floor.pile
        rest, least, held = floor.cards, floor.least, 0
        for ceiling in ceilings:
            apart = ceiling.cards & self.has[pile] & ~rest
            rest, least, held = rest & ~ceiling.cards, least - ceiling.most + apart.bit_count(), held | apart
        cards = rest & self.may[pile]
        argument = Argument(Kind.NEEDED, (floor,), ceilings, ((pile, held),), cards=rest)
        if cards.bit_count() > least:
            return argument._replace(bound=Bound(pile, rest, least, rest.bit_count()))
        argument = argument._replace(given_out=((pile, rest & ~cards),), cards=cards)
        return argument._replace(inside=((pile, cards),), impossible=cards.bit_count() < least)

    def _gain(self, floor: Bound, ceiling: Bound) -> int:
        """Count how many more of the ceiling's cards the floor accounts for."""
        return self.need(floor) - (self.open(floor) & ~ceiling.cards).bit_count()

    def _full(self, ceiling: Bound) -> Iterator[Argument]:
        """Yield a ceiling's FULL steps, by looking for floors that use up its room between them."""
        room, may = self.room(ceiling), self.may[ceiling.pile]
        if room <= 0:
            yield self._full_after(ceiling, ())
            return
        floors = [each for each in self.floors[ceiling.pile] if each.source and self._gain(each, ceiling) > 0]
        floors.sort(key=lambda floor: -self._gain(floor, ceiling))
        gains = [self._gain(floor, ceiling) for floor in floors]
        if ceiling.source:
            for floor, gain in zip(floors, gains, strict=True):
                if gain < room and self.open(ceiling) & ~floor.cards:
                    yield self._full_after(ceiling, (floor,))
        waiting: list[tuple[int, int, int, tuple[Bound, ...]]] = [(0, 0, room, ())]
        for _ in range(_MAX_PACKINGS):
            if not waiting:
                break
            start, used, left, chosen = waiting.pop()
            if left <= 0:
                if left < 0 or self.open(ceiling) & ~used:
                    yield self._full_after(ceiling, chosen)
            elif sum(gains[start:]) >= left:
                for index in reversed(range(start, len(floors))):
                    if not (cards := floors[index].cards & ceiling.cards & may) & used:
                        waiting.append(
                            (index + 1, used | cards, left - gains[index], (*chosen, floors[index]))
                        )

    def _full_after(self, ceiling: Bound, floors: tuple[Bound, ...]) -> Argument:
        """Build the step in which these floors, and the cards held, take up a ceiling's room."""
        pile = ceiling.pile
        may, most = self.may[pile], ceiling.most
        used = twice = 0
        for floor in floors:
            most -= floor.least - (floor.cards & may & ~ceiling.cards).bit_count()
            used, twice = used | floor.cards, twice | used & floor.cards
        held = ceiling.cards & self.has[pile] & ~used
        most -= held.bit_count()
        rest = ceiling.cards & ~used & ~held
        lacks = (used & ~ceiling.cards | twice) & ~may
        argument = Argument(Kind.FULL, floors, (ceiling,), ((pile, held),), ((pile, lacks),), rest)
        if most > 0:
            return argument._replace(bound=Bound(pile, rest, 0, most))
        return argument._replace(outside=((pile, rest),), impossible=most < 0)

    def _room_for(self, pile: int, cards: int) -> tuple[int, Bound | None]:
        """Give the most of these cards that a pile could hold, and any ceiling that says so."""
        possible = cards & self.may[pile]
        most, best = possible.bit_count(), None
        for ceiling in self.ceilings[pile] if most and cards & cards - 1 else ():
            if (fewer := self.room(ceiling) + (possible & ~ceiling.cards).bit_count()) < most:
                most, best = fewer, ceiling
        return most, best

    def _left(self, cards: int) -> Iterator[Argument]:
        """Yield the LEFT steps for some cards: each pile must take what the others have no room for."""
        rooms = [self._room_for(pile, cards) for pile in self.piles]
        spare = sum(most for most, _ in rooms) - cards.bit_count()
        for pile in self.piles if spare >= 0 else (-1,):
            least = rooms[pile][0] - spare
            if least <= 0:
                continue
            others = [(other, rooms[other][1]) for other in self.piles if other != pile]
            argument = Argument(
                Kind.LEFT,
                ceilings=tuple(ceiling for _, ceiling in others if ceiling),
                given_in=tuple((other, top.cards & self.has[other]) for other, top in others if top),
                given_out=tuple(
                    (other, cards & ~self.may[other] & ~(top.cards if top else 0)) for other, top in others
                ),
                cards=cards,
                impossible=spare < 0,
            )
            if spare < 0 or least == cards.bit_count():
                yield argument._replace(inside=((pile, cards),) if spare >= 0 else ())
            else:
                yield argument._replace(bound=Bound(pile, cards, least, cards.bit_count()))

    def _taken(self) -> Iterator[Argument]:
        """Yield TAKEN steps, by growing sets of overlapping floors until they need every card they span."""
        floors = [each for pile in self.piles for each in self.floors[pile] if each.source]
        floors = [floor for floor in floors if self.open(floor).bit_count() > self.need(floor)]
        spans = [self.open(floor) for floor in floors]
        needs = [self.need(floor) for floor in floors]
        rivals = [
            sum(
                1 << index
                for index, other in enumerate(floors)
                if other.pile == floor.pile and other.cards & floor.cards & self.may[floor.pile]
            )
            for floor in floors
        ]
        touching = [sum(1 << index for index, other in enumerate(spans) if other & span) for span in spans]
        layer = {1 << i: (spans[i], needs[i], touching[i], rivals[i]) for i in range(len(floors))}
        for remaining in reversed(range(MAX_COUNTS_TOGETHER - 1)):
            grown: dict[int, tuple[int, int, int, int]] = {}
            for members, (span, need, near, barred) in layer.items():
                for index in cards_in(near & ~barred):
                    wider, more, key = span | spans[index], need + needs[index], members | 1 << index
                    size = wider.bit_count()
                    if size <= MAX_CARDS_TOGETHER and size - more <= remaining * 2 and key not in grown:
                        grown[key] = (wider, more, near | touching[index], barred | rivals[index])
                if len(grown) > _MAX_COMBINATIONS:
                    break
            layer = {}
            for members, state in grown.items():
                if state[0].bit_count() > state[1]:
                    layer[members] = state
                else:
                    yield self._taken_by(tuple(floors[index] for index in cards_in(members)))

    def _crowded(self) -> Iterator[Argument]:
        """Yield TAKEN steps for whole piles that need, between them, every card open to any of them."""
        sizes = [floor for pile in self.piles for floor in self.floors[pile] if floor.source is None]
        crowds: list[tuple[tuple[Bound, ...], int, int]] = [((), 0, 0)]
        for size in sizes:
            for members, span, need in crowds[:]:
                members, span, need = (*members, size), span | self.open(size), need + self.need(size)
                if span.bit_count() > need:
                    crowds.append((members, span, need))
                elif 1 < len(members) < len(sizes):
                    yield self._taken_by(members)

    def _taken_by(self, floors: tuple[Bound, ...]) -> Argument:
        """Build the step in which these floors use up their cards, so that no other pile has any."""
        named, twice = [0] * len(self.piles), [0] * len(self.piles)
        cards = 0
        for floor in floors:
            twice[floor.pile] |= named[floor.pile] & floor.cards
            named[floor.pile] |= floor.cards
            cards |= floor.cards & self.may[floor.pile]
        alone = [cards & named[pile] & ~_union(named[:pile] + named[pile + 1 :]) for pile in self.piles]
        return Argument(
            Kind.TAKEN,
            floors,
            given_out=tuple((pile, named[pile] & ~cards | twice[pile]) for pile in self.piles),
            cards=cards,
            inside=tuple(enumerate(alone)),
            outside=tuple((pile, cards & ~named[pile]) for pile in self.piles),
            impossible=cards.bit_count() < sum(floor.least for floor in floors),
        )


def _union(masks: Sequence[int]) -> int:
    cards = 0
    for mask in masks:
        cards |= mask
    return cards
