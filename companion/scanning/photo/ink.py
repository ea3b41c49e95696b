"""Decides which boxes of a flattened sheet are marked, and which are in doubt."""

from dataclasses import dataclass

import numpy as np

from companion.scanning.photo.filters import Numbers, blurred, sampled, swept
from companion.scanning.photo.flattening import DOTS, MARGIN, to_pixels
from companion.scanning.photo.pictures import Picture
from companion.scanning.sheet.layout import MESH, Layout

_SAMPLES = 13
"""How many points are sampled across each box, and down it."""
_CLEAR = 0.5
"""The millimetres inside a box's edge that its printed lines may blur into."""
_STRAY = 1.9
"""The millimetres by which a mark may overrun its box."""
_DARKEST_CREASE = 0.3


@dataclass(frozen=True)
class Ink:
    """What was seen in each box, as arrays in the layout's order."""

    marked: Numbers
    unsure: Numbers
    hidden: Numbers
    """Whether a box's printed lines cannot be seen, so that neither could a mark."""
    weight: Numbers
    """A box's ink, from 0 for none to 1 for as much as any whole mark has."""
    noise: float
    """How much the empty boxes vary, as a share of a usual mark."""


def _covering(shape: tuple[int, ...], rects: Numbers, by: float) -> Numbers:
    """A mask of the pixels in these rectangles, each grown `by` some millimetres."""
    covered = np.zeros(shape, bool)
    edges = (np.hstack((rects[:, :2] - by, rects[:, :2] + rects[:, 2:] + by)) + MARGIN) * DOTS
    for left, top, right, bottom in edges.round().astype(int).tolist():
        covered[top:bottom, left:right] = True
    return covered


def _unbroken(dark: Picture, seen: Numbers, length: int, along: int) -> Picture:
    """The darkness that lasts for a length in one direction, wherever enough of that can be seen."""
    least = swept(np.where(seen, dark, np.float32(1)), np.minimum, length, (along,))
    enough = blurred(seen.astype(np.float32), length, (along,)) > 0.5
    return swept(least * enough, np.maximum, length, (along,))


def _without_creases(dark: Picture, rects: Numbers) -> Picture:
    """Takes the folds out of a picture: faint lines that run on through box after box, as no mark does."""
    inside = _covering(dark.shape, rects, -_CLEAR + 0.2)
    creases = np.zeros_like(dark)
    for along in (0, 1):
        # Widened, so that it may slant a little. A short stretch then gives its true width.
        wide, seen = (swept(each, np.maximum, 7, (1 - along,)) for each in (dark * inside, inside))
        long, short = _unbroken(wide, seen, 36 * DOTS + 1, along), _unbroken(dark, inside, 7 * DOTS, along)
        np.maximum(creases, np.minimum(long, short), out=creases)
        del wide, long, short
    cleaned: Picture = dark - creases.clip(0, _DARKEST_CREASE)
    return cleaned


def _sample_points(rects: Numbers, inset: float) -> tuple[Numbers, Numbers]:
    """The x and y, in pixels, of points spread evenly over each box."""
    steps = np.linspace(0, 1, _SAMPLES)
    x, y = (rects[:, at, None] + inset + (rects[:, at + 2, None] - 2 * inset) * steps for at in (0, 1))
    across, down = np.broadcast_arrays(to_pixels(x)[:, None, :], to_pixels(y)[:, :, None])
    return across, down


def _stroke_darkness(samples: Numbers) -> Numbers:
    """How dark each box is in its darkest part, of the size that a short stroke would cover."""
    darkest: Numbers = np.sort(samples.reshape(len(samples), -1), 1)[:, -14:-3].mean(1)
    return darkest


def _lines_seen(dark: Picture, rects: Numbers, paper: Numbers) -> Numbers:
    """How much darker than its paper the lines round each box are."""
    ring = sampled(dark, *_sample_points(rects, -MESH / 2))
    sides = np.stack((ring[:, 0], ring[:, -1], ring[:, :, 0], ring[:, :, -1]))
    contrast: Numbers = np.sort(np.median(sides, 2), 0)[1] - paper
    return contrast


def read_ink(dark: Picture, sheet: Layout) -> Ink:
    """Weighs the ink in every box against the page's own paper and its usual mark."""
    rects = np.array(list(sheet.places.values()))
    dark = (dark + 2 * blurred(dark, 3)) / 3
    x, y = _sample_points(rects, _CLEAR)
    raw = np.quantile(sampled(dark, x, y), 0.2, (1, 2))
    lines = _lines_seen(dark, rects, raw.clip(max=np.median(raw) + 0.03))
    samples = sampled(_without_creases(dark, rects), x, y).clip(0)
    middle = _stroke_darkness(samples[:, 2:-2, 2:-2])
    grain = float(np.median(middle))
    noise = float(np.quantile(middle, 0.75)) - grain
    # Pencils differ, so a mark is judged beside the others on its page.
    plain = middle[middle > grain + max(0.1, 6 * noise)] - grain
    usual = float(np.quantile(plain, 0.6)) if len(plain) > 4 else 0.3
    sure, faint = min(0.5 * usual, 0.22), min(0.32 * usual, 0.15)
    near = _covering(dark.shape, rects[middle - grain > sure], _STRAY)
    rim = _stroke_darkness(samples * ~near[y.round().astype(int), x.round().astype(int)])
    strength = middle - grain
    marked = strength > (sure + faint) / 2
    unsure = (strength <= sure) & ((strength > faint) | (rim - grain > 1.3 * sure))
    hidden = (lines < 0.3 * np.median(lines)) & (strength <= sure)
    return Ink(marked, unsure, hidden, (strength / (1.5 * sure)).clip(0, 1), noise / usual)
