"""Forms, guards and headers."""

import gzip
import io
import re
import threading

import pytest
from support import POSITIONS
from support.visitor import Visitor

from companion.games.records import read_record
from companion.notation.names import initials
from companion.tables import deduction_cache
from companion.web import create_app
from companion.web.grid import percent
from companion.web.play.keypad_data import short_names
from companion.wording import say

NAMES = ["Ann", "Bob", "Cy", "Dee"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": ["Ann", "\u200b", "Cy"]}, "Each player needs a name"),
        ({"name": ["Ann", "Bob", "ANN"]}, "Two players are called ANN"),
        ({"name": ["Ann", "B" * 25]}, "at most 24"),
        ({"name": ["Ann"]}, "2 to 8 players, not 1"),
        ({"name": ["Ann", "Bob"], "game": "deck-head"}, "3 to 10 players"),
        ({"name": NAMES, "choice": "two-blind"}, "is for 2 players"),
        ({"name": NAMES[:2], "choice": ["two-blind", "two-seen"]}, "cannot be played with"),
        ({"name": NAMES, "game": "deck-head", "amount-timer": "-3"}, "timer"),
        ({"name": NAMES, "me": 7}, "which player you are"),
    ],
)
def test_a_bad_set_up_names_its_cause_and_keeps_what_was_entered(app, fields, cause):
    reply = Visitor(app).post("/new", **{"me": 0, **fields})
    assert reply.status == 422 and cause.lower() in reply.words.lower()
    assert reply.all(r'name="name" value="([^"]*)"') == fields["name"]


def test_set_up_offers_only_what_can_be_combined(app):
    def offered(names, *choices):
        reply = Visitor(app).post("/new/rules", name=names, choice=list(choices))
        return {
            key for key, rest in reply.all(r'name="choice" value="([^"]+)"([^>]*)') if "disabled" not in rest
        }

    assert "sneak" in offered(NAMES) and "two-seen" not in offered(NAMES)
    assert "sneak" not in offered(NAMES[:2]) and {"two-seen", "two-blind"} <= offered(NAMES[:2])
    assert "two-blind" not in offered(NAMES[:2], "two-seen")
    # Only the option names this clash, yet it bars the variant too.
    assert "two-seen" not in offered(NAMES[:2], "extra-turn-only-for-everyone")


def test_blank_names_are_numbered_and_never_clash(app):
    ann = Visitor(app).start(["", "player 3", " ", "Dee"])
    assert read_record(ann.get("export").text).header.players == ("Player 1", "player 3", "Player 4", "Dee")


def test_the_last_real_company_is_offered_to_its_own_phone(app):
    ann = Visitor(app).start(["Old", "Hat"]).start(NAMES, me=2, help=["notebook"] * 3 + ["coach"])
    ann.practise("deck-head easy")
    for path in ("/new", "/print"):
        assert "Same players as last time Ann, Bob, Cy, Dee" in ann.get(path).words
        assert "Same players" not in Visitor(app).get(path).words
    form = ann.get("/new", same=1)
    assert form.all(r'name="name" value="([^"]*)"') == NAMES
    assert form.all(r'name="me" value="(\d)" checked') == ["2"]
    assert form.all(r'value="(\w+)" selected') == ["notebook"] * 3 + ["coach"]


def test_the_start_page_tells_games_apart(app):
    ann = Visitor(app).start()
    ann.start().log("P1 seeks KS: P4", "P2 seeks KH: P4")
    ann.start().log("P3 declares 2C 5D 9S KD: right")
    listed = re.findall(r"\d\d:\d\d · (Won by \w+|\d turns so far|No turns yet)", ann.get("/").words)
    assert listed == ["Won by Cy", "2 turns so far", "No turns yet"]


def test_a_form_corrected_after_back_is_taken_though_its_id_is_old(app):
    ann = Visitor(app).start()
    for name in ("Rob", "Robin", "Rob"):
        ann.post("rename", id="the-same-form", person=1, name=name)
        assert f"Ann, {name}, Cy" in ann.get("export").text
    ann.log("P3 declares 2C 5D 9S KD: right")
    for names in (NAMES[:2], NAMES[:3], NAMES[:3]):
        assert ann.post("setup", id="another-form", hand=1, name=names).status == 303
    assert "players: Ann, Bob, Cy\n" in ann.get("export").text and "Hand 2" in ann.get("table").words


