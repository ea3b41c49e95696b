"""Sheets that were stored with database 2 and backup 2 open whole, with their guesses as marks."""

import gzip
import io
import json
import sqlite3
from contextlib import closing

import pytest
from support import FORMATS
from support.old_evenings import phone_called
from support.visitor import Visitor

from companion.games.mystery_hand.entries import Holds, Knows
from companion.games.records import read_record
from companion.storage.store import FILE_NAME
from companion.web import create_app

pytestmark = pytest.mark.checking
STORED = json.loads(gzip.decompress((FORMATS / "sheets-2.json.gz").read_bytes()))


@pytest.fixture
def ann(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript(STORED["database"])
    return phone_called(create_app(tmp_path), "the-fixtures-phone")


def restore(phone):
    assert phone.post("/restore", file=(io.BytesIO(STORED["backup"].encode()), "backup")).status == 303
    return phone.get("/").all(r'href="/t/([^/]+)/"')[::-1]


def evidence(record):
    """A record's entries, with a hand that has no joker taken card by card, as the pens marked it."""
    me, found = record.header.me, set()
    for entry in record.entries:
        singly = isinstance(entry, Holds) and max(entry.cards) < 52
        found |= {Knows(me, me, (card,), "all") for card in entry.cards} if singly else {entry}
    return found


def assert_whole(phone, stored):
    claims = [mark for mark in stored["marks"] if mark.startswith("ruled")]
    released = read_record("\n".join(line for line in stored["record"].splitlines() if line not in claims))
    now = read_record(phone.get("export").text)
    assert (now.header, evidence(now)) == (released.header, evidence(released))
    page = phone.get()
    assert page.facts["marks"] == {mark[-2:]: mark.split()[1][:-1] for mark in claims}
    assert 'id="lamp"' in page.text


def test_the_database_opens_whole_and_old_links_lead_to_it(ann):
    for stored in STORED["sheets"]:
        ann.table = stored["id"]
        assert ann.get(f"/check/{ann.table}/").headers["Location"] == ann.url("")
        assert_whole(ann, stored)
    assert len(restore(ann)) == len(STORED["sheets"])


def test_the_backup_opens_whole(app):
    ann = Visitor(app)
    for table, stored in zip(restore(ann), STORED["sheets"], strict=True):
        ann.table = table
        assert_whole(ann, stored)


def test_four_stored_rings_solve_nothing(ann):
    ann.table = STORED["sheets"][1]["id"]
    assert "4 marks are not proved yet" in ann.post("checking/marks").words


def test_marks_that_waited_on_the_phone_land_once(ann):
    ann.table = STORED["sheets"][3]["id"]
    waiting = {"beside JS": True, "beside JH": True, "P1 has 1 of 4D-7D": False, "ruled in: KS": True}
    for _ in range(2):
        assert ann.write("old-marks", id="sent-twice", text=json.dumps(waiting)).status == 200
    for bad in ("[", '{"P9 has AS": true}', '{"P1 seeks AS: P2": true}'):
        assert ann.write("old-marks", text=bad).status == 422
    assert ann.record() == ["A has 2 of 4D-7D", "face up: 9S JS JH"]
    assert ann.board().facts["marks"] == {"KS": "in"}
    ann.write("old-marks", text='{"ruled in: KS": false}')
    assert ann.board().facts["marks"] == {}
