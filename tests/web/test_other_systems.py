"""Where a clock, a registry, a second server or a phone's fonts could let the app down."""

import json
import mimetypes
import re
import sqlite3
import time
from contextlib import closing

import pytest
from support import ROOT
from support.visitor import Visitor

from companion.games import GAME_KEYS
from companion.plumbing.own_command import VARIABLE
from companion.printing.pdf_maker import library_folders
from companion.web import create_app

FORMATS = ROOT / "tests/formats"


def set_cookies(response):
    return dict(each.partition(";")[0].split("=", 1) for each in response.headers.getlist("Set-Cookie"))


@pytest.mark.parametrize("seconds", [-30, -(10**8), 10**9])
def test_a_phone_keeps_its_seat_when_the_clock_jumps(ann, monkeypatch, seconds):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + seconds)
    assert ann.table in ann.client.get("/").text


def test_two_servers_on_one_machine_keep_their_own_cookies(app, tmp_path):
    other = create_app(tmp_path / "other")
    jar = {}

    def visit(server, path):
        header = "; ".join(f"{name}={value}" for name, value in jar.items())
        response = server.test_client(use_cookies=False).get(path, headers={"Cookie": header})
        jar.update(set_cookies(response))
        return re.search(r'name="csrf" value="([^"]+)"', response.text)[1]

    with closing(other.extensions["companion"].store):
        first = [visit(server, "/new") for server in (app, other)]
        assert [visit(server, "/new") for server in (app, other)] == first and len(jar) == 2


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_the_cookie_opens_its_games(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "companion.sqlite3")) as db:
        db.executescript((FORMATS / "database-1.sql").read_text("utf-8"))
    app = create_app(tmp_path)
    with closing(app.extensions["companion"].store):
        client = app.test_client()
        client.set_cookie(**json.loads((FORMATS / f"cookie-{version}.json").read_text()))
        response = client.get("/")
        assert "TUHTa7V79MtTUPRrYs6YqabK" in response.text
        assert "companion" not in set_cookies(response) and len(set_cookies(response)) == 1


def test_file_types_do_not_come_from_the_machine(app, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("application/x-wrong", None))
    client, types = app.test_client(), {}
    for path in (ROOT / "companion/web/static").glob("**/*.*"):
        with client.get(f"/static/{path.relative_to(ROOT / 'companion/web/static').as_posix()}") as response:
            types.setdefault(path.suffix, set()).add(response.mimetype)
    assert types == {
        ".css": {"text/css"},
        ".js": {"text/javascript"},
        ".png": {"image/png"},
        ".svg": {"image/svg+xml"},
        ".txt": {"text/plain"},
    }


@pytest.mark.parametrize("key", GAME_KEYS)
def test_no_suit_sign_on_a_rules_page_can_turn_into_an_emoji(app, key):
    page = app.test_client().get(f"/rules/{key}").text
    assert re.findall(".{20}[♠♥♦♣](?!\ufe0e|&#xfe0e;)", page) == []


def test_help_names_the_command_that_this_user_has(app, monkeypatch):
    monkeypatch.setenv(VARIABLE, "py run.py")
    for page in ("/help", "/rescue"):
        assert "<code>py run.py recover</code>" in Visitor(app).client.get(page).text


def test_on_a_mac_the_pdf_worker_is_told_where_homebrew_keeps_pango():
    assert "/opt/homebrew/lib" in library_folders("darwin")["DYLD_FALLBACK_LIBRARY_PATH"].split(":")
    assert library_folders("linux") == {}
