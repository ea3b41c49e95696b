"""The printed sheet is where its layout says, and version 1 never changes."""

import json
from dataclasses import replace
from hashlib import sha256
from random import Random

import numpy as np
import pytest
from support import ROOT
from support.mystery_games import TABLES, table
from support.photos import DOTS, as_file, on_paper, printed
from support.sheets import NAMES

from companion.errors import Refused
from companion.games.mystery_hand import GAME
from companion.games.records import write_record
from companion.scanning.photo.reader import read_photo
from companion.scanning.records.transcript import transcribe
from companion.scanning.sheet import code, reed_solomon
from companion.scanning.sheet.layout import HEIGHTS, Box, Layout

FORMATS = ROOT / "tests" / "formats"
PINNED = json.loads((FORMATS / "sheet-1.json").read_text("utf-8"))


def digest(layout):
    places = [[*box, *(round(mm * 97) for mm in rect)] for box, rect in sorted(layout.places.items())]
    return sha256(json.dumps(places).encode()).hexdigest()[:12]


def read_back(layout):
    black = code.black_dots(layout)
    density = round(6.3 / black[0].width)
    bits = [dot in set(black) for dot in code.dots(layout.paper, density)]
    return code.decoded(np.packbits(bits).tobytes(), density)


def test_a_photo_of_version_1_still_reads():
    reading = read_photo((FORMATS / "sheet-1.jpg").read_bytes())
    assert (reading.marked, reading.unsure) == ({Box(*box[:3]) for box in PINNED["marked"]}, set())
    for box in PINNED["marked"]:
        assert reading.layout.places[Box(*box[:3])] == pytest.approx(box[3:], abs=0.01)
    assert write_record(transcribe(reading.layout.header, [reading.marked]).record) == PINNED["record"]


def test_no_box_of_version_1_has_moved():
    for name, pinned in PINNED["layouts"].items():
        paper, spec = name.split(" ", 1)
        assert digest(Layout(table(spec), paper)) == pinned, name


@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize(("spec", "paper"), [("2 two-blind", "letter"), ("4", "a4"), ("8 sneak", "letter")])
def test_each_printed_box_is_empty_and_has_a_line_on_every_side(spec, paper):
    layout = Layout(table(spec), paper)
    page = np.asarray(printed(layout))
    for box in layout.places:
        x, y, w, h = (mm * DOTS for mm in on_paper(layout, box))
        assert page[round(y + 2) : round(y + h - 2), round(x + 2) : round(x + w - 2)].min() > 250, box
        sides = (y - 2, x + w / 2), (y + h + 2, x + w / 2), (y + h / 2, x - 2), (y + h / 2, x + w + 2)
        assert all(page[int(down), int(across)] < 235 for down, across in sides), box
    blank = read_photo(as_file(printed(layout), "PNG", compress_level=1))
    assert (blank.layout, blank.marked, blank.unsure) == (layout, set(), set())


def test_the_code_carries_every_table():
    headers = [replace(table(spec), me=at % 2 or None) for at, spec in enumerate(TABLES)]
    carried = {key for header in headers for key in header.variants | header.options}
    assert carried == {choice.key for choice in (*GAME.variants, *GAME.options)}
    for header in [*headers, replace(table("4"), players=NAMES[1:5], me=3)]:
        for paper in HEIGHTS:
            assert read_back(Layout(header, paper)) == Layout(header, paper)


def test_names_that_cannot_all_fit_are_cut_short():
    names = ("Jo", *(f"{'Щ' * 23}{letter}" for letter in "abcdefg"))
    players = read_back(Layout(replace(table("8"), players=names), "a4")).header.players
    assert players[:3] == ("Jo", "ЩЩЩЩЩЩЩ2", "ЩЩЩЩЩЩЩ3")


def test_a_later_version_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(code, "VERSION", 2)
        black = code.black_dots(Layout(table("4"), "a4"))
    with pytest.raises(Refused, match="later release"):
        code.decoded(np.packbits([dot in black for dot in code.dots("a4", 4)]).tobytes(), 4)


def test_damage_to_the_code_is_mended():
    # The worked example of the QR standard, which uses the same field and generator.
    example = bytes.fromhex("10200c566180ec11ec11ec11ec11ec11")
    assert reed_solomon.protected(example, 10)[16:].hex() == "a524d4c1ed36c7872c55"
    rng = Random(0)
    for errors in range(14):
        data = rng.randbytes(70)
        word = bytearray(reed_solomon.protected(data, 24))
        for at in rng.sample(range(len(word)), errors):
            word[at] ^= rng.randrange(1, 256)
        assert reed_solomon.mended(bytes(word), 24) == (data if errors <= 12 else None)
