"""Decides which boxes of a flattened sheet are marked, and which are in doubt."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from companion.scanning.photo.filters import Numbers, blurred, sampled, swept
from companion.scanning.photo.flattening import DOTS, Fit, covering, to_pixels
from companion.scanning.photo.pictures import Picture
from companion.scanning.photo.strokes import strays
from companion.scanning.photo.struck_rows import struck_rows
from companion.scanning.sheet.layout import MESH, Layout

_SAMPLES = 13
"""How many points are sampled across each box, and down it."""
_CLEAR = 0.5
"""The millimetres inside a box's edge that its printed lines may blur into."""
_STRAY = 1.9
"""The millimetres by which a mark may overrun its box."""
_DARKEST_CREASE = 0.3
_FAINTEST_MESH = 0.02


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
    struck: dict[int, bool]
    """The rows that have a line in them, each with whether that surely strikes it out."""
    pale: bool
    """Whether the hidden boxes have lost only their grey lines. Glare or a cover takes the black ones too."""
    blurred: bool
    """Whether the thin black rules are washed out beside the code's solid black, on a print not faded."""


def _unbroken(dark: Picture, seen: Numbers, length: int, along: int) -> Picture:
    """The darkness that lasts for a length in one direction, wherever enough of that can be seen."""
    least = swept(np.where(seen, dark, np.float32(1)), np.minimum, length, (along,))
    enough = blurred(seen.astype(np.float32), length, (along,)) > 0.5
    return swept(least * enough, np.maximum, length, (along,))


def _without_creases(dark: Picture, rects: Numbers) -> Picture:
    """Takes the folds out of a picture: faint lines that run on through box after box, as no mark does."""
    inside = covering(dark.shape, rects, -_CLEAR + 0.2)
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


def _sides_seen(dark: Picture, rects: Numbers, paper: Numbers) -> Numbers:
    """How much darker than its paper each box's four sides are, from the faintest to the darkest."""
    ring = sampled(dark, *_sample_points(rects, -MESH / 2))
    sides = np.stack((ring[:, 0], ring[:, -1], ring[:, :, 0], ring[:, :, -1]))
    contrast: Numbers = np.sort(np.median(sides, 2), 0) - paper
    return contrast


def _beside_a_rule(sheet: Layout) -> Numbers:
    """Whether each box has the black rule of its block on one side."""
    return np.array(
        [
            box.line in (block.lines[0], block.lines[-1]) or box.value in (block.values[0], block.values[-1])
            for block in sheet.blocks
            for box, _ in block.places()
        ]
    )


def read_ink(fit: Fit, sheet: Layout) -> Ink:
    """Weighs the ink in every box against the page's own paper and its usual mark."""
    rects = np.array(list(sheet.places.values()))
    dark = (fit.darkness + 2 * blurred(fit.darkness, 3)) / 3
    x, y = _sample_points(rects, _CLEAR)
    pixels = y.round().astype(int), x.round().astype(int)
    raw = np.quantile(sampled(dark, x, y), 0.2, (1, 2))
    _, lines, _, rules = _sides_seen(dark, rects, raw.clip(max=np.median(raw) + 0.03))
    black, mesh = float(np.quantile(dark[::3, ::3], 0.995)), float(np.median(lines))
    dark = _without_creases(dark, rects)
    samples = sampled(dark, x, y).clip(0)
    middle = _stroke_darkness(samples[:, 2:-2, 2:-2])
    grain = float(np.median(middle))
    noise = float(np.quantile(middle, 0.75)) - grain
    # Pencils differ, so a mark is judged beside the others on its page.
    plain = middle[middle > grain + max(0.1, 6 * noise)] - grain
    usual = float(np.quantile(plain, 0.6)) if len(plain) > 4 else 0.3
    sure, faint = min(0.5 * usual, 0.22), min(0.32 * usual, 0.15)
    voided = {box.line for box in compress(sheet.places, middle - grain > sure) if box.part == "cancel"}
    struck = dict(struck_rows(fit, sheet, middle - grain > faint, voided, max(0.055, 6 * noise)))
    strayed, halved = strays(dark, sheet, rects, grain + max(faint, 0.08), 0.8 * mesh)
    samples *= ~strayed[pixels]
    strength = _stroke_darkness(samples[:, 2:-2, 2:-2]) - grain
    near = covering(dark.shape, rects[strength > sure], _STRAY)
    rim = _stroke_darkness(samples * ~near[pixels])
    marked = strength > (sure + faint) / 2
    unsure = (strength <= sure) & ((strength > faint) | (rim - grain > 1.3 * sure)) | (halved & marked)
    hidden = (lines < max(0.3 * mesh, _FAINTEST_MESH)) & (strength <= sure)
    ruled = _beside_a_rule(sheet)
    rule = float(np.median(rules[ruled]))
    # Blur weakens the grey lines and the black rules alike. A copier drops only the grey, if not everywhere.
    faded = rule > 0.15 and mesh < 0.15 * rule
    pale = faded or bool((rules[ruled & hidden] > 0.5 * rule).sum() > 0.75 * (ruled & hidden).sum())
    weight = (strength / (1.5 * sure)).clip(0, 1)
    return Ink(marked, unsure, hidden, weight, noise / usual, struck, pale, rule < 0.4 * black and not faded)
