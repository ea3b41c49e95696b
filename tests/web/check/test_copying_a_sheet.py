"""Check my sheet: what was seen is evidence, and a mark is only a claim."""

import io
from random import Random

import pytest
from support.pencilled import CARDS, mid_game_sheet, odds_by_pile
from support.visitor import Visitor

pytestmark = pytest.mark.checking
HAND = "AS 2S 3S 4S 5H 6H 7H 9D TD JC QC KC"
OWN_WORD = "rests on your own word"


def sheet(app, *facts, players=4, **fields):
    return Visitor(app).copy_sheet(players, *(f"P1 knows {fact}" for fact in facts), **fields)


def listed(reply, verdict):
    """The codes of the cards that a check lists under one verdict."""
    (row,) = reply.all(rf'(?s)<div class="{verdict}">(.*?)</div>') or [""]
    words = type(reply)(200, reply.headers, row.encode()).words.replace("10", "T")
    return set(words.translate(str.maketrans("♠♥♦♣", "SHDC")).split()) & set(CARDS)


def set_up(phone, names="ABCD", **fields):
    return phone.post(f"/check/{phone.table}/set-up", name=list(names), **{"me": 0, **fields})


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize(("players", "seed"), [(4, 1), (3, 2), (3, 1), (4, 2)])
def test_nothing_is_called_proved_unless_what_was_seen_proves_it(app, players, seed):
    seen, rng = [mark for mark in mid_game_sheet(players, seed) if mark.pen != "out"], Random(seed)
    odds = odds_by_pile(players, seen)[players]
    ann = sheet(app, *(mark.text for mark in seen), players=players)
    blank = ann.board().facts["table"]["open"]
    # The rings and strikes fall at random, so many are wrong, and together they would solve the hand.
    rings = rng.sample(blank, 4)
    marks = {card: "in" if card in rings else "out" for card in blank}
    for card, mark in marks.items():
        assert ann.write("mark", target=card, text=mark).status == 200
    checked, truth = ann.post("checking/marks"), {card: odds.get(card, 0) for card in marks}
    assert listed(checked, "proved") == {card for card in marks if truth[card] == (marks[card] == "in")}
    assert listed(checked, "wrong") == {card for card in marks if truth[card] == (marks[card] == "out")}
    assert listed(checked, "unproved") == {card for card in marks if 0 < truth[card] < 1} != set()
    for card in marks:
        assert ("Only your own mark" in ann.post("checking/card", card=card).words) == (0 < truth[card] < 1)
    ann.post(f"/check/{ann.table}/answers", shown="")
    board = ann.board()
    assert set(board.facts["table"]["open"]) == odds.keys()
    assert f"{[*odds.values()].count(1)} of 4 found" in board.words


def test_the_first_answer_names_no_card_and_nothing_is_counted(app):
    ann = sheet(app, "P2 has 2 of set 8", "P3 has 2 of set 8")
    ann.write("mark", target="8S", text="out")
    words = ann.post("checking/marks").words
    assert "Your marks hold, and there are 3 more to find." in words and not set("♠♥♦♣") & set(words)
    assert "counted" not in ann.get("checking").words and "So far" not in ann.get("checking").words
    assert ann.get("why", card="8H").status == 403


def test_an_incomplete_hand_is_noted_and_begins_the_whole_one(app):
    ann = sheet(app, "P1 has AS 2S")
    assert "not complete: 2 of 12" in ann.post("checking/marks").words
    assert ann.board().facts["position"]["piles"][0]["seen"] == ["AS", "2S"]
    ann.log(f"P1 holds {HAND}")
    assert "not complete" not in ann.post("checking/marks").words


def test_a_count_entered_again_replaces_the_first(app):
    floor, ceiling = "P3 has at least 1 of set 5", "P3 has at most 2 of set 5"
    ann = sheet(app, "P2 has 1 of set 5", floor, ceiling, "P2 has 1 of set 6", "P2 has 2 of set 5")
    assert len(ann.record()) == 4 and ann.record()[0] == "B has 2 of set 5"
    ann.undo()
    assert ann.record()[0] == "B has 1 of set 5"
    ann.log("P2 asks everyone for set 9: P3 1", "P2 asks everyone for set 9: P4 1")
    assert ann.record()[4:] == ["B asks everyone for set 9: D 1"]


