"""A game without a coach or a referee is played, closed and reviewed, and offers nothing that it lacks."""

from dataclasses import replace

import pytest
from support.visitor import Visitor

from companion.cli import main
from companion.games import deck_head
from companion.tables.practice import COMPUTER_NAMES
from companion.web.review.review_page import review_of

NAMES = ("Ann", "Bob", "Cy")
HAND = ("P2 wears 7H", "P3 wears 2C", "P1 asks higher than P2: yes", "P2 guesses 7H: right", "P1 shows KS")
NO_COACH = "Deck Head has no coach, so there is no advice."
NO_PRACTICE = "Deck Head cannot be practised against the computer."


@pytest.fixture
def without(monkeypatch):
    """Takes the named parts out of Deck Head. A kept review holds on to its game, so none is kept."""
    review_of.cache_clear()
    yield lambda *parts: monkeypatch.setattr(
        deck_head, "GAME", replace(deck_head.GAME, **dict.fromkeys(parts))
    )
    review_of.cache_clear()


@pytest.mark.parametrize("missing", [(), ("referee",), ("coach",), ("coach", "referee")])
def test_a_hand_is_played_closed_and_reviewed(app, without, missing):
    without(*missing)
    coached = "coach" not in missing
    ann = Visitor(app).start(NAMES, game="deck-head")
    ann.log(*HAND[:3])
    assert ('id="tab-coach"' in ann.board("coach").text) == coached
    assert (NO_COACH in ann.get("advice").words) != coached
    ann.log(*HAND[3:])
    ann.post("close")

    page, chart, step, moves, export = replies = [
        ann.get(f"review{path}") for path in ("", "/chart", "/step?seat=0&step=1", "/moves", "/export")
    ]
    assert {reply.status for reply in replies} == {200}
    assert "Bob wins." in page.words and "Not known" not in page.words
    assert "You could not have known, with 24 cards still possible." in chart.words
    assert "You asked if yours is higher than Bob’s: yes." in step.words
    for reply in (step, export):
        assert ("scores" in reply.words) == coached
    assert ("Your best move" in moves.words) == coached

    progress = ann.post("/progress", rate=1).words
    assert ": lost" in progress and ("as good as the coach’s choice" in progress) == coached


@pytest.mark.parametrize("missing", [("referee",), ("coach",), ("coach", "referee")])
def test_practice_needs_both(app, without, missing):
    without(*missing)
    ann = Visitor(app)
    assert ann.get("/practice").all(r'value="([\w-]+) easy"') == ["mystery-hand", "wheelbarrow"]
    for reply in (ann.get("/practice", game="deck-head"), ann.post("/practice", deal="deck-head easy")):
        assert reply.status == 422 and NO_PRACTICE in reply.words
    ann.practise("wheelbarrow easy")
    before = ann.record()
    names = ["Guest", *COMPUTER_NAMES[:3]]
    assert NO_PRACTICE in ann.post("setup", game="deck-head", name=names, me=0).words
    assert ann.record() == before


def test_the_command_refuses_to_advise(without, tmp_path, capsys):
    without("coach")
    path = tmp_path / "hand.txt"
    path.write_text("game: deck-head\nplayers: Ann, Bob, Cy\nme: Ann\n\nBob wears 7H\nCy wears 2C\n")
    assert main(["advise", str(path)]) != 0
    assert NO_COACH in capsys.readouterr().err
