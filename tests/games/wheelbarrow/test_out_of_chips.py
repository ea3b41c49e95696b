"""A player whose last chip has already gone in can be marked all in afterwards."""

import pytest
from support.poker_table import PokerTable
from support.visitor import seated

from companion.games.records import read_record, view_of
from companion.games.wheelbarrow import GAME


def marked_late(true, wait):
    """The hand with each all-in logged as the call or bet that it was, if it was one, and marked later."""
    lines, marks, level = [], [], 0
    for line in true.lines:
        name, *words = line.split()
        amount = int(words[-1]) if words[-1].isdigit() else 0
        if marks and (not wait or amount or "shows" in words or "mucks" in words):
            lines, marks = lines + marks, []
        if "all in" in line and amount >= level:
            verb = "calls" if amount == level else f"raises to {amount}" if level else f"bets {amount}"
            lines.append(f"{name} {verb}")
            marks.append(f"{name} has no chips left")
        else:
            lines.append(line)
        level = 0 if ":" in line or "punctures" in line else max(level, amount)
    return lines + marks


@pytest.mark.parametrize("wait", [False, True])
def test_the_pots_are_those_of_an_all_in_that_was_logged_at_once(wait):
    marks = 0
    for seed in range(150):
        true = PokerTable(seed)
        lines = marked_late(true, wait)
        marks += sum("no chips" in line for line in lines)
        balances = GAME.rules.standing(view_of(read_record("\n".join(true.header + lines)), None)).balances
        assert {true.names[seat]: gain for seat, gain in balances.items()} == true.balances(), seed
    assert marks > 50


def test_a_player_whose_ante_was_their_last_chip_wins_only_the_antes(app):
    names, ante = ("Ann", "Bob", "Cy"), {"amount-ante": 1}
    ann, bob = seated(app, 2, game="wheelbarrow", names=names, choice="betting", **ante)
    after = ann.log("P1 bets 5").facts["after"]
    assert "Bob has no chips left." in ann.log("P2 has no chips left").words
    assert bob.write("add", text="P2 has no chips left", after=after, seen=after).status == 200
    assert ann.record() == ["Ann bets 5", "Bob has no chips left"]
    assert "Cy’s bet" in ann.board().words
    ann.log("P3 calls", "wheelbarrow: KS KD 8H 4C 2S")
    assert "Bob is all in" in ann.write("add", text="P2 has no chips left", after=ann.entry_ids()[-1]).words
    ann.log("winner: P2 then P1")
    header = "game: wheelbarrow\nplayers: Ann, Bob, Cy\nvariants: betting\noptions: ante-1"
    record = read_record("\n".join([header, *ann.record()]))
    assert GAME.rules.standing(record).balances == {0: 4, 1: 2, 2: -6}
