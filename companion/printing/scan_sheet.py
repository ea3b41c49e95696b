"""The sheet that can be photographed, drawn where `scanning.sheet.layout` says."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from companion.cards import JOKER, RANK_LABELS, RUNS, suit_of
from companion.games.mystery_hand.entries import Ask, View
from companion.notation.names import initials as initials_of
from companion.printing.drawing import HAIR, INK, MARK, SOFT, WHITE, Drawing, Pen
from companion.printing.lettering import fitting
from companion.printing.order import Order
from companion.record import Record, Seat
from companion.scanning.records.marking import marks_for, with_boxes
from companion.scanning.sheet import code, layout
from companion.scanning.sheet.layout import BAND, GRID_HEAD, WIDTH, Block, Box, Layout, Part, Rect
from companion.wording import Message, msg, msg_for, say

_MESH: Pen = ("#d0d0d0", layout.MESH, "")
_RULE: Pen = (INK, layout.RULE, "")
_CHIP: Pen = (INK, 0.15, "")
_FRAME: Pen = (INK, layout.FRAME, "")
_EXAMPLE_TOP, _EXAMPLE_ROW = 86.1, 2.9
_CARD_LETTERS = "AJQKSHDC"
_PLAYERS = ("card", "who", "one", "from")
"""The parts of the grid and the log that have a box for each player."""
_DOT = 1
"""The radius of a mark that is printed."""

EXAMPLE = Ask(1, 0, RUNS[14], 1)
"""The turn of the worked row: the second player asks the first for 4♥ to 7♥, and is shown one."""

HEADINGS: dict[Part, Message] = {
    "who": msg_for("heading in the log", "who"),
    "suit": msg_for("heading in the log, over the cards asked for", "for"),
    "rank": msg_for("heading in the log", "rank, or lowest card of the run"),
    "one": msg_for("heading in the log, over the players", "showed 1"),
    "from": msg_for("heading in the log, over the players", "or showed…"),
    "count": msg_for("heading in the log", "how many"),
}
_WORDS: dict[tuple[Part, int], Message] = {
    ("kind", layout.ALL): msg_for("over a narrow box: everyone was asked", "all"),
    ("kind", layout.SEEK): msg_for("over a narrow box: a card was sought", "seek"),
    ("kind", layout.DECLARE): msg_for("over a narrow box: a declaration", "dec"),
    ("suit", layout.SET): msg_for("over a narrow box: four of a rank", "set"),
    ("cancel", 0): msg_for("over a narrow box: the row is cancelled", "void"),
    ("card", layout.FACE_UP): msg_for("over a narrow box: face up", "up"),
    ("card", layout.MY_FOUR): msg_for("over a narrow box: my mystery hand", "my 4"),
    ("card", layout.THEIR_FOUR): msg_for("over a narrow box: their mystery hand", "their 4"),
}
_NOTES = msg_for("heading", "notes")


def players_labels(names: tuple[str, ...]) -> tuple[str, ...]:
    """What is printed over each player's boxes. No initial stands alone if it could be a rank or a suit."""
    return names if names == code.lettered(len(names)) else initials_of(names, _CARD_LETTERS)


def box_label(part: Part, value: int, initials: Sequence[str]) -> str:
    """The word, number or initial that is printed over a column of boxes."""
    if (part, value) in _WORDS:
        return say(_WORDS[part, value])
    if part in ("count", "page"):
        return "?" if value == layout.MISSED else str(value)
    return RANK_LABELS[value] if part == "rank" else "JK" if part == "joker" else initials[value]


def _labels(page: Drawing, block: Block, y: float, points: int, initials: Sequence[str]) -> None:
    """Writes the label over each column of a block."""
    for column, value in enumerate(block.values):
        x = block.x + (column + 0.5) * block.across
        if block.part == "suit" and value != layout.SET:
            page.pip(value, x, y, 1.9)
        else:
            words, word = box_label(block.part, value, initials), (block.part, value) in _WORDS
            # The sheet's own font has every Latin letter, and is narrower than `fitting` allows for.
            room = block.across * (1.2 if word else 1.1 if words.isascii() else 1)
            page.text(words, x, y, fitting(words, room, points - word), bold=not word)
            if block.part in _PLAYERS and not word and tuple(initials) == code.lettered(len(initials)):
                # A player's letter is framed, as in the list of players, lest A be taken for an ace.
                page.box(_CHIP, x - 1.4, y - 1.2, 2.8, 2.4, 0.9)


def _boxes(page: Drawing, block: Block) -> None:
    """Draws a block's grey mesh, and the rule round it."""
    x, y, width, height = block.rect
    for row in range(len(block.lines) + 1):
        page.across(_MESH, x, y + row * block.down, width)
    for column in range(len(block.values) + 1):
        page.down(_MESH, x + column * block.across, y, height)
    page.box(_RULE, *block.rect)


def _notes(page: Drawing, block: Block, right: float, heading: float | None) -> None:
    """Rules lines for notes in whatever room is left beside a block."""
    left = block.x + block.rect.width
    if right - left > 3:
        for row in range(len(block.lines) + 1):
            page.across(HAIR, left, block.y + row * block.down, right - left)
    if right - left > 8 and heading:
        page.text(say(_NOTES), (left + right) / 2, heading, fitting(say(_NOTES), right - left, 6), SOFT)


