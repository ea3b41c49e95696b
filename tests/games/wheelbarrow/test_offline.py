"""Whole hands on a keypad that never hears from the server."""

from random import Random

import pytest
from support.keypad_walk import Walk, reachable
from support.poker_table import PokerTable
from support.wheelbarrow_hands import DEAL, typed

from companion.errors import Refused
from companion.games.records import read_entry, read_record, view_of
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.entries import Play
from companion.games.wheelbarrow.rules.progress import Progress
from companion.record import Record

RULES = {
    "a stake": "options: stake-5",
    "betting": "variants: betting",
    "an ante": "variants: betting; options: ante-1",
    "early last bets": "variants: betting; options: ante-0, bet-before-reveal",
}


def shown(walk):
    """The step, as a player sees it."""
    keys = [(walk.fill(key.label), key.style) for key in walk.keys]
    return walk.name, walk.fill(walk.step.prompt), keys, walk.step.pick and walk.cards


def enter(walk, line, me):
    """Tap what a player would for this line of the table's record, and nothing for what is not theirs."""
    who, verb, *rest = line.replace(":", "").replace(",", "").split()
    if who in ("wheelbarrow", "mystery"):
        return walk.tap(*([verb, *rest] if walk.step.pick else [f"It is {verb}"]))
    assert verb == "holds" or walk.values["actor"] == who
    if verb == "shows" and not walk.step.pick:
        return walk.tap(walk.fill(walk.keys[0].label))
    if verb in ("holds", "shows"):
        return walk.tap(*(card for card in rest if card in walk.cards))
    if verb in ("bets", "raises", "is"):
        key = {"bets": "Bet", "raises": "Raise", "is": "All in"}[verb]
        return walk.tap(key, *["Other"] * (verb != "is"), *rest[-1], key)
    if verb == "calls":
        return walk.tap(walk.fill(walk.keys[0].label))
    if verb == "swaps" and "mystery" not in rest:
        return walk.tap(rest[2], rest[0])
    if verb in ("peeks", "swaps") and walk.name == "turn":
        walk = walk.after(next(key for key in walk.keys if "centre" in key.style))
        if who != me:
            return walk.tap("Put it back" if verb == "peeks" else "Kept it")
        return walk.tap(rest[0] if walk.step.pick else "Look")
    labels = {
        "checks": "Check",
        "folds": "Fold",
        "mucks": "Mucks",
        "punctures": "Puncture",
        "puts": "Put it back",
    }
    return walk.tap(labels.get(verb) or rest[0])


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("early", [False, True])
def test_a_hand_on_the_keypad_from_before_the_deal_gives_the_true_record_and_pot(early):
    for seed in range(25):
        table = PokerTable(seed, moves=True, early=early)
        me = Random(seed).choice(table.names)
        seat, header = table.names.index(me), read_record("\n".join(table.header)).header
        view = view_of(Record(header), seat)
        keypad, start = GAME.keypad.build(view, False), None
        words = dict(zip(table.names, header.unnamed().players, strict=True))
        for line in table.seen_by(me):
            line = " ".join(words.get(word, word) for word in line.split())
            walk = enter(Walk(keypad, start), line, words[me])
            entry = read_entry(GAME, header.unnamed(), walk.sent)
            assert entry == read_entry(GAME, header.unnamed(), line)
            GAME.rules.check(view, entry)
            view, start = view.extended([entry]), walk.next
        assert start.step == "ended"
        balances = GAME.rules.standing(view).balances
        assert {table.names[each]: amount for each, amount in balances.items()} == table.balances()


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_after_any_legal_taps_the_keypad_is_where_the_server_would_put_it(rules):
    compared = 0
    for seed in range(12):
        rng = Random(seed)
        view = typed("", ", ".join(["Ann", "Bob", "Cy", "Dee"][: 2 + seed % 3]), rules=rules)
        keypad, start = GAME.keypad.build(view, False), None
        reachable(keypad, keypad.start.step, onward=True)
        for _ in range(150):
            walk = Walk(keypad, start)
            if walk.name == "ended":
                break
            entry = _legal_entry(walk, view, rng)
            if entry is None:
                continue
            view, start = view.extended([entry]), walk.next
            online, offline = Walk(GAME.keypad.build(view, False)), Walk(keypad, start)
            if online.name in ("over", "holds"):  # Only the server has a result, or asks twice for my cards.
                assert online.name == "holds" or offline.name == "ended"
            elif online.name.startswith("show"):  # Only the server deduces a card.
                assert offline.name.startswith("show") and offline.values["actor"] == online.values["actor"]
            else:
                assert shown(offline) == shown(online), view.entries
                assert online.name not in ("bet", "turn") or offline.values["actor"] == online.values["actor"]
                compared += 1
            if rng.random() < 0.1:  # The connection comes back for a moment.
                keypad, start = GAME.keypad.build(view, False), None
    assert compared > 40


def _legal_entry(walk, view, rng):
    """Folds and rulings are mostly passed over, so that hands get far."""
    sent = walk.at_random(rng)
    if sent is None or ((sent.split()[-1] == "folds" or sent.startswith("winner")) and rng.random() < 0.9):
        return None
    try:
        entry = read_entry(GAME, view.header.unnamed(), sent)
        GAME.rules.check(view, entry)
    except Refused:
        return None
    after = view.extended([entry])
    too_soon = sent.startswith("mystery") and Progress(view).next_turn is not None
    too_soon |= isinstance(entry, Play) and not Progress(view).dealt
    return None if too_soon or Progress(after).skipped or not GAME.deduction.fits(after) else entry


@pytest.mark.parametrize(
    ("entries", "rules"),
    [("", ""), ("Ann peeks: JH", ""), ("", RULES["an ante"]), ("Ann checks; Bob bets 2", RULES["an ante"])],
)
def test_a_move_from_the_coach_carries_the_keypad_on_too(entries, rules):
    view = typed(f"{DEAL}; {entries}", rules=rules)
    keypad = GAME.keypad.build(view, False)
    for advice in GAME.coach.advise(view):
        walk = Walk(keypad, advice.start)
        walk.at_random(Random(0))
        after = view.extended([read_entry(GAME, view.header.unnamed(), walk.sent)])
        if not GAME.rules.standing(after).winners:
            assert shown(Walk(keypad, walk.next)) == shown(Walk(GAME.keypad.build(after, False)))
