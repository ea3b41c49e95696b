"""The other drawn parts of a sheet: card boxes, a ruled log, the signs of the key, and a mat."""

import re
from collections.abc import Sequence
from itertools import accumulate
from math import ceil

from markupsafe import Markup, escape

from companion.cards import BY_CODE, PIPS, Card
from companion.printing.drawing import BOLD, DASHED, FAINT, HAIR, MARK, RULE, SOFT, WHITE, Drawing
from companion.printing.lettering import fitting, halved

POKER_CARD = (63, 88)


def boxes(count: int, width: float, height: float, cards: Sequence[Card] = ()) -> Drawing:
    """A row of card-shaped places for an answer, the first of which show `cards`."""
    page, gap = Drawing(width, height), 1.4
    w = (width - 0.4 - gap * (count - 1)) / count
    for index in range(count):
        left = 0.2 + index * (w + gap)
        page.box(BOLD, left, 0.2, w, height - 0.4, 1.4)
        if index < len(cards):
            page.face(cards[index], left, 0.2, w, height - 0.4)
    return page


def named_boxes(
    labels: Sequence[str], cards: Sequence[Sequence[Card]], width: float, height: float, points: int = 7
) -> Drawing:
    """A row of labelled places, each for one card."""
    page, gap = Drawing(width, height), 0.9
    w = min(height * 1.35, (width - 0.4 + gap) / len(labels) - gap)
    for index, (label, held) in enumerate(zip(labels, cards, strict=True)):
        left, band = 0.2 + index * (w + gap), points * 0.42
        page.text(label, left + w / 2, band / 2, fitting(label, w, points), bold=True)
        page.box(RULE, left, band, w, height - band - 0.2, 1)
        for card in held[:1]:
            page.card(card, left + w / 2, (band + height) / 2, min(w, points * 1.6))
    return page


def hand(codes: str, width: float, height: float) -> Drawing:
    """A row of cards, face up. Those whose codes are in lower case are drawn faintly, as not counting."""
    words, page = codes.split(), Drawing(width, height)
    w = width / len(words)
    for index, word in enumerate(words):
        counts = word.isupper()
        page.box(RULE if counts else HAIR, index * w + 0.2, 0.2, w - 0.8, height - 0.4, 0.9)
        colour = {} if counts else {"colour": FAINT}
        page.card(BY_CODE[word.upper()], (index + 0.5) * w - 0.2, height / 2, min(w, height * 1.8), **colour)
    return page


def log(
    width: float,
    height: float,
    fields: Sequence[tuple[str, float]],
    turns: int,
    abreast: int,
    first: int = 1,
    points: float = 6.5,
    lowest: float = 4.6,
) -> Drawing:
    """Numbered lines in columns, each split into `fields`: a heading, and a share of the line's width.

    It has at least `turns` lines, or else as many as fit at `lowest` millimetres each.
    """
    page, gap, head = Drawing(width, height), 3 if abreast < 4 else 1.6, points * 0.52
    rows = min(ceil(turns / abreast), int((height - head - 0.2) / lowest))
    w, h = (width - gap * (abreast - 1)) / abreast, (height - head - 0.2) / rows
    margin = 1 + points * 0.23 * len(str(first + rows * abreast - 1))
    total = sum(share for _, share in fields)
    edges = [margin + (w - margin) * sofar / total for sofar in accumulate((0, *(s for _, s in fields)))]
    for column in range(abreast):
        left = column * (w + gap)
        page.wash(left, head, margin, h * rows)
        for (heading, _), edge in zip(fields, edges, strict=False):
            page.text(heading, left + edge + 0.4, head / 2 - 0.2, points, SOFT, "start")
            if edge > margin:
                page.down(HAIR, left + edge, head, h * rows)
        page.across(BOLD, left, head, w)
        for row in range(rows):
            number = str(first + column * rows + row)
            page.text(number, left + margin - 0.5, head + (row + 0.5) * h, points, SOFT, "end")
            page.across(RULE, left, head + (row + 1) * h, w)
    return page


