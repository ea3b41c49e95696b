"""A small SVG canvas, in millimetres, in black and greys, and red for the red suits if that is asked for.

Ruled figures are drawn rather than laid out as tables: WeasyPrint spends about a millisecond on each box, and
a sheet has some seven hundred cells. All styling is in attributes, which the content security policy allows.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import cycle

from markupsafe import Markup, escape

from companion.cards import RANK_LABELS, Card, rank_of, suit_of
from companion.printing.lettering import MM_PER_POINT

INK, SOFT, FAINT, WASH, WHITE = "#000", "#555", "#999", "#ededed", "#fff"
RED = "#c0182a"
FONTS = "Sheet Sans, Arial, Helvetica, DejaVu Sans, sans-serif"

Pen = tuple[str, float, str]
"""How a line is drawn: its colour, width and dashes."""
BOLD: Pen = (INK, 0.4, "")
RULE: Pen = (SOFT, 0.22, "")
HAIR: Pen = (FAINT, 0.13, "")
DASHED: Pen = (SOFT, 0.25, "1.6 1.2")
MARK: Pen = (INK, 0.38, "")
PENCIL: Pen = ("#888", 0.55, "")

# Outlines in a 20 by 20 square about the origin: a start, then cubic curves. Few fonts have the suits.
_PIPS = (
    "0 -10  2 -6 9 -2.5 9 2.4  9 7 3.4 7.8 1 4.4  1.2 7 2 8.8 3.6 10  1 10 -1 10 -3.6 10 "
    "-2 8.8 -1.2 7 -1 4.4  -3.4 7.8 -9 7 -9 2.4  -9 -2.5 -2 -6 0 -10",
    "0 9.4  -2 5 -9 1 -9 -4.2  -9 -10 -1.6 -10.6 0 -4.8  1.6 -10.6 9 -10 9 -4.2  9 1 2 5 0 9.4",
    "0 -10  2 -6.4 4.8 -3 7.8 0  4.8 3 2 6.4 0 10  -2 6.4 -4.8 3 -7.8 0  -4.8 -3 -2 -6.4 0 -10",
    "0 -10  4.4 -10 6 -4.8 2.4 -1.6  6 -3.8 9.8 -1.4 9.8 2.4  9.8 7.6 2.8 8.2 0.9 3.6  1 7 2 8.8 3.6 10 "
    "1 10 -1 10 -3.6 10  -2 8.8 -1 7 -0.9 3.6  -2.8 8.2 -9.8 7.6 -9.8 2.4  -9.8 -1.4 -6 -3.8 -2.4 -1.6 "
    "-6 -4.8 -4.4 -10 0 -10",
)
_OUTLINES = [[float(number) / 20 for number in pip.split()] for pip in _PIPS]

_HEARTS_AND_DIAMONDS = (1, 2)
_red_suits = ContextVar("red_suits", default=False)


@contextmanager
def red_suits(wanted: bool) -> Iterator[None]:
    """Says whether the hearts and diamonds that are drawn inside this block are red."""
    before = _red_suits.set(wanted)
    try:
        yield
    finally:
        _red_suits.reset(before)


def ink_for(suit: int, colour: str = INK) -> str:
    """The colour in which to write a card of a suit. One that is greyed stays grey."""
    return RED if colour == INK and suit in _HEARTS_AND_DIAMONDS and _red_suits.get() else colour


def _numbers(values: Iterable[float]) -> str:
    return " ".join(f"{round(value, 2):g}" for value in values)


def _stroke(pen: Pen) -> str:
    colour, width, dashes = pen
    return f'stroke="{colour}" stroke-width="{width:g}"' + (f' stroke-dasharray="{dashes}"' if dashes else "")


class Drawing:
    """One SVG figure. Washes lie under lines, and lines under lettering. Strokes of one pen share a path."""

    def __init__(self, width: float, height: float) -> None:
        self.width = width
        self.height = height
        self.beneath: Drawing | None = None
        """A drawing shown under this one, so that players' sheets can share all but what differs."""
        self._under: list[str] = []
        self._paths: dict[str, list[str]] = {}
        self._over: list[str] = []

    def _add(self, paint: str, path: str) -> None:
        self._paths.setdefault(paint, []).append(path)

    def line(self, pen: Pen, *points: float) -> None:
        self._add(f'fill="none" {_stroke(pen)}', f"M{_numbers(points[:2])}L{_numbers(points[2:])}")

    def across(self, pen: Pen, x: float, y: float, length: float) -> None:
        self.line(pen, x, y, x + length, y)

    def down(self, pen: Pen, x: float, y: float, length: float) -> None:
        self.line(pen, x, y, x, y + length)

    def box(
        self, pen: Pen | None, x: float, y: float, w: float, h: float, radius: float = 0, fill: str = "none"
    ) -> None:
        """Draws a rectangle. With no pen it is only a fill, and lies under everything else."""
        corners = f' rx="{radius:g}" ry="{radius:g}"' if radius else ""
        paint = f'fill="{fill}" {_stroke(pen) if pen else ""}'
        shape = f'<rect x="{x:.2f}" y="{y:.2f}" width="{w:.2f}" height="{h:.2f}"{corners} {paint}/>'
        (self._over if pen else self._under).append(shape)

    def wash(self, x: float, y: float, w: float, h: float) -> None:
        """Shades a rectangle light grey."""
        self.box(None, x, y, w, h, fill=WASH)

    def text(
        self,
        words: str,
        x: float,
        y: float,
        points: float,
        colour: str = INK,
        anchor: str = "middle",
        bold: bool = False,
    ) -> None:
        """Writes a label, with the middle of its capitals at `y`.

        It is for labels only, since WeasyPrint does not shape SVG text.
        """
        size = points * MM_PER_POINT
        weight = ' font-weight="bold"' if bold else ""
        self._over.append(
            f'<text x="{x:.2f}" y="{y + size * 0.35:.2f}" font-size="{size:.2f}" fill="{colour}" '
            f'text-anchor="{anchor}"{weight}>{escape(words)}</text>'
        )

    def pip(self, suit: int, x: float, y: float, size: float, colour: str = INK) -> None:
        """Draws a suit's sign. Hearts and diamonds are hollow unless they are red, to tell them apart."""
        points = [centre + part * size for part, centre in zip(_OUTLINES[suit], cycle((x, y)))]
        hollow = f'fill="{WHITE}" {_stroke((colour, round(0.1 + size * 0.05, 2), ""))}'
        ink = ink_for(suit, colour)
        paint = hollow if suit in _HEARTS_AND_DIAMONDS and ink != RED else f'fill="{ink}"'
        self._add(paint, f"M{_numbers(points[:2])}C{_numbers(points[2:])}Z")

    def card(self, card: Card, x: float, y: float, points: float, colour: str = INK) -> None:
        """Writes a card's rank and suit, side by side and centred."""
        size, rank = points * MM_PER_POINT, RANK_LABELS[rank_of(card)]
        split = x + (len(rank) * 0.3 - 0.4) * size
        self.text(rank, split, y, points, ink_for(suit_of(card), colour), "end", bold=True)
        self.pip(suit_of(card), split + size * 0.48, y, size * 0.8, colour)

    def face(self, card: Card, x: float, y: float, w: float, h: float, colour: str = INK) -> None:
        """Writes a card in a box: its rank over its suit if the box is tall, and otherwise beside it."""
        if h < w * 1.2:
            return self.card(card, x + w / 2, y + h / 2, w * 1.1, colour)
        rank, suit = RANK_LABELS[rank_of(card)], suit_of(card)
        size = min(w, h / 1.55)
        self.text(rank, x + w / 2, y + h * 0.27, size * 1.7, ink_for(suit, colour), bold=True)
        self.pip(suit, x + w / 2, y + h * 0.72, size * 0.54, colour)

    def tick(self, pen: Pen, x: float, y: float, size: float) -> None:
        self.line(pen, x - size * 0.5, y, x - size * 0.15, y + size * 0.42, x + size * 0.5, y - size * 0.5)

    def cross(self, pen: Pen, x: float, y: float, size: float) -> None:
        half = size * 0.4
        self.line(pen, x - half, y - half, x + half, y + half)
        self.line(pen, x - half, y + half, x + half, y - half)

    def strike(self, pen: Pen, x: float, y: float, w: float, h: float) -> None:
        """Draws a slanting line through an area with this centre and size."""
        self.line(pen, x - w / 2, y + h / 2, x + w / 2, y - h / 2)

    def ring(self, pen: Pen, x: float, y: float, w: float, h: float) -> None:
        """Draws an oval round an area with this centre and size."""
        self.box(pen, x - w / 2, y - h / 2, w, h, round(min(w, h) / 2, 2))

    def __html__(self) -> Markup:
        paths = (f'<path {paint} d="{"".join(parts)}"/>' for paint, parts in self._paths.items())
        shapes = "".join((*self._under, *paths, *self._over))
        return escape(self.beneath or "") + Markup(
            '<svg xmlns="http://www.w3.org/2000/svg" '
            f'width="{self.width:.2f}mm" height="{self.height:.2f}mm" '
            f'viewBox="0 0 {_numbers((self.width, self.height))}" font-family="{FONTS}" '
            f'stroke-linejoin="round" aria-hidden="true">{shapes}</svg>'
        )
