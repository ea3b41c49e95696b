"""Whole records as people type and save them: amounts, spreadsheets, and turns numbered with `#`."""

import json

import pytest

from companion.cli import main
from companion.errors import Unreadable
from companion.games.numbered_comments import numbered_comments, uncommented
from companion.games.records import read_record, write_record

HEAD = "game: mystery-hand\nplayers: Ann, Bob, Cy\n"
BETS = "game: wheelbarrow\nplayers: Ann, Bob\nvariants: betting\n"
NUMBERED = HEAD + "#1 Ann seeks KS: Cy\n# 3 players, 2 hands\n # 2. B, C, kings, 2\n#3 I seek QS: no one\n"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (HEAD + "B, C, kings, two", HEAD + "Bob asks Cy for set K: 2"),
        (
            "game: mystery-hand\nplayers: 3\nB, C, fives, 1",
            "game: mystery-hand\nplayers: A, B, C\nB asks C for set 5: 1",
        ),
        ("game: deck-head\nplayers: four players", "game: deck-head\nplayers: A, B, C, D"),
        ("game: deck-head\nplayers: 1\n2\n3", 'game: deck-head\nplayers: "1", "2", "3"'),
        (
            BETS + "me: Bob\nMy cards:\n♠ Q # high\n♥ 10 9\nI fold",
            BETS + "me: Bob\nBob holds QS TH 9H\nBob folds",
        ),
        (BETS + "options: Ante: $1,000", BETS + "options: ante-1000"),
        (BETS + "options: ante 5 chips", BETS + "options: ante-5"),
        (
            '"game: mystery-hand","",""\n"players: Ann, Bob, Cy",,\nme:,Ann, ,\n,,\n'
            'turn,who,asks,for,answer\n3,C,all,set 6,"A 1, B 2"',
            HEAD + "me: Ann\nCy asks everyone for set 6: Ann 1, Bob 2",
        ),
        (
            f"```\n{HEAD}| turn | who | asks | for | answer |\n|---|---|\n| 1 | A | | KS | B |\n```",
            HEAD + "Ann seeks KS: Bob",
        ),
    ],
)
def test_a_typed_record_reads_as_the_clean_one(typed, clean):
    assert write_record(read_record(typed)) == write_record(read_record(clean))


@pytest.mark.parametrize(
    "amount",
    [
        "2.50",
        "2,50",
        "$2.5",
        "2,50 €",
        ".5",
        "0,500",
        "1,000.50",
        "2½",
        "2 1/2",
        "50¢",
        "two and a half",
        "1.000",
    ],
)
@pytest.mark.parametrize("verb", ["bets", "raises to", "is all in for"])
def test_a_fraction_is_told_that_amounts_are_whole(verb, amount):
    with pytest.raises(Unreadable, match=r"^line 4: .*Amounts are whole numbers.* For example: Ann "):
        read_record(f"{BETS}Ann {verb} {amount}")


@pytest.mark.parametrize("amount", ["2.50", "2,50"])
def test_an_ante_is_whole_too(amount):
    with pytest.raises(Unreadable, match="whole number"):
        read_record(f"{BETS}options: Ante: {amount}")


@pytest.mark.parametrize("count", ["1", "9", "400"])
def test_a_number_of_players_must_suit_the_game(count):
    with pytest.raises(Unreadable, match=f"^line 2: .* players, not {count}"):
        read_record(f"game: mystery-hand\nplayers: {count}")


def test_only_comments_that_read_as_turns_are_found():
    text = NUMBERED + "#4 Bob seeks KX: Cy\n# Bob seeks KS: Cy\n#REF!,A,B,kings,1\nAnn seeks 2S: Bob #5"
    record = read_record(text)
    assert len(record.lines) == 1
    assert numbered_comments(text, record.header) == [3, 5, 6, 7, 9]
    assert [line.number for line in read_record(uncommented(text, [3, 5, 9])).lines] == [3, 5, 9, 10]


@pytest.mark.parametrize("words", [["deduce", "--json"], ["advise", "--json"], ["scan", "--marks"]])
def test_the_commands_warn_and_answer_as_without_the_comments(words, tmp_path, capsys):
    def run(text):
        path = tmp_path / "hand.txt"
        path.write_text(f"{text}me: Ann\nAnn holds ♠A23456789TJQK ♥A23\n", "utf-8")
        return main([*words, str(path)]), *capsys.readouterr()

    status, out, warning = run(NUMBERED)
    assert (status, out, "") == run(HEAD)
    assert json.loads(out) and "“#”" in warning and "lines 3, 5, 6" in warning
