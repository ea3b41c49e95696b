"""Which phone holds which seat: joining, moving, leaving and rescue."""

import pytest
from support.sample_hand import BOBS_HAND, CY_WINS, HAND, TURN
from support.visitor import Visitor, seated

from companion.commands.console import rescue_text
from companion.errors import OverLimit
from companion.storage.rescue_codes import rescue_codes
from companion.tables import seating
from companion.web import access
from companion.wording import say


def code_of(host):
    return host.get("table").all(r'class="short-code">([^<]+)')[0]


def test_the_start_page_lists_only_this_browsers_games(app):
    ann, other = Visitor(app).start(), Visitor(app).start(["Xia", "Yan"])
    assert ann.table in ann.get("/").text and other.table not in ann.get("/").text


def test_joining_by_short_code(app):
    ann, bob = Visitor(app).start(), Visitor(app)
    assert bob.post("/join", code=code_of(ann).lower()).headers["Location"] == f"/t/{ann.table}/join"
    bob.ask_for(ann, 1)
    assert bob.board().facts["seat"] == 1
    assert "Bob joined" in ann.board().words


def test_guessing_codes_is_limited_whatever_the_cookie(app):
    ann = Visitor(app).start()
    statuses = [Visitor(app).post("/join", code="AAAAAA").status for _ in range(11)]
    assert statuses == [422] * 10 + [429]
    assert Visitor(app).post("/join", code=code_of(ann)).status == 429
    assert Visitor(app).post("/rescue", code="AAAAAA").status == 429


def test_a_console_code_gives_the_host_their_own_seat_back_once(app, tmp_path):
    ann, bob = seated(app, 2)
    ann.log(HAND)
    (found,) = rescue_codes(tmp_path / "data")
    assert bob.post("/rescue", code=found.codes["Ann"]).status == 422
    assert Visitor(app).post("/rescue", code=code_of(ann)).status == 422
    again = Visitor(app)
    again.table = ann.table
    assert again.post("/rescue", code=found.codes["Ann"]).status == 303
    assert again.record() == [HAND.replace("P1", "Ann")]
    assert ann.board().status == 403
    assert "by a console code" in bob.board().words
    assert Visitor(app).post("/rescue", code=found.codes["Ann"]).status == 422


@pytest.mark.parametrize(("name", "seat", "cards"), [("Bob", 1, BOBS_HAND), ("Ann", 0, HAND)])
def test_once_hosting_has_passed_each_code_names_its_seat_and_brings_the_hosting(
    app, tmp_path, monkeypatch, name, seat, cards
):
    ann, bob = seated(app, 2)
    ann.log(HAND), bob.log(BOBS_HAND)
    ann.post("leave")
    monkeypatch.setattr(access, "CONNECTED_SECONDS", 0)
    (found,) = rescue_codes(tmp_path / "data")
    assert list(found.codes) == ["Bob", "Ann"]
    assert f"{name}’s seat: code {found.codes[name]}" in rescue_text([found], tmp_path, "")
    again = Visitor(app)
    again.table = ann.table
    assert f"I am {name}" in again.post("/rescue", code=found.codes[name]).words
    assert again.board().status == 403
    assert again.post("/rescue", code=found.codes[name], mine="").status == 303
    assert again.record() == [cards.replace(f"P{seat + 1}", name)]
    assert again.post("delete").status == 303


def test_a_console_code_never_takes_a_connected_guests_seat(app, tmp_path):
    ann, bob = seated(app, 2)
    ann.post("leave")
    code = rescue_codes(tmp_path / "data")[0].codes["Bob"]
    assert "Bob’s phone is connected" in ann.post("/rescue", code=code, mine="").words
    assert (ann.board().status, bob.board().status) == (403, 200)


def test_the_console_tells_two_tables_of_one_day_apart(app, tmp_path):
    hosts = [Visitor(app).start(), Visitor(app).start()]
    with app.extensions["companion"].store.changing(hosts[1].table) as table:
        table.started_at = "09:05"
    later, earlier = (say(each.title) for each in rescue_codes(tmp_path / "data"))
    assert "09:05" in later and code_of(hosts[1]) in later and code_of(hosts[0]) in earlier


@pytest.mark.parametrize(
    ("game", "last", "fresh", "let_in"),
    [
        ("mystery-hand", [HAND, TURN, CY_WINS], [HAND], True),
        ("mystery-hand", ["P1 asks P3 for set 2: 2D", CY_WINS], [], False),
        ("wheelbarrow", ["winner: P2"], ["wheelbarrow: KS KD 8H 4C 2S"], True),
        ("deck-head", [], ["P2 wears QH"], False),
    ],
)
def test_a_free_seat_in_a_fresh_hand_needs_approval_only_if_it_shows_a_secret(app, game, last, fresh, let_in):
    (ann, _), cy = seated(app, 2, game=game), Visitor(app)
    for entry in last:
        ann.log(entry)
    ann.post("next", abandon="")
    for entry in fresh:
        ann.log(entry)
    cy.ask_for(ann, 2)
    assert cy.board().status == (200 if let_in else 403)


def test_renaming_keeps_the_log(app):
    ann = Visitor(app).start()
    ann.log(TURN)
    refused = ann.post("rename", person=1, name="cy")
    assert refused.status == 422 and 'value="cy"' in refused.text
    ann.post("rename", person=1, name="Mary Ann")
    assert ann.record() == ['"Mary Ann" asks Cy for set 2: 1']


def test_only_the_host_deletes_a_table(app):
    ann, bob = seated(app, 2)
    assert bob.post("delete").status == 403
    assert ann.post("delete").status == 303
    assert bob.board().status == 404 and ann.table not in ann.get("/").text


