"""Backups: an old one restores whole, and a damaged one is refused."""

import io
import json
from random import Random

import pytest
from support import FORMATS
from support.sample_hand import BOBS_HAND, HAND
from support.stored_games import exports, released_records
from support.visitor import Visitor, seated

from companion.tables.backup import read_backup
from companion.tables.log import whole_log
from companion.web import create_app


def restore(visitor, data):
    return visitor.post("/restore", file=(io.BytesIO(data), "backup.json"))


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


def test_a_stored_practice_seed_still_deals_the_same_cards():
    tables = read_backup((FORMATS / "backup-1.json").read_bytes(), "phone", [], str)
    practice = [(table, table.hand()) for table in tables if table.practice]
    assert len(practice) == 3
    for table, hand in practice:
        dealt = hand.game.referee(table.header(hand).unnamed(), hand.seed).opening()
        assert list(dealt) == whole_log(table, hand).view.entries


def test_a_backup_restored_elsewhere_holds_no_other_seats_cards(app):
    ann, bob = seated(app, 2)
    ann.log(HAND)
    bob.log(BOBS_HAND)
    copy = Visitor(app)
    copy.post("/restore", file=(io.BytesIO(ann.get("/backup").data), "backup.json"))
    (copy.table,) = copy.get("/").all(r'href="/t/([^/]+)/"')
    copy.post("close")
    assert copy.record(whole=1) == [HAND.replace("P1", "Ann")]
