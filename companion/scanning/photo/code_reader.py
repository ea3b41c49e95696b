"""Reads the code along the foot of a sheet."""

import numpy as np

from companion.scanning.photo.filters import best_shifts, blurred, darkness, likeness, sampled
from companion.scanning.photo.flattening import DOTS, MARGIN, Mapping, empty_picture, paint, to_pixels
from companion.scanning.sheet import code
from companion.scanning.sheet.layout import HEIGHTS, WIDTH, Layout, Rect

_STRIP, _REACH, _AROUND = 20, 5, 1.4
"""In millimetres: the height that is searched, how far a tile may have moved, and the rim that is matched."""


def read_code(mapping: Mapping) -> tuple[bool, Layout | None]:
    """Looks for the code, and returns whether its tiles are there and, if it can be read, its layout."""
    paper, tiles = mapping.paper, code.tiles(mapping.paper)
    top = HEIGHTS[paper] - 14
    skipped = (top + MARGIN) * DOTS
    dark = darkness(mapping.picture(Rect(-MARGIN, top, WIDTH + 2 * MARGIN, _STRIP)), 9 * DOTS)
    frames = empty_picture(paper)
    for tile in tiles:
        paint(frames, tile.grown(code.TILE_FRAME), 1)
        paint(frames, tile, 0.5)
    rims = np.array([tile.grown(_AROUND) for tile in tiles])
    corners = to_pixels(rims[:, :2]).round().astype(int) - (0, skipped)
    size = round(rims[0, 3] * DOTS), round(rims[0, 2] * DOTS)
    shifts, scores = best_shifts(likeness(dark, frames[skipped:], corners, size, _REACH * DOTS))
    if np.median(scores) < 0.4:
        return False, None
    # A tile's own dots pull it a little off its place, so a curve through them all may do better.
    along = np.arange(len(tiles))
    curve = np.vander(along, 5) @ np.polyfit(along, shifts, 4)
    sharp = 2 * dark - blurred(dark, 7)
    for moved in (curve, shifts):
        for density in code.DENSITIES:
            dots = np.array(code.dots(paper, density)).reshape(len(tiles), -1, 4)
            middles = to_pixels(dots[..., :2] + dots[..., 2:] / 2) - (0, skipped) + moved[:, None]
            greys = sampled(blurred(sharp, 3), middles[..., 0], middles[..., 1])
            between = np.quantile(greys, (0.15, 0.85), 1).mean(0)[:, None]
            if sheet := code.decoded(np.packbits(greys > between).tobytes(), density):
                return True, sheet
    return True, None
