"""Backups: an old one restores whole, and a damaged one is refused."""

import http.client
import io
import json
from dataclasses import replace
from random import Random

import pytest
from support import FORMATS
from support.any_game import between_computers, header_of
from support.sample_hand import BOBS_HAND, HAND, TURN
from support.served import Served
from support.stored_games import assert_whole
from support.visitor import Visitor, seated

from companion.games import GAME_KEYS
from companion.storage import backup
from companion.storage.backup import read_backup
from companion.tables.evening import imported_table, standing_of
from companion.tables.help_levels import Level
from companion.tables.seat_logs import whole_log
from companion.web import create_app


def restore(visitor, data):
    return visitor.post("/restore", file=(io.BytesIO(data), "backup.json"))


def listed(visitor):
    return visitor.get("/").all(r'href="/t/([^/]+)/"')


@pytest.mark.parametrize("pocket", [False, True])
@pytest.mark.parametrize("version", range(1, backup.VERSION + 1))
def test_a_backup_of_each_version_restores_whole_in_either_edition_and_only_once(tmp_path, version, pocket):
    ann = Visitor(app := create_app(tmp_path, pocket=pocket))
    data = (FORMATS / f"backup-{version}.json").read_bytes()
    assert json.loads(data)["version"] == version
    for _ in range(2):
        assert restore(ann, data).status == 303
    assert_whole(app, ann, version)
    again = ann.get("/backup").data
    assert [*read_backup(again, "phone", [], len)] == [*read_backup(data, "phone", [], len)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"game: mystery-hand", "not a backup"),
        (b"[" * 100_000, "not a backup"),
        (b'{"format": "companion-backup", "version": 99}', "newer release"),
        (b'{"format": "companion-backup", "version": 1, "tables": [{}]}', "damaged"),
    ],
    ids=["record", "nested", "newer", "damaged"],
)
def test_a_file_that_is_no_backup_is_refused(app, data, cause):
    reply = restore(Visitor(app), data)
    assert reply.status == 422 and cause in reply.words


@pytest.mark.slow
def test_a_mangled_backup_is_refused_or_opens(app):
    def slots(value):
        for key in (
            value.keys() if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        ):
            yield value, key
            yield from slots(value[key])

    rng, statuses = Random(1), set()
    for _ in range(120):
        mangled = json.loads((FORMATS / "backup-1.json").read_bytes())
        mangled["tables"] = [rng.choice(mangled["tables"])]
        holder, key = rng.choice(list(slots(mangled["tables"])))
        holder[key] = rng.choice([None, -1, 99, 2**70, "", "x", "undo", "\ud800", [], [7], {}, True])
        ann = Visitor(app)
        statuses.add(restore(ann, json.dumps(mangled).encode()).status)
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


def test_a_backup_names_no_phone_and_no_link(app):
    ann, _ = seated(app, 2)
    Visitor(app).ask_for(ann, None)
    table, text = app.extensions["companion"].store.table(ann.table), ann.get("/backup").text
    secrets = [table.id, table.code, *table.phones(), table.knocks[0].phone]
    assert [secret for secret in secrets if secret in text] == []


@pytest.mark.parametrize("spec", [*(f"{key} 3" for key in GAME_KEYS), "wheelbarrow 4 +stake-5"])
def test_a_shared_score_only_table_keeps_its_results_and_gives_away_no_notebook(spec):
    header = replace(header_of(spec), me=0)
    record = replace(between_computers(header_of(spec), 1, 500), header=header)
    table = imported_table("id", "phone", record)
    table.shared, table.hand().level = True, Level.SCORE
    [copy] = read_backup(b"".join(backup.write_backup([table], "phone")), "phone", [], str)
    before, after = (standing_of(each, each.hand()) for each in (table, copy))
    assert before.winners
    assert (after.winners, after.balances) == (before.winners, before.balances)
    kept = copy.actions_of(copy.hand())
    assert len(kept) < len(record.lines) and not any(action.private for action in kept)


def test_a_score_only_hand_in_play_is_left_out(app):
    ann, _ = seated(app, 2, level="score")
    ann.log(TURN)
    assert json.loads(ann.get("/backup").text)["tables"][0]["logs"] == [[]]


