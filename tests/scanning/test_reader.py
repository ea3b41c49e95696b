"""Simulated photos are read rightly, or else refused with the cause."""

import io
import struct
import sys
import zlib
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw
from support.habits import Habit, meant, with_habit
from support.photos import DOTS, Scene, as_file, on_paper, pencilled, photo_of, photographed, played, printed

from companion.errors import OverLimit, Refused
from companion.scanning.photo import limits, reader
from companion.scanning.photo.reader import read_photo
from companion.scanning.sheet.layout import Box

_, LAYOUT, (MARKS,) = played("6", 3, 24)


def marked_page(marks=MARKS):
    return pencilled(printed(LAYOUT), [on_paper(LAYOUT, box) for box in sorted(marks)], Scene(), Random(0))


def pixels(box):
    x, y, w, h = (mm * DOTS for mm in on_paper(LAYOUT, box))
    return x, y, x + w, y + h


def seen(page):
    return as_file(photographed(page, Scene(turn=5), Random(0)))


def covered(*rect):
    page = marked_page()
    ImageDraw.Draw(page).rectangle([mm * DOTS for mm in rect], 250)
    return seen(page)


@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize(
    "scene",
    [
        Scene("stroke", width=0.25, ink=0.45, turn=187, tilt=22, curl=2, shadow=0.5, table=240, scale=0.92),
        Scene("cross", ink=0.9, turn=80, fold=1.5, stray=1, light=0.5, noise=5, quality=55),
        Scene("tick", rubbed=12, turn=310, blur=0.25, megapixels=5),
    ],
)
def test_a_hard_photo_is_read(scene):
    reading = read_photo(photo_of(LAYOUT, MARKS, scene))
    assert (reading.layout, reading.marked, reading.unsure) == (LAYOUT, MARKS, set())


@pytest.mark.usefixtures("pango")
def test_pgm_needs_no_pillow_and_the_picture_is_the_flat_sheet(monkeypatch):
    photo = photographed(marked_page(), Scene(turn=95, tilt=15), Random(0))
    pgm, jpeg = as_file(photo, "PPM"), as_file(photo)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "PIL", None)
        reading = read_photo(pgm)
        png = reading.png()
        with pytest.raises(Refused):
            read_photo(jpeg)
    flat = np.asarray(Image.open(io.BytesIO(png)))
    dots = flat.shape[1] / reading.area.width
    inked = set()
    for box, place in LAYOUT.places.items():
        x, y, w, h = place.grown(-0.8)
        left, top = round((x - reading.area.x) * dots), round((y - reading.area.y) * dots)
        inked |= (
            {box} if flat[top : top + round(h * dots), left : left + round(w * dots)].min() < 190 else set()
        )
    assert inked == reading.marked == MARKS


@pytest.mark.usefixtures("pango")
def test_filled_boxes_and_a_row_that_is_struck_out_and_void():
    page = marked_page(set())
    draw = ImageDraw.Draw(page)
    for box in MARKS:
        draw.rectangle(pixels(box), 90)
    void = Box("cancel", 30, 0)
    (left, top, _, bottom), right = pixels(Box("who", 30, 0)), pixels(void)[2]
    draw.line((left, (top + bottom) / 2, right, (top + bottom) / 2), 110, 4)
    draw.line(pixels(void), 110, 4)
    reading = read_photo(seen(page))
    assert {box for box in reading.marked | reading.unsure if box.line != 30 or not box.in_log} == MARKS
    assert void in reading.marked and not reading.unsure


@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize(("seed", "habit"), [*enumerate(["ringed names", "long ticks", "struck row"])])
def test_a_pencil_habit_is_read_as_it_was_meant(habit, seed):
    sheet = with_habit(habit, LAYOUT, MARKS, seed)
    reading = read_photo(photo_of(LAYOUT, sheet, Scene(tilt=12, shadow=0.3, curl=1), seed))
    assert meant(reading.marked) == meant(MARKS, sheet.void)
    assert len(reading.doubts) <= {"ringed names": 0, "long ticks": 2, "struck row": 1}[habit]


@pytest.mark.usefixtures("pango")
def test_a_line_that_may_or_may_not_strike_a_row_is_asked_about_and_a_fold_is_not():
    def line(row, left, right):
        y = LAYOUT.places[Box("who", row, 0)].y + 1.8
        return [(left, y), (right, y)]

    lines = [line(2, -10, 200), line(4, 5, 180), line(8, 5, 60), line(14, -5, 195), line(30, 5, 60)]
    reading = read_photo(photo_of(LAYOUT, Habit(MARKS, lines, pressure=0.35)))
    assert reading.doubts == [Box("cancel", 8, 0), Box("cancel", 14, 0)]
    assert meant(reading.marked) == meant(MARKS, {4, 8, 14})


