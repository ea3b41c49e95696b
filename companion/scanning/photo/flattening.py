"""Maps the sheet onto the photo: by its corners, and then patch by patch, for a page that is not flat."""

from dataclasses import dataclass, replace

import numpy as np

from companion.scanning.photo.filters import Numbers, best_shifts, darkness, in_bands, likeness, sampled
from companion.scanning.photo.pictures import Picture, shrunk
from companion.scanning.sheet import code, layout
from companion.scanning.sheet.layout import Layout, Rect

DOTS = 5
"""The pixels to a millimetre in a flattened picture."""
MARGIN = 4
"""The millimetres that a flattened picture shows round the sheet."""
WIDEST_INK = 6 * DOTS + 1
_KNOT = 4
"""The millimetres between the points at which a bend is kept."""


def area_of(paper: str) -> Rect:
    """What a flattened picture covers, in the layout's millimetres."""
    return Rect(0, 0, layout.WIDTH, layout.HEIGHTS[paper]).grown(MARGIN)


def to_pixels(mm: Numbers) -> Numbers:
    """Turns the layout's millimetres into a flattened picture's pixels."""
    pixels: Numbers = (mm + MARGIN) * DOTS - 0.5
    return pixels


def pixel_edges(rects: Numbers, by: float) -> Numbers:
    """The left, top, right and bottom pixels of these rectangles, each grown `by` some millimetres."""
    edges = (np.hstack((rects[:, :2] - by, rects[:, :2] + rects[:, 2:] + by)) + MARGIN) * DOTS
    whole: Numbers = edges.round().astype(int)
    return whole


def covering(shape: tuple[int, ...], rects: Numbers, by: float) -> Numbers:
    """A mask of the pixels in these rectangles, each grown `by` some millimetres."""
    covered = np.zeros(shape, bool)
    for left, top, right, bottom in pixel_edges(rects, by).tolist():
        covered[top:bottom, left:right] = True
    return covered


def _points(area: Rect, dots: float) -> tuple[Numbers, Numbers]:
    """The middle of each pixel, as a row of x and a column of y."""
    x, y = ((np.arange(round(side * dots), dtype=np.float32) + 0.5) / dots for side in area[2:])
    return area.x + x[None, :], area.y + y[:, None]


@dataclass(frozen=True)
class Mapping:
    """Where each point of the sheet is in a photo: a perspective, and a bend for paper that is not flat."""

    photo: Picture
    paper: str
    perspective: Numbers
    bend: Numbers | None = None
    """How far across and how far down each knot seems to have moved, in millimetres."""

    @classmethod
    def by_corners(cls, photo: Picture, paper: str, corners: Numbers) -> "Mapping":
        """The mapping of a flat sheet whose four targets are at these pixels."""
        equations = []
        for (x, y), (u, v) in zip(layout.targets(paper), corners, strict=True):
            equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
        solved = np.linalg.solve(np.array(equations), corners.ravel())
        return cls(photo, paper, np.append(solved, 1).reshape(3, 3).astype(np.float32))

    def picture(self, area: Rect | None = None) -> Picture:
        """The sheet, or an area of it, flattened."""
        x, y = _points(area or area_of(self.paper), DOTS)
        return in_bands(lambda rows: self._seen_at(x, y[rows]), y.size, x.size)

    def _seen_at(self, x: Numbers, y: Numbers) -> Picture:
        """The photo's greys at these millimetres of the sheet."""
        if self.bend is not None:
            rows, columns = (
                np.maximum(0, 1 - np.abs(((mm + MARGIN) / _KNOT - 0.5).clip(0, len(knots) - 1) - knots))
                for mm, knots in zip(
                    (y, x.T), (np.arange(n, dtype=np.float32) for n in self.bend.shape[1:]), strict=True
                )
            )
            rows, columns = rows / rows.sum(1, keepdims=True), columns / columns.sum(1, keepdims=True)
            x, y = x + rows @ self.bend[0] @ columns.T, y + rows @ self.bend[1] @ columns.T
        u, v, w = (a * x + b * y + c for a, b, c in self.perspective)
        return sampled(self.photo, u / w, v / w)

    @property
    def knots(self) -> Numbers:
        """The points of the sheet at which the bend is kept, in millimetres."""
        return np.stack(np.broadcast_arrays(*_points(area_of(self.paper), 1 / _KNOT)), -1)

    def bent(self, shifts: Numbers) -> "Mapping":
        """A copy that is bent by a further (x, y) at each knot."""
        bend = np.moveaxis(shifts, -1, 0).astype(np.float32)
        return replace(self, bend=bend if self.bend is None else self.bend + bend)


