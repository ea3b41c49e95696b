"""Going back to the last hand after Next hand, and closing one whose other phones have gone."""

import pytest
from support.sample_hand import BOBS_HAND, CY_WINS, HAND, TURN
from support.visitor import Visitor, seated

from companion.web import access

OFFER = "Go back to hand 1"


@pytest.mark.parametrize("phones", [1, 2])
def test_a_mistaken_win_is_put_back_after_next_hand(app, phones):
    everybody = seated(app, phones, level="notebook")
    ann, last = everybody[0], everybody[-1]
    ann.log(HAND, TURN, CY_WINS)
    ann.post("next", hand=1)
    assert OFFER in last.board().words and OFFER in last.get("table").words
    assert "any cards that anybody has entered" in last.get("back", hand=2).words
    assert last.post("back", hand=2).status == ann.post("back", hand=2).status == 303
    assert "went back to hand 1" in ann.board().words and "Won by Cy" in last.get("table").words
    assert ann.undo().facts["over"] is False and len(ann.record()) == 2
    assert "Won by" not in last.get("table").words
    assert ann.get("why", card="2S").status == ann.get("export", whole=1).status == 403
    ann.log("P4 declares 2C 5D 9S KD: right")
    ann.post("next", hand=1)
    assert "Won by Dee" in last.get("table").words and "dealer: Dee" in last.get("export").text


@pytest.mark.parametrize("corrected", [False, True])
def test_nothing_entered_for_the_dropped_hand_lands_in_another(app, corrected):
    ann, bob = seated(app, 2)
    ann.post("next", abandon="")
    bob.log(BOBS_HAND)
    if corrected:
        ann.post("setup", name=["Bob", "Ann", "Cy", "Dee"])
    dropped = ann.board().facts["hand"]
    ann.post("back", hand=dropped)
    assert ann.board().facts["over"] is False and bob.record() == []
    ann.post("next", abandon="")
    assert ann.board().facts["hand"] == dropped + 1
    assert "went back" in bob.write("add", hand=2, seat=1, text=TURN).text
    ann.post("back", hand=dropped)
    assert bob.board().facts["hand"] == dropped + 1 and bob.record() == bob.record(hand=1) == []
    assert Visitor(app).post("/import", text=bob.get("/backup").text).status == 303


def test_there_is_no_way_back_while_the_new_hand_has_a_public_entry(ann):
    assert ann.post("back", hand=1).status == 422
    ann.post("next", abandon="")
    ann.log(TURN)
    assert OFFER not in ann.board().words and ann.post("back", hand=2).status == 422
    assert OFFER in ann.undo().words


@pytest.mark.parametrize("since", ["closed on purpose", "a friend has seen its cards"])
def test_a_closed_hand_stays_closed(app, ann, since):
    ann.log(HAND, CY_WINS)
    if since == "closed on purpose":
        ann.post("close")
    ann.post("next")
    if since != "closed on purpose":
        Visitor(app).ask_for(ann, 1)
    assert OFFER not in ann.board().words and "is closed" in ann.post("back", hand=2).words


@pytest.fixture
def asked(app):
    """Ann has asked to close a hand in which Bob has entered his cards."""
    ann, bob = seated(app, 2)
    bob.log(BOBS_HAND)
    ann.log(HAND, TURN)
    ann.post("close")
    return ann, bob


@pytest.mark.parametrize(("silent", "status"), [(60, 422), (301, 303)])
def test_a_locked_phone_has_not_gone_home(app, asked, silent, status):
    ann, _ = asked
    edition = app.extensions["companion"]
    key = ann.table, edition.store.table(ann.table).people[1].phone
    edition.heard.put(key, edition.heard.get(key) - silent)
    assert ann.post("close", alone="").status == status
    assert ann.board().facts["over"] is (status == 303)


def test_a_restart_does_not_send_everybody_home(app, asked):
    ann, _ = asked
    edition = app.extensions["companion"]
    edition.heard.forget((ann.table, edition.store.table(ann.table).people[1].phone))
    assert "Bob’s phone" in ann.post("close", alone="").words


@pytest.mark.parametrize("agrees", [True, False])
def test_a_hand_closed_alone_opens_no_cards_until_a_second_phone_agrees(asked, monkeypatch, agrees):
    ann, bob = asked
    monkeypatch.setattr(access, "GONE_MINUTES", 0)
    ann.post("close", alone="")
    ann.post("close")
    assert ann.get("review").status == 200 and "Waiting for a second" not in ann.board().words
    assert len(ann.record(whole=1)) == 2 and "2S 3S 4S" not in ann.get("/backup").text
    assert "Ann closed hand 1 while this phone was away" in bob.board().words
    bob.post("close", **({} if agrees else {"keep": ""}))
    assert len(ann.record(whole=1)) == len(bob.record(whole=1)) == 2 + agrees
    assert "was away" not in bob.board().words
