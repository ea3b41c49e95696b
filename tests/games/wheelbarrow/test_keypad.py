"""Wheelbarrow's keypad, tapped in the scripts that phones run."""

import json
from random import Random

import pytest
from support.keypad_walk import Walk
from support.wheelbarrow_hands import DEAL, played, typed

from companion.games.records import read_entry, read_move, view_of
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.entries import Holds, Ruling
from companion.record import Header, Record

BETTING = "variants: betting; options: ante-1"


def lines(walk):
    return {line for _, line in walk.sendings(Random(0))}


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("seed", range(8))
def test_practice_offers_only_legal_moves(seed):
    variants, options = (["betting"], ["ante-1"] * (seed % 4 == 1)) if seed % 2 else ([], [])
    header = Header("wheelbarrow", ("P1", "P2", "P3"), 2, None, frozenset(variants), frozenset(options))
    referee, rng = GAME.referee(header, seed), Random(seed)
    record = Record(header).extended(referee.opening())
    while not (standing := GAME.rules.standing(record)).winners:
        view = view_of(record, standing.turn if standing.deciding is None else standing.deciding)
        offered = lines(Walk.on(view, practice=True)) | {Walk.on(view, practice=True).at_random(rng)} - {None}
        answers = [referee.answer(record, read_move(GAME, header, line)) for line in sorted(offered)]
        record = record.extended(rng.choice(answers))
    assert not Walk.on(view_of(record, 0), practice=True).labels


@pytest.mark.parametrize("practice", [False, True])
@pytest.mark.parametrize("turns", ["", "Ann peeks: JH", "Ann peeks: JH; Bob punctures"])
def test_advice_leads_to_its_move(turns, practice):
    view = typed(f"{DEAL}; {turns}")
    for move in GAME.coach.advise(view):
        [line] = lines(Walk.on(view, move.start, practice=practice))
        # A record writes a look that ends with the card put back as the look alone.
        logged = line.replace("P1", "Ann").replace("puts it back", "peeks").removesuffix(", undecided")
        assert logged.partition(":")[0] == GAME.notation.write_move(move.move, view.header)


@pytest.mark.slow
def test_odd_logs_break_nothing():
    for seed in range(60):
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
        assert view.header.me is None or Walk.on(view).keys
        if not GAME.deduction.fits(view):
            assert not GAME.deduction.fits(view.trusting_only(GAME.deduction.conflict(view)))
        elif any(isinstance(entry, Holds) for entry in view.entries):
            assert all(0 <= move.worth <= 1 or variants for move in GAME.coach.advise(view))


def test_a_look_that_is_already_logged_is_not_logged_again():
    walk = Walk.on(typed(f"{DEAL}; Ann punctures; Bob peeks")).tap("More", "How a look ended", "P2")
    assert lines(walk) == {"P2 puts it back", "P2 swaps for the mystery"}


def test_the_host_names_who_takes_each_pot():
    view = typed(f"{DEAL}; Ann is all in for 4", "Ann, Bob, Cy", rules=BETTING)
    walk = Walk.on(view).tap("More", "Name the winner", "P1", "Who is next?", "P2", "P3")
    assert walk.screen["sentence"] == "The pot goes to P1, then P2 and P3"
    assert read_entry(GAME, view.header.unnamed(), walk.tap("Save").sent) == Ruling((0,), ((1, 2),))
    assert "Name the winner" not in Walk.on(view, mayOverrule=False).tap("More").labels


@pytest.mark.parametrize(
    ("before", "taps", "said"),
    [
        ("Bet 5 Save", "Raise 3 Save", "The bet stands at 5, so a raise must be to more than that."),
        ("Bet 5 Save", "Raise 5 Save", "The bet stands at 5, so a raise must be to more than that."),
        ("Bet 5 Save Raise 9 Save", "All_in 4 Save", "An all-in includes the 5 already bet in this round."),
        ("", "Bet 0", "A bet must be at least 1."),
        ("", "Bet Save", "Tap the amount first."),
        ("", "Bet " + "9 " * 10, "A number can have at most nine digits."),
    ],
)
def test_an_amount_that_the_server_would_refuse_is_refused_at_the_tap(before, taps, said):
    walk = Walk.on(typed(DEAL, rules=BETTING)).tap(*before.split())
    sent = walk.lines
    walk.tap(*(label.replace("_", " ") for label in taps.split()))
    assert (walk.screen["said"], walk.lines) == (said, sent)


def test_a_bet_moves_no_key():
    walk = Walk.on(typed(DEAL, rules=BETTING))
    first = [key["label"] for key in walk.keys]
    assert [key["label"] for key in walk.tap("Bet", "2", "Save").keys] == [first[0], "Call 2", *first[2:]]
    assert not {"Check", "Bet"} & set(walk.labels)


def test_a_player_whose_last_chip_went_in_on_a_call_is_marked_afterwards():
    walk = Walk.on(typed("Ann holds QH TH 9H; Ann bets 2; Bob calls", "Ann, Bob, Cy", rules=BETTING))
    assert walk.tap("More", "No chips left", "P2").sent == "P2 has no chips left"
    assert walk.tap("More", "No chips left").labels == ["P1", "P3"]


def test_nobody_is_offered_a_third_turn():
    walk = Walk.on(typed(f"{DEAL}; Ann punctures; Bob punctures; Cy punctures", "Ann, Bob, Cy"))
    assert walk.tap("Puncture").screen["actors"] == ["P2", "P3"]
    walk.tap("Puncture", "Puncture")
    assert not walk.screen.get("actors") and "A turn" not in walk.tap("More").labels


