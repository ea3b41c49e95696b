"""How the grid draws odds."""

from companion.games import game_named
from companion.games.knowledge import Knowledge
from companion.record import Header
from companion.web import grid

HEADER = Header("mystery-hand", ("Ann", "Bob", "Cy"), 0, 0)


def drawn(*odds):
    knowledge = Knowledge(dict(enumerate(odds)), 4)
    cells = grid.cells(knowledge, HEADER, game_named(HEADER.game).text.CAPTIONS)
    return [(cell.state, cell.tag) for cell in cells[: len(odds) + 1]]


def test_a_card_has_three_looks_whatever_its_odds():
    assert drawn(1, 0.5, 0.025) == [("certain", "★"), ("possible", "50%"), ("possible", "2%"), ("out", "")]


def test_an_unsettled_card_never_reads_as_settled():
    assert drawn(0.999, 0.001)[:2] == [("possible", "99%"), ("possible", "1%")]