def paint(picture: Picture, rect: Rect, grey: float) -> None:
    """Fills a rectangle of a flattened picture with a grey. Pixels on its edge are covered in part."""
    spans, covers = [], []
    for start, length in ((rect.y, rect.height), (rect.x, rect.width)):
        low, high = (start + MARGIN) * DOTS, (start + length + MARGIN) * DOTS
        pixels = np.arange(int(low), int(high) + 1)
        spans.append(slice(pixels[0], pixels[-1] + 1))
        covers.append(np.minimum(pixels + 1, high) - np.maximum(pixels, low))
    part = picture[spans[0], spans[1]]
    part += (grey - part) * np.outer(*covers)


def empty_picture(paper: str) -> Picture:
    """A flattened picture with no darkness in it."""
    area = area_of(paper)
    return np.zeros((round(area.height * DOTS), round(area.width * DOTS)), np.float32)


def _blank_sheet(sheet: Layout) -> Picture:
    """The darkness of an unmarked sheet's lines, as a camera sees them. Lettering is no more than a wash."""
    picture = empty_picture(sheet.paper)

    def outline(rect: Rect, width: float, grey: float) -> None:
        x, y, w, h = rect
        for side in (Rect(x, y, w, 0), Rect(x, y + h, w, 0), Rect(x, y, 0, h), Rect(x + w, y, 0, h)):
            paint(picture, side.grown(width / 2), grey)

    for block in sheet.log:
        paint(picture, block.rect._replace(y=block.y - layout.BAND, height=layout.BAND), 0.14)
    for block in sheet.blocks:
        x, y, width, height = block.rect
        for row in range(1, len(block.lines)):
            paint(picture, Rect(x, y + row * block.down, width, 0).grown(layout.MESH / 2), 0.18)
        for column in range(1, len(block.values)):
            paint(picture, Rect(x + column * block.across, y, 0, height).grown(layout.MESH / 2), 0.18)
    for rect in (*(block.rect for block in sheet.blocks), *sheet.suit_panels, sheet.log_panel):
        outline(rect, layout.MESH, 0.45)
    for tile in code.tiles(sheet.paper):
        paint(picture, tile.grown(code.TILE_FRAME), 0.3)
    return picture


