"""Finds the rows of the log that have a line through them, and tells such a line from a fold."""

from collections.abc import Collection, Iterator
from itertools import groupby

import numpy as np

from companion.scanning.photo.filters import Numbers, blurred, swept
from companion.scanning.photo.flattening import DOTS, Fit, pixel_edges
from companion.scanning.photo.pictures import Picture
from companion.scanning.sheet.layout import ROWS_TO_A_BAND, Box, Layout

_RUN, _SCATTERED = 5, 10
"""More boxes than any turn marks outside its players' answers: side by side, and in all."""
_SLANT = 7 * DOTS
"""How far, in pixels, a fold may rise or fall across the page."""
_LEAST_FOLD = 0.035


def _lines(dark: Picture, edges: Numbers, inset: int) -> Numbers:
    """For each box of a row, the darkness that lasts all the way across it, `inset` pixels inside the row."""
    darkest = dark[edges[0, 1] + inset : edges[0, 3] - inset].max(0)
    return np.array([np.sort(darkest[left:right])[1] for left, _, right, _ in edges.tolist()])


def _is_a_line(lined: Numbers, telling: Numbers) -> bool:
    """Whether so many boxes of a row have ink right across them that it must be one line."""
    in_runs = np.bincount(np.cumsum(~lined), lined & telling)
    return bool(in_runs.max() >= _RUN or in_runs.sum() >= _SCATTERED)


def _without_folds(fit: Fit) -> Picture:
    """The sheet's darkness, less each line that runs on far into both margins."""
    dark, near = blurred(fit.darkness, 3, (1,)), np.arange(-3 * DOTS, 3 * DOTS + 1)
    left, right = (blurred(margin[:, None] - np.median(margin), 3, (0,)) for margin in fit.margins)
    peaks = (left > _LEAST_FOLD) & (left == swept(left, np.maximum, len(near), (0,)))
    for start in np.flatnonzero(peaks).tolist():
        if not 2 * _SLANT < start < len(dark) - 2 * _SLANT:
            continue
        end = start - _SLANT + int(right[start - _SLANT : start + _SLANT].argmax())
        if right[end, 0] > _LEAST_FOLD:
            # It is taken to be wider and darker than it is in the margins, since it may wander.
            fold = swept(np.maximum(left[start + near], right[end + near]), np.maximum, 2 * DOTS + 1, (0,))
            down = np.linspace(start, end, dark.shape[1]).round().astype(int)
            dark[down + near[:, None], np.arange(dark.shape[1])] -= 1.5 * fold.clip(0)
    return dark


def _runs_off_both_sides(fit: Fit, edges: Numbers, least: float) -> bool:
    """Whether a row's line goes past both its ends, as a fold does whose far ends are out of view."""
    beside = fit.darkness[edges[0, 1] - 2 * DOTS : edges[0, 3] + 2 * DOTS]
    return all(side.mean(1).max() > least for side in (beside[:, :DOTS], beside[:, -DOTS:]))


def struck_rows(
    fit: Fit, sheet: Layout, inked: Numbers, voided: Collection[int], least: float
) -> Iterator[tuple[int, bool]]:
    """Yields each row that has a line in it, and whether that surely strikes it out.

    `inked` says which boxes hold anything but a faint straight line, `voided` has the rows whose void box
    is plainly marked, and `least` is the darkness of the faintest line.
    """
    dark = _without_folds(fit)
    boxes: list[Box] = [*sheet.places]
    all_edges = pixel_edges(np.array([*sheet.places.values()]), -0.4)
    in_order = sorted((box.line, all_edges[at, 0], at) for at, box in enumerate(boxes) if box.in_log)
    rows = [[at for _, _, at in group] for _, group in groupby(in_order, lambda each: each[0])]
    lines = np.array([[_lines(dark, all_edges[ats], inset) for inset in (0, 3)] for ats in rows])
    # A black rule blurs into the row beside it, and does so in every band alike.
    for first in range(ROWS_TO_A_BAND):
        alike = lines[first::ROWS_TO_A_BAND]
        alike -= np.sort(np.median(alike, 2), 0)[1][:, None]
    for row, ats in enumerate(rows):
        edges, marked = all_edges[ats], inked[ats]
        telling = ~(marked & np.array([boxes[at].part in ("one", "from") for at in ats]))
        lined, through = lines[row] > least
        lined |= through
        # The last box is the void one, which a line from another row may have run into.
        if _is_a_line(lined, telling) or (marked & telling).sum() >= _SCATTERED or lined[-3:].all():
            span = np.flatnonzero(lined | marked)[-1] + 1
            whole = span > len(ats) / 2 and lined[:span].mean() > 0.75 and through[:span].mean() > 0.5
            whole = whole and not _runs_off_both_sides(fit, edges, least)
            yield row, bool(whole or (row in voided and not lined[-2]))
