"""The database and backups: old formats open whole, and trouble overwrites nothing."""

import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from visitor import Visitor

from companion.games.records import read_record, write_record
from companion.tables import store
from companion.tables.backup import read_backup
from companion.tables.log import whole_log
from companion.tables.store import FILE_NAME, Store, StoreError
from companion.web import create_app

FORMATS = Path(__file__).parent / "formats"
TURN = "P2 asks P3 for set 2: 1"


def exports(visitor):
    """Every hand of every table that the start page lists, oldest first."""
    texts = []
    for table in reversed(visitor.get("/").all(r'href="/t/([^/]+)/"')):
        visitor.table = table
        hands = [*reversed(visitor.get("table").all(r'href="/t/[^/]+/\?hand=(\d+)"')), ""]
        texts += [visitor.get("export", hand=hand).text for hand in hands]
        assert {visitor.board(tab).status for tab in ("grid", "marks")} == {200}
    return texts


def released_records():
    return [write_record(read_record(path.read_bytes())) for path in sorted(FORMATS.glob("record-1-*.txt"))]


def restore(visitor, data):
    return visitor.post("/restore", file=(io.BytesIO(data), "backup.json"))


def test_a_version_1_database_opens_whole_for_the_phone_that_made_it(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((FORMATS / "database-1.sql").read_text(encoding="utf-8"))
    app = create_app(tmp_path)
    ann = Visitor(app)
    with ann.client.session_transaction() as session:
        session["phone"] = "the-fixtures-phone"
    assert exports(ann) == released_records() != []


@pytest.mark.parametrize("pocket", [False, True])
def test_a_version_1_backup_restores_whole_in_either_edition_and_only_once(tmp_path, pocket):
    ann = Visitor(create_app(tmp_path, pocket=pocket))
    for _ in range(2):
        assert restore(ann, (FORMATS / "backup-1.json").read_bytes()).status == 303
    assert exports(ann) == released_records()
    assert json.loads(ann.get("/backup").text) == json.loads((FORMATS / "backup-1.json").read_bytes())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"game: mystery-hand", "not a backup"),
        (b"[" * 100_000, "not a backup"),
        (b'{"format": "companion-backup", "version": 2}', "newer release"),
        (b'{"format": "companion-backup", "version": 1, "tables": [{}]}', "damaged"),
    ],
    ids=["record", "nested", "newer", "damaged"],
)
def test_a_file_that_is_no_backup_is_refused(app, data, cause):
    reply = restore(Visitor(app), data)
    assert reply.status == 422 and cause in reply.words


def test_a_mangled_backup_is_refused_or_opens(app):
    def slots(value):
        for key in (
            value.keys() if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        ):
            yield value, key
            yield from slots(value[key])

    rng, statuses = Random(1), set()
    for _ in range(120):
        backup = json.loads((FORMATS / "backup-1.json").read_bytes())
        backup["tables"] = [rng.choice(backup["tables"])]
        holder, key = rng.choice(list(slots(backup["tables"])))
        holder[key] = rng.choice([None, -1, 99, 2**70, "", "x", "undo", "\ud800", [], [7], {}, True])
        ann = Visitor(app)
        statuses.add(restore(ann, json.dumps(backup).encode()).status)
        for table in ann.get("/").all(r'href="/t/([^/]+)/"'):
            ann.table = table
            assert ann.get("table").status == ann.get(tab="log").status == 200
    assert statuses == {303, 422}


def test_a_restart_keeps_the_game_and_the_phones_seat(app, tmp_path):
    ann = Visitor(app).start()
    ann.log(TURN)
    cookie = ann.client.get_cookie("companion").value
    ann.client = create_app(tmp_path / "data").test_client()
    ann.client.set_cookie("companion", cookie)
    ann.log("P3 seeks KS: P4")
    assert len(ann.record()) == 2


def test_a_full_disk_says_so_and_the_same_write_lands_later(app, monkeypatch):
    ann = Visitor(app).start(level="notebook")
    connect = sqlite3.connect

    def cramped(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA max_page_count = 1")
        return db

    app.extensions["companion"].store.close()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        for saved in range(200):
            reply = ann.write("add", id=f"write-{saved:04}", text=TURN)
            if reply.status != 200:
                break
        assert reply.status == 507 and "disk is full" in reply.text
        assert len(ann.record()) == saved
    app.extensions["companion"].store.close()
    assert ann.write("add", id=f"write-{saved:04}", text=TURN).status == 200
    assert len(ann.record()) == saved + 1


@pytest.fixture
def saved(app, tmp_path):
    """A closed database with one game in it."""
    Visitor(app).start().log(TURN)
    app.extensions["companion"].store.close()
    return tmp_path / "data" / FILE_NAME


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * 8192 + data[12288:],
    ],
    ids=["replaced", "cut short", "overwritten"],
)
def test_a_damaged_database_is_named_and_left_as_it_is(saved, damage):
    damaged = damage(saved.read_bytes())
    saved.write_bytes(damaged)
    with pytest.raises(StoreError, match="damaged"):
        Store(saved.parent)
    assert saved.read_bytes() == damaged


@pytest.mark.parametrize(
    ("pragma", "cause"), [("user_version = 99", "newer"), ("application_id = 5", "another")]
)
def test_a_database_that_is_not_ours_to_change_is_left_as_it_is(saved, pragma, cause):
    with closing(sqlite3.connect(saved)) as db:
        db.execute(f"PRAGMA {pragma}")
    before = saved.read_bytes()
    with pytest.raises(StoreError, match=cause):
        Store(saved.parent)
    assert saved.read_bytes() == before


def test_a_migration_is_whole_or_absent_and_comes_after_a_backup(saved, monkeypatch, tmp_path):
    def tables_in(path):
        with closing(sqlite3.connect(path)) as db:
            return {name for (name,) in db.execute("SELECT name FROM sqlite_master")}

    released = store.MIGRATIONS
    monkeypatch.setattr(store, "MIGRATIONS", [*released, ("CREATE TABLE later (x)", "nonsense")])
    with pytest.raises(StoreError):
        Store(saved.parent)
    assert "later" not in tables_in(saved)
    monkeypatch.setattr(store, "MIGRATIONS", [*released, ("CREATE TABLE later (x)",)])
    Store(saved.parent).close()
    assert "later" in tables_in(saved)
    monkeypatch.setattr(store, "MIGRATIONS", released)
    shutil.copy(max(saved.parent.glob("*.bak")), tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as old:
        assert [len(table.actions[1]) for table in old.latest(5)] == [1]


def test_a_stored_practice_seed_still_deals_the_same_cards():
    tables = read_backup((FORMATS / "backup-1.json").read_bytes(), "phone", [], str)
    practice = [(table, table.hand()) for table in tables if table.practice]
    assert len(practice) == 3
    for table, hand in practice:
        dealt = hand.game.referee(table.header(hand).unnamed(), hand.seed).opening()
        assert list(dealt) == whole_log(table, hand).view.entries
