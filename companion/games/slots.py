"""What is known of the hidden thing, laid out with one slot for each of its cards."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.cards import Card
from companion.games.knowledge import Clue, Knowledge


class Slots(NamedTuple):
    """What goes in the slots, in order, and the clues that are left over."""

    found: tuple[Card, ...]
    clues: tuple[Clue, ...]
    """They share no card, and each fills `least` slots."""
    blank: int
    """How many slots nothing fills."""
    other_clues: tuple[Clue, ...]
    """The rest, without any that adds nothing."""


def _apart(clues: Sequence[Clue]) -> Iterator[tuple[Clue, ...]]:
    """Yield each choice of clues that share no card. None is longer than the hidden thing."""
    yield ()
    for index, first in enumerate(clues):
        later = [clue for clue in clues[index + 1 :] if not clue.mask & first.mask]
        yield from ((first, *rest) for rest in _apart(later))


def _filled(clues: Sequence[Clue]) -> int:
    return sum(clue.least for clue in clues)


def fill_slots(knowledge: Knowledge) -> Slots:
    """Give the found cards, and then the clues that fill the most slots while naming the fewest cards."""
    found, clues = knowledge.certain, knowledge.clues
    chosen = max(
        _apart(clues), key=lambda each: (_filled(each), -sum(len(clue.cards) for clue in each), len(each))
    )
    others = tuple(
        clue
        for clue in clues
        if sum(each.least_among(clue.mask) for each in chosen) < clue.least
        and not clue.follows_from(each for each in clues if each != clue)
    )
    return Slots(found, chosen, knowledge.size - len(found) - _filled(chosen), others)
