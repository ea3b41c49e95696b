"""Where everything is on a sheet that can be photographed, in millimetres from its own top left.

This is version 1 of a stored format. No number here may change: a new layout is a new version beside it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from companion.cards import JOKERS
from companion.games.mystery_hand.variants import face_up_size, has_jokers, may_seek, two_sided
from companion.record import Header

VERSION = 1
WIDTH = 190
HEIGHTS = {"a4": 271, "letter": 254}
ROWS = {"a4": 36, "letter": 33}
PAGES = 4

TARGET_RADII = (3.5, 2.5, 1.5)
"""The radii of the target in each corner: a black disc, under a white one, under a black one."""
MESH = 0.6
"""The width of the grey lines between boxes."""
FRAME, RULE = 0.4, 0.25

GRID_TOP, GRID_HEAD, GRID_BOTTOM = 18, 3.6, 79.8
LOG_TOP, ROW, BAND, ROWS_TO_A_BAND = 92, 4.2, 2.4, 6
_NUMBERS, _WIDEST = 3.4, 5.6
_RANK_RUNS = (range(5), range(5, 10), range(10, 13))

Part = Literal["card", "me", "page", "who", "kind", "suit", "rank", "one", "from", "count", "joker", "cancel"]
"""The field that a box belongs to. The first three are outside the log."""
# The values that are not seats, suits, ranks or numbers.
FACE_UP, MY_FOUR, THEIR_FOUR = 8, 9, 10
ALL, SEEK, DECLARE = range(3)
SET = 4
MISSED = 9


class Box(NamedTuple):
    """A box, by its meaning. It is the same on both papers."""

    part: Part
    line: int
    """A card, in the grid; a row from 0, in the log; otherwise 0."""
    value: int

    @property
    def in_log(self) -> bool:
        return self.part not in ("card", "me", "page")


class Rect(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> "Rect":
        """A copy that is larger by this much on every side."""
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


@dataclass(frozen=True)
class Block:
    """Boxes of one part, in a grey mesh with a dark rule round it."""

    part: Part
    lines: Sequence[int]
    values: Sequence[int]
    x: float
    y: float
    across: float
    down: float

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.across * len(self.values), self.down * len(self.lines))

    def places(self) -> Iterator[tuple[Box, Rect]]:
        """Each of its boxes, with the white inside of its cell."""
        for row, line in enumerate(self.lines):
            for column, value in enumerate(self.values):
                cell = Rect(self.x + column * self.across, self.y + row * self.down, self.across, self.down)
                yield Box(self.part, line, value), cell.grown(-MESH / 2)


def targets(paper: str) -> list[tuple[float, float]]:
    """The centres of the corner targets, clockwise from the top left."""
    near = TARGET_RADII[0]
    right, bottom = WIDTH - near, HEIGHTS[paper] - near
    return [(near, near), (right, near), (right, bottom), (near, bottom)]


@dataclass(frozen=True)
class Layout:
    """The places on one player's sheet. With no `header.me`, it has boxes in which to say whose it is."""

    header: Header
    paper: str

    @property
    def height(self) -> int:
        return HEIGHTS[self.paper]

    @property
    def rows(self) -> int:
        return ROWS[self.paper]

    @property
    def holders(self) -> list[int]:
        """The columns of the grid: the seats, and then any other place where a card may be seen."""
        if two_sided(self.header):
            return [*self.header.seats, MY_FOUR, THEIR_FOUR]
        return [*self.header.seats, *[FACE_UP] * bool(face_up_size(self.header))]

    @property
    def suit_panels(self) -> list[Rect]:
        return [Rect(0.2 + suit * 47.7, GRID_TOP, 46.5, GRID_BOTTOM - GRID_TOP) for suit in range(4)]

    @cached_property
    def grid(self) -> list[Block]:
        """The grid's blocks. Each suit has a column of labels, then its boxes, then any room for notes."""
        jokers, holders = has_jokers(self.header), self.holders
        down = (GRID_BOTTOM - GRID_TOP - GRID_HEAD) / (13 + jokers)
        label = 7.2 if len(holders) > 6 else 9
        across = min(7 if two_sided(self.header) else _WIDEST, (46.5 - label) / len(holders))
        blocks = []
        for suit, panel in enumerate(self.suit_panels):
            runs = [(run[0], [suit * 13 + rank for rank in run]) for run in _RANK_RUNS]
            if jokers and suit < len(JOKERS):
                runs.append((13, [JOKERS[suit]]))
            for row, cards in runs:
                top = GRID_TOP + GRID_HEAD + row * down
                blocks.append(Block("card", cards, holders, panel.x + label, top, across, down))
        return blocks

    @property
    def _fields(self) -> list[tuple[Part, Sequence[int]]]:
        """The parts of a row of the log, from left to right, each with the values of its boxes.

        Four cards can make only one count above 1, so two sets of players serve any answer.
        """
        header, seats = self.header, self.header.seats
        kinds = [*[ALL] * (not two_sided(header)), *[SEEK] * may_seek(header), DECLARE]
        fields: list[tuple[Part, Sequence[int]]] = [("who", seats), ("kind", kinds), ("suit", range(5))]
        fields += [("rank", run) for run in _RANK_RUNS]
        if len(seats) == 2:
            fields.append(("count", (0, 1, 2, 3, 4, MISSED)))
        else:
            fields += [("one", seats), ("from", seats), ("count", (0, 2, 3, 4, MISSED))]
        if has_jokers(header):
            fields.append(("joker", range(2)))
        return [*fields, ("cancel", (0,))]

    @cached_property
    def log(self) -> list[Block]:
        """The log's blocks. A band of labels lies above every few rows, since the boxes must be empty."""
        fields = self._fields
        across = min(_WIDEST, (WIDTH - 0.4 - _NUMBERS) / sum(len(values) for _, values in fields))
        blocks = []
        for band, first in enumerate(range(0, self.rows, ROWS_TO_A_BAND), 1):
            x, y = 0.2 + _NUMBERS, LOG_TOP + band * BAND + first * ROW
            rows = range(first, min(first + ROWS_TO_A_BAND, self.rows))
            for part, values in fields:
                blocks.append(Block(part, rows, values, x, y, across, ROW))
                x += across * len(values)
        return blocks

    @property
    def log_panel(self) -> Rect:
        last = self.log[-1].rect
        return Rect(0.2, LOG_TOP, WIDTH - 0.4, last.y + last.height - LOG_TOP)

    @cached_property
    def extras(self) -> list[Block]:
        """The blocks for the page's number and, on a sheet that is nobody's yet, for its owner."""
        page = Block("page", (0,), range(2, PAGES + 1), 176.3, 83.6, 4.5, ROW)
        return [page, *[Block("me", (0,), self.header.seats, 21, 12.2, 4.5, ROW)] * (self.header.me is None)]

    @property
    def blocks(self) -> list[Block]:
        return [*self.grid, *self.log, *self.extras]

    @cached_property
    def places(self) -> dict[Box, Rect]:
        """The white inside of every box."""
        return {box: rect for block in self.blocks for box, rect in block.places()}
