"""How the grid draws odds."""

from companion.games import game_named
from companion.games.knowledge import Knowledge
from companion.record import Header
from companion.web import grid

HEADER = Header("mystery-hand", ("Ann", "Bob", "Cy"), 0, 0)


def drawn(*odds):
    knowledge = Knowledge(dict(enumerate(odds)), 4)
    usual = grid.usual_odds(knowledge)
    cells = grid.cells(knowledge, HEADER, game_named(HEADER.game).text.CAPTIONS, usual)
    return [(cell.state, cell.tag) for cell in cells[: len(odds)]], usual


def test_odds_that_a_crowd_shares_are_given_once():
    assert drawn(*[0.1] * 40) == ([("possible", "")] * 40, 0.1)
    cells, usual = drawn(0.25, 0.125, 0.025, *[0.1] * 36)
    assert [state for state, _ in cells[:4]] == [
        "possible probable",
        "possible likely",
        "possible faint",
        "possible",
    ]
    assert [bool(tag) for _, tag in cells[:4]] == [True, True, True, False] and usual == 0.1


def test_a_card_stands_out_against_the_others_and_never_reads_as_settled():
    assert drawn(*[0.5] * 8) == ([("possible", "50")] * 8, None)
    cells, _ = drawn(1, 1, 1, 0.999, 0.001)
    assert cells[3:] == [("possible probable", "99"), ("possible faint", "<1")]
