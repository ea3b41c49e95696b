"""Finds the rows of the log that have a line through them, and tells such a line from a fold."""

from collections.abc import Collection, Iterator
from itertools import groupby

import numpy as np

from companion.scanning.photo.filters import Numbers, blurred, swept
from companion.scanning.photo.flattening import DOTS, Fit, pixel_edges
from companion.scanning.photo.pictures import Picture
from companion.scanning.sheet.layout import Box, Layout

_RUN, _SCATTERED = 5, 10
"""More boxes than any turn marks outside its players' answers: side by side, and in all."""
_SLANT = 7 * DOTS
"""How far above or below a row, in pixels, a fold through it may reach the margin."""
_LEAST_FOLD = 0.035


def _lines(dark: Picture, edges: Numbers, inset: int) -> Numbers:
    """For each box of a row, the darkness that lasts all the way across it, `inset` pixels inside the row."""
    darkest = dark[edges[0, 1] + inset : edges[0, 3] - inset].max(0)
    return np.array([np.sort(darkest[left:right])[1] for left, _, right, _ in edges.tolist()])


def _is_a_line(lined: Numbers, telling: Numbers) -> bool:
    """Whether so many boxes of a row have ink right across them that it must be one line."""
    in_runs = np.bincount(np.cumsum(~lined), lined & telling)
    return bool(in_runs.max() >= _RUN or in_runs.sum() >= _SCATTERED)


def _folds(fit: Fit) -> Numbers:
    """For each height on the page, the darkness of a line that runs on into both margins near there."""
    left, right = (
        swept(blurred(margin[:, None] - np.median(margin), 3, (0,)), np.maximum, 2 * _SLANT + 1, (0,))[:, 0]
        for margin in fit.margins
    )
    both: Numbers = np.minimum(left, right)
    return both


def struck_rows(
    fit: Fit, sheet: Layout, inked: Numbers, voided: Collection[int], least: float
) -> Iterator[tuple[int, bool]]:
    """Yields each row that has a line in it, and whether that surely strikes it out.

    `inked` says which boxes hold anything but a faint straight line, `voided` has the rows whose void box
    is plainly marked, and `least` is the darkness of the faintest line.
    """
    dark, folds = blurred(fit.darkness, 3, (1,)), _folds(fit)
    boxes: list[Box] = [*sheet.places]
    all_edges = pixel_edges(np.array([*sheet.places.values()]), -0.4)
    in_order = sorted((box.line, all_edges[at, 0], at) for at, box in enumerate(boxes) if box.in_log)
    for row, group in groupby(in_order, lambda each: each[0]):
        ats = [at for _, _, at in group]
        edges, marked = all_edges[ats], inked[ats]
        telling = ~(marked & np.array([boxes[at].part in ("one", "from") for at in ats]))
        fold = folds[edges[0, 1] + 2 * DOTS]
        darker = max(least, 1.6 * fold + 0.03) if fold > _LEAST_FOLD else least
        lined, through = (_lines(dark, edges, inset) > darker for inset in (0, 3))
        # The last box is the void one, which a line from another row may have run into.
        if _is_a_line(lined, telling) or (marked & telling).sum() >= _SCATTERED or lined[-3:].all():
            span = np.flatnonzero(lined | marked)[-1] + 1
            whole = span > len(ats) / 2 and lined[:span].mean() > 0.75 and through[:span].mean() > 0.5
            yield row, bool(whole or (row in voided and not lined[-2]))
