"""Follows strokes across the printed lines, so that each is read by where most of it lies.

A ring round a card's name, or the tail of a tick, often runs on into a box that it does not mean.
"""

import numpy as np

from companion.jobs.budget import charge
from companion.scanning.photo.filters import Numbers, swept
from companion.scanning.photo.flattening import DOTS, covering, pixel_edges
from companion.scanning.photo.pictures import Picture
from companion.scanning.sheet.layout import MESH, Layout

_CLEAR = 0.3
"""The millimetres beside a printed line that it may blur into."""
_WASH = 0.07
"""The darkness of the grey behind a card's name."""
_WELL_IN = 0.62
"""A stroke that goes this share of the way across a box marks it, wherever else it goes."""
_NEAR_THE_MIDDLE, _LONG = 0.42, 1.6
"""A share of the way across a box, and the millimetres that the shortest whole mark spans."""
_MOST = 1.5
"""How many times more of a stroke must lie in one place than in another, to be sure that it belongs there."""


def _widened(mask: Numbers, by: int) -> Numbers:
    return swept(mask, np.maximum, 2 * by + 1)


def _numbered(inked: Numbers) -> Numbers:
    """Numbers the inked pixels, so that those which touch have the same number."""
    numbers = np.cumsum(inked, dtype=np.int32).reshape(inked.shape) - 1
    beside, below = inked[:, :-1] & inked[:, 1:], inked[:-1] & inked[1:]
    one = np.concatenate((numbers[:, :-1][beside], numbers[:-1][below]))
    other = np.concatenate((numbers[:, 1:][beside], numbers[1:][below]))
    first = np.arange(inked.sum(), dtype=np.int32)
    while (apart := first[one] != first[other]).any():
        charge(len(first) // 20)
        one, other = one[apart], other[apart]
        np.minimum.at(first, np.maximum(first[one], first[other]), np.minimum(first[one], first[other]))
        while (first != first[first]).any():
            first = first[first]
    return first


def _places(shape: tuple[int, ...], sheet: Layout, rects: Numbers) -> Numbers:
    """For each pixel, its box's index; one more than the last for a name or a note; or -1 on a line."""
    places = np.full(shape, -1, np.int16)
    beside = covering(shape, np.array(sheet.suit_panels), -MESH) & ~covering(shape, rects, MESH + _CLEAR)
    places[beside] = len(rects)
    for at, (left, top, right, bottom) in enumerate(pixel_edges(rects, -_CLEAR).tolist()):
        places[top:bottom, left:right] = at
    return places


def _depth(x: Numbers, y: Numbers, edges: Numbers) -> float:
    """How far across its box some ink goes, from the side that it comes in by. 1 if it touches no side."""
    left, top, right, bottom = edges.tolist()
    depths = [1.0]
    for along, low, high in ((x, left, right), (y, top, bottom)):
        for inward in (along - low, high - 1 - along):
            if inward.min() == 0:
                depths.append((inward.max() + _CLEAR * DOTS) / (high - low + 2 * _CLEAR * DOTS))
    return min(depths)


def strays(
    dark: Picture, sheet: Layout, rects: Numbers, least: float, mesh: float
) -> tuple[Numbers, Numbers]:
    """A mask of the ink that has strayed into a box, and for each box whether a stroke lies half in it.

    `least` is the darkness of the faintest ink, and `mesh` that of the grey lines.
    """
    places, edges = _places(dark.shape, sheet, rects), pixel_edges(rects, -_CLEAR)
    inked = (places >= 0) & (
        dark > np.where(places == len(rects), np.float32(least + _WASH), np.float32(least))
    )
    joined = inked | (places < 0) & (dark > least + mesh) & _widened(inked, DOTS)
    # The printed lines cut a stroke into pieces, each of which lies in one place.
    (y, x), pieces = np.nonzero(inked), _numbered(inked)
    _, firsts, sizes = np.unique(pieces, return_index=True, return_counts=True)
    pixels = np.split(pieces.argsort(), sizes.cumsum()[:-1])
    stroke_of, box_of = _numbered(joined)[inked[joined]][firsts], places[inked][firsts]
    strayed, halved = np.zeros(dark.shape, bool), np.zeros(len(rects), bool)
    for at in np.flatnonzero((np.bincount(stroke_of)[stroke_of] > 1) & (box_of < len(rects))).tolist():
        charge(50 + len(sizes) // 100)
        across, down, box = x[pixels[at]], y[pixels[at]], box_of[at]
        same = stroke_of == stroke_of[at]
        by_place = np.bincount(box_of[same], sizes[same])
        here, elsewhere = by_place[box], np.delete(by_place, box).max(initial=0)
        depth = _depth(across, down, edges[box])
        if here > _MOST * elsewhere or depth > _WELL_IN:
            continue
        # A long piece near the middle may be the box's own mark, which a stray stroke has touched.
        could_be_its_own = depth > _NEAR_THE_MIDDLE and max(np.ptp(across), np.ptp(down)) > _LONG * DOTS
        if _MOST * here < elsewhere and not could_be_its_own:
            strayed[down, across] = True
        else:
            halved[box] = True
    return strayed | _widened(strayed, 2) & ~inked, halved
