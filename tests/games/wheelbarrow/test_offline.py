"""Whole hands on a keypad that never hears from the server."""

from random import Random

import pytest
from support.keypad_walk import Walk, as_sent
from support.poker_table import PokerTable
from support.wheelbarrow_hands import DEAL, typed
from support.wheelbarrow_taps import enter

from companion.errors import Untimely
from companion.games.records import read_entry, read_record, view_of
from companion.games.wheelbarrow import GAME
from companion.record import Record

RULES = {
    "a stake": "options: stake-5",
    "betting": "variants: betting",
    "an ante": "variants: betting; options: ante-1",
    "early last bets": "variants: betting; options: ante-0, bet-before-reveal",
}


def accepted(view, line):
    """The view with this line, which the server must take. One that is untimely needs a gap."""
    entry = read_entry(GAME, view.header.unnamed(), line)
    after = view.extended([entry])
    try:
        GAME.rules.check(view, entry)
    except Untimely:
        assert any(GAME.rules.standing(after).skipped.values()), (line, view.entries)
    return after


def assert_agrees(walk, view):
    """Only the server has a result, proves a card, or knows what a slip or a gap leaves in doubt."""
    here, there = dict(walk.position), as_sent(GAME.keypad.position(view))
    left_out = ["result", "gaps", "counted"] + ["round"] * there["over"]
    if there["gaps"] or there["turnedUp"] or not (all(there["deal"].values()) and GAME.deduction.fits(view)):
        left_out.append("seen")
    # Bets can hint at a missing turn, which only the server sees.
    for each in (here, there):
        each["seen"] = each["seen"] | {"doubtful": []}
    for name in left_out:
        del here[name], there[name]
    assert here == there, view.entries


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("early", [False, True])
def test_a_hand_on_the_keypad_from_before_the_deal_gives_the_true_record_and_pot(early):
    for seed in range(8):
        table = PokerTable(seed, moves=True, early=early)
        me = Random(seed).choice(table.names)
        header = read_record("\n".join(table.header)).header
        view = view_of(Record(header), table.names.index(me))
        walk, words = Walk.on(view), dict(zip(table.names, header.unnamed().players, strict=True))
        for line in table.seen_by(me):
            line = " ".join(words.get(word, word) for word in line.split())
            view = accepted(view, enter(walk, line, words[me]))
            assert view.entries[-1] == read_entry(GAME, header.unnamed(), line)
            assert_agrees(walk, view)
        assert walk.step == "ended"
        balances = GAME.rules.standing(view).balances
        assert {table.names[each]: amount for each, amount in balances.items()} == table.balances()


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_whatever_is_tapped_is_taken_and_leaves_the_keypad_where_the_server_would(rules):
    compared = 0
    for seed in range(6):
        rng = Random(seed)
        view = typed("", ", ".join(["Ann", "Bob", "Cy", "Dee"][: 2 + seed % 3]), rules=rules)
        walk = Walk.on(view, mayOverrule=False)
        for _ in range(60):
            if walk.position["over"]:
                break
            if len(actors := walk.screen.get("actors", ())) > 1 and rng.random() < 0.1:
                walk.turn_of(rng.choice(actors))
            line = walk.at_random(rng)
            # Lines that cut a hand short are mostly tried and then dropped, so that hands get far.
            after = line and accepted(view, line)
            if line and (rng.random() < 0.15 or not (line.startswith("mystery") or line.endswith("folds"))):
                view, compared = after, compared + 1
                assert_agrees(walk, view)
                if rng.random() < 0.8:
                    continue
            walk = Walk.on(view, mayOverrule=False)
    assert compared > 40


@pytest.mark.parametrize(
    ("entries", "rules"),
    [("", ""), ("Ann peeks: JH", ""), ("", RULES["an ante"]), ("Ann checks; Bob bets 2", RULES["an ante"])],
)
def test_a_move_from_the_coach_carries_the_keypad_on_too(entries, rules):
    view = typed(f"{DEAL}; {entries}", rules=rules)
    for advice in GAME.coach.advise(view):
        walk = Walk.on(view, advice.start)
        assert_agrees(walk, accepted(view, walk.at_random(Random(0))))