def _grid(page: Drawing, sheet: Layout, initials: Sequence[str]) -> None:
    """Draws the four suits' panels round their boxes, with their labels."""
    for panel in sheet.suit_panels:
        blocks = [block for block in sheet.grid if panel.x < block.x < panel.x + panel.width]
        label, head = blocks[0].x - panel.x, panel.y + GRID_HEAD / 2
        page.wash(panel.x, panel.y, panel.width, GRID_HEAD)
        page.pip(suit_of(blocks[0].lines[0]), panel.x + label / 2, head + 0.1, 2.5)
        _labels(page, blocks[0], head + 0.1, 8, initials)
        for block in blocks:
            page.wash(panel.x, block.y, label, block.rect.height)
            _notes(page, block, panel.x + panel.width, head if block is blocks[0] else None)
            for row, card in enumerate(block.lines):
                x, y = panel.x + label / 2, block.y + (row + 0.5) * block.down
                page.across(HAIR, panel.x, block.y + row * block.down, label)
                if card >= JOKER:
                    page.text("JK", x, y, 8, bold=True)
                else:
                    page.card(card, x, y, 9 if label > 8 else 8)
        page.box(_FRAME, *panel, 1)


def _log(page: Drawing, sheet: Layout, initials: Sequence[str]) -> None:
    """Draws the log's panel round its boxes, with its headings and row numbers."""
    panel = sheet.log_panel
    for top, in_band in groupby(sheet.log, lambda block: block.y):
        blocks, first = list(in_band), top == sheet.log[0].y
        page.wash(panel.x, top - BAND, panel.width, BAND)
        _notes(page, blocks[-1], panel.x + panel.width, panel.y - 1.6 if first else None)
        for at, row in enumerate(blocks[0].lines):
            page.text(str(row + 1), (panel.x + blocks[0].x) / 2, top + (at + 0.5) * layout.ROW, 6, SOFT)
        for block in blocks:
            _labels(page, block, top - BAND / 2, 7, initials)
        for part, same in groupby(blocks, lambda block: block.part):
            rects = [block.rect for block in same]
            left, width = rects[0].x, sum(rect.width for rect in rects)
            page.box(_FRAME, left, top - BAND, 0.01, BAND + rects[0].height)
            if first and part in HEADINGS:
                words = say(HEADINGS[part])
                page.text(words, left + width / 2, panel.y - 1.6, fitting(words, width, 7), bold=True)
    page.box(_FRAME, *panel, 1)


def worked_row(sheet: Layout) -> frozenset[Box]:
    """The boxes that `EXAMPLE` would have, in the first row."""
    blank: View = Record(replace(sheet.header, me=0))
    return frozenset(box for box in marks_for(blank.extended([EXAMPLE]), sheet)[0] if box.in_log)


def _worked_row(page: Drawing, sheet: Layout) -> None:
    """Draws the example as a row above the log's headings, as far as its last tick."""
    ticks = sorted(sheet.places[box] for box in worked_row(sheet))
    for block in sheet.log:
        if block.lines[0] == 0 and block.x < ticks[-1].x:
            for column in range(1, len(block.values)):
                page.down(HAIR, block.x + column * block.across, _EXAMPLE_TOP, _EXAMPLE_ROW)
            page.box(_RULE, block.x, _EXAMPLE_TOP, block.rect.width, _EXAMPLE_ROW)
    for x, _, width, _ in ticks:
        page.tick(MARK, x + width / 2, _EXAMPLE_TOP + _EXAMPLE_ROW / 2, 2.2)


def _targets_and_tiles(page: Drawing, paper: str) -> None:
    """Draws what the reader goes by, as it reads no lettering: the corner targets and the code's frames."""
    for x, y in layout.targets(paper):
        for radius, colour in zip(layout.TARGET_RADII, (INK, WHITE, INK), strict=True):
            page.box(None, *Rect(x, y, 0, 0).grown(radius), radius, colour)
    for tile in code.tiles(paper):
        page.box((INK, code.TILE_FRAME, ""), *tile.grown(code.TILE_FRAME / 2))


def layout_for(order: Order, owner: Seat | None) -> Layout:
    """The layout of one player's sheet in an order."""
    names = order.header.players if order.named else code.lettered(len(order.header.players))
    return Layout(replace(order.header, players=names, me=owner), order.paper)


def marks_so_far(order: Order, view: Record[Any]) -> list[frozenset[Box]]:
    """The boxes to print as marked, for each page that a view needs."""
    return marks_for(with_boxes(view), layout_for(order, order.header.me))


def scan_sheet(order: Order, owner: Seat | None, view: Record[Any] | None = None, part: int = 0) -> Drawing:
    """Draws one player's sheet. With a view, the boxes of its page `part` are marked."""
    sheet = layout_for(order, owner)
    initials = players_labels(sheet.header.players)
    shared, own = Drawing(WIDTH, sheet.height), Drawing(WIDTH, sheet.height)
    for block in sheet.blocks:
        _boxes(shared, block)
    _grid(shared, sheet, initials)
    _log(shared, sheet, initials)
    _worked_row(shared, sheet)
    _targets_and_tiles(shared, sheet.paper)
    for block in sheet.extras:
        _labels(shared, block, block.y - 1.4, 6, initials)
        words = say(msg_for("beside boxes", "page") if block.part == "page" else msg("I am"))
        shared.text(words, block.x - 1, block.y + block.down / 2, fitting(words, 9, 7), anchor="end")
    own.beneath = shared
    for dot in code.black_dots(sheet):
        own.box(None, *dot.grown(0.01), fill=INK)
    for box in sorted(marks_so_far(order, view)[part] if view else ()):
        x, y, width, height = sheet.places[box]
        own.box(None, *Rect(x + width / 2, y + height / 2, 0, 0).grown(_DOT), _DOT, SOFT)
    return own
