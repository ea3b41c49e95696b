"""Making names and lines fit. Widths are guessed for the widest usual font, so they hold on any printer."""

import unicodedata
from itertools import count

MM_PER_POINT = 25.4 / 72
SMALLEST_POINTS = 4


def _ems(letter: str) -> float:
    """A generous guess at a letter's width, as a share of the type size."""
    base = unicodedata.normalize("NFD", letter)[0]
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if base in " iljtfrI.,:;'’·!|()-/":
        return 0.42
    if base in "mwMW@%&#<>=+~^":
        return 1.0
    if base.isascii():
        return 0.79 if base.isupper() else 0.64
    if base < "\u0530":
        return 1.1 if base.isupper() else 0.9
    return 1.3 if unicodedata.category(letter) == "So" else 1.05


def width_of(text: str, points: float) -> float:
    """A text's width in millimetres, in a regular weight."""
    return sum(map(_ems, text)) * points * MM_PER_POINT


def fitting(text: str, width: float, points: int) -> int:
    """The largest type size, up to `points`, at which the text stays on one line."""
    return max(SMALLEST_POINTS, min(points, int(width / (width_of(text, 1) or 1e-9))))


def wrapped(text: str, width: float, points: float) -> list[str]:
    """Breaks a text into lines that fit a width, between words where possible."""
    lines = []
    while width_of(text, points) > width:
        end = next(end for end in count(1) if width_of(text[: end + 1], points) > width)
        space = text.rfind(" ", 1, end + 1)
        end = space if space > 0 else end
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines, text]


def halved(text: str) -> tuple[str, str]:
    """Breaks a text at the space nearest to its middle. A single word is all in the first half."""
    spaces = (at for at, letter in enumerate(text) if letter == " ")
    middle = min(spaces, key=lambda at: abs(2 * at - len(text)), default=len(text))
    return text[:middle], text[middle + 1 :]
