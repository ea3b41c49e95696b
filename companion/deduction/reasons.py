"""Short chains of counting steps that prove where a card is, or that some constraints cannot all hold.

The search goes by length. Each round tries every argument on what is known in fewer steps than the round's
number, and keeps for each conclusion the proof with the fewest steps. The arguments are sound but not
complete, so finding no chain proves nothing.
"""

from collections.abc import Iterable
from typing import NamedTuple

from companion.cards import cards_in
from companion.deduction.arguments import Argument, Bound, Cells, Inference, Kind, Placed, Sheet
from companion.deduction.constraints import Constraint, Puzzle

MAX_STEPS = 8
_MAX_STEPS_TO_A_BOUND = 4


class Link(NamedTuple):
    """One step of a chain."""

    inference: Inference
    proves: tuple[Placed, ...]
    """Those of its conclusions that the rest of the chain uses."""


class Chain(NamedTuple):
    """A proof, as the steps that a player would follow."""

    links: tuple[Link, ...]
    """The steps, in order. There are none if a constraint states the conclusion outright."""
    conclusion: Placed | None
    """What is proved, or None if the last step says it. A card may be ruled out by placing it elsewhere."""


def _steps(source: Constraint | Inference | None) -> frozenset[Inference]:
    """Collect every step of a proof, its last included."""
    return source.before | {source} if isinstance(source, Inference) else frozenset()


def _length(source: Constraint | Inference | None) -> int:
    """Count the steps of a proof. What is given has none."""
    return len(source.before) + 1 if isinstance(source, Inference) else 0


def _weight(source: Constraint | Inference) -> tuple[int, int]:
    """Rank a proof by its length, and then by how much its last step asks a reader to keep in mind."""
    if not isinstance(source, Inference):
        return 0, 0
    return _length(source), len(source.given) + 2 * len(source.argument.floors + source.argument.ceilings)


class _Search:
    """The shortest proof found so far of each card's place, of each derived bound, and of a clash."""

    def __init__(self, puzzle: Puzzle, most_steps: int = MAX_STEPS) -> None:
        self.most_steps = most_steps
        self.piles = range(len(puzzle.sizes))
        self.deck = (1 << sum(puzzle.sizes)) - 1
        self.inside: dict[tuple[int, int], Placed] = {}
        self.outside: dict[tuple[int, int], Placed] = {}
        self.given = [Bound(*constraint[:4], constraint) for constraint in puzzle.constraints]
        self.given += [Bound(pile, self.deck, size, size) for pile, size in enumerate(puzzle.sizes)]
        self.derived: dict[tuple[int, ...], Bound] = {}
        self.clash: Inference | None = None
        self.made = 0
        self.last: tuple[object, ...] = ()
        for constraint in puzzle.constraints:
            if constraint.least == constraint.cards.bit_count():
                for card in cards_in(constraint.cards):
                    self._learn(Placed(constraint.pile, card, True, constraint))
        for constraint in puzzle.constraints:
            whole = constraint.least == puzzle.sizes[constraint.pile]
            for card in cards_in(
                self.deck & ~constraint.cards if whole else constraint.cards if constraint.most == 0 else 0
            ):
                self._learn(Placed(constraint.pile, card, False, constraint))

    def _learn(self, placed: Placed) -> None:
        """Keep a conclusion unless it has as simple a proof. A card in one pile is out of the others."""
        card = placed.card
        if placed.inside:
            targets = [(self.inside if pile == placed.pile else self.outside, pile) for pile in self.piles]
        else:
            targets = [(self.outside, placed.pile)]
        weight = _weight(placed.source)
        for known, pile in targets:
            if (old := known.get((pile, card))) is None or weight < _weight(old.source):
                known[pile, card] = placed

    def _step(self, argument: Argument, given: Iterable[Placed]) -> Inference:
        """Make an argument into a numbered step, which knows the steps that it rests on."""
        given = tuple(dict.fromkeys(given))
        sources = argument.sources(given)
        self.made += 1
        return Inference(argument, given, self.made, frozenset().union(*map(_steps, sources)))

    def _known_in(self, length: int) -> tuple[list[int], list[int]]:
        """Give the cards that each pile has, and may have, by proofs of at most `length` steps."""
        has, may = [0] * len(self.piles), [self.deck] * len(self.piles)
        for (pile, card), placed in self.inside.items():
            if _length(placed.source) <= length:
                has[pile] |= 1 << card
        for (pile, card), placed in self.outside.items():
            if _length(placed.source) <= length:
                may[pile] &= ~(1 << card)
        return has, may

    def _note_clash(self, step: Inference) -> None:
        """Keep a step that ends in a contradiction, if it is the simplest yet."""
        if self.clash is None or _weight(step) < _weight(self.clash):
            self.clash = step

    def advance(self, length: int) -> None:
        """Take every step that rests only on what is proved in `length` steps or fewer."""
        has, may = self._known_in(length)
        derived = [bound for bound in self.derived.values() if _length(bound.source) <= length]
        if self.last == (state := (has, may, len(derived))):
            return
        self.last = state
        both = [(pile, card) for pile in self.piles for card in cards_in(has[pile] & ~may[pile])]
        for cell in both:
            argument = Argument(Kind.BOTH, cards=1 << cell[1], impossible=True)
            self._note_clash(self._step(argument, (self.inside[cell], self.outside[cell])))
        if not both:
            derived.sort(key=lambda bound: _length(bound.source))
            sheet = Sheet(has, may, self.given + derived, self.deck)
            for argument in sheet.arguments():
                self._take(argument, sheet)

    def _take(self, argument: Argument, sheet: Sheet) -> None:
        """Keep whatever an argument adds to the sheet: a clash, a bound, or the places of cards."""
        inside = [(pile, cards & ~sheet.has[pile]) for pile, cards in argument.inside]
        outside = [(pile, cards & sheet.may[pile]) for pile, cards in argument.outside]
        bound = argument.bound
        if not (argument.impossible or bound or any(cards for _, cards in inside + outside)):
            return
        given = [self.inside[cell] for cell in _each(argument.given_in)]
        step = self._step(argument, given + [self.outside[cell] for cell in _each(argument.given_out)])
        if argument.impossible:
            self._note_clash(step)
        elif bound and _length(step) <= _MAX_STEPS_TO_A_BOUND:
            old = self.derived.get(bound[:4])
            if old is None or _length(step) < _length(old.source):
                self.derived[bound[:4]] = bound._replace(source=step)
        elif _length(step) <= self.most_steps:
            for is_in, cells in ((True, inside), (False, outside)):
                for pile, card in _each(tuple(cells)):
                    self._learn(Placed(pile, card, is_in, step))


