"""The contract of `companion deduce` and `companion advise`."""

import json
import os
import subprocess
import sys

import pytest
from support import ROOT

from companion.cli import COMMANDS, main, make_parser
from companion.commands.deduce import cell
from companion.games.records import MAX_BYTES, read_record
from companion.games.report import _rounded

POSITIONS = ROOT / "tests" / "positions"
GOOD, SLIP = POSITIONS / "secrets" / "3p-0.txt", POSITIONS / "slips" / "3p-0.txt"


@pytest.fixture
def ask(capsys):
    def ask(*words):
        status = main([*map(str, words), "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return ask


def answers(folder):
    return [json.loads(line) for line in (POSITIONS / folder / "answers.jsonl").read_text().splitlines()]


def companion(*words, **options):
    return subprocess.run([sys.executable, "-m", "companion", *words], capture_output=True, **options)


@pytest.mark.parametrize("folder", ["secrets", "deck-head", "wheelbarrow"])
def test_each_game_gives_the_known_answers_and_only_its_own_keys(ask, folder):
    known = answers(folder)[:4]
    status, found = ask("deduce", *(POSITIONS / folder / each["file"] for each in known), "--exact")
    assert status == 0
    for ours, theirs in zip(found, known, strict=True):
        own_keys = {"players", "clues"} if "players" in theirs else {"winners"} & set(theirs)
        assert set(ours) == {"consistent", "exact", "mystery"} | own_keys
        assert ours["consistent"] is ours["exact"] is True
        assert set(ours["mystery"]) == set(theirs.get("possible") or theirs["mystery"])
        assert ours.get("winners") == theirs.get("winners")
        if "mystery" in theirs:
            assert ours["mystery"] == pytest.approx(theirs["mystery"], abs=1e-8)
        for name, hand in theirs.get("players", {}).items():
            assert ours["players"][name] == pytest.approx(hand, abs=1e-8)


def test_jokers_are_left_out_of_hands(ask, tmp_path):
    record = tmp_path / "sneak.txt"
    record.write_text("game: mystery-hand\nplayers: Ann, Bob, Cy\nvariants: sneak\n")
    _, [found] = ask("deduce", record)
    assert [len(hand) for hand in found["players"].values()] == [52, 52, 52]


def test_one_line_for_each_file_and_the_worst_status(ask, tmp_path):
    bad = tmp_path / "bad.txt"
    bad.write_text("game: mystery-hand\nplayers: Ann, Bob, Cy\n\nAnn dances\n")
    assert ask("deduce", SLIP, GOOD)[0] == 1
    status, (unreadable, missing, folder, slip, good) = ask(
        "deduce", bad, tmp_path / "no", tmp_path, SLIP, GOOD
    )
    assert status == 2
    assert unreadable["error"].startswith("line 4: ")
    assert list(unreadable) == list(missing) == list(folder) == ["error"]
    assert list(slip) == ["consistent", "conflict"] and slip["consistent"] is False
    assert answers("slips")[0]["slip"] in slip["conflict"]
    assert good["consistent"]


def test_the_seat_decides_the_view(ask, tmp_path):
    public = tmp_path / "public.txt"
    public.write_text("game: deck-head\nplayers: Ann, Bob, Cy\nAnn wears 2C\nBob wears 3C\nCy wears 4C\n")
    assert {"2C", "3C", "4C"} & set(ask("deduce", public, "--seat", "bob")[1][0]["mystery"]) == {"3C"}
    assert ask("deduce", GOOD, "--seat", "Cy")[1][0]["players"]["Cy"]["AS"] == 1
    assert ask("deduce", GOOD)[1][0]["players"]["Cy"]["AS"] < 1
    status, [found] = ask("deduce", GOOD, "--seat", "Zed")
    assert status == 2 and "Ann, Bob, Cy" in found["error"]
    status, [found] = ask("advise", public)
    assert status == 2 and "--seat" in found["error"]


def test_rounding_never_makes_a_card_impossible_or_certain():
    assert _rounded(1e-30) == 1e-30
    assert _rounded(1 - 1e-15) < 1
    assert [cell(odds) for odds in (0, 1e-9, 0.254, 0.999, 1)] == ["·", "<1%", "25%", ">99%", "YES"]


@pytest.mark.parametrize("path", ["secrets/4p-0.txt", "deck-head/3p-0-0.txt", "wheelbarrow/3p-0-1.txt"])
def test_advice_is_up_to_three_of_the_seats_own_moves(ask, path, tmp_path):
    opening = "\n".join((POSITIONS / path).read_text().splitlines()[:9])
    (tmp_path / "opening.txt").write_text(opening)
    status, [found] = ask("advise", tmp_path / "opening.txt")
    header = read_record(opening).header
    assert status == 0 and 1 <= len(found["moves"]) <= 3
    for move in found["moves"]:
        assert list(move) == ["entry", "why"]
        assert move["entry"].startswith(header.players[header.me]) and move["why"]


def test_clues_are_in_the_json_and_the_text(ask, capsys):
    file = POSITIONS / "clues" / "3p-0-20.txt"
    assert ask("deduce", file)[1][0]["clues"] == [{"cards": ["7C", "8C"], "least": 1}]
    assert main(["deduce", str(file)]) == 0
    assert "\nClue: 7♣ or 8♣\n" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["deduce", "advise"])
@pytest.mark.parametrize("ruling", ["", "ruled in: KS"])
def test_the_text_says_when_it_takes_my_word(capsys, tmp_path, command, ruling):
    (tmp_path / "hand.txt").write_text(f"{GOOD.read_text()}\n{ruling}")
    assert main([command, str(tmp_path / "hand.txt")]) == 0
    assert ("takes your own word" in capsys.readouterr().out) == bool(ruling)


def test_advice_on_a_contradiction_is_the_conflict(ask):
    assert ask("advise", SLIP) == ask("deduce", SLIP)


def test_the_grid_and_the_conflict_as_text(capsys):
    assert main(["deduce", str(GOOD), str(SLIP)]) == 1
    text = capsys.readouterr().out
    assert "  ♠  17%    ·    ·  25%    ·    ·    ·    ·    ·    ·    ·    ·  YES\n" in text
    assert "Certain: K♠ 5♥ 7♥." in text
    assert f"line 9: {SLIP.read_text().splitlines()[8]}" in text


def test_standard_input_on_a_windows_console():
    record = "game: deck-head\nplayers: 李, Bob, Cy\nme: 李\n".encode("utf-16")
    done = companion("deduce", "-", input=record, env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"  S   2%" in done.stdout


def test_a_huge_file_is_refused_unread(ask, tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(100 * MAX_BYTES)
    assert ask("deduce", tmp_path / "huge") == (
        2,
        [{"error": "line 1: A record can be at most 1 MB, and this one is larger."}],
    )


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "companion", "deduce", POSITIONS / "deck-head" / "3p-0-0.txt"]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_deduce_starts_without_flask():
    code = "import sys, companion.cli as cli; cli.main(sys.argv[1:]); sys.exit('flask' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, "deduce", GOOD], capture_output=True).returncode == 0


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "print"])
def test_the_docs_name_every_option(name, capsys):
    with pytest.raises(SystemExit):
        make_parser(name).parse_args([name, "--help"])
    options = {word.strip("[],") for word in capsys.readouterr().out.split() if word.startswith("[--")}
    docs = (ROOT / "docs" / "players" / "commands.md").read_text(encoding="utf-8")
    assert options and f"companion {name}" in docs
    assert [option for option in options if option not in docs] == []
