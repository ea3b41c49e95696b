"""Seats, help levels, closing a hand and going on to the next."""

import pytest
from visitor import Visitor, seated

from companion.tables.rescue import rescue_codes

HAND = "P1 holds 5S 7S 8S TS 6H 9H KH 4D 6D TD 5C 8C"
TURN = "P2 asks P3 for set 2: 1"
CY_WINS = "P3 declares 2C 5D 9S KD: right"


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


def test_next_hand_keeps_seats_and_rules_and_the_winner_deals(app):
    ann, bob = seated(app, 2, choice="sneak", level="notebook")
    assert ann.post("next", hand=1).status == 422
    ann.log(HAND, CY_WINS)
    ann.post("next", hand=1)
    bob.post("next", hand=1)
    export = bob.get("export").text
    assert "dealer: Cy" in export and "variants: sneak" in export and bob.record() == []
    assert "Hand 2 · Notebook" in bob.board().words
    assert "Cy 1 1 Ann 1 0" in bob.get("table").words
    assert len(ann.record(hand=1)) == 2


def test_a_late_write_lands_in_its_own_hand(app):
    ann = Visitor(app).start()
    ann.log(CY_WINS)
    ann.post("next", hand=1)
    assert ann.write("add", hand=1, text=HAND).facts["hand"] == 2
    assert (len(ann.record(hand=1)), ann.record()) == (2, [])


def test_players_and_the_game_change_between_hands(app):
    ann, bob = seated(app, 2)
    ann.log(TURN)
    change = {"game": "deck-head", "name": ["Cy", "Eve", "Ann"]}
    assert "still being played" in ann.post("setup", **change).words
    ann.log(CY_WINS)
    assert ann.post("setup", **change).status == 303
    assert (ann.board().facts["seat"], ann.board().facts["game"]) == (2, "deck-head")
    assert bob.board().facts["seat"] is None
    assert bob.write("add", text="P1 wears QH").status == 422
    assert "Eve 0 0" in ann.get("table").words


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


NEEDS = {
    "export": "notebook",
    "hint": "notebook",
    "why?card=2S": "deductions",
    "check": "deductions",
    "marks": "deductions",
    "audit": "deductions",
    "advice": "coach",
}
LEVELS = ["score", "notebook", "deductions", "coach"]


@pytest.mark.parametrize("level", LEVELS)
def test_the_help_level_is_enforced_until_the_hand_is_closed(app, level):
    ann, bob = seated(app, 2, level=level)
    ann.log(HAND, "P2 asks everyone for set 2: P3 2, P4 2")
    for path, needed in NEEDS.items():
        assert ann.get(path).status == (200 if LEVELS.index(level) >= LEVELS.index(needed) else 403), path
    pages = " ".join(ann.board(tab).words for tab in ("grid", "players", "log", "marks", "coach"))
    assert ("asked everyone" in pages) == ("asks everyone" in ann.get("/backup").text) == (level != "score")
    assert ("%" in pages) == ("Ruled out" in pages) == (level in LEVELS[2:])
    assert (ann.write("mark", target="2S", text="out").status == 200) == (level != "score")
    ann.post("close")
    bob.post("close")
    assert {ann.get(path).status for path in NEEDS} == {200}


def test_the_level_is_fixed_by_the_first_turn_even_if_that_is_undone(app):
    ann, bob = seated(app, 2, level="coach")
    names = ["Ann", "Bob", "Cy", "Dee"]
    ann.log(HAND)
    assert bob.post("setup", name=names, level="notebook").status == 303
    assert "help level notebook" in ann.board().words and len(ann.record()) == 1
    ann.log(TURN)
    ann.undo()
    assert ann.post("setup", name=names, level="coach").status == 422


def test_no_memory_sheet_holds_the_table_to_the_score(app):
    ann = Visitor(app).start(choice="no-memory-sheet", level="coach")
    board = ann.log(TURN)
    assert "Score only" in board.words and "Cy’s turn" in board.words and "asked" not in board.words


def test_only_the_host_overrules_a_result(app):
    ann, bob = seated(app, 2, game="wheelbarrow")
    assert "Only the host" in bob.write("add", text="winner: P2").text
    ann.log("winner: P3")
    assert "Only the host" in bob.undo().text


NAMES = ["Ann", "Bob", "Cy", "Dee"]


def test_a_hand_can_be_abandoned_without_a_second_phone_and_stays_sealed(app):
    ann, bob = seated(app, 2)
    ann.log(TURN)
    assert ann.post("next", abandon="").status == 303
    assert "Ann abandoned hand 1" in bob.board().words and bob.record() == []
    assert len(ann.record(hand=1)) == 1 and ann.get("export", hand=1, whole=1).status == 403


def test_setting_up_after_a_hand_won_by_a_ruling_keeps_that_hand(app):
    ann = Visitor(app).start(game="wheelbarrow")
    ann.log("winner: P2")
    ann.post("setup", game="wheelbarrow", name=NAMES[:3])
    assert "Hand 2" in ann.board().words and "Bob 1 1" in ann.get("table").words


def test_a_set_up_form_from_an_earlier_hand_clears_nothing(app):
    ann, bob = seated(app, 2)
    ann.log(CY_WINS)
    ann.post("next")
    ann.log(HAND)
    assert bob.post("setup", hand=1, name=NAMES[:3]).status == 422
    assert len(ann.record()) == 1


def test_correcting_a_name_in_the_set_up_keeps_the_seat_and_its_cards(app):
    ann = Visitor(app).start(["Anm", *NAMES[1:]])
    ann.log(HAND)
    ann.post("setup", name=NAMES)
    assert ann.record() == [HAND.replace("P1", "Ann")]


def test_the_level_cannot_be_raised_for_a_look_at_dealt_cards(app):
    ann, _ = seated(app, 2, level="score")
    assert ann.post("setup", name=NAMES, level="notebook").status == 303
    ann.log(HAND)
    assert "cannot be raised" in ann.post("setup", name=NAMES, level="coach").words


def test_leaving_frees_the_seat_and_next_hand_does_not_open_its_cards(app):
    ann, bob = seated(app, 2)
    ann.log(HAND)
    ann.post("leave")
    assert ann.board().status == 403 and "Free seat" in ann.get("join").words
    assert bob.post("leave").status == 422
    bob.log(CY_WINS)
    bob.post("next")
    assert bob.get("export", hand=1, whole=1).status == 403


def test_the_console_code_never_opens_a_guests_seat(app, tmp_path):
    ann, bob = seated(app, 2)
    ann.post("leave")
    ann.post("/rescue", code=rescue_codes(tmp_path / "data")[0].code)
    assert (ann.board().facts["seat"], bob.board().facts["seat"]) == (0, 1)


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