def _each(cells: Cells) -> list[tuple[int, int]]:
    """Spell out piles with masks as pairs of a pile and a card."""
    return [(pile, card) for pile, cards in cells for card in cards_in(cards)]


def _chain(last: Constraint | Inference, conclusion: Placed | None) -> Chain:
    """Put the steps that lead to `last` in order, each with the conclusions that are used later."""
    steps = sorted(_steps(last), key=lambda step: step.order)
    used = dict.fromkeys([placed for step in steps for placed in step.given] + [conclusion])
    links = (Link(step, tuple(each for each in used if each and each.source is step)) for step in steps)
    return Chain(tuple(links), conclusion)


def chain_for(puzzle: Puzzle, pile: int, card: int, inside: bool) -> Chain | None:
    """Prove that the card is, or is not, in the pile. Give None if no proof is found within MAX_STEPS."""
    search = _Search(puzzle)
    known = search.inside if inside else search.outside
    for length in range(MAX_STEPS):
        found = known.get((pile, card))
        # Nothing found from here on could be shorter.
        if found and _length(found.source) <= length + 1:
            break
        search.advance(length)
    found = known.get((pile, card))
    return found and _chain(found.source, found)


def chain_for_floor(puzzle: Puzzle, pile: int, cards: int, least: int) -> Chain | None:
    """Prove that the pile holds at least so many of just these cards, or give None."""
    search = _Search(puzzle)
    for length in range(_MAX_STEPS_TO_A_BOUND):
        search.advance(length)
        bound = search.derived.get((pile, cards, least, cards.bit_count()))
        if bound and bound.source:
            return _chain(bound.source, None)
    return None


def refutation(puzzle: Puzzle, most_steps: int = MAX_STEPS) -> Chain | None:
    """Prove that no deal fits, by a last step that needs only what `most_steps` can prove, or give None."""
    search = _Search(puzzle, most_steps)
    for length in range(most_steps):
        if search.clash and _length(search.clash) <= length + 1:
            break
        search.advance(length)
    return _chain(search.clash, None) if search.clash else None
