"""Writes tests/formats/sheets-2.json.gz: copied sheets, as the release of database 2 stored and read them.

It only runs in a checkout of that release, with this file copied to the same place there:
`PYTHONPATH=.:tests python -m support.old_sheets FILE`.
"""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.tables.checks import sheet_of

from companion.games.records import write_record
from companion.scanning.pages import Code, Page, box_id
from companion.web import create_app
from support.pencilled import mid_game_sheet
from support.photos import played
from support.visitor import Visitor

WRONG_RINGS = [f"ruled in: {rank}D" for rank in "5678"]
COPIED = [
    (4, "", 0, [mark.text for mark in mid_game_sheet(4, seed=1)]),
    (4, "", 2, ["P3 has AS", "P3 has 2S", "P1 lacks 9C", "P2 has at least 1 of set 5", *WRONG_RINGS]),
    (5, "", 0, ["beside 9S", "beside JS", "beside JH", "ruled out: 2C"]),
    (5, "", 1, ["beside 9S", "P1 has 1 of 4D-7D", "P1 has 2 of 4D-7D"]),
    (2, "two-seen", 1, ["beside AS", "beside 2S", "beside 3S", "beside 4S"]),
    (8, "sneak", 0, [*(f"P1 has {rank}H" for rank in "23456"), "mine JK1", "beside JK2", "beside AS"]),
    (3, "", 0, []),
]


def _copy(ann, players, variant, me, marks):
    table = ann.post("/check/new", players=players, variant=variant).headers["Location"].split("/")[2]
    assert ann.post(f"/check/{table}/rules", me=me, variant=variant).status == 303
    assert ann.post(f"/check/{table}/marks", made=marks).status == 200
    return table


def _photograph(ann):
    _, layout, (marks,) = played("4", 3, 10, seat=1, rash=0)
    page = Page(Code.of(layout.header), sorted(map(box_id, marks)))
    headers = {"X-CSRF-Token": ann.csrf, "Content-Type": "application/json"}
    reply = ann.send("POST", "/photo/use", json.dumps({"page": asdict(page), "id": "photo"}), headers)
    table = json.loads(reply.text)["onward"].split("/")[2]
    assert ann.post(f"/check/{table}/marks", made=["ruled in: KS", "P4 lacks 2C"]).status == 200
    return table


def write_fixture(path):
    with TemporaryDirectory() as folder:
        app = create_app(Path(folder))
        ann = Visitor(app)
        with ann.client.session_transaction() as session:
            session["phone"] = "the-fixtures-phone"
        ann.csrf = ann.get("/new").all(r'name="csrf" value="([^"]+)"')[0]
        tables = map(
            app.extensions["companion"].store.table,
            [*(_copy(ann, *each) for each in COPIED), _photograph(ann)],
        )
        sheets = [
            {"id": table.id, "marks": table.check.marks, "record": write_record(sheet_of(table).view)}
            for table in tables
        ]
        with closing(sqlite3.connect(Path(folder, "companion.sqlite3"))) as db:
            names = ("application_id", "user_version")
            settings = [f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};" for name in names]
            database = "\n".join([*settings, *db.iterdump()])
        fixture = json.dumps({"database": database, "backup": ann.get("/backup").text, "sheets": sheets})
    Path(path).write_bytes(gzip.compress(fixture.encode(), mtime=0))


if __name__ == "__main__":
    write_fixture(sys.argv[1])