def test_leaving_frees_the_seat_and_next_hand_does_not_open_its_cards(app):
    ann, bob = seated(app, 2)
    ann.log(HAND)
    ann.post("leave")
    assert ann.board().status == 403 and "Free seat" in ann.get("join").words
    assert bob.post("leave").status == 422
    bob.log(CY_WINS)
    bob.post("next")
    assert bob.get("export", hand=1, whole=1).status == 403


def test_onlookers_get_no_help_and_no_say(app):
    ann, bob = seated(app, 2)
    screen, late = Visitor(app), Visitor(app)
    screen.ask_for(ann, None)
    ann.allow()
    ann.post("setup", name=["Ann", "Cy", "Dee"])
    ann.log(TURN)
    assert bob.get("why", card="2S").status == screen.get("why", card="2S").status == 403
    late.ask_for(ann, 2)
    assert bob.allow().status == bob.post("close").status == 422
    ann.post("close")
    assert (bob.get("export", whole=1).status, screen.get("export", whole=1).status) == (200, 403)


@pytest.mark.parametrize(
    ("game", "entry"), [("mystery-hand", "P2 seeks KS: P3"), ("deck-head", "P2 wears QH")]
)
def test_taking_a_free_seat_in_mid_hand_needs_approval(app, game, entry):
    ann, late = Visitor(app).start(game=game), Visitor(app)
    ann.log(entry)
    late.ask_for(ann, 2)
    assert late.board().status == late.post("knock", knock=1, welcome="").status == 403
    ann.allow()
    assert late.board().facts["seat"] == 2


def test_moving_a_seat_needs_approval_is_seen_by_all_and_the_old_phone_loses_it(app):
    ann, bob, cy, _ = seated(app)
    bob.log(BOBS_HAND)
    new = Visitor(app)
    new.ask_for(ann, 1)
    assert new.board().status == 403
    bob.allow()
    assert new.record() == [BOBS_HAND.replace("P2", "Bob")]
    assert bob.board().status == bob.write("add", text="P2 seeks KS: P3").status == 403
    assert "Bob’s seat moved to another phone" in cy.board().words


def test_only_a_connected_seats_own_phone_gives_it_away(app, monkeypatch):
    ann, bob = seated(app, 2)
    new = Visitor(app)
    new.ask_for(ann, 1)
    assert "only it can give the seat away" in ann.allow().words
    monkeypatch.setattr(access, "CONNECTED_SECONDS", 0)
    assert ann.allow().status == 303 and new.board().facts["seat"] == 1
    assert "Bob’s seat moved to another phone, allowed by Ann." in bob.get("join").words


def test_a_host_who_sits_out_can_let_a_player_back(app, monkeypatch):
    ann, bob = seated(app, 2)
    ann.post("setup", name=["Bob", "Cy", "Dee"])
    bob.log("P1 seeks KS: P2")
    monkeypatch.setattr(access, "CONNECTED_SECONDS", 0)
    new = Visitor(app)
    new.ask_for(ann, 1)
    ann.allow()
    assert new.board().facts["seat"] == 0


@pytest.mark.parametrize("way", ["undo and leave", "undo and give away", "own up"])
def test_cards_entered_in_the_wrong_seat_do_not_reach_its_owner(app, way):
    ann, mistaken = seated(app, 2)
    ann.log(HAND)
    mistaken.write("add", id="the-wrong-hand", text=BOBS_HAND)
    if way != "own up":
        mistaken.undo()
    if way != "undo and give away":
        mistaken.post("leave", **({"mistake": ""} if way == "own up" else {}))
    bob = Visitor(app)
    bob.ask_for(ann, 1)
    if way == "undo and give away":
        mistaken.allow()
    bob.write("redo", target="1.the-wrong-hand")
    assert bob.record() == [] and "2S 3S" not in bob.get("/backup").text and len(ann.record()) == 1
    bob.log(BOBS_HAND)
    assert len(bob.record()) == 1


def test_nor_do_they_come_back_among_what_a_correction_took_out(app):
    ann, mistaken = seated(app, 2)
    mistaken.log(BOBS_HAND)
    ann.post("setup", name=["Bob", "Ann", "Cy", "Dee"])
    mistaken.undo()
    mistaken.post("leave")
    bob = Visitor(app)
    bob.ask_for(ann, 1)
    assert bob.record() == [] and "2♠ 3♠" not in bob.board().words + bob.get("table").words


def test_a_refused_phone_is_told_and_a_fifth_screen_is_refused(app):
    ann = Visitor(app).start()
    screens = [Visitor(app) for _ in range(5)]
    for screen in screens:
        screen.ask_for(ann, None)
    assert [ann.allow().status for _ in screens] == [303] * 4 + [422]
    ann.post("knock", knock=5)
    assert "refused this phone" in screens[4].get("join").words
    assert "at most 4 screens" in screens[4].ask_for(ann, None).words and screens[0].board().status == 200
    ann.post("screens")
    assert screens[0].board().status == 403 and screens[4].ask_for(ann, None).status == 303


def test_one_browser_holds_one_seat(app):
    ann = Visitor(app).start()
    assert ann.ask_for(ann, 1).status == ann.ask_for(ann, None).status == 422


def test_one_address_that_fills_the_queue_locks_nobody_else_out(app, ann):
    with app.extensions["companion"].store.changing(ann.table) as table:
        for number in range(seating.MAX_KNOCKS):
            seating.ask_for_seat(table, f"stranger {number}", None, "there")
        seating.ask_for_seat(table, "friend", None, "here")
        with pytest.raises(OverLimit):
            seating.ask_for_seat(table, "stranger again", None, "there")
    assert len(table.knocks) == seating.MAX_KNOCKS and table.knocks[-1].phone == "friend"
