"""My progress counts each finished hand once, as it first ended."""

import io
import re
from collections import Counter
from random import Random

import pytest
from support import ROOT
from support.mystery_games import text_of
from support.visitor import Visitor

from companion.cards import codes
from companion.games import review as reviewing
from companion.games.review import Review
from companion.tables import practice
from companion.tables.evening import standing_of
from companion.web.review import progress_page

FOUR, OTHERS = "AD KD AC KC", "2S 3S 4S 5S"
AT_A_TABLE = {
    "I name them": ([f"P1 declares {FOUR}: right"], "won"),
    "Bob names them": ([f"P2 declares {FOUR}: right"], "lost"),
    "I am the last left": ([f"P2 declares {OTHERS}: wrong", f"P3 declares {OTHERS}: wrong"], "won"),
    "I am out, and we deal again": ([f"P1 declares {OTHERS}: wrong"], "lost"),
    "I am out, and we look": ([f"P1 declares {OTHERS}: wrong", f"mystery: {FOUR}"], "lost"),
    "Bob is out, and we deal again": ([f"P2 declares {OTHERS}: wrong"], None),
    "we give up and look": ([f"mystery: {FOUR}"], "nobody won"),
    "we deal again": (["P1 seeks 2H: P2"], None),
    "a slip is undone": ([f"P1 declares {OTHERS}: wrong", "undo", f"P1 declares {FOUR}: right"], "won"),
}
IN_PRACTICE = {
    "right": (["right"], "won"),
    "wrong": (["wrong"], "lost"),
    "wrong, undone and right": (["wrong", "undo", "right"], "lost"),
    "wrong and undone": (["wrong", "undo"], "lost"),
    "right, undone and wrong": (["right", "undo", "wrong"], "won"),
    "given up": ([], None),
}


def progress(visitor):
    kept = ""
    for _ in range(50):
        reply = visitor.post("/progress", kept=kept, rate=1)
        kept = reply.all(r'data-kept="([^"]*)"')[0]
        if 'id="rating"' not in reply.text:
            return reply.words, kept
    raise AssertionError("The rating never finished.")


@pytest.fixture
def unrated(monkeypatch):
    monkeypatch.setattr(progress_page, "_rate", lambda _: progress_page.Rating(0, 0, None))


def practise(app, me, steps):
    """The computers play until my turn, when I declare with the referee's help, or without it."""
    while "computer" in (facts := me.board().facts):
        me.write("step", after=facts["after"])
    table = app.extensions["companion"].store.table(me.table)
    piles = table.hand().game.referee(table.header(table.hand()), table.hand().seed).piles
    cards = {"right": piles[4], "wrong": piles[1][:4]}
    for step in steps:
        me.undo() if step == "undo" else me.log(f"P1 declares {codes(cards[step])}")


def restore(me, backup):
    assert me.post("/restore", file=(io.BytesIO(backup), "backup.json")).status < 400


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("seed", range(3))
def test_the_figures_match_a_tally_kept_by_hand_over_every_kind_of_ending(app, monkeypatch, unrated, seed):
    rng, me, backups = Random(seed), Visitor(app), []
    monkeypatch.setattr(practice.secrets, "randbits", rng.getrandbits)
    tally = {"Bob": Counter(), "Easy computers": Counter()}
    for opponent, endings in (("Bob", AT_A_TABLE), ("Easy computers", IN_PRACTICE)):
        me.start(("Ann", "Bob", "Cy")) if opponent == "Bob" else me.practise("mystery-hand easy")
        for steps, outcome in rng.sample([*endings.values()], len(endings)):
            if opponent == "Bob":
                for step in steps:
                    me.undo() if step == "undo" else me.log(step)
            else:
                practise(app, me, steps)
            tally[opponent][outcome] += 1
            if rng.random() < 0.3:
                me.post("close")
            assert me.post("next", abandon="").status == 303
            backups.append(me.get("/backup").data)
    for backup in (backups[3], backups[-3], rng.choice(backups)):
        restore(me, backup)
    assert sum(bool(table.copy) for table in app.extensions["companion"].store.latest(50)) >= 2

    words, whole = progress(me)[0], tally["Bob"] + tally["Easy computers"]
    assert f"You won {whole['won']} of {whole['won'] + whole['lost']} hands." in words
    for opponent, each in tally.items():
        assert f"{opponent} {each['won'] + each['lost']} {each['won']}" in words
    del whole[None]
    assert Counter(re.findall(r": (won|lost|nobody won)\b", words)) == whole


def test_a_hand_that_only_a_copy_finished_counts(app, unrated):
    me = Visitor(app).start(("Ann", "Bob", "Cy"))
    me.log("P1 seeks 2H: P2")
    earlier = me.get("/backup").data
    me.log(f"P2 declares {FOUR}: right")
    new_phone = Visitor(app)
    for backup in (earlier, me.get("/backup").data):
        restore(new_phone, backup)
    assert "You won 0 of 1 hand." in progress(new_phone)[0]


def test_a_fold_loses_unless_it_is_undone_before_the_end(app, unrated):
    me = Visitor(app)
    me._arrive(me.post("/practice", deal="wheelbarrow easy", choice="betting"))
    me.log("P1 folds")
    assert "You won 0 of 1 hand." in progress(me)[0]
    me.undo()
    assert "Finish a hand" in progress(me)[0]


def test_it_counts_good_moves_and_late_turns_and_the_phone_keeps_them(app, monkeypatch):
    def hand(suit, other):
        return " ".join(
            [*(rank + suit for rank in "A23456789TJQK"), *(rank + other for rank in "23456789TJQ")]
        )

    deal = (f"Ann holds {hand('S', 'D')}", f"Bob holds {hand('H', 'C')}", "Ann asks Bob for set A: AH")
    # Ann can prove it after her third turn, and wastes two more before she declares.
    mine = ("Ann seeks AH: Bob", "Ann asks Bob for set K: KH", "Ann seeks 2H: Bob", "Ann seeks 3H: Bob")
    turns = [
        line
        for rank, move in enumerate((*mine, f"Ann declares {FOUR}: right"), 2)
        for line in (f"Bob seeks {rank}S: Ann", move)
    ]
    me = Visitor(app)
    for lines in (turns, [f"Bob declares {FOUR}: right"]):
        me.open_record(text_of("2", "me: Ann", *deal, *lines))
        me.post("close")
    me.start()
    words, kept = progress(me)
    assert "Bob 2 1" in words and "on average: 2.0" in words and re.search(r"won [1-4] of 6 2\b", words)
    monkeypatch.setattr(Review, "verdicts", None)
    assert me.post("/progress", kept=f"junk;{kept}", rate=1).words == words
    assert "Finish a hand" in progress(Visitor(app))[0]


def test_it_reads_the_hands_of_a_version_1_backup(app, monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_WEIGHED", 1)
    me = Visitor(app)
    me.post("/import", text=(ROOT / "tests/formats/backup-1.json").read_text("utf-8"))
    tables = app.extensions["companion"].store.latest(50)
    ended = [hand for table in tables for hand in table.hands if standing_of(table, hand).ended]
    assert len(re.findall(r": (?:won|lost|nobody won)\b", progress(me)[0])) == len(ended) > 0
