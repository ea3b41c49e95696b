"""From a photo of a sheet to its boxes. It refuses, or says that it is unsure, rather than guess."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from companion.errors import Refused
from companion.scanning.photo import pictures
from companion.scanning.photo.code_reader import read_code
from companion.scanning.photo.flattening import Fit, Mapping, area_of, fitted
from companion.scanning.photo.ink import Ink, read_ink
from companion.scanning.photo.limits import MAX_PIXELS
from companion.scanning.photo.pictures import Picture
from companion.scanning.photo.targets import find_targets, framings
from companion.scanning.records.rows import in_void_rows
from companion.scanning.records.transcript import transcribe
from companion.scanning.sheet.layout import Box, Layout, Rect
from companion.wording import Message, msg

TOO_DARK = msg("The photo is too dark. Take it again in more light.")
BLURRED = msg("The photo is too blurred. Hold the phone still, close and in good light.")
GRAINY = msg("The photo is too grainy, or the paper too smudged, to tell the marks. Try it in more light.")
UNCLEAR = msg("Too many marks are faint, half rubbed out or between boxes. Make each bold, or rub it out.")
PALE = msg(
    "The print is too pale, as on a photocopy: the grey lines between the boxes do not show. "
    "Use a darker print of the sheet."
)
CUT_OFF = msg("A corner of the sheet is cut off or covered. Take it again with all four round marks in view.")
NO_SHEET = msg(
    "No sheet was found. Use one that was printed to be photographed, "
    "and take it sharply, with all four round marks in view."
)
NO_CODE = msg("The code at the foot of the sheet cannot be read. Uncover it, come closer and hold still.")
BENT = msg("The sheet is too bent to read. Smooth it flat, and take it again.")
COVERED = msg("Part of the sheet is hidden by glare, blur or something on it. Take it again.")

_MOST_FRAMINGS, _MOST_HIDDEN, _MOST_UNSURE = 16, 12, 30


@dataclass(frozen=True)
class Reading:
    """What was read in one photo."""

    layout: Layout
    """What the code says: `header` and `paper`. Its `places` has every box."""
    marked: frozenset[Box]
    unsure: frozenset[Box]
    """The boxes to ask the player about. `marked` has the likelier answer for each."""
    picture: NDArray[np.uint8]
    """The sheet, flat, upright and evenly lit."""
    ink: dict[Box, int]
    """Each box's ink, where 100 is a whole mark. A box with next to none is left out."""

    @property
    def doubts(self) -> list[Box]:
        """The unsure boxes, but for those that matter only if their row turns out not to be void."""
        return sorted(_apart_from_doubtful_rows({*self.unsure}))

    @property
    def area(self) -> Rect:
        """What the picture covers, in the layout's millimetres."""
        return area_of(self.layout.paper)

    def png(self) -> bytes:
        """The picture as a PNG, in sixteen greys and without the paper's grain, so that it is small."""
        return pictures.as_png((self.picture // 15).clip(0, 15) * 17)


def _find_sheet(photo: Picture) -> tuple[Mapping, Layout]:
    """Tries each four targets as the corners until the code can be read. Raises Refused if none serves."""
    clear, has_code = 0, False
    for targets in find_targets(photo):
        clear = sum(target.contrast > 0.25 for target in targets)
        for corners in islice(framings(targets), _MOST_FRAMINGS):
            # The papers differ so little that the tiles are found with either.
            there, sheet = read_code(Mapping.by_corners(photo, "a4", corners))
            if there and not sheet:
                has_code, sheet = True, read_code(Mapping.by_corners(photo, "letter", corners))[1]
            if sheet:
                return Mapping.by_corners(photo, sheet.paper, corners), sheet
    raise Refused(NO_CODE if has_code else CUT_OFF if 2 <= clear < 4 else NO_SHEET)


def _apart_from_doubtful_rows(unsure: set[Box]) -> set[Box]:
    """The unsure boxes, with only its void box to stand for a row that may be void."""
    return unsure - in_void_rows(unsure, unsure) | {box for box in unsure if box.part == "cancel"}


def _void_struck_rows(ink: Ink, marked: set[Box], unsure: set[Box]) -> None:
    """Marks each struck row as void, and puts that in doubt where the line leaves one."""
    for row, sure in ink.struck.items():
        marked.add(void := Box("cancel", row, 0))
        (unsure.discard if sure else unsure.add)(void)


def _settle_faint_marks(sheet: Layout, marked: set[Box], unsure: set[Box]) -> None:
    """Takes out of `unsure` the faint marks that their rows decide, and updates `marked`.

    A faint mark counts if its row needs it, and was rubbed out if its row has no place for it. Two that could
    stand in for each other both stay in doubt.
    """
    header = replace(sheet.header, me=sheet.header.me or 0)
    unsure -= in_void_rows(unsure, marked - unsure)
    fields = Counter(_field_of(box) for box in unsure)
    for box in sorted(_apart_from_doubtful_rows(unsure)):
        if fields[_field_of(box)] == 1 and box.part not in ("page", "me"):
            without, having = (transcribe(header, [marks]) for marks in (marked - {box}, marked | {box}))
            gain = 0 if box.part == "cancel" else len(without.questions) - len(having.questions)
            if gain or (without.record, without.questions) == (having.record, having.questions):
                unsure.remove(box)
                (marked.add if gain > 0 else marked.discard)(box)


def _field_of(box: Box) -> tuple[object, ...]:
    """A key that is shared by the boxes which could stand in for each other."""
    if box.part == "card":
        return "card", box.line
    return "answer" if box.part in ("one", "from", "count") else box.part, box.line


def _flattened(photo: Picture) -> tuple[Fit, Layout]:
    """Finds the sheet in a photo, and flattens it."""
    mapping, sheet = _find_sheet(photo)
    return fitted(mapping, sheet), sheet


def _fault(fit: Fit, ink: Ink, doubts: int) -> Message | None:
    """Why a flattened sheet cannot be read, if it cannot. Blur is blamed first, as it causes the rest."""
    faults = (
        (ink.hidden.sum() > _MOST_HIDDEN, PALE if ink.pale else COVERED),
        (fit.astray > 1, BENT),
        (ink.noise > 0.1, GRAINY),
        (doubts > _MOST_UNSURE, UNCLEAR),
    )
    fault = next((message for found, message in faults if found), None)
    return BLURRED if fault and fit.astray <= 1 and ink.blurred else fault


def _read(fit: Fit, sheet: Layout) -> Reading:
    """Reads a flattened sheet's boxes, or refuses it with the cause."""
    ink = read_ink(fit, sheet)
    marked, unsure, hidden = (
        set(compress(sheet.places, each)) for each in (ink.marked, ink.unsure, ink.hidden)
    )
    _void_struck_rows(ink, marked, unsure)
    if fault := _fault(
        fit, ink, len(_apart_from_doubtful_rows(unsure - in_void_rows(unsure, marked - unsure)))
    ):
        raise Refused(fault)
    _settle_faint_marks(sheet, marked, unsure)
    picture = (255 * (1 - fit.darkness.clip(0, 1))).astype(np.uint8)
    weights = zip(sheet.places, (100 * ink.weight).astype(int).tolist(), strict=True)
    inked = {box: weight for box, weight in weights if weight > 20}
    return Reading(sheet, frozenset(marked), frozenset(unsure | hidden), picture, inked)


def _is_blurred(small: Picture) -> bool:
    """Whether a picture has shapes, but not one sharp edge."""
    near, far = (np.quantile(np.abs(small[step:] - small[:-step]), 0.995) for step in (1, 12))
    return bool(far > 25 and near < 0.22 * far)


def read_photo(photo: bytes, most_pixels: int = MAX_PIXELS) -> Reading:
    """Finds the sheet in a photo and reads its boxes, or raises Refused with advice.

    It takes a JPEG, PNG, WebP or binary PGM; in the pocket edition, only the last.
    """
    greys = pictures.opened(photo, most_pixels)
    is_dark = np.quantile(greys[::8, ::8], 0.95) < 45
    small = pictures.shrunk(greys, max(1, max(greys.shape) // 800))
    try:
        flat = _flattened(greys)
        del greys  # Weighing the ink needs the memory.
        return _read(*flat)
    except Refused:
        if is_dark:
            raise Refused(TOO_DARK) from None
        if _is_blurred(small):
            raise Refused(BLURRED) from None
        raise
