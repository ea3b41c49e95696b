"""The short cut for clean lines, against the full reader."""

from dataclasses import replace
from random import Random

import pytest
from support.mystery_games import TABLES, random_game, table

from companion.errors import Refused
from companion.games.mystery_hand import GAME, notation
from companion.games.mystery_hand.rules.clean_lines import clean_entry
from companion.games.records import read_entry
from companion.notation.names import written_name
from companion.notation.tokens import keys_of

AWKWARD = "A B S Y Ask Have Know Four Card Cards Spades Ace The All Shown Ten Run B2 Any It Hundred Face"


def slipped(line, rng, words):
    keys = keys_of(line)
    at = rng.randrange(len(keys))
    keys[at : at + rng.choice((0, 1, 1, 1))] = rng.sample(words, rng.choice((0, 1, 1, 1)))
    return " ".join(keys)


@pytest.mark.parametrize("spec", TABLES)
def test_whatever_the_short_cut_reads_the_full_reader_reads_alike(spec, monkeypatch):
    monkeypatch.setattr(notation, "clean_entry", lambda *_: None)
    rng, plain = Random(spec), table(spec)
    entries = random_game(spec, 1, 25, rash=0.1)[0].entries
    taken = 0
    for names in (plain.players, *(rng.sample(AWKWARD.split(), len(plain.players)) for _ in range(6))):
        header = replace(plain, players=tuple(names), me=rng.choice((None, 0)))
        lines = [GAME.notation.write(entry, header) for entry in entries[:30] + entries[-5:]]
        words = [
            *keys_of(" ".join(lines)),
            *map(written_name, names),
            "0",
            "4",
            "5",
            "jk",
            "everyone",
            "seeks",
        ]
        for line in (*lines, *(slipped(line, rng, words) for line in lines * 4)):
            if entry := clean_entry(keys_of(line), header):
                taken += 1
                try:
                    assert read_entry(GAME, header, line) == entry, line
                except Refused:
                    pytest.fail(line)
    assert taken > 3