def test_a_card_that_lies_elsewhere_is_refused_unless_a_turn_is_missing():
    walk = Walk.on(typed(f"{DEAL}; Ann punctures")).tap("Swap", "KS", "QH")
    assert (walk.sent, walk.screen["said"][:29]) == (None, "The log has QH somewhere else")
    walk = Walk.on(typed(DEAL)).turn_of("P2").tap("Swap", "Took another card", "QH", "5D")
    assert walk.sent == "P2 swaps 5D for QH"


def test_cards_that_were_put_off_are_under_more():
    walk = Walk.on(typed("")).tap("Later", "Later", "Swap", "?", "KS", "5D")
    assert walk.sent == "P1 swaps 5D for KS"
    assert walk.tap("More", "My cards", "5D", "6D", "7D", "Save").sent == "P1 holds 5D 6D 7D"
    assert sorted(walk.position["seen"]["hands"]["P1"]) == ["6D", "7D", "KS"]


@pytest.mark.parametrize(
    ("entries", "taps", "line"),
    [
        ("Ann holds QH TH 9H", "9H,3C,Save", "P1 holds QH TH 3C"),
        (DEAL, "2S,3S,Save", "wheelbarrow: KS KD 8H 4C 3S"),
        ("Ann folds", "Check", "P1 checks"),
        ("Ann bets 2; Bob folds", "Call 2", "P2 calls"),
        ("Ann bets 2; Bob calls", "Fold", "P2 folds"),
        ("Ann bets 2; Bob calls", "All in,1,Save", "P2 is all in for 1"),
        ("Ann bets 2; betting done", "Raise,6,Save", "P2 raises to 6"),
        ("Bob has no chips left", "P1", "P1 has no chips left"),
        (f"{DEAL}; betting done; Ann folds", "Puncture", "P1 punctures"),
        (f"{DEAL}; Ann swaps 9H for KS", "KD,QH", "P1 swaps QH for KD"),
        (f"{DEAL}; Ann swaps 9H for KS", "Back,Puncture", "P1 punctures"),
        (f"{DEAL}; Ann peeks: JH", "JD", "P1 peeks: JD"),
        (f"{DEAL}; Ann peeks: JH, undecided", "JD", "P1 peeks: JD, undecided"),
        (f"{DEAL}; Ann peeks: JH", "Back,Puncture", "P1 punctures"),
        (f"{DEAL}; Ann swaps for the mystery", "JH,9H", "P1 swaps 9H for the mystery: JH"),
        (f"{DEAL}; Ann peeks; Ann swaps for the mystery", "JH,9H", "P1 swaps 9H for the mystery: JH"),
        (f"{DEAL}; Ann peeks: JH; Ann puts it back", "9H", "P1 swaps 9H for the mystery: JH"),
        (f"{DEAL}; Ann peeks: JH; Ann swaps 9H for the mystery: JH", "Put it back", "P1 puts it back"),
        (f"{DEAL}; Bob peeks; Bob swaps for the mystery", "Put it back", "P2 puts it back"),
        (f"{DEAL}; mystery: JH", "JD", "mystery: JD"),
        (f"{DEAL}; mystery: JH; betting done; Bob mucks", "3C,3D,3S,Save", "P2 shows 3C 3D 3S"),
        (f"{DEAL}; mystery: JH; betting done; Bob folds", "3C,3D,3S,Save", "P2 shows 3C 3D 3S"),
        (f"{DEAL}; mystery: JH; Bob shows 3C 3D 3S", "Mucks", "P2 mucks"),
        ("winner: Ann", "P1,P2,Save", "winners: P2"),
    ],
)
def test_change_offers_what_could_have_been_tapped_instead(entries, taps, line):
    view = typed(entries, rules=BETTING)
    before = view.first(len(view.lines) - 1)
    walk = Walk.on(before, GAME.keypad.reopen(before, view.entries[-1]), changing=True)
    assert walk.tap(*taps.split(",")).sent == line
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
    walk, rest = Walk.on(view), ["3C", "3D"][: 3 - len(known.split())]
    assert not set(known.split()) & set(walk.labels)
    assert walk.tap(*rest, "Save").sent == " ".join(["P2 shows", known, *rest])
    assert Walk.on(view).tap("Other cards", "3C", "3D", "3S", "Save").sent == "P2 shows 3C 3D 3S"


@pytest.mark.parametrize(
    ("entries", "step", "values", "picked", "taps", "line"),
    [
        ("", "holds", {}, [0, 1], "3S Save", "P1 holds AS 2S 3S"),
        (DEAL, "give-held", {"takes": "KS"}, [], "9H", "P1 swaps 9H for KS"),
        (DEAL, "take", {"gives": "9H"}, [], "KS", "P1 swaps 9H for KS"),
        (DEAL, "give-any", {"actor": "P2", "takes": "KS"}, [], "5D", "P2 swaps 5D for KS"),
        (DEAL, "see-any", {}, [], "JH", "P1 peeks: JH, undecided"),
        (DEAL, "bets-other", {"sum": "1"}, [], "2 Save", "P1 bets 12"),
        (f"{DEAL}; mystery: JH", "show-0", {"actor": "P2"}, [2, 3], "5S Save", "P2 shows 3S 4S 5S"),
    ],
)
def test_a_released_phones_draft_carries_on(entries, step, values, picked, taps, line):
    trail = [{"step": step, "values": {"actor": "P1"} | values, "picked": picked}]
    draft = {"hand": 1, "seat": 0, "after": "", "pad": {"steps": {}}, "trail": trail}
    walk = Walk.on(typed(entries, rules=BETTING), kept={"draft:1": json.dumps(draft)})
    assert walk.tap(*taps.split()).sent == line