def test_a_form_sent_twice_makes_one_table(app):
    ann = Visitor(app)
    assert len({ann.start(id="the-same-form").table for _ in range(2)}) == 1
    assert len(ann.get("/").all('href="/t/')) == 1


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize(
    "path",
    [path for folder in sorted(POSITIONS.iterdir()) for path in sorted(folder.glob("*.txt"))[::24]],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_a_record_survives_import_and_export_and_every_view_opens(app, path):
    first = Visitor(app).open_record(path.read_text(), me="Ann")
    exported = first.get("export")
    second = Visitor(app).open_record("", file=(io.BytesIO(exported.text.encode("utf-16")), "hand.txt"))
    assert second.get("export").text == exported.text
    assert {second.board(tab).status for tab in ("grid", "players", "log", "coach")} == {200}
    assert second.get(f"entry/{second.entry_ids()[-1]}/keypad", op="edit").status == 200


def test_an_unreadable_record_names_its_line_and_stays_in_the_form(app):
    reply = Visitor(app).post("/import", text="game: mystery-hand\nplayers: Ann, Bob\n\nAnn seeks ZZ: Bob")
    assert reply.status == 422 and "line 4" in reply.words and "Ann seeks ZZ: Bob" in reply.text


@pytest.mark.parametrize(("size", "status"), [(1_100_000, 422), (65_000_000, 413)])
def test_an_oversized_record_is_refused(app, size, status):
    reply = Visitor(app).post("/import", file=(io.BytesIO(b"#" * size), "hand.txt"))
    assert reply.status == status and "1 MB" in reply.words


def test_names_stay_text(app):
    names = ["<b id=x>A</b>", "'\"><img src=x>", "{{ 7*7 }} {actor}", "P1 #♥"]
    ann = Visitor(app).start(names)
    ann.log("P2 asks P3 for set 2: 4", "P3 seeks 2S: P4")
    pages = [ann.get(path) for path in ("", "table", "setup", "/", f"entry/{ann.entry_ids()[0]}")]
    for page in [
        *pages,
        ann.board("log"),
        ann.board("players"),
        ann.board(),
        Visitor(app).get(f"/t/{ann.table}/join"),
    ]:
        assert page.status == 200 and "<b id=x" not in page.text and "<img" not in page.text
    assert "{{ 7*7 }} {actor}" in ann.board("log").words
    exported = ann.get("export")
    assert exported.headers["Content-Disposition"] == 'attachment; filename="mystery-hand-1.txt"'
    assert list(read_record(exported.text).header.players) == names


def test_every_post_needs_this_browsers_csrf_token(app):
    ann, other = Visitor(app).start(), Visitor(app)
    paths = [
        rule.rule.replace("<table_id>", ann.table)
        for rule in app.url_map.iter_rules()
        if "POST" in rule.methods
    ]
    assert len(paths) > 10
    for path in paths:
        assert {ann.post(path, csrf=token).status for token in ("", "é", other.csrf)} == {403}, path


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8000", 200),
        ("127.0.0.1", 200),
        ("[::1]:80", 200),
        ("Laptop.local", 200),
        ("evil.example", 400),
    ],
)
def test_the_host_header_is_checked(tmp_path, host, status):
    client = create_app(tmp_path, hosts=["laptop.local"]).test_client()
    assert client.get("/", headers={"Host": host}).status_code == status


def test_taps_are_rate_limited(app):
    ann = Visitor(app).start()
    app.config["POSTS_A_MINUTE"] = 3
    assert [ann.write("mark", target="2S", text="in").status for _ in range(3)] == [200, 200, 429]


def test_the_first_page_load_is_small_strict_and_all_our_own(app):
    ann = Visitor(app).open_record((POSITIONS / "standard/8p-sensible-0-28.txt").read_text())
    page = ann.send("GET", ann.url(""), headers={"Accept-Encoding": "gzip"})
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-store"
    text = gzip.decompress(page.data).decode()
    assert all(link.startswith("/") for link in re.findall(r'(?:src|href)="([^"]*)"', text))
    files = [
        ann.send("GET", link, headers={"Accept-Encoding": "gzip"})
        for link in re.findall(r'"(/static/[^"]*)"', text)
    ]
    assert {each.status for each in files} == {200}
    assert sum(len(each.data) for each in (page, *files)) < 110_000


def test_htmx_is_told_where_to_go_next(app):
    def poll(phone, path):
        return phone.send("GET", phone.url(path), headers={"HX-Request": "true"})

    ann, bob, other = Visitor(app).start(), Visitor(app), Visitor(app)
    bob.ask_for(ann, 1)
    other.ask_for(ann, 1)
    assert poll(other, "board").headers["HX-Redirect"] == other.url("join")
    assert "HX-Refresh" not in poll(other, "join").headers
    bob.allow()
    assert poll(other, "join").headers["HX-Refresh"] == "true"


def test_an_idle_poll_is_empty(app):
    ann = Visitor(app).start()
    assert ann.get("board", stamp=ann.board().facts["stamp"]).data == b""


@pytest.mark.parametrize(
    ("odds", "shown"),
    [(0, "0%"), (1e-9, "<1%"), (0.0049, "<1%"), (0.25, "25%"), (0.995, ">99%"), (1, "100%")],
)
def test_odds_are_never_rounded_to_a_certainty(odds, shown):
    assert say(percent(odds)) == shown


def test_players_short_tags_differ():
    assert list(initials(["Ann", "Andy", "Bob"])) == ["An", "Ay", "B"]


def test_long_names_are_shortened_on_keys_only_as_far_as_they_still_differ():
    names = ["Bartholomew Featherstone", "Bartholomew Quill", "Wilhelmina Harker", "Mary Ann"]
    assert short_names(names) == ["Barthol F.", "Barthol Q.", "Wilhelmina", "Mary Ann"]
    assert short_names(["Ann Featherstone", "Ann Feathersby"]) == ["Ann Featherstone", "Ann Feathersby"]


def test_one_tables_slow_count_does_not_hold_up_another(app, monkeypatch):
    slow, quick = Visitor(app).start(["Slow", "Bob"]), Visitor(app).start()
    counting, answered, deduce = threading.Event(), threading.Event(), deduction_cache._deduce
    released_in_time = []

    def held(view, effort):
        if view.header.players[0] == "Slow" and not counting.is_set():
            counting.set()
            released_in_time.append(answered.wait(20))
        return deduce(view, effort)

    monkeypatch.setattr(deduction_cache, "_deduce", held)
    waiting = threading.Thread(target=slow.board)
    waiting.start()
    assert counting.wait(20)
    quick.log("P2 seeks KS: P3")
    answered.set()
    waiting.join()
    assert released_in_time == [True]