def test_a_sheet_has_no_turn_order_and_no_end(app):
    lines = ["P4 seeks 2C: P2", "P4 seeks 3C: P2", "P2 seeks 4C: P3", "mystery: 5C 6C 7C 8C"]
    ann = Visitor(app).copy_sheet(4, *lines)
    assert [line.split()[2] for line in ann.record()[:3]] == ["2C:", "3C:", "4C:"]
    for page in (ann.get(), ann.board("log")):
        assert not page.facts["over"] and not page.all("data-gap|data-cover>|next-hand|to-table|which-first")
    assert "turn" not in ann.board("log").words


def test_the_players_come_from_the_phones_last_table(app):
    ann = Visitor(app).start(game="deck-head", me=2)
    assert "Ann, Bob, Cy, Dee" in ann.get("/check/new").words
    facts = ann.copy_sheet(0, known="").board().facts
    assert (facts["table"]["names"]["P2"], facts["seat"]) == ("Bob", 2)
    assert ann.get("/check").headers["Location"] == ann.url("")


@pytest.mark.parametrize(("variant", "proved"), [("", True), ("keep-em-guessing", False)])
def test_a_request_is_no_clue_where_players_may_bluff(app, variant, proved):
    ann = Visitor(app).copy_sheet(4, "P2 seeks KS: nobody", variant=variant)
    assert ("Not proved" not in ann.post("checking/card", card="KS").words) == proved


def test_another_set_up_keeps_entries_and_marks_and_goes_into_a_backup(app):
    ann = Visitor(app).copy_sheet(5, "P1 holds AS 2S 3S 4S 5H 6H 7H 9D TD", "P1 knows P2 has 1 of set 8")
    ann.write("mark", target="KS", text="in")
    ann.log("face up: 2C 3C 4C")
    assert "Delete this from the log first" in set_up(ann, "ABCDE", variant="sneak").words
    ann.undo()
    assert set_up(ann, "VWXYZ", me=2).status == 303
    assert ann.record() == ["X holds AS 2S 3S 4S 5H 6H 7H 9D TD", "W has 1 of set 8"]
    assert set_up(ann, "VWXYZ", me=2, variant="sneak").status == 303
    assert "not complete: 9 of 10" in ann.post("checking/marks").words
    other = Visitor(app)
    other.post("/restore", file=(io.BytesIO(ann.get("/backup").data), "backup"))
    other.table = other.get("/check").headers["Location"].split("/")[2]
    assert other.record() == ann.record() and other.board().facts["marks"] == {"KS": "in"}


def test_what_does_not_belong_is_refused_and_nothing_is_lost(app):
    ann, other = sheet(app, "P2 has 7H"), Visitor(app)
    for fields in ({"me": 4}, {"variant": "two-seen"}, {"names": "AABC"}, {"names": "ABC"}):
        assert set_up(ann, **fields).status == 422
    assert "is for 2 players, not 4" in ann.post("/check/new", players=4, variant="two-seen").words
    assert ann.post("/check/new", players=9).status == 422
    for path in ("set-up", "answers", "delete"):
        assert other.post(f"/check/{ann.table}/{path}").status == 403
    assert other.post(f"/check/{other.start().table}/answers", shown="").status == 422
    assert ann.record() == ["B has 7H"]
    ann.post(f"/check/{ann.table}/delete")
    assert ann.get("/check").headers["Location"] == "/check/new"


def test_an_answer_that_rests_on_a_records_ruling_says_so(app):
    record = f"game: mystery-hand\nplayers: A, B, C, D\nme: A\nA holds {HAND}\nB seeks KS: nobody\n"
    ruled = record + "ruled in: 5D\nruled out: AS"
    ann = Visitor(app).open_record(ruled)
    assert "takes your own word" in ann.board().words and "2 of 4 found" in ann.board().words
    for card, rests in (("5D", True), ("KS", False), ("AS", False)):
        assert (OWN_WORD in ann.get("why", card=card).words) == rests
        assert (OWN_WORD in ann.post("checking/card", card=card).words) == rests
    for path in ("board?tab=players", "board?tab=coach", "sheet?format=html"):
        assert "takes your own word" in ann.open_record(ruled, level="coach").get(path).words
    assert "own word" not in ann.open_record(record).board().words
