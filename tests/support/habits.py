"""What people do with a pencil besides marking neatly. Strokes are points in the layout's millimetres."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from companion.scanning.sheet.layout import Box, Layout


class Habit(NamedTuple):
    """A sheet as one habit leaves it."""

    marks: frozenset[Box]
    """The boxes that get the scene's usual mark."""
    strokes: Sequence = ()
    pressure: float = 1
    """How dark the strokes are, beside the marks."""
    void: frozenset[int] = frozenset()
    """The rows that the player means to take back."""
    lacks: frozenset[Box] = frozenset()
    """The boxes that are crossed to say that a player lacks the card."""


def _name(layout, card):
    """The middle of a card's name, and how far that is from its first box."""
    x, y, _, height = layout.places[Box("card", card, 0)]
    half = (x - 0.3 - layout.suit_panels[card // 13].x) / 2
    return x - 0.3 - half, y + height / 2, half


def _seen(marks):
    return sorted({box.line for box in marks if box.part == "card" and box.line < 52})


def _struck_names(layout, cards, rng):
    for card in cards:
        (x, y, half), slant = _name(layout, card), rng.uniform(-0.3, 1.2)
        yield [(x - half + rng.uniform(0, 1), y + slant), (x + half + rng.uniform(-1, 1.8), y - slant)]


def neat(layout, marks, rng):
    return Habit(marks)


def ringed_names(layout, marks, rng):
    """Rings round four names and lines through those of the cards seen, up to 2 mm into the boxes."""
    strokes = list(_struck_names(layout, _seen(marks), rng))
    for card in rng.sample(sorted({*range(52)} - {*_seen(marks)}), 4):
        (x, y, half), turn = _name(layout, card), np.linspace(0, 6.6, 40) + rng.uniform(0, 6)
        wide, high = half + rng.uniform(0.3, 1.5), rng.uniform(2, 3)
        strokes.append(np.stack((x + rng.uniform(0, 0.6) + wide * np.cos(turn), y + high * np.sin(turn)), 1))
    return Habit(marks, strokes, rng.uniform(0.7, 1.1))


def long_ticks(layout, marks, rng):
    """A third of the marks are ticks whose tails run up to 2 mm past their boxes."""
    long, strokes = rng.sample(sorted(marks), len(marks) // 3), []
    for x, y, w, h in map(layout.places.get, long):
        past = rng.uniform(0.5, 2)
        tip = rng.choice([(x + w + past, y + rng.uniform(-1, 1)), (x + w - rng.uniform(0, 1), y - past)])
        strokes.append([(x + 0.1 * w, y + 0.5 * h), (x + 0.35 * w, y + 0.85 * h), tip])
    return Habit(marks - {*long}, strokes)


def crosses_for_lacks(layout, marks, rng):
    """Crosses under other players, for a few of the cards that were not seen."""
    strokes, others = [], [seat for seat in layout.header.seats if seat != layout.header.me]
    cards = rng.sample(sorted({*range(52)} - {*_seen(marks)}), rng.randint(1, 4))
    lacks = [Box("card", card, rng.choice(others)) for card in cards]
    for x, y, w, h in (layout.places[box].grown(-0.4) for box in lacks):
        strokes += [[(x, y), (x + w, y + h)], [(x, y + h), (x + w, y)]]
    return Habit(marks, strokes, lacks=frozenset(lacks))


def struck_hand(layout, marks, rng):
    """The player's own cards are struck by name, and not ticked."""
    own = {box for box in marks if box.part == "card" and box.value == layout.header.me}
    return Habit(marks - own, list(_struck_names(layout, _seen(marks), rng)))


def struck_row(layout, marks, rng):
    """One row has a line through it: light or heavy, straight or wavy, short or long, and maybe void too."""
    row = rng.choice(sorted({box.line for box in marks if box.part == "who"}))
    void = Box("cancel", row, 0)
    end, y, _, height = layout.places[void]
    last = max(layout.places[box].x for box in marks if box.in_log and box.line == row) + 4
    x = np.linspace(rng.uniform(-3, 7), rng.choice([last, end - 2, end + rng.uniform(0, 8), 100]), 400)
    wave = rng.choice([0.2, 0.4, 1]) * np.sin(x / rng.choice([0.7, 3, 15]) + rng.uniform(0, 6))
    down = y + height / 2 + np.linspace(rng.uniform(-0.9, 0.9), rng.uniform(-0.9, 0.9), 400) + wave
    marks |= {void} if rng.random() < 0.3 else set()
    return Habit(marks, [np.stack((x, down), 1)], rng.uniform(0.5, 1.1), frozenset({row}))


HABITS = {
    habit.__name__.replace("_", " "): habit
    for habit in (neat, ringed_names, long_ticks, crosses_for_lacks, struck_hand, struck_row)
}


def with_habit(name: str, layout: Layout, marks, seed: int) -> Habit:
    return HABITS[name](layout, frozenset(marks), Random(seed))


def meant(marks, void=()):
    """The marks that count: those outside the rows that are void."""
    void = {*void, *(box.line for box in marks if box.part == "cancel")}
    return {box for box in marks if not (box.in_log and box.line in void)}
