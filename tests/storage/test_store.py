"""The database: old versions open whole, and trouble overwrites nothing."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from support import FORMATS
from support.sample_hand import TURN
from support.stored_games import assert_whole
from support.visitor import Visitor

from companion.storage import store
from companion.storage.rescue_codes import rescue_codes
from companion.storage.store import FILE_NAME, Store
from companion.storage.store_errors import StoreError
from companion.web import create_app

NEWS = [
    "Bob joined.",
    "Ann set up hand 2: Deck Head, help level coach.",
    "Ann renamed Bob to Rob.",
    "Ann renamed Rob to Bob.",
]


@pytest.mark.parametrize("version", range(1, len(store.MIGRATIONS) + 1))
def test_a_database_of_each_version_opens_whole_for_the_phone_that_made_it(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((FORMATS / f"database-{version}.sql").read_text(encoding="utf-8"))
    app = create_app(tmp_path)
    ann = Visitor(app)
    with ann.client.session_transaction() as session:
        session["phone"] = "the-fixtures-phone"
    assert_whole(app, ann, version)
    ann.table = "TUHTa7V79MtTUPRrYs6YqabK"
    assert ann.get("table").all(r"<li>([^<]+\.)</li>")[::-1] == NEWS[: 2 + 2 * (version > 1)]


def test_a_restart_keeps_the_game_and_the_phones_seat(app, tmp_path):
    ann = Visitor(app).start()
    ann.log(TURN)
    ann.client = ann.same_phone_at(create_app(tmp_path / "data"))
    ann.log("P3 seeks KS: P4")
    assert len(ann.record()) == 2


def test_a_full_disk_says_so_and_the_same_write_lands_later(app, monkeypatch):
    ann = Visitor(app).start(level="notebook")
    connect = sqlite3.connect

    def cramped(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA max_page_count = 1")
        return db

    def drop_the_connection():
        with pytest.raises(LookupError), app.extensions["companion"].store._writing():
            raise LookupError

    drop_the_connection()
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", cramped)
        for saved in range(200):
            reply = ann.write("add", id=f"write-{saved:04}", text=TURN)
            if reply.status != 200:
                break
        assert reply.status == 507 and "disk is full" in reply.text
        assert len(ann.record()) == saved
    drop_the_connection()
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


@pytest.mark.parametrize("size", [0, 1])
def test_a_database_cut_to_nothing_does_not_pass_as_new(saved, size):
    saved.write_bytes(saved.read_bytes()[:size])
    log = saved.with_name(f"{FILE_NAME}-wal")
    log.write_bytes(b"may hold the last entries")
    with pytest.raises(StoreError, match="empty"):
        Store(saved.parent)
    assert saved.stat().st_size == size and log.exists()
    saved.unlink()
    Store(saved.parent).close()


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        (b'"name":"Zed"', b'"name";"Zed"'),
        (b'"name":"Zed"', b'"nbme":"Zed"'),
        (b'"name":"Zed"', b'"name":"Z\xffd"'),
        (b'"deck-head"', b'"deck-heap"'),
        (b'"people":[0,1,2]', b'"people":[0,1,7]'),
        (b'"P2 passes"', b'"P2 pusses"'),
        (b'"P2 passes"', b'"P2 passes!'),
    ],
)
def test_one_damaged_byte_sets_its_table_aside_and_the_rest_carry_on(app, tmp_path, caplog, sound, damaged):
    ann, data = Visitor(app).start(), tmp_path / "data"
    ann.log(TURN)
    good = ann.table
    ann.start(["Zed", "Bob", "Cy"], "deck-head").log("P2 passes")
    app.extensions["companion"].store.close()
    before = (data / FILE_NAME).read_bytes()
    assert sound in before
    (data / FILE_NAME).write_bytes(before.replace(sound, damaged))
    ann.client = ann.same_phone_at(create_app(data))

    assert ann.get("/").status == 200
    assert len(json.loads(ann.get("/backup").text)["tables"]) == 1
    assert "set aside" in ann.get().words
    start = ann.get("/")
    assert "1 of your tables is damaged" in start.words and start.all(r'href="/t/([^/]+)/"') == [good]
    ann.start().log(TURN)
    caplog.clear()
    assert len(rescue_codes(data)) == 2 and "set aside" in caplog.text
    assert damaged in (data / FILE_NAME).read_bytes()
