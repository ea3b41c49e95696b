"""Which phone holds which seat: joining, moving, leaving and rescue."""

import pytest
from support.sample_hand import BOBS_HAND, CY_WINS, HAND, TURN
from support.visitor import Visitor, seated

from companion.tables.rescue_codes import rescue_codes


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
    assert bob.post("/rescue", code=found.code).status == 422
    assert Visitor(app).post("/rescue", code=code_of(ann)).status == 422
    again = Visitor(app)
    again.table = ann.table
    assert again.post("/rescue", code=found.code).status == 303
    assert again.record() == [HAND.replace("P1", "Ann")]
    assert ann.board().status == 403
    assert "by a console code" in bob.board().words
    assert Visitor(app).post("/rescue", code=found.code).status == 422


def test_the_console_code_never_opens_a_guests_seat(app, tmp_path):
    ann, bob = seated(app, 2)
    ann.post("leave")
    ann.post("/rescue", code=rescue_codes(tmp_path / "data")[0].code)
    assert (ann.board().facts["seat"], bob.board().facts["seat"]) == (0, 1)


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


def test_one_browser_holds_one_seat(app):
    ann = Visitor(app).start()
    assert ann.ask_for(ann, 1).status == ann.ask_for(ann, None).status == 422
