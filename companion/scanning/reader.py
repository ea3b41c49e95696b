"""From a photo of a sheet to its boxes. It refuses, or says that it is unsure, rather than guess."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from companion.errors import Refused
from companion.scanning import pictures
from companion.scanning.code_reader import read_code
from companion.scanning.flattening import Mapping, area_of, fitted
from companion.scanning.ink import Ink, read_ink
from companion.scanning.layout import Box, Layout, Rect
from companion.scanning.pictures import Picture
from companion.scanning.targets import find_targets, framings
from companion.wording import msg

TOO_DARK = msg("The photo is too dark. Take it again in more light.")
BLURRED = msg("The photo is too blurred. Hold the phone still, and let the sheet fill the picture.")
CUT_OFF = msg("A corner of the sheet is cut off or covered. Take it again with all four round marks in view.")
NO_SHEET = msg(
    "No sheet was found. Use one that was printed to be photographed, "
    "and take it sharply, with all four round marks in view."
)
NO_CODE = msg("The code at the foot of the sheet cannot be read. Uncover it, come closer and hold still.")
BENT = msg("The sheet is too bent to read. Smooth it flat, and take it again.")
COVERED = msg("Part of the sheet is hidden by glare, blur or something on it. Take it again.")

_MOST_FRAMINGS, _MOST_HIDDEN, _MOST_UNSURE = 24, 12, 40


@dataclass(frozen=True)
class Reading:
    layout: Layout
    """What the code says: `header` and `paper`. Its `places` has every box."""
    marked: frozenset[Box]
    unsure: frozenset[Box]
    """To be asked about. `marked` has the likelier answer for each."""
    picture: NDArray[np.uint8]
    """The sheet, flat, upright and evenly lit."""

    @property
    def area(self) -> Rect:
        """What the picture covers, in the layout's millimetres."""
        return area_of(self.layout.paper)

    def png(self) -> bytes:
        return pictures.as_png(self.picture)


def _found(photo: Picture) -> tuple[Mapping, Layout]:
    targets = find_targets(photo)
    cause = CUT_OFF if 1 <= sum(target.contrast > 0.25 for target in targets) < 4 else NO_SHEET
    for corners in islice(framings(targets), _MOST_FRAMINGS):
        # The papers differ too little to matter at the foot of the page.
        there, sheet = read_code(Mapping.by_corners(photo, "a4", corners))
        if there and not sheet:
            cause, sheet = NO_CODE, read_code(Mapping.by_corners(photo, "letter", corners))[1]
        if sheet:
            return Mapping.by_corners(photo, sheet.paper, corners), sheet
    raise Refused(cause)


def _rivals(box: Box) -> tuple[str, int] | None:
    """The same for boxes of which only one is marked. A declaration has several ranks, but they are counted."""
    return None if box.part in ("one", "from", "joker") else (box.part, box.line)


def _settled(ink: Ink, sheet: Layout) -> tuple[frozenset[Box], frozenset[Box]]:
    """A faint mark beside a far bolder rival was rubbed out, or is the tail of another."""
    boxes = list(sheet.places)
    boldest: dict[tuple[str, int] | None, float] = {}
    for at in np.flatnonzero(ink.marked & ~ink.unsure):
        if rivals := _rivals(boxes[at]):
            boldest[rivals] = max(boldest.get(rivals, 0), ink.strength[at])
    rubbed = {
        boxes[at]
        for at in np.flatnonzero(ink.unsure)
        if (rivals := _rivals(boxes[at])) in boldest and boldest[rivals] > 1.7 * ink.strength[at]
    }
    marked, unsure, hidden = (
        frozenset(boxes[at] for at in np.flatnonzero(flags)) for flags in (ink.marked, ink.unsure, ink.hidden)
    )
    return marked - rubbed, unsure - rubbed | hidden


def _read(photo: Picture) -> Reading:
    mapping, sheet = _found(photo)
    fit = fitted(mapping, sheet)
    ink = read_ink(fit.darkness, sheet)
    marked, unsure = _settled(ink, sheet)
    if ink.hidden.sum() > _MOST_HIDDEN:
        raise Refused(COVERED)
    if fit.astray > 1:
        raise Refused(BENT)
    if len(unsure) > _MOST_UNSURE or ink.noise > 0.1:
        raise Refused(BLURRED)
    return Reading(sheet, marked, unsure, (255 * (1 - fit.darkness.clip(0, 1))).astype(np.uint8))


def read_photo(photo: bytes) -> Reading:
    """From a JPEG, PNG, WebP or binary PGM; in the pocket edition, only the last. Raises Refused."""
    greys = pictures.opened(photo)
    try:
        return _read(greys)
    except Refused:
        if np.quantile(greys[::8, ::8], 0.95) < 45:
            raise Refused(TOO_DARK) from None
        raise
