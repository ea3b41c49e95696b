"""Writes version 3's database and backup fixtures: `PYTHONPATH=.:tests python -m support.new_fixtures`.

They hold version 2's games, and one of everything that version 3 added. Never run it for a released version.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.storage.store import FILE_NAME
from companion.web import create_app
from support import FORMATS
from support.old_evenings import dump, phone_called


def change_a_closed_hand(app, ann):
    """Opening the database has stored the results. This adds actions from after a closing."""
    store = app.extensions["companion"].store
    table, hand = next((t, h) for t in store.latest(99) for h in t.hands if h.closed and not t.practice)
    ann.table = table.id
    for op in ("doubt", "trust"):
        assert ann.write(op, target=table.actions[hand.key][0].id, hand=hand.key).status == 200


def log_out_of_step(ann):
    """Adds a turn that says when it was begun and what it came after, and takes it back."""
    ann.table = ann.get("/").all(r'href="/t/([^/]+)/"')[2]
    after = ann.board().facts["after"]
    assert ann.write("add", text="P2 seeks 2C: ?", after=after, seen=after, ago=5000).status == 200
    ann.undo()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        with closing(sqlite3.connect(Path(folder, FILE_NAME))) as db:
            db.executescript((FORMATS / "database-2.sql").read_text(encoding="utf-8"))
        app = create_app(Path(folder))
        ann = phone_called(app, "the-fixtures-phone")
        change_a_closed_hand(app, ann)
        log_out_of_step(ann)
        (FORMATS / "backup-3.json").write_bytes(ann.get("/backup").data)
        (FORMATS / "database-3.sql").write_text(dump(folder) + "\n", encoding="utf-8")