@pytest.mark.parametrize("version", range(1, backup.VERSION + 1))
def test_a_backup_cut_short_is_called_that(app, version):
    ann, data = Visitor(app), (FORMATS / f"backup-{version}.json").read_bytes().rstrip()
    for length in (40, len(data) // 2, len(data) - 1):
        assert "cut short" in restore(ann, data[:length]).words
    assert "is damaged" in restore(ann, data.replace(b'"kind"', b'"kind', 1)).words
    assert listed(ann) == []


@pytest.mark.parametrize("id", ["", "a/b", "a b", "\ud800", "x" * 5000])
def test_an_action_id_that_cannot_go_in_a_link_is_refused(ann, app, id):
    ann.log(TURN)
    mangled = json.loads(ann.get("/backup").text)
    mangled["tables"][0]["logs"][0][0]["id"] = id
    assert "is damaged" in restore(Visitor(app), json.dumps(mangled).encode()).words


def test_later_copies_of_a_table_can_be_told_apart(ann, app):
    other = Visitor(app)
    for turn in (TURN, "P3 seeks KS: P4", "P4 seeks QS: P3"):
        ann.log(turn)
        for _ in range(2):
            restore(other, ann.get("/backup").data)
    page = other.get("/")
    assert page.all(r"Copy (\d), from the backup of") == ["3", "2"]
    lengths = []
    for table in listed(other):
        other.table = table
        lengths.append(len(other.record()))
    assert lengths == [3, 2, 1]


def test_identical_empty_tables_restore_as_so_many(ann, app):
    ann.start()
    other = Visitor(app)
    for _ in range(2):
        restore(other, ann.get("/backup").data)
        assert len(listed(other)) == 2
    restore(other, ann.start().get("/backup").data)
    assert len(listed(other)) == 3


def test_whatever_is_written_restores(ann, app, monkeypatch):
    ann.log(TURN)
    monkeypatch.setattr(backup, "MAX_BYTES", len(ann.get("/backup").data))
    assert restore(Visitor(app), ann.get("/backup").data).status == 303
    ann.log("P3 seeks KS: P4")
    refusal = ann.get("/backup")
    assert refusal.status == 422 and "that a backup can hold" in refusal.words


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_upload_gets_the_apps_own_message(tmp_path, chunked):
    megabytes = backup.MAX_BYTES // 10**6 + 8
    headers = {"Content-Type": "multipart/form-data; boundary=x"}
    if not chunked:
        headers["Content-Length"] = str(megabytes * 10**6)
    with Served(tmp_path / "data") as served:
        connection = http.client.HTTPConnection("127.0.0.1", served.port, timeout=60)
        connection.request("POST", "/restore", (b"x" * 10**6 for _ in range(megabytes)), headers)
        answer = connection.getresponse()
        assert answer.status == 413 and f"{backup.MAX_BYTES // 10**6} MB" in answer.read().decode()
        connection.close()


def test_closing_a_hand_opens_its_cards_but_nobodys_pencil_marks(app):
    ann, bob = seated(app, 2)
    bob.log(BOBS_HAND)
    bob.write("mark", target="QC", text="in")
    ann.write("mark", target="JD", text="out")
    ann.post("close")
    bob.post("close")
    before = ann.board().facts["stamp"], json.loads(ann.get("/backup").text)["tables"]
    bob.write("mark", id="soon-undone", target="QH", text="in")
    bob.undo()
    text = ann.get("/backup").text
    assert "AS 2S" in text and "JD" in text and "QC" not in text
    assert (ann.board().facts["stamp"], json.loads(text)["tables"]) == before


def test_a_disagreement_over_an_entry_that_the_seat_cannot_see_is_passed_over(app, ann):
    saved = json.loads(ann.get("/backup").text)
    saved["tables"][0]["logs"][0] = [
        {"id": "a", "kind": "add", "by": 1, "private": BOBS_HAND, "audience": [1], "hidden": True},
        {"id": "b", "kind": "dispute", "by": 1, "target": "a", "public": TURN, "audience": []},
    ]
    other = Visitor(app)
    restore(other, json.dumps(saved).encode())
    (other.table,) = listed(other)
    assert other.get().status == 200
