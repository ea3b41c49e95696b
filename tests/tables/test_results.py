"""A hand has one result: on every phone, and in every release after the one that stored it."""

import gzip
import json
import sqlite3
from contextlib import closing
from functools import cache

import pytest
from support import FORMATS
from support.old_evenings import NAMES, phone_called
from support.visitor import Visitor, seated

from companion.storage.store import FILE_NAME
from companion.tables.sight import sight_of
from companion.web import create_app

TURNS = ["wheelbarrow: KS KD 8H 4C 2S", *["P1 punctures", "P2 punctures", "P3 punctures"] * 2, "mystery: JH"]
SHOWDOWN = ["P1 shows QH TH 9H", "P2 shows KH KC 5D", "P3 shows 3C 6D 7S"]


@cache
def released(release):
    return json.loads(gzip.decompress((FORMATS / f"evenings-{release}.json.gz").read_bytes()))


def opened(folder, release):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript(f"PRAGMA synchronous = OFF;\n{released(release)['database']}")
    return create_app(folder)


def assert_same_results(table, evening):
    for phone in table.phones():
        for hand, winners, balances in zip(table.hands, evening["winners"], evening["balances"], strict=True):
            sight = sight_of(table, phone, hand.key)
            held_up_here = not (sight.past_hand or sight.closed or sight.standing.winners)
            if not (held_up_here and table.started_at):  # Only the second release did that, and said so.
                assert list(sight.standing.winners) == winners, (table.id, hand.key)
                assert [net for _, net in sorted(sight.standing.balances.items())] == balances


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("release", [1, 2])
def test_seeded_evenings_with_slips_keep_every_score_and_log(tmp_path, release):
    app = opened(tmp_path, release)
    for evening in released(release)["evenings"]:
        table = app.extensions["companion"].store.table(evening["table"])
        assert_same_results(table, evening)
        for name, logs in evening["logs"].items():
            phone = phone_called(app, name)
            phone.table = table.id
            assert [phone.record(hand=hand.key) for hand in table.hands] == logs, name


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("release", [1, 2])
def test_their_backups_keep_every_score(app, release):
    for evening in released(release)["evenings"]:
        phone, store = Visitor(app), app.extensions["companion"].store
        assert phone.post("/import", text=evening["backup"]).status == 303
        assert_same_results(*store.latest(1), evening)


def test_an_old_backup_of_a_table_that_is_here_adds_no_copy(tmp_path):
    app = opened(tmp_path, 2)
    ann = phone_called(app, "0-0")
    ann.post("/import", text=released(2)["evenings"][0]["backup"])
    assert ann.get("/").all(r'href="/t/([^/]+)/"') == [released(2)["evenings"][0]["table"]]


def test_a_table_of_the_first_release_goes_on_by_todays_rules(tmp_path):
    """That release would have given this hand to Ann, though Bob shows a hand without the king he took."""
    app = opened(tmp_path, 1)
    evening = next(each for each in released(1)["evenings"][::8] if len(each["logs"]) == 1)
    ann = phone_called(app, *evening["logs"])
    ann.table = evening["table"]
    ann.post("next", abandon="")
    ann.post("setup", game="wheelbarrow", name=list(NAMES[:2]), dealer=1)
    turns = ["P1 punctures", "P2 swaps 4D for KS", "P1 punctures", "P2 punctures", "mystery: JH"]
    ann.log(TURNS[0], *turns, SHOWDOWN[0], "P2 shows KH KC KS")
    assert "You win" in ann.board().words
    ann.write("edit", target=ann.entry_ids()[2], text="P2 swaps 4D for 2S")
    ann.write("edit", target=ann.entry_ids()[-1], text="P2 shows KH KC 5D")
    ann.post("close")
    table = create_app(tmp_path).extensions["companion"].store.table(ann.table)
    assert [list(hand.result.winners) for hand in table.hands] == [*evening["winners"], []]


@pytest.fixture
def mistyped(app):
    """Three phones at the end of a hand that Ann won. Cy entered 7♥ for his 7♠."""
    phones = seated(app, 3, names=NAMES[:3], game="wheelbarrow", **{"amount-stake": 5})
    phones[2].log("P3 holds 3C 6D 7H")
    phones[0].log(*TURNS, *SHOWDOWN)
    assert "No result until the log is fixed" in phones[2].board().words
    return phones


@pytest.mark.parametrize("ending", ["close", "next"])
def test_a_slip_in_one_phones_own_cards_does_not_outlast_the_hand(mistyped, ending):
    for phone in mistyped[: 2 if ending == "close" else 1]:
        phone.post(ending)
    for phone in mistyped:
        words = phone.board(hand=1).words
        assert ("You win." if phone is mistyped[0] else "Ann wins.") in words
        assert "+10" in words and "The pot of 15 goes to" in words and "bandoned" not in words
        assert "name the winner" not in phone.board(hand=1).text
        assert "Ann 1 1 +10" in phone.get("table").words and "Won by Ann" in phone.get("table").words


def test_that_slip_can_still_be_mended_once_the_hand_is_closed(mistyped):
    ann, bob, cy = mistyped
    ann.post("close"), bob.post("close")
    assert cy.write("edit", target=cy.entry_ids()[0], text="P3 holds 3C 6D 7S").status == 200
    assert "No deal fits" not in cy.board().words and "Ann 1 1 +10" in cy.get("table").words


def test_the_score_follows_a_change_to_an_earlier_hand_that_is_still_open(app):
    ann, bob = seated(app, 2)
    first = ann.log("P2 declares 2C 5D 9H KD: right").facts["after"]
    ann.post("next")
    ann.post("rename", person=1, name="Rob")
    assert "Won by Rob" in bob.get("table").words
    ann.write("delete", target=first, hand=1)
    assert "Won by" not in bob.get("table").words
    ann.write("undo", target=ann.board(hand=1).all(r'id="undo"[^>]*data-targets="([^" ]*)')[0], hand=1)
    assert "Won by Rob" in bob.get("table").words


@pytest.mark.parametrize("op", ["delete", "doubt", "edit", "move"])
def test_a_change_to_a_closed_hand_can_be_undone_and_redone(ann, op):
    ann.log("P1 asks P2 for set 2: 1", "P2 asks P3 for set 3: 1", "P3 seeks 4S: P1")
    ann.log("P4 declares 2C 5D 9H KD: right")
    ann.post("close")
    before, ids = ann.record(), ann.entry_ids()
    text = {"edit": "P1 asks P2 for set 2: 2", "move": ids[2]}.get(op, "")
    assert ann.write(op, target=ids[0], text=text).status == 200
    changed = ann.record()
    assert ann.undo().facts["undo"] == {} and ann.record() == before != changed
    ann.undo("redo")
    assert ann.record() == changed
