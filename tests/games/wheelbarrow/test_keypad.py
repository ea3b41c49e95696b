"""Every path through the keypad, walked as the browser walks it."""

import re
from random import Random

import pytest
from support.keypad_walk import Walk
from support.wheelbarrow_hands import DEAL, played, typed

from companion.cards import DECK, code
from companion.games.keypad import Start
from companion.games.records import read_entry, read_move, view_of
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.entries import Bet, Holds, Keep, Peek, PutBack, Ruling, cards_named
from companion.record import Header, Record
from companion.wording import say


def fill(text, values):
    return re.sub(r"\{(\w+)\}", lambda found: say(values.get(found[1], "")), say(text))


def holds(condition, values):
    left, test, right = (fill(part, values) for part in re.split(" (=|!=|has|lacks) ", condition))
    return (left == right) == (test == "=") if "=" in test else (right in left.split()) == (test == "has")


def sends(pad, name, values, cards, taps=4):
    """What can be sent within so many steps. A pick takes the next of `cards` that it allows."""
    step = pad.steps[name]
    if pick := step.pick:
        barred = [*pick.without.split(), values.get("takes"), values.get("gives")]
        values = values | {pick.into: " ".join([card for card in cards if card not in barred][: pick.most])}
    keys = [key for key in step.keys if all(holds(condition, values) for condition in key.when)]
    for key in keys[:1] if step.fork else keys:
        after = values | {name: fill(text, values) for name, text in key.set.items()}
        if key.send:
            yield fill(key.send, after)
        elif taps > 1 or step.fork:
            yield from sends(pad, key.go, after, cards, taps - (not step.fork))


def entries(view, start=None, practice=False, first=(), taps=3):
    pad = GAME.keypad.build(view, practice)
    start = start or pad.start
    cards = list(dict.fromkeys(map(code, (*first, *DECK))))
    lines = set(sends(pad, start.step, dict(start.values), cards, taps))
    return {read_entry(GAME, view.header.unnamed(), line): line for line in sorted(lines)}


@pytest.mark.parametrize("seed", range(12))
def test_every_entry_can_be_logged_and_mended(seed):
    game = played(seed, 2 + seed % 3, showdown=True)
    me = seed % 2
    view = view_of(game.record, me)
    for count, entry in enumerate(view.entries):
        before, named = view.first(count), cards_named(entry)[::-1]
        GAME.rules.check(before, entry)
        assert entry in entries(view, GAME.keypad.reopen(view, entry), first=named)
        my_keep = isinstance(entry, Keep) and entry.seat == me
        if my_keep != (GAME.rules.standing(before).deciding == me):  # My own look takes an entry more.
            extra = Peek(me, entry.takes) if my_keep else PutBack(me)
            assert extra in entries(before, first=named)
            before = before.extended([extra])
        assert entry in entries(before, first=named)


@pytest.mark.parametrize("seed", range(12))
def test_practice_offers_only_legal_moves(seed):
    variants, options = (["betting"], ["ante-1"] * (seed % 4 == 1)) if seed % 2 else ([], [])
    header = Header("wheelbarrow", ("P1", "P2", "P3"), 2, None, frozenset(variants), frozenset(options))
    referee, rng = GAME.referee(header, seed), Random(seed)
    record = Record(header).extended(referee.opening())
    while not (standing := GAME.rules.standing(record)).winners:
        view = view_of(record, standing.turn if standing.deciding is None else standing.deciding)
        moves = [read_move(GAME, header, line) for line in entries(view, practice=True, taps=2).values()]
        answers = [referee.answer(record, move) for move in moves]
        record = record.extended(rng.choice(answers))
    assert not entries(view_of(record, 0), practice=True)


@pytest.mark.parametrize("practice", [False, True])
@pytest.mark.parametrize("turns", ["", "Ann peeks: JH", "Ann peeks: JH; Bob punctures"])
def test_advice_leads_to_its_move(turns, practice):
    view = typed(f"{DEAL}; {turns}")
    for move in GAME.coach.advise(view):
        [line] = entries(view, move.start, practice).values()
        # A record writes a look that ends with the card put back as the look alone.
        logged = line.replace("P1", "Ann").replace("puts it back", "peeks")
        assert logged.partition(":")[0] == GAME.notation.write_move(move.move, view.header)


def test_odd_logs_break_nothing():
    for seed in range(150):
        rng = Random(seed)
        pool = [
            entry for other in (seed, seed + 1) for entry in played(other, 3, showdown=True).record.entries
        ]
        pool += typed(
            "Bob folds; Ann bets 3; Cy raises; betting done; Ann puts it back", "Ann, Bob, Cy"
        ).entries
        variants = frozenset(["betting"] * (seed % 2))
        header = Header("wheelbarrow", ("Ann", "Bob", "Cy"), seed % 3, None, variants)
        record = Record(header).extended(rng.choices(pool, k=rng.randrange(16)))
        view = view_of(record.doubting(rng.sample(range(16), 3)), rng.choice([None, 0]))
        seen = GAME.deduction.seen(view)
        assert all(sum(odds == 1 for odds in held.values()) <= 3 for held in seen.players.values())
        assert GAME.rules.standing(view).status and GAME.keypad.panel(view, None)["players"]
        assert entries(view)
        if not GAME.deduction.fits(view):
            assert not GAME.deduction.fits(view.trusting_only(GAME.deduction.conflict(view)))
        elif any(isinstance(entry, Holds) for entry in view.entries):
            assert all(0 <= move.worth <= 1 or variants for move in GAME.coach.advise(view))


def test_a_look_that_is_already_logged_is_not_logged_again():
    view = typed(f"{DEAL}; Ann punctures; Bob peeks")
    offered = entries(view, Start("look", {"actor": "P2"}))
    assert set(offered) == {PutBack(1), Keep(1)}


@pytest.mark.parametrize(
    ("entry", "taps", "prompt", "line"),
    [
        (Bet(1, "calls"), ("Bet", "1", "0"), "P2 bets 10…", "P2 bets to 10"),
        (Bet(1, "calls"), ("Raise",), "P2 raises …", "P2 raises"),
        (Ruling((0,)), ("P2", "and P1"), "The pot goes to P2 and P1.", "winners: P2 and P1"),
    ],
)
def test_a_prompt_follows_what_has_been_tapped(entry, taps, prompt, line):
    view = typed(DEAL)
    walk = Walk(GAME.keypad.build(view, False), GAME.keypad.reopen(view, entry)).tap(*taps)
    assert walk.fill(walk.step.prompt) == prompt
    assert walk.tap("Save").sent == line