@pytest.mark.usefixtures("pango")
def test_a_mark_between_two_boxes_is_in_doubt():
    boxes = [Box("card", 20, seat) for seat in (2, 3)]
    x, y, _, h = LAYOUT.places[boxes[1]]
    cross = [[(x - 2.1, y + top), (x + 1.5, y + h - top)] for top in (0.4, h - 0.4)]
    marks = frozenset(box for box in MARKS if box[:2] != ("card", 20))
    assert read_photo(photo_of(LAYOUT, Habit(marks, cross))).doubts == boxes


@pytest.mark.usefixtures("pango")
def test_a_faint_mark_is_in_doubt_unless_its_row_decides():
    needed = Box("rank", 0, next(box.value for box in MARKS if box[:2] == ("rank", 0)))
    spare = Box("rank", 1, next(box.value for box in MARKS if box[:2] == ("rank", 1)) - 3 & 7)
    either = next(box for box in sorted(MARKS) if box.part == "kind" and box.value == 1)
    faint = [on_paper(LAYOUT, box) for box in (needed, spare, either)]
    page = marked_page(MARKS - {needed, either})
    for x, y, w, h in faint:
        ImageDraw.Draw(page).line([mm * DOTS for mm in (x, y + h, x + w, y)], 192, 4)
    reading = read_photo(seen(page))
    assert (reading.unsure, reading.marked | {either}) == ({either}, MARKS)


@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize(
    ("photo", "cause"),
    [
        (lambda: photo_of(LAYOUT, MARKS, light=0.04, noise=4), reader.TOO_DARK),
        (lambda: photo_of(LAYOUT, MARKS, blur=1.5), reader.BLURRED),
        (lambda: as_file(marked_page().crop((0, 0, 2100, 2500))), reader.CUT_OFF),
        (lambda: covered(60, 130, 120, 170), reader.COVERED),
        (lambda: photo_of(LAYOUT, MARKS, pale=0.25), reader.PALE),
        (lambda: photo_of(LAYOUT, MARKS, pale=0.3, blur=0.3), reader.PALE),
        (lambda: covered(30, 275, 80, 290), reader.NO_CODE),
        (lambda: seen(Image.effect_mandelbrot((2100, 2970), (-2, -1.5, 1, 1.5), 20)), reader.NO_SHEET),
    ],
)
def test_a_bad_photo_is_refused_with_its_cause(photo, cause):
    with pytest.raises(Refused) as refusal:
        read_photo(photo())
    assert refusal.value.message == cause


def test_habits_drawn_by_another_simulator_on_the_first_print_of_the_sheet():
    ringed, struck = (
        read_photo((Path(__file__).parent / "photos" / name).read_bytes())
        for name in ("ring-overruns.jpg", "row-struck-lightly.jpg")
    )
    # The rings round 6♦ and A♣ run into Ann's column, where only 6♣ is ticked.
    assert {box.line for box in ringed.marked if box.part == "card" and box.value == 0} == {44}
    assert {box.line for box in struck.marked if box.part == "cancel"} == {19}
    assert not ringed.unsure | struck.unsure


def claiming(width, height):
    png = bytearray(as_file(Image.new("L", (1, 1)), "PNG"))
    png[16:24] = struct.pack(">II", width, height)
    png[29:33] = zlib.crc32(png[12:29]).to_bytes(4)
    return bytes(png)


def test_limits_are_checked_before_anything_is_unpacked(monkeypatch):
    monkeypatch.setattr("PIL.ImageFile.LOAD_TRUNCATED_IMAGES", False)  # Importing WeasyPrint sets it.
    for photo in (
        claiming(8000, 8000),
        claiming(10**5, 10**5),
        b"P5 9000 9000 255\n",
        bytes(limits.MAX_BYTES + 1),
    ):
        with pytest.raises(OverLimit):
            read_photo(photo)
    whole = as_file(Image.effect_noise((700, 700), 50))
    for photo in (b"", b"%PDF-1.7", whole[:9000], b"P5 900 900 255\n", claiming(9, 9), claiming(80000, 600)):
        with pytest.raises(Refused, match="picture"):
            read_photo(photo)
