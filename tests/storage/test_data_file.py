"""The one file stays whole: when it is closed, when it is backed up, and when a copy is put back."""

import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest
from support.sample_hand import TURN
from support.served import Served
from support.visitor import Visitor

from companion.cli import main
from companion.storage import store
from companion.storage.store import FILE_NAME, Store
from companion.storage.store_errors import StoreClosed, StoreError
from companion.web import create_app

LOG = f"{FILE_NAME}-wal"


def play(folder):
    """Adds a game, and returns the store still open."""
    app = create_app(folder)
    Visitor(app).start(level="notebook").log(TURN)
    return app.extensions["companion"].store


def games_in(folder):
    with closing(Store(folder)) as opened:
        return len(opened.latest(9))


def restore(copy, folder):
    return main(["restore", str(copy), "--data", str(folder)])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """A copy with one game, and the folder as a kill left it after a second."""
    root = tmp_path_factory.mktemp("history")
    play(root / "live").close()
    shutil.copy(root / "live" / FILE_NAME, root / "copy")
    with closing(play(root / "live")):
        shutil.copytree(root / "live", root / "killed")
    assert (root / "killed" / LOG).stat().st_size
    return root


@pytest.fixture
def copy(history):
    return history / "copy"


@pytest.fixture
def killed(history, tmp_path):
    return shutil.copytree(history / "killed", tmp_path / "games #1 100%")


def test_the_log_that_a_kill_left_is_taken_in(killed):
    assert games_in(killed) == 2 and os.listdir(killed) == [FILE_NAME]


def test_closing_waits_for_a_write_in_hand_and_refuses_the_next(killed):
    opened = Store(killed)
    with ThreadPoolExecutor() as pool:
        with opened._writing() as db:
            db.execute("DELETE FROM tables")
            closed = pool.submit(opened.close)
            with pytest.raises(StoreClosed):
                while True:
                    opened.with_code("")
            assert not closed.done()
        closed.result()
    assert os.listdir(killed) == [FILE_NAME] and games_in(killed) == 0


def test_the_last_of_two_stores_to_close_leaves_the_one_file(killed):
    first, second = Store(killed), play(killed)
    first.close()
    second.delete(second.latest(1)[0].id)
    second.close()
    assert os.listdir(killed) == [FILE_NAME] and games_in(killed) == 2


def test_a_copy_is_put_back_after_a_kill_and_so_is_what_it_replaced(killed, copy, capsys):
    before = copy.read_bytes()
    assert restore(copy, killed) == 0
    (kept,) = killed.glob("*.bak")
    assert str(kept) in capsys.readouterr().out and copy.read_bytes() == before
    assert games_in(killed) == 1
    assert restore(kept, killed) == 0
    assert games_in(killed) == 2 and len(os.listdir(killed)) == 3


def test_a_copy_brings_its_own_log(killed, tmp_path):
    before = contents(killed)
    assert restore(killed / FILE_NAME, tmp_path / "new") == 0
    assert games_in(tmp_path / "new") == 2 and contents(killed) == before


@pytest.mark.parametrize("damaged", [b"", b"not a database" * 100])
def test_a_damaged_file_names_the_command_that_replaces_it(killed, copy, damaged):
    (killed / FILE_NAME).write_bytes(damaged)
    before = contents(killed)
    with pytest.raises(StoreError, match="restore FILE"):
        Store(killed)
    assert contents(killed) == before
    assert restore(copy, killed) == 0 and games_in(killed) == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "no saved games"),
        (lambda data: b'{"backup": 2}' * 99, "from a phone"),
        (lambda data: data[:-4096], "damaged"),
        (lambda data: data[:63] + b"\x63" + data[64:], "newer"),
        (None, "can be read"),
    ],
)
def test_an_unfit_copy_changes_nothing(killed, copy, tmp_path, capsys, spoil, cause):
    if spoil:
        (tmp_path / "unfit").write_bytes(spoil(copy.read_bytes()))
    before = contents(killed)
    assert restore(tmp_path / "unfit", killed) == 2
    assert cause in capsys.readouterr().err and contents(killed) == before


def test_nothing_is_put_back_under_a_running_app(killed, copy, capsys):
    with Served(killed) as app:
        while "Ctrl+C" not in app.console.read_text():
            assert app.process.poll() is None
        assert restore(copy, killed) == 2
    assert "Stop it" in capsys.readouterr().err and games_in(killed) == 2


def test_a_copy_put_back_by_hand_is_not_given_the_old_log(killed, copy, caplog):
    shutil.copy(copy, killed / FILE_NAME)
    log = (killed / LOG).read_bytes()
    assert games_in(killed) == 1
    (aside,) = killed.glob("*.bak")
    assert aside.read_bytes() == log and str(aside) in caplog.text


def test_a_backup_is_whole_or_absent_and_can_be_put_back(killed, tmp_path, monkeypatch):
    class Interrupted(sqlite3.Connection):
        def backup(self, _):
            raise KeyboardInterrupt

    dying = (
        "import functools, os, pathlib, sqlite3, sys; from companion.storage import store\n"
        "class Killed(sqlite3.Connection):\n"
        "    def backup(self, to): super().backup(to, pages=1, progress=lambda *_: os._exit(9))\n"
        "sqlite3.connect = functools.partial(sqlite3.connect, factory=Killed)\n"
        "store.MIGRATIONS.append(()); store.Store(pathlib.Path(sys.argv[1]))"
    )
    assert subprocess.run([sys.executable, "-c", dying, killed]).returncode == 9
    assert list(killed.glob("*.bak")) == []
    monkeypatch.setattr(store, "MIGRATIONS", [*store.MIGRATIONS, ()])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Interrupted))
        Store(killed)
    assert contents(killed).keys() == {FILE_NAME, LOG}
    assert games_in(killed) == 2
    monkeypatch.undo()
    (backup,) = killed.glob("*.bak")
    assert restore(backup, killed) == 0 and games_in(killed) == 2
