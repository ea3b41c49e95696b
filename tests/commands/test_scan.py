"""Print the pack, mark it where `--marks` says, photograph it and scan it."""

import json
from random import Random

import pytest
from PIL import Image
from support.mystery_games import random_game
from support.photos import DOTS, Scene, pencilled, photo_of, photographed, played
from support.sheets import pages_of, picture_of

from companion.cli import main
from companion.games.records import read_record, view_of, write_record
from companion.scanning.sheet.layout import Box


@pytest.mark.usefixtures("pango")
def test_from_the_pack_to_the_record(tmp_path, capsys):
    view = view_of(random_game("3 sneak", 2, 40)[0], 1)
    record, pack = tmp_path / "hand.txt", tmp_path / "pack.pdf"
    record.write_text(write_record(view), "utf-8")
    table = ["--players", "Ann,Bob,Cy", "--variant", "sneak", "--paper", "letter"]
    assert main(["print", "mystery-hand", *table, "--style", "scan", "-o", str(pack)]) == 0
    capsys.readouterr()
    assert main(["scan", "--marks", str(record), "--paper", "letter"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    blank = picture_of(pages_of(pack.read_bytes())[first["page"] - 1], DOTS).convert("L")

    def photo(name, boxes):
        picture = photographed(pencilled(blank, boxes, Scene(), Random(0)), Scene(turn=270), Random(0))
        turned = Image.Exif()
        turned[0x0112] = 6
        picture.convert("RGB").save(tmp_path / name, exif=turned)
        return str(tmp_path / name)

    photos = [photo("2.png", second["boxes"]), photo("1.jpg", first["boxes"])]
    assert main(["scan", *photos]) == 0
    assert read_record(capsys.readouterr().out) == read_record(write_record(view))

    assert main(["scan", photo("short.jpg", first["boxes"][:-1])]) == 2
    said = capsys.readouterr()
    assert said.out == "" and "Row 33: " in said.err


@pytest.mark.usefixtures("pango")
def test_an_unexplained_mark_and_an_unmarked_hand_are_named_beside_the_record(tmp_path, capsys):
    _, layout, _ = played("4", 3, 0)
    (tmp_path / "photo.jpg").write_bytes(photo_of(layout, {Box("card", 10, 2)}))
    assert main(["scan", str(tmp_path / "photo.jpg")]) == 0
    said = capsys.readouterr()
    assert said.out.endswith("\n\nCy has JS\n")
    assert "No row explains this mark: Cy has J♠." in said.err
    assert "Your hand should have 12 marked in the grid, and has 0." in said.err


@pytest.mark.parametrize(
    ("text", "words", "cause"),
    [
        ("", [], "Give either"),
        ("words", ["FILE"], "not a picture"),
        ("", ["nowhere.jpg"], "nowhere.jpg: The file cannot be read"),
        ("", ["FILE"] * 5, "at most 4 pages"),
        ("game: mystery-hand\nplayers: A, B", ["--marks", "FILE"], "“me:”"),
        ("game: deck-head\nplayers: A, B, C\nme: A", ["--marks", "FILE"], "no Deck Head style"),
        ("game: mystery-hand\nplayers: A, B\nvariants: no-memory-sheet", ["--marks", "FILE"], "no sheets"),
    ],
)
def test_refusals(tmp_path, capsys, text, words, cause):
    (tmp_path / "file").write_text(text)
    assert main(["scan", *(str(tmp_path / "file") if word == "FILE" else word for word in words)]) == 2
    assert cause in capsys.readouterr().err
