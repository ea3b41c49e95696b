"""What makes a write outlast a power cut. Killing the server cannot show it: the system's cache survives."""

import sqlite3
from functools import partial

import pytest
from support.sample_hand import TURNS
from support.visitor import Visitor

from companion.web import create_app

EXTRA = 3
SETTINGS = ("journal_mode", "synchronous", "fullfsync")


@pytest.mark.parametrize(("pocket", "journal"), [(False, "wal"), (True, "delete")])
def test_every_write_is_committed_with_a_journal_and_synced_to_disk(tmp_path, monkeypatch, pocket, journal):
    commits = []

    class Watched(sqlite3.Connection):
        def execute(self, sql, *values):
            if sql == "COMMIT":
                commits.append(tuple(self.execute(f"PRAGMA {name}").fetchone()[0] for name in SETTINGS))
            return super().execute(sql, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    for _ in ("a new file", "the same file again"):
        app = create_app(tmp_path, pocket=pocket)
        store = app.extensions["companion"].store
        ann = Visitor(app).start(level="notebook")
        for turn in TURNS:
            before = len(commits)
            ann.log(turn)
            assert len(commits) == before + 1
            # A failed write drops its connection, so the next must open one, as a second thread would.
            with pytest.raises(LookupError), store._writing():
                raise LookupError
        store.close()
    assert set(commits) == {(journal, EXTRA, 1)}
