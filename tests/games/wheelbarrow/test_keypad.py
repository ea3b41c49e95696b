"""Every path through the keypad, walked as the browser walks it."""

from dataclasses import replace
from random import Random

import pytest
from support.keypad_walk import Walk
from support.wheelbarrow_hands import DEAL, played, typed

from companion.cards import DECK, code
from companion.games.keypad import Start
from companion.games.records import read_entry, read_move, view_of
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.entries import Holds, Keep, Peek, PutBack, Ruling, cards_named
from companion.record import Header, Record

BETTING = "variants: betting; options: ante-1"


def sends(walk, cards, taps):
    """What can be sent within so many steps. A pick takes the next of `cards` that it allows."""
    if walk.sent is not None:
        yield walk.sent
    elif taps:
        if pick := walk.step.pick:
            walk.picked = []
            allowed = set(walk.cards) - {walk.values.get("takes"), walk.values.get("gives")}
            walk.picked = [card for card in cards if card in allowed][: pick.most]
        for key in walk.keys:
            yield from sends(walk.after(key), cards, taps - 1)


def entries(view, start=None, practice=False, first=(), taps=3):
    cards = list(dict.fromkeys(map(code, (*first, *DECK))))
    lines = set(sends(Walk(GAME.keypad.build(view, practice), start), cards, taps))
    return {read_entry(GAME, view.header.unnamed(), line): line for line in sorted(lines)}


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("seed", range(12))
def test_every_entry_can_be_logged_and_mended(seed):
    game = played(seed, 2 + seed % 3, showdown=True)
    me = seed % 2
    view = view_of(game.record, me)
    for count, entry in enumerate(view.entries):
        before, named = view.first(count), cards_named(entry)[::-1]
        GAME.rules.check(before, entry)
        assert entry in entries(view, GAME.keypad.reopen(view, entry), first=named)
        if isinstance(entry, Peek) and entry.seat == me:
            entry = replace(entry, undecided=True)
        my_keep = isinstance(entry, Keep) and entry.seat == me
        if my_keep != (GAME.rules.standing(before).deciding == me):  # My own look takes an entry more.
            extra = Peek(me, entry.takes, undecided=True) if my_keep else PutBack(me)
            assert extra in entries(before, first=named)
            before = before.extended([extra])
        assert entry in entries(before, first=named)


@pytest.mark.slow(keep=3)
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
        assert logged.removesuffix(", undecided").partition(":")[0] == GAME.notation.write_move(
            move.move, view.header
        )


@pytest.mark.slow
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


def test_a_prompt_follows_what_has_been_tapped():
    view = typed(f"{DEAL}; Ann is all in for 4", "Ann, Bob, Cy", rules=BETTING)
    walk = Walk(GAME.keypad.build(view, False), GAME.keypad.reopen(view, Ruling((0,))))
    walk.tap("P1", "then P2", "and P3")
    assert walk.fill(walk.step.prompt) == "The pot goes to P1, then P2 and P3."
    assert read_entry(GAME, view.header.unnamed(), walk.tap("Save").sent) == Ruling((0,), ((1, 2),))


@pytest.mark.parametrize(
    ("entries", "taps", "line"),
    [
        ("Ann folds", ("Check",), "P1 checks"),
        ("Ann bets 2; Bob folds", ("Call 2",), "P2 calls"),
        ("Ann bets 2; Bob calls", ("Fold",), "P2 folds"),
        ("Ann bets 2; Bob calls", ("All in", "1", "All in"), "P2 is all in for 1"),
        ("Ann bets 2; betting done", ("Raise", "6"), "P2 raises to 6"),
        (f"{DEAL}; betting done; Ann folds", ("Puncture",), "P1 punctures"),
        (f"{DEAL}; Ann swaps 9H for KS", ("Another move", "Puncture"), "P1 punctures"),
        (f"{DEAL}; Ann peeks: JH", ("Another move", "Puncture"), "P1 punctures"),
        (f"{DEAL}; Ann peeks: JH; Ann puts it back", ("9H",), "P1 swaps 9H for the mystery: JH"),
        (
            f"{DEAL}; Ann peeks: JH; Ann swaps 9H for the mystery: JH",
            ("Another move", "Put it back"),
            "P1 puts it back",
        ),
        (f"{DEAL}; Bob peeks; Bob swaps for the mystery", ("Put it back",), "P2 puts it back"),
        (f"{DEAL}; mystery: JH; betting done; Bob mucks", ("3C", "3D", "3S"), "P2 shows 3C 3D 3S"),
        (f"{DEAL}; mystery: JH; betting done; Bob folds", ("3C", "3D", "3S"), "P2 shows 3C 3D 3S"),
        (f"{DEAL}; mystery: JH; Bob shows 3C 3D 3S", ("Mucks",), "P2 mucks"),
    ],
)
def test_change_offers_what_could_have_been_tapped_instead(entries, taps, line):
    view = typed(entries, rules=BETTING)
    before = view.first(len(view.lines) - 1)
    walk = Walk(GAME.keypad.build(before, False), GAME.keypad.reopen(before, view.entries[-1]))
    assert walk.tap(*taps).sent == line
    GAME.rules.check(before, read_entry(GAME, view.header.unnamed(), line))


@pytest.mark.parametrize(
    ("turns", "known"),
    [
        ("Bob swaps 5D for KS; Ann punctures; Bob punctures", "KS"),
        ("Bob swaps 5D for KS; Ann punctures; Bob swaps for the mystery", "KS"),
        ("Bob swaps 5D for KS; Ann peeks: 7C; Bob swaps for the mystery", "KS 7C"),
    ],
)
def test_the_showdown_asks_only_for_the_cards_that_are_not_known(turns, known):
    view = typed(f"{DEAL}; Ann punctures; {turns}; mystery: JH; Ann shows QH TH 9H")
    walk, rest = Walk(GAME.keypad.build(view, False)), ["3C", "3D"][: 3 - len(known.split())]
    assert not set(known.split()) & set(walk.cards)
    assert walk.tap(*rest).sent == " ".join(["P2 shows", known, *rest])
    walk = Walk(GAME.keypad.build(view, False))
    assert walk.tap("Other cards", "3C", "3D", "3S").sent == "P2 shows 3C 3D 3S"
