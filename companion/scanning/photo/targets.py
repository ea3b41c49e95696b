"""Finds the four corner targets in a photo.

Any line through the middle of one crosses black, white, black, white and black in the ratio 1:1:3:1:1,
at any size, angle or slant.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from math import dist
from typing import NamedTuple

import numpy as np

from companion.scanning.photo.filters import Numbers, blurred, in_bands, sampled, swept
from companion.scanning.photo.pictures import Picture

_RATIOS = np.array([1, 1, 3, 1, 1])
_MOST_TRIED, _MOST_KEPT = 250, 9
_RAYS = np.linspace(0, 2 * np.pi, 24, endpoint=False)[:, None]


class Target(NamedTuple):
    """A possible corner target: how clear its rings are, and its centre and radius in pixels."""

    contrast: float
    x: float
    y: float
    radius: float


def _crossings(black: Numbers) -> Numbers:
    """Finds where each row of a picture crosses a target's rings, working a band of rows at a time."""
    return in_bands(lambda rows: _crossings_in(black[rows]), *black.shape)


def _crossings_in(black: Numbers) -> Numbers:
    """Finds the targets' pattern along each row, and gives its length at its middle, and 0 elsewhere."""
    flat = np.pad(black, ((0, 0), (1, 1))).ravel()
    edges = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    lengths = np.zeros(flat.shape, np.int16)
    if len(edges) >= 6:
        runs = np.lib.stride_tricks.sliding_window_view(np.diff(edges), 5)[::2]
        unit = runs.sum(1, keepdims=True) / 7
        fits = (np.abs(runs - unit * _RATIOS) < unit * (0.45 + 0.2 * _RATIOS)).all(1) & (unit[:, 0] > 1.7)
        first = np.flatnonzero(fits) * 2
        middles = (edges[first + 2] + edges[first + 3]) // 2
        for near in (-1, 0, 1):
            lengths[middles + near] = edges[first + 5] - edges[first]
    return lengths.reshape(len(black), -1)[:, 1:-1]


def _measured_target(photo: Picture, x: float, y: float, radius: float) -> Target:
    """Finds a possible target's true centre, and how clear its rings are.

    Rays find the edge of the inner disc. An ellipse through that says where each ring should be.
    """
    steps = np.linspace(0, 0.75 * radius, 30)
    for _ in range(2):
        rays = sampled(photo, x + np.cos(_RAYS) * steps, y + np.sin(_RAYS) * steps)
        middle = (rays[:, 0].mean() + np.median(rays.max(1))) / 2
        reach = steps[(rays > middle).argmax(1)][:, None]
        x, y = x + 2 * np.mean(reach * np.cos(_RAYS)), y + 2 * np.mean(reach * np.sin(_RAYS))
    oval = sum(2 * np.mean(reach * wave(2 * _RAYS)) * wave(2 * _RAYS) for wave in (np.cos, np.sin))
    rings = radius * (1 + oval / max(reach.mean(), 1)) * np.array([0.6, 2, 3, 4.1]) / 3.5
    disc, gap, ring, paper = sampled(photo, x + np.cos(_RAYS) * rings, y + np.sin(_RAYS) * rings).T
    contrast = (np.minimum(gap, paper) - np.maximum(disc, ring)) / np.maximum(paper, 1)
    return Target(float(np.quantile(contrast, 0.15)), float(x), float(y), radius)


def _strip_by_strip(work: Callable[[Picture], Numbers], photo: Picture, window: int) -> Numbers:
    """Filters a photo in strips, giving each the rows round it that a window reaches."""

    def strip(rows: slice) -> Numbers:
        top = max(0, rows.start - window)
        return work(photo[top : rows.stop + window])[rows.start - top : rows.stop - top]

    return in_bands(strip, len(photo), photo.shape[1] // 5)


def _in_black_and_white(photo: Picture) -> Iterator[Numbers]:
    """Yields masks of a photo's black parts, each made in another way.

    The usual way comes first, and then ways for a small or blurred target, or one at the edge of a shadow.
    """
    side = max(photo.shape)
    usual, small, soft = (side // part * 2 + 1 for part in (80, 300, 200))

    def plainly(part: Picture) -> Numbers:
        return (blurred(part, 3) if side > 1900 else part) < 0.85 * blurred(part, usual)

    def closely(part: Picture, size: int, sharpened: bool) -> Numbers:
        smooth = blurred(part, 3)
        picture = 3 * smooth - 2 * blurred(smooth, 5) if sharpened else part
        return (picture < 0.95 * blurred(part, size)) & (picture < 0.8 * swept(smooth, np.maximum, size))

    yield _strip_by_strip(plainly, photo, usual)
    yield _strip_by_strip(lambda part: closely(part, small, False), photo, small)
    yield _strip_by_strip(lambda part: closely(part, soft, True), photo, soft)


def _targets_in(photo: Picture, black: Numbers) -> Iterator[Target]:
    """The places where the pattern is found both across and down, the largest first."""
    across, down = _crossings(black), _crossings(black.T).T
    ys, xs = np.nonzero((across > 0) & (2 * across > down) & (2 * down > across))
    radii = (across[ys, xs] + down[ys, xs]) / 4
    for _ in range(_MOST_TRIED):
        if not len(xs):
            return
        largest = radii.argmax()
        near = np.hypot(xs - xs[largest], ys - ys[largest]) < radii[largest] / 3
        yield _measured_target(photo, xs[near].mean(), ys[near].mean(), float(np.median(radii[near])))
        xs, ys, radii = xs[~near], ys[~near], radii[~near]


def find_targets(photo: Picture) -> Iterator[list[Target]]:
    """Yields the targets found so far, the clearest first, each time that looking harder finds more."""
    found: list[Target] = []
    for black in _in_black_and_white(photo):
        known = len(found)
        for new in sorted(_targets_in(photo, black), reverse=True):
            if new.contrast > 0.06 and all(dist(new[1:3], old[1:3]) > old.radius for old in found):
                found.append(new)
        if len(found) > known:
            yield sorted(found, reverse=True)[:_MOST_KEPT]


def framings(targets: list[Target]) -> Iterator[Numbers]:
    """Each four that could be the corners of one sheet, clockwise, with either long side on the left."""
    for four in sorted(combinations(targets, 4), key=lambda four: -sum(each.contrast for each in four)):
        points = np.array([complex(each.x, each.y) for each in four])
        order = np.angle(points - points.mean()).argsort()
        points, radii = points[order], np.array([each.radius for each in four])[order]
        sides = np.roll(points, -1) - points
        spans = np.abs(sides) / (radii + np.roll(radii, -1)) * 7
        if (np.angle(np.roll(sides, -1) / sides) > 0.6).all() and spans.min() > 110 and spans.max() < 400:
            for start in np.argsort(spans + np.roll(spans, 2), kind="stable"):
                yield np.roll(np.stack((points.real, points.imag), 1), -start, 0)
