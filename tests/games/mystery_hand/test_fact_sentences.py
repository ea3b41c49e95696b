"""Whatever the app prints for a fact reads back as that fact, and so do the ways in which people type one."""

from dataclasses import replace
from random import Random

import pytest
from support.mystery_games import random_game, table, true_fact

from companion.games.mystery_hand import GAME
from companion.games.records import read_entry
from companion.wording import say


@pytest.mark.parametrize("me", [0, 1, None])
@pytest.mark.parametrize("names", [("Ann", "Bob", "Cy"), ("Mary Ann", "you", "Ruled"), ("A", "Has", "Knows")])
def test_a_fact_reads_back_from_its_sentence_and_from_its_line(names, me):
    record, referee = random_game("3", 1, 0)
    header, rng = replace(record.header, players=names, me=me), Random(1)
    for _ in range(300):
        fact = true_fact(header, referee.piles, rng.randrange(2), rng)
        for text in (say(GAME.text.tell(fact, header)), GAME.notation.write(fact, header)):
            assert read_entry(GAME, header, text) == fact, text


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("bob HAS 10♦, 4♦", "Bob has 4D TD"),
        ("I have two of the fives", "Ann has 2 of set 5"),
        ("B has none of 7D to 4D", "Bob has 0 of 4D-7D"),
        ("Bob has two of hearts", "Bob has 2H"),
        ("Bob has at least one of the 8 of spades and 10H", "Bob has at least 1 of 8S TH"),
        ("Bob lacks kings", "Bob lacks KS KH KD KC"),
        ("Ruled out 2S and 3S.", "ruled out: 2S 3S"),
        ("Cy knows that Bob has exactly 1 of 4D 5D 6D 7D", "Cy knows Bob has 1 of 4D-7D"),
    ],
)
def test_a_fact_as_people_type_it(typed, clean):
    header = replace(table("4"), me=0)
    assert read_entry(GAME, header, typed) == read_entry(GAME, header, clean)