def ruled(width: float, height: float, pitch: float = 6) -> Drawing:
    """Faint lines to write on, about `pitch` millimetres apart."""
    page, rows = Drawing(width, height), max(1, int(height / pitch))
    for row in range(1, rows + 1):
        page.across(HAIR, 0, row * (height - 0.2) / rows, width)
    return page


def crease(width: float, height: float, label: str, points: float = 6.5) -> Drawing:
    """A line to fold or cut along, with its label in the middle."""
    page, gap = Drawing(width, height), len(label) * points * 0.2 + 4
    page.across(DASHED, 0, height / 2, (width - gap) / 2)
    page.across(DASHED, (width + gap) / 2, height / 2, (width - gap) / 2)
    page.text(label, width / 2, height / 2, points, SOFT)
    return page


def sign(kind: str, size: float) -> Drawing:
    """A mark as the key shows it: `tick`, `cross`, `strike`, `ring`, or else the text itself in a cell."""
    on_card = kind in ("strike", "ring")
    page = Drawing(size * (2 if on_card else 1), size)
    x, y = page.width / 2, size / 2
    if on_card:
        page.card(BY_CODE["7S"], x, y, size * 1.8)
        (page.ring if kind == "ring" else page.strike)(MARK, x, y, page.width - 0.6, size - 0.6)
        return page
    page.box(HAIR, 0.1, 0.1, size - 0.2, size - 0.2)
    if kind in ("tick", "cross"):
        (page.tick if kind == "tick" else page.cross)(MARK, x, y, size * 0.62)
    else:
        page.text(kind, x, y, size * 1.9, bold=True)
    return page


def suits(size: float, which: Sequence[int] = range(4)) -> Drawing:
    """A row of suit signs."""
    page = Drawing(size * 1.15 * len(which), size * 1.1)
    for index, suit in enumerate(which):
        page.pip(suit, (index + 0.5) * size * 1.15, size * 0.55, size)
    return page


def with_pips(text: str, size: float = 2.5) -> Markup:
    """Running text as HTML, with its suit signs drawn."""
    parts = re.split(f"([{PIPS}])", text)
    return Markup().join(suits(size, [PIPS.index(p)]) if i % 2 else escape(p) for i, p in enumerate(parts))


def mat(
    width: float, height: float, tile: int, ring: Sequence[tuple[float, float]], labels: Sequence[str]
) -> Drawing:
    """The left (0) or right (1) half of a mat: places for cards at `ring`, joined up, round a centre."""
    page = Drawing(width, height)
    seam, middle = (width - 0.2, 0.2)[tile], height / 2
    w, h = (side + 2 for side in POKER_CARD)
    corners = [part for x, y in (*ring, ring[0]) for part in (seam + x, middle + y)]
    page.line(("#ccc", 2, ""), *corners)
    centre = (0, ring[0][1] + h + 4)
    for index, ((x, y), label) in enumerate(zip((centre, *ring), labels, strict=True)):
        if x and (x > 0) != tile:
            continue
        left, top = seam + x - w / 2, middle + y - h / 2
        page.box(("#000", 0.6, ""), left, top, w, h, 4, WHITE)
        page.box(HAIR if index else DASHED, left + 3, top + 3, w - 6, h - 6, 2)
        if x:
            page.text(label, left + w / 2, top + h / 2, 13, SOFT)
        else:
            # A place on the seam has half its words on each page, so that no letter is cut.
            words = halved(label)[tile]
            page.text(words, seam + (-1.5, 1.5)[tile], top + h / 2, 13, SOFT, ("end", "start")[tile])
    page.box(DASHED, seam, 0, 0.01, height)
    return page


def ruler(length: int) -> Drawing:
    """A ruler in centimetres, by which to check that the printer did not scale the page."""
    page = Drawing(length + 0.4, 4)
    page.across(BOLD, 0.2, 3.7, length)
    for step in range(0, length + 1, 10):
        page.down(BOLD, 0.2 + step, 0.7, 3)
    return page
