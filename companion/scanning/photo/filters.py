"""The few operations on pictures that the reader needs. Every window is an odd number of pixels wide."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.jobs.budget import charge
from companion.scanning.photo.pictures import Picture

Numbers = NDArray[Any]

_BAND = 200_000
"""About how many numbers are worked on at once."""


def in_bands(work: Callable[[slice], Numbers], rows: int, width: int) -> Numbers:
    """Does `work` a few rows at a time, and joins the results.

    That bounds the memory, and lets other slow work have its turn.
    """
    step = max(1, _BAND // width)
    bands = []
    for start in range(0, rows, step):
        charge(_BAND // 40)
        bands.append(work(slice(start, start + step)))
    return np.concatenate(bands)


def _padded(picture: Picture, size: int, axis: int) -> Picture:
    """The picture with an axis moved first, and its edges repeated along it for half a window."""
    return np.pad(picture.swapaxes(0, axis), ((size // 2, size // 2), (0, 0)), "edge")


def swept(picture: Picture, pick: np.ufunc, size: int, axes: tuple[int, ...] = (0, 1)) -> Picture:
    """The least or the greatest (`pick`) in a window round each pixel, found in steps that double."""
    for axis in axes:
        picture, covered = _padded(picture, size, axis), 1
        while step := min(covered, size - covered):
            picture, covered = pick(picture[:-step], picture[step:]), covered + step
        picture = picture.swapaxes(0, axis)
    return picture


def blurred(picture: Picture, size: int, axes: tuple[int, ...] = (0, 1)) -> Picture:
    """The mean in a window round each pixel."""
    for axis in axes:
        sums = np.pad(_padded(picture, size, axis), ((1, 0), (0, 0))).cumsum(0)
        picture = ((sums[size:] - sums[:-size]) / size).swapaxes(0, axis)
    return picture


def sampled(picture: Picture, x: Numbers, y: Numbers) -> Picture:
    """The picture's greys at points between pixels.

    The middle of the first pixel is at 0, and a point beyond the edge takes the edge's grey.
    """
    height, width = picture.shape
    x = np.clip(x, 0, width - 1.01, dtype=np.float32)
    y = np.clip(y, 0, height - 1.01, dtype=np.float32)
    left, top = np.floor(x), np.floor(y)
    at, flat = top.astype(np.intp) * width + left.astype(np.intp), picture.ravel()
    across = x - left
    a, b, c, d = (flat[step:].take(at, mode="clip") for step in (0, 1, width, width + 1))
    upper, lower = a + (b - a) * across, c + (d - c) * across
    between: Picture = upper + (lower - upper) * (y - top)
    return between


def _swept_round(picture: Picture, pick: np.ufunc, size: int) -> Picture:
    """Sweeps as `swept` does, but with an octagon.

    The corner of a square would fit into a mark that touches the edge of a shadow.
    """
    picture = np.pad(swept(picture, pick, size - 14), 7, "edge")
    for step in (1, 2, 4):
        picture = pick(picture[:-step, :-step], picture[step:, step:])
        picture = pick(picture[:-step, step:], picture[step:, :-step])
    return picture


def darkness(picture: Picture, widest: int) -> Picture:
    """Evens out the light, giving 0 for paper and 1 for black. Anything wider than `widest` is a shadow."""
    paper = _swept_round(_swept_round(blurred(picture, 3), np.maximum, widest), np.minimum, widest)
    return (1 - picture / np.maximum(paper, 1)).astype(np.float32, copy=False)


def _peak(before: Numbers, at: Numbers, after: Numbers) -> Numbers:
    """How far from the middle one of three scores the parabola through them has its top."""
    offset: Numbers = np.clip((after - before) / np.maximum(4 * at - 2 * (before + after), 1e-9), -0.5, 0.5)
    return offset


def _cut_out(picture: Picture, corners: Numbers, size: tuple[int, int]) -> Picture:
    """Copies out a patch at each corner. A view of every window would be too large for 32-bit Pyodide."""
    return np.stack([picture[y : y + size[0], x : x + size[1]] for x, y in corners.tolist()])


def likeness(
    picture: Picture, wanted: Picture, corners: Numbers, size: tuple[int, int], reach: int
) -> Numbers:
    """How well each patch of `wanted`, given by its top left (x, y), matches the picture at each shift."""
    wide = size[0] + 2 * reach, size[1] + 2 * reach
    padded = np.pad(picture, reach)

    def correlations(some: slice) -> Numbers:
        patches = _cut_out(wanted, corners[some], size)
        patches = patches - patches.mean((1, 2), keepdims=True)
        around = _cut_out(padded, corners[some], wide)
        product = np.fft.rfft2(around) * np.fft.rfft2(patches, wide).conj()
        scores = np.fft.irfft2(product, wide)[:, : 2 * reach + 1, : 2 * reach + 1]
        scale = patches.std((1, 2)) * around.std((1, 2)) * size[0] * size[1]
        correlation: Numbers = scores / np.maximum(scale, 1e-6)[:, None, None]
        return correlation

    return in_bands(correlations, len(corners), wide[0] * wide[1])


def best_shifts(scores: Numbers) -> tuple[Numbers, Numbers]:
    """Each patch's best shift (x, y) by `likeness`, to a fraction of a pixel, and its score there."""
    each, side = np.arange(len(scores)), scores.shape[1] - 2
    y, x = (at + 1 for at in np.divmod(scores[:, 1:-1, 1:-1].reshape(len(scores), -1).argmax(1), side))
    best = scores[each, y, x]
    across = x + _peak(scores[each, y, x - 1], best, scores[each, y, x + 1])
    down = y + _peak(scores[each, y - 1, x], best, scores[each, y + 1, x])
    return np.stack((across, down), 1) - scores.shape[1] // 2, best