def _patches(sheet: Layout, side: int, step: int) -> Numbers:
    """The top left corners, in millimetres, of squares that hold enough boxes to be placed by."""
    xs = np.linspace(-2, layout.WIDTH + 2 - side, (layout.WIDTH - side) // step + 2).round()
    bottom = sheet.log_panel.y + sheet.log_panel.height + 1
    ys = np.linspace(layout.GRID_TOP, bottom - side, int(bottom - layout.GRID_TOP - side) // step + 2).round()
    corners = np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 1, 2)
    rects = np.array([block.rect for block in sheet.blocks])
    overlap = np.minimum(corners + side, rects[:, :2] + rects[:, 2:]) - np.maximum(corners, rects[:, :2])
    kept: Numbers = corners[overlap.clip(0).prod(2).sum(1) > 0.3 * side**2, 0]
    beside = np.array([(min(block.x, xs[-1]), block.y - side / 4) for block in sheet.extras]).round()
    return np.concatenate((kept, beside)) if side < 20 else kept


def _smoothed(at: Numbers, shifts: Numbers, weights: Numbers, to: Numbers, spread: float) -> Numbers:
    """Spreads the shifts found `at` some points `to` others, each by a plane fitted to the shifts near it."""
    points, known = to.reshape(-1, 2) / spread, at / spread
    near = 1 / (1 + ((points**2).sum(1)[:, None] + (known**2).sum(1) - 2 * points @ known.T) / 4)
    near = np.square(np.square(near)) * weights
    near /= near.sum(1, keepdims=True)
    values = np.hstack((known, shifts))
    means = near @ values
    moments = near @ (known[:, :, None] * values[:, None]).reshape(len(at), 8)
    moments = moments.reshape(-1, 2, 4) - means[:, :2, None] * means[:, None]
    slopes = np.linalg.solve(moments[..., :2] + 0.03 * np.eye(2), moments[..., 2:])
    fitted: Numbers = means[:, 2:] + ((points - means[:, :2])[:, None] @ slopes)[:, 0]
    return fitted.reshape(to.shape)


def _weights_by_agreement(
    at: Numbers, shifts: Numbers, scores: Numbers, spread: float, slack: float
) -> Numbers:
    """A weight for each shift, which is next to nothing if its neighbours disagree with it."""
    trust: Numbers = np.maximum(scores, 0.01) ** 2
    weights = trust
    for allowed in (4 * slack, 2 * slack, slack, slack):
        off = np.linalg.norm(_smoothed(at, shifts, weights, at, spread) - shifts, axis=1)
        weights = trust / (1 + (off / allowed) ** 4)
    return weights


@dataclass(frozen=True)
class Fit:
    """A flattened sheet's darkness, and how well it matched the layout."""

    darkness: Picture
    astray: int
    """How many large patches would fit clearly better somewhere else."""
    margins: tuple[Picture, Picture]
    """The darkness down the paper's left and right margins, further out than a pencil is likely to go."""


def fitted(mapping: Mapping, sheet: Layout) -> Fit:
    """Flattens the sheet, bending the mapping until the printed lines are where the layout has them.

    Boxes repeat, so large patches go first: each has dark rules in it that fit in only one place.
    """
    blank, large, small = _blank_sheet(sheet), _patches(sheet, 32, 16), _patches(sheet, 16, 10)

    def scored(dark: Picture, corners: Numbers, side: int, reach: int, by: int) -> Numbers:
        """Matches patches with both pictures shrunk `by` times.

        Bold marks are dimmed, lest they outweigh the print.
        """
        places, size = ((corners + MARGIN) * DOTS / by).astype(int), side * DOTS // by
        return likeness(shrunk(dark.clip(0, 0.45), by), shrunk(blank, by), places, (size, size), reach)

    dark = darkness(mapping.picture(), WIDEST_INK)
    for corners, side, reach, by, spread in (
        (large, 32, 20, 2, 16),
        (small, 16, 4, 2, 9),
        (small, 16, 5, 1, 6),
    ):
        shifts, scores = best_shifts(scored(dark, corners, side, reach, by))
        at = np.concatenate((corners + side / 2, layout.targets(sheet.paper)))
        shifts, scores = np.pad(shifts * by / DOTS, ((0, 4), (0, 0))), np.append(scores, [0.5] * 4)
        weights = _weights_by_agreement(at, shifts, scores, 0.75 * side, side / 36)
        parts = (_smoothed(at, shifts, weights, knots, spread) for knots in np.array_split(mapping.knots, 4))
        mapping = mapping.bent(np.concatenate([*parts]))
        dark = darkness(mapping.picture(), WIDEST_INK)
    again = scored(dark, large, 32, 20, 2)
    here = again[:, 18:23, 18:23].max((1, 2))
    area = area_of(sheet.paper)
    left, right = (
        darkness(mapping.picture(area._replace(x=x, width=2)).mean(1, keepdims=True), WIDEST_INK)[:, 0]
        for x in (-7.5, layout.WIDTH + 5.5)
    )
    return Fit(dark, int((again.max((1, 2)) > here + 0.1).sum()), (left, right))
