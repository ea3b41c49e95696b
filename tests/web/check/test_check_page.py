"""Check my sheet, and Check my marks, without a screen."""

import html
import io
import json
import re

import pytest
from support.pencilled import CARDS, mid_game_sheet, odds_by_pile
from support.sample_hand import HAND
from support.visitor import Visitor

from companion.cards import code
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.records import read_record, view_of
from companion.tables import copied_sheets


class Checker(Visitor):
    def begin(self, players, *marks, variant=""):
        self._arrive(self.post("/check/new", players=players, variant=variant))
        assert self.post("marks", made=list(marks)).status == 200
        return self

    def url(self, path):
        return path if path.startswith("/") else f"/check/{self.table}/{path}"

    def kept(self):
        return json.loads(html.unescape(self.get("/check").all(r"data-sheet='([^']*)'")[0]))["marks"]


def view_in(app, checker):
    return copied_sheets.sheet_of(app.extensions["companion"].store.table(checker.table)).view


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_odds_claims_and_what_was_not_noticed_match_a_count_of_every_deal(app, players):
    marks = mid_game_sheet(players, seed=2)
    odds = odds_by_pile(players, marks)
    ann = Checker(app).begin(players, *(mark.text for mark in marks))
    known = GAME.deduction.deduce(view_in(app, ann), Effort.NORMAL)
    for ours, theirs in zip([*known.players.values(), known.mystery], odds, strict=True):
        assert {code(card): share for card, share in ours.items()} == pytest.approx(theirs)

    rows = re.findall(r'data-news="([^"]+)"(.*?)</div>', ann.get("answer").text, re.DOTALL)
    news = {kind: set(re.findall(r"card=(\w+)", row)) for kind, row in rows}
    crossed = {mark.cards[0] for mark in marks if mark.pen in ("has", "out")}
    assert news.get("mystery out", set()) == set(CARDS) - odds[players].keys() - crossed
    for seat in range(players):
        ticked = {mark.cards[0] for mark in marks if (mark.pen, mark.seat) == ("has", seat)}
        assert news.get(f"{seat} in", set()) == {c for c, share in odds[seat].items() if share == 1} - ticked

    for card in CARDS[::2]:
        words = ann.get("claim", card=card, place=1).words
        assert {0: "Impossible.", 1: "Proved."}.get(odds[1].get(card, 0), "Possible,") in words
        assert "%" not in words


@pytest.mark.parametrize(
    ("players", "variant", "marks", "lines"),
    [
        (5, "", "beside 9S|beside JS|beside JH", ["face up: 9S JS JH"]),
        (5, "", "beside 9S", ["ruled out: 9S"]),
        (2, "two-seen", "beside AS|beside 2S|beside 3S|beside 4S", ["A sets aside AS 2S 3S 4S"]),
        (
            8,
            "sneak",
            "|".join([*(f"P1 has {rank}H" for rank in "23456"), "mine JK1", "beside JK2", "beside AS"]),
            ["A holds 2H 3H 4H 5H 6H JK", "face up: AS JK"],
        ),
    ],
)
def test_cards_on_the_table_and_jokers_count_as_in_a_record(app, players, variant, marks, lines):
    ann = Checker(app).begin(players, *marks.split("|"), variant=variant)
    head = f"game: mystery-hand\nplayers: {', '.join('ABCDEFGH'[:players])}\nme: A\nvariants: {variant}\n"
    record = view_of(read_record(head + "\n".join(lines)), 0)
    assert set(view_in(app, ann).entries) == set(record.entries)
    assert ("you have marked 1" in ann.get("answer").words) == (marks == "beside 9S")


def test_two_separate_wrong_marks_are_not_blamed_on_one(app):
    ann = Checker(app).begin(4, "P2 has 7H", "P3 has 7H", "ruled in: KS", "P2 has KS")
    assert "More than one mark" in ann.get("answer").words
    assert "cannot all be true" in ann.get("claim", card="AS", place="mystery").words
    ann.post("marks", rubbed=["P3 has 7H"])
    assert ann.get("answer").all(r'data-rub="([^"]+)"') == ["ruled in: KS", "P2 has KS"]


def test_entries_count_beside_the_marks(app):
    ann = Checker(app).begin(4, "P3 lacks 4D")
    with app.extensions["companion"].store.changing(ann.table) as table:
        table.check.entries = ["P2 asks P3 for 4D-7D: 3"]
    assert "Proved. C holds 5♦." in ann.get("claim", card="5D", place=2).words


def test_a_sheet_is_kept_whatever_its_rules_become_and_goes_into_a_backup(app):
    marks = ["P2 has 7H", "P3 has at most 1 of set 5", "mine JK1", "beside 9S"]
    ann, other = Checker(app).begin(4, *marks, *marks, variant="sneak"), Checker(app)
    assert ann.post("rules", me=1, variant="").status == 303
    assert "You hold 7♥" in ann.get("claim", card="7H", place=1).words
    assert ann.get(f"/t/{ann.table}/").headers["Location"] == ann.url("")
    backup = ann.get("/backup").data
    assert other.post("/restore", file=(io.BytesIO(backup.replace(b"P2 has", b"P9 has")), "b")).status == 422
    other.post("/restore", file=(io.BytesIO(backup), "b"))
    assert ann.kept() == other.kept() == marks
    ann.post("delete")
    assert "How many are playing?" in ann.get("/check").words


def test_what_does_not_belong_is_refused_and_nothing_is_lost(app):
    ann, other = Checker(app).begin(4, "P2 has 7H"), Checker(app)
    for mark in ("P5 has 7H", "P2 has 7H 8H", "P2 has 5 of set 5", "P2 knows P3 has 2S", "P2 has 7H x", ""):
        assert ann.post("marks", made=["P3 has AS", mark]).status == 422
    for fields in ({"me": 4}, {"me": 0, "variant": "two-seen"}):
        assert ann.post("rules", **fields).status == 422
    assert "is for 2 players, not 4" in ann.post("/check/new", players=4, variant="two-seen").words
    assert ann.post("/check/new", players=9).status == 422
    other.table = ann.table
    replies = (
        other.get(""),
        other.get("answer"),
        other.post("marks", made="P2 has AS"),
        other.post("delete"),
    )
    assert {reply.status for reply in replies} == {403}
    assert ann.kept() == ["P2 has 7H"]


def test_wrong_holders_are_not_called_everything_and_get_a_hint(ann):
    ann.log(HAND, "P2 seeks 2S: P3", "P3 seeks 2H: P4")
    for card in ("2S", "2H"):
        ann.write("mark", target=card, text="P2")
    checked = ann.get("marks").words
    assert "2 wrong" in checked and "everything" not in checked and "Give me a hint" in checked
    first = ann.get("marks", hint=1)
    assert "Bob asked everyone for 2♠" in first.words and "/entry/" not in first.text
    assert "Bob does not hold 2♠" in ann.get("marks", hint=3).words


def test_everything_is_found_only_once_lacks_are_marked_too(ann):
    ann.log(HAND, "P2 asks P3 for set 2: 0")
    assert "4 things to find about who holds or lacks" in ann.get("marks").words
    for card in ("2S", "2H", "2D", "2C"):
        ann.write("mark", target=card, text="-P3 -P4")
    checked = ann.get("marks").words
    assert "4 proved Cy lacks 2♠ 2♥ 2♦ 2♣ 4 unproved Dee lacks" in checked and "found everything" in checked
    for mark in ("in out", "P2 -P2", "-P5", "-P2 -P2", "-out"):
        assert ann.write("mark", target="2S", text=mark).status == 422
