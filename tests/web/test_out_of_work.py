"""What pages say when their budget runs out."""

import pytest
from support import POSITIONS, tangled_logs
from support.sample_hand import HAND, TURN
from support.visitor import Visitor

from companion.games import mystery_hand
from companion.games.mending import search
from companion.jobs.budget import charge
from companion.plumbing.recent_cache import RecentCache
from companion.tables import deduction_cache, practice


@pytest.fixture(autouse=True)
def nothing_remembered(monkeypatch):
    monkeypatch.setattr(deduction_cache, "_conclusions", RecentCache(300))


def endless(*_):
    while True:
        charge(100_000)


def boards(phone):
    """As the page asks for them."""
    found = [phone.board()]
    while 'id="unfinished"' in found[-1].text:
        found.append(phone.board())
    return found


def test_the_conflict_comes_first_and_the_page_asks_for_the_rest(app):
    ann = Visitor(app).open_record((POSITIONS / "slow" / "deck-head-5p-40.txt").read_text())
    first, *_, last = boards(ann)
    assert "cannot all be true" in first.words and "holds whichever" not in first.words
    assert "holds whichever" in last.words and "too long" not in last.words


def test_mending_that_runs_out_says_so(app, monkeypatch):
    monkeypatch.setattr(search, "MENDING_WORK", 0)
    words = boards(Visitor(app).open_record(tangled_logs.mystery_hand(8, 150, 3)))[-1].words
    assert "may have missed some" in words and "some may have no part in it" in words
    assert "holds whichever" not in words and "Working it out" not in words


def test_a_search_that_gives_up_is_not_passed_off_as_complete(app):
    ann = Visitor(app).open_record(tangled_logs.deck_head(10, 300, 1, seed=2, terms=8))
    assert "may have gone unnoticed" in boards(ann)[-1].words


def test_a_deduction_that_runs_out_is_not_called_a_conflict(ann, monkeypatch):
    monkeypatch.setattr(mystery_hand.deduction, "deduce", endless)
    ann.log(HAND, TURN)
    words = boards(ann)[-1].words
    assert "takes too long" in words and "No deal fits" not in words
    for path in ("why", "check", "known", f"entry/{ann.entry_ids()[-1]}"):
        assert "proved nothing" in ann.get(path, card="KS").words
    ann.post("close")
    assert ann.get("review").status == 200
    for path, said in (("chart", "no chart"), ("step", "proved nothing")):
        assert said in ann.get(f"review/{path}").words


@pytest.mark.parametrize(
    ("part", "name", "path"),
    [("deduction", "why", "why"), ("deduction", "fits", "audit"), ("coach", "advise", "advice")],
)
def test_each_drawer_has_a_budget(app, monkeypatch, part, name, path):
    ann = Visitor(app).start(["Ann", "Bob", name], level="coach")
    ann.log(f"P1 holds {' '.join(rank + suit for suit in 'HD' for rank in '23456789')}")
    monkeypatch.setattr(getattr(mystery_hand, part), name, endless)
    assert "proved nothing" in ann.get(path, card="KS").words


def test_a_strong_computer_that_runs_out_still_moves(app, monkeypatch):
    ann = Visitor(app).practise("deck-head strong")
    ann.log("P1 passes")
    monkeypatch.setattr(practice, "STRONG_WORK", 0)
    before = len(ann.record())
    assert ann.write("step", after=ann.board().facts["after"]).status == 200
    assert len(ann.record()) == before + 1
