"""No route or log gives a table to a stranger, or a seat's entries to another phone."""

import re

import pytest
from support.any_game import between_computers, header_of, lines_of
from support.sample_hand import HAND
from support.visitor import Visitor, seated
from support.watching import table_paths

from companion.games import GAME_KEYS, game_named
from companion.games.records import view_of
from companion.tables import deduction_cache


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_route_refuses_a_stranger_and_another_tables_phone(app, key):
    header = header_of(f"{key} {max(3, game_named(key).players[0])}")
    ann, _ = seated(app, 2, game=key, names=["Ann", *header.players[1:]], dealer=header.dealer)
    ann.log(*lines_of(view_of(between_computers(header, 3, 2), 0)))
    before, entry = ann.board().text, ann.entry_ids()[0]
    waiting = Visitor(app)
    waiting.ask_for(ann, 2)
    ann.post("knock", knock=1)
    fields = {"op": "delete", "target": entry, "person": 0, "name": "Zed", "knock": 1, "welcome": ""}
    for stranger in (Visitor(app), Visitor(app).start(), waiting):
        for method in ("GET", "POST"):
            for path in table_paths(app, ann.table, entry, method):
                if path == f"/check/{ann.table}/":
                    # A sheet's old address only leads on to the table, which is among these paths.
                    reply = stranger.get(path)
                    assert reply.headers["Location"] == ann.url("") and "Ann" not in reply.text
                elif not path.endswith("/join"):
                    reply = stranger.get(path) if method == "GET" else stranger.post(path, **fields)
                    assert reply.status == 403 and "Ann" not in reply.text, path
                    assert app.test_client().open(path, method=method).status_code == 403, path
    assert not re.search("[♠♥♦♣]", Visitor(app).get(f"/t/{ann.table}/join").text)
    assert ann.board().text == before


def test_no_route_shows_another_seat_or_the_screen_my_entries(app):
    ann, bob, cy, _ = seated(app)
    screen = Visitor(app)
    screen.ask_for(ann, None)
    ann.allow()
    ann.log(HAND, "P1 asks P2 for 4D-7D: 5D 7D")
    private, public = ann.entry_ids()
    telltale = re.compile("5S 7S|5♠ 7♠|5D 7D|5♦ 7♦")
    assert telltale.search(ann.board("log").words) and telltale.search(ann.get("export").text)
    for other in (cy, screen):
        paths = {path for entry in (private, public) for path in table_paths(app, ann.table, entry, "GET")}
        for path in [*paths, "/backup"]:
            reply = other.get(path, seat=0, me=0, person=0, card="5S", op="edit", tab="log", format="html")
            assert reply.status < 500 and not telltale.search(reply.text + reply.words), path
    assert bob.write("add", seat=0, text="P2 seeks KS: nobody").status == 422
    assert screen.write("add", text="P2 seeks KS: nobody").status == 403
    assert "asked Bob" in screen.board().words and "%" not in screen.board().words


def test_an_error_is_logged_without_any_token(app, caplog, monkeypatch):
    ann = Visitor(app).start()
    app.config["PROPAGATE_EXCEPTIONS"] = False
    monkeypatch.setattr(deduction_cache, "deduce_quickly", lambda _: 1 / 0)
    assert ann.get("board").status == 500
    assert "ZeroDivisionError" in caplog.text and ann.table not in caplog.text and ann.csrf not in caplog.text
