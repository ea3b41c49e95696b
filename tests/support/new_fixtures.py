"""Writes version 2's database and backup fixtures: `PYTHONPATH=.:tests python -m support.new_fixtures`.

They hold version 1's games, and one of everything that version 2 added. Never run it for a released version.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.scanning.pages import Code, Page
from companion.tables.store import APPLICATION_ID, FILE_NAME
from companion.web import create_app
from support import FORMATS
from support.sample_hand import HAND, NAMES
from support.visitor import Visitor


def add_games(app, ann):
    ann.table = "TUHTa7V79MtTUPRrYs6YqabK"
    for name in ("Rob", "Bob"):
        ann.post("rename", person=1, name=name)

    levels = ["coach", "notebook", "score", "deductions"]
    ann.start(help=levels)
    Visitor(app).ask_for(ann, 1)
    ann.log(
        HAND.replace("5C", "6C"), "P1 seeks KS: P4", "P2 asks P1 for set 6: 6H 6D 6C", "P1 knows P3 lacks QS"
    )
    hand = ann.entry_ids()[0]
    ann.write("edit", target=hand, text=HAND)
    ann.write("refill", target=hand)
    ann.write("move", target=ann.entry_ids()[1])
    ann.write("mark", target="2S", text="out -P2")
    order = (0, 2, 1, 3)
    ann.post("setup", name=[NAMES[seat] for seat in order], help=[levels[seat] for seat in order], losing=99)

    ann.start(NAMES[:2], "wheelbarrow", choice="betting", ante=1)
    ann.log("P1 is all in for 4", "P2 calls", "wheelbarrow: KS KD 8H 4C 2S", "P1 peeks: JH, undecided")

    check = ann.post("/check/new", players=3).headers["Location"]
    ann.post(f"{check}marks", made=["P2 has AS", "P3 has 2 of set 5"])
    with app.extensions["companion"].store.changing(check.split("/")[2]) as table:
        code = Code(["A", "B", "C"], 0, [], [])
        table.check.pages = [Page(code, ["card-0-0"], ink={"card-0-0": 100}, corrections={"card-1-0": True})]


if __name__ == "__main__":
    with TemporaryDirectory() as folder, closing(sqlite3.connect(Path(folder, FILE_NAME))) as db:
        db.executescript((FORMATS / "database-1.sql").read_text(encoding="utf-8"))
        app = create_app(Path(folder))
        ann = Visitor(app)
        with ann.client.session_transaction() as session:
            session["phone"] = "the-fixtures-phone"
        ann.csrf = ann.get("/new").all(r'name="csrf" value="([^"]+)"')[0]
        add_games(app, ann)
        (FORMATS / "backup-2.json").write_bytes(ann.get("/backup").data)
        rows = [f"PRAGMA application_id = {APPLICATION_ID};", "PRAGMA user_version = 2;", *db.iterdump()]
        (FORMATS / "database-2.sql").write_text("\n".join(rows) + "\n", encoding="utf-8")
