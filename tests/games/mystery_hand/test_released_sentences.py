"""An entry reads back from today's sentence, and from the one that a release printed for it."""

from dataclasses import replace

import pytest
from support.mystery_games import table

from companion.cards import DECK, code, label
from companion.games.mystery_hand import GAME
from companion.games.records import read_entry
from companion.wording import say

# A line, its sentence today, and its sentence as released.
WORDINGS = [
    ("Bob seeks {}: Cy", "Bob asked everyone for {}: Cy showed it.", "Bob sought {}: Cy showed it."),
    ("Bob seeks {}: Ann", "Bob asked everyone for {}: you showed it.", "Bob sought {}: you showed it."),
    (
        "Ann seeks {}: nobody",
        "You asked everyone for {}: nobody showed it.",
        "You sought {}: nobody showed it.",
    ),
    (
        "Bob seeks {}: ?",
        "Bob asked everyone for {}: the answer was missed.",
        "Bob sought {}: the answer was missed.",
    ),
    ("ruled in: {}", "In the mystery hand: {}.", "Ruled in: {}."),
    ("ruled out: {}", "Not in the mystery hand: {}.", "Ruled out: {}."),
    (
        "Cy knows ruled in: {}",
        "Cy knows that these are in the mystery hand: {}.",
        "Cy knows that these are ruled in: {}.",
    ),
    (
        "Cy knows ruled out: {}",
        "Cy knows that these are not in the mystery hand: {}.",
        "Cy knows that these are ruled out: {}.",
    ),
]


@pytest.mark.parametrize(("line", "today", "released"), WORDINGS)
@pytest.mark.parametrize("fourth", ["Dee", "In", "Not"])
def test_both_sentences_read_back_for_every_card(line, today, released, fourth):
    header = replace(table("4"), players=("Ann", "Bob", "Cy", fourth), me=0)
    for card in DECK:
        entry, shown = read_entry(GAME, header, line.format(code(card))), say(label(card))
        assert say(GAME.text.tell(entry, header)) == today.format(shown)
        assert read_entry(GAME, header, today.format(shown)) == entry
        assert read_entry(GAME, header, released.format(shown)) == entry
