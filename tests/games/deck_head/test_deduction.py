import json
from math import inf
from random import Random

import pytest
from support import POSITIONS
from support import deck_head_oracle as oracle
from support.deck_head_oracle import CARDS, FIRST, NAMES, view

from companion.cards import BY_CODE, DECK, code
from companion.errors import Contradiction, OverBudget
from companion.games.deck_head import GAME
from companion.games.deck_head.deduction import depth_first, odds, search
from companion.games.deck_head.deduction.evidence import gather
from companion.games.knowledge import Effort
from companion.games.records import read_record, view_of
from companion.wording import say

SAMPLES = POSITIONS / "deck-head"
ANSWERS = [json.loads(row) for row in (SAMPLES / "answers.jsonl").read_text().splitlines()]
deduction = GAME.deduction


def assert_matches(knowledge, fitting, players, me):
    hidden = NAMES[:players] if me is None else [NAMES[me]]
    assert knowledge.precision == "exact"
    assert knowledge.mystery == pytest.approx(oracle.odds(fitting, hidden))
    assert set(knowledge.certain) == {card for card, p in oracle.odds(fitting, hidden).items() if p == 1}
    for seat, found in knowledge.players.items():
        assert found == pytest.approx(oracle.odds(fitting, [NAMES[seat]]))


def small_deck(seed, players, size, turns, most=3):
    """Wrong guesses hold everybody to a few cards, so that a public view can be brute-forced."""
    deck = Random(seed).sample(CARDS, size)
    _, lines = oracle.random_hand(seed, players, turns, deck=deck, most=most)
    guesses = [
        f"{name} guesses {card}: wrong" for name in NAMES[:players] for card in CARDS if card not in deck
    ]
    return view(lines + guesses, players, None), oracle.deals(lines, players, deck=deck)


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_sample_positions(answer):
    record = read_record((SAMPLES / answer["file"]).read_bytes())
    knowledge = deduction.deduce(view_of(record, record.header.me), Effort.QUICK)
    assert {code(card): p for card, p in knowledge.mystery.items()} == pytest.approx(
        answer["mystery"], abs=1e-8
    )


def test_with_every_other_card_in_sight():
    for seed in range(120):
        players, inclusive = 3 + seed % 8, seed % 3 == 0
        deal, lines = oracle.random_hand(seed, players, seed % 25, inclusive)
        me = seed // 8 % players
        seen = oracle.wearing(deal, [name for name in deal if name != NAMES[me]]) + lines
        mine = view(
            oracle.wearing(deal, deal) + lines, players, me, "numbers" + ", inclusive-between" * inclusive
        )
        fitting = oracle.deals(seen, players, inclusive)
        assert_matches(deduction.deduce(mine, Effort.QUICK), fitting, players, me)


@pytest.mark.parametrize("seed", range(16))
def test_with_a_card_doubted(seed):
    players = 3 + seed % 4
    deal, lines = oracle.random_hand(seed, players, 3 + seed)
    seen = oracle.wearing(deal, NAMES[2:players]) + lines
    knowledge = deduction.deduce(view([f"? Bob wears {deal['Bob']}", *seen], players), Effort.NORMAL)
    assert_matches(knowledge, oracle.deals(seen, players), players, 0)


@pytest.mark.parametrize("seed", range(12))
def test_public_view(seed):
    players = 3 + seed % 3
    public, fitting = small_deck(seed, players, 7, 1 + seed // 2)
    knowledge = deduction.deduce(public, Effort.NORMAL)
    assert knowledge.size == players
    assert_matches(knowledge, fitting, players, None)
    worn = set(fitting[0].values())
    share = sum(set(deal.values()) == worn for deal in fitting) / len(fitting)
    assert deduction.chance(public, [BY_CODE[card] for card in worn]) == (pytest.approx(share), True)


@pytest.mark.parametrize("widest", [13**3, 0], ids=["written out", "piece by piece"])
@pytest.mark.parametrize("seed", range(8))
def test_the_solver_finds_precisely_what_is_possible(seed, widest, monkeypatch):
    monkeypatch.setitem(odds.ROWS, Effort.POSSIBLE, 0)
    monkeypatch.setattr(search, "MAX_CLAUSES_A_TIE", widest)
    public, fitting = small_deck(seed, 5, 7, 2 + seed)
    knowledge = deduction.deduce(public, Effort.POSSIBLE)
    for seat, found in knowledge.players.items():
        assert found.keys() == oracle.odds(fitting, [NAMES[seat]]).keys()
    assert set(knowledge.certain) == {card for card, p in oracle.odds(fitting, NAMES[:5]).items() if p == 1}


def test_the_solver_sees_that_five_cannot_share_a_value(monkeypatch):
    monkeypatch.setitem(odds.ROWS, Effort.POSSIBLE, 0)
    chain = [f"{NAMES[seat]} asks same value as {NAMES[seat + 1]}: yes" for seat in range(4)]
    assert deduction.fits(view(chain[:3], 6, None))
    assert not deduction.fits(view(chain, 6, None))
    with pytest.raises(Contradiction):
        deduction.deduce(view(chain, 6, None), Effort.POSSIBLE)


@pytest.mark.parametrize("seed", range(4))
def test_estimates_are_close_and_their_lists_exact(seed, monkeypatch):
    public = view(oracle.random_hand(seed, 4, 5)[1], 4, None)
    exact = deduction.deduce(public, Effort.NORMAL)
    monkeypatch.setitem(odds.ROWS, Effort.NORMAL, 10)
    monkeypatch.setattr(odds, "SAMPLED_ROWS", (8000,))
    monkeypatch.setattr(odds, "ENOUGH_DEALS", 2000)
    rough = deduction.deduce(public, Effort.NORMAL)
    assert (exact.precision, rough.precision) == ("exact", "estimate")
    assert rough.mystery == pytest.approx(exact.mystery, abs=0.02)
    assert rough == deduction.deduce(public, Effort.NORMAL)


def test_ten_unknown_cards_in_wide_questions_stay_sound(monkeypatch):
    monkeypatch.setattr(search, "MAX_ANSWERS", 500)
    deal, lines = oracle.random_hand(3, 10, 30, most=8)
    public = view(lines, 10, None)
    knowledge = deduction.deduce(public, Effort.NORMAL)
    assert knowledge.precision == "none"
    assert all(BY_CODE[deal[name]] in knowledge.players[seat] for seat, name in enumerate(NAMES))
    assert deduction.fits(public)
    with pytest.raises(OverBudget):
        deduction.deduce(public, Effort.QUICK)


def test_huge_numbers_stay_exact_with_unknown_cards():
    big = 999_999_999
    lines = [f"Ann asks equal to Bob * {big} * {big} * {big} / {big} / {big} / {big} + 1: yes", "Cy wears 2S"]
    assert_matches(deduction.deduce(view(lines, 3), Effort.NORMAL), oracle.deals(lines, 3), 3, 0)


def test_conflicts_are_minimal_and_the_slip_is_among_the_repairs():
    found = 0
    for seed in range(30):
        deal, turns = oracle.random_hand(seed, 4, 14)
        lines = oracle.wearing(deal, NAMES[1:4]) + turns
        at = next(at for at in range(8, len(lines)) if " asks " in lines[at])
        true = view(lines).lines[at].entry
        start, said = lines[at].split(": ")
        lines[at] = f"{start}: {'no' if said == 'yes' else 'yes'}"
        slipped = view(lines)
        assert deduction.fits(slipped) == bool(oracle.deals(lines, 4))
        if not deduction.fits(slipped):
            found += 1
            cited = deduction.conflict(slipped)
            assert FIRST + at in cited
            assert not deduction.fits(slipped.trusting_only(cited))
            assert all(deduction.fits(slipped.trusting_only(set(cited) - {number})) for number in cited)
            assert true in dict(deduction.alternatives(slipped, slipped.lines[at].entry))
    assert found > 15


@pytest.mark.parametrize(
    "lines",
    [
        ["Bob wears QH", "Cy wears QH"],
        ["Bob wears QH", "Bob wears QS"],
        ["Bob wears QH", "Bob guesses QH: wrong"],
        ["Bob wears QH", "Ann guesses QH: right"],
        ["Ann asks higher than Bob: yes", "Bob asks higher than Cy: yes", "Cy asks higher than Ann: yes"],
    ],
)
def test_plain_clashes(lines):
    with pytest.raises(Contradiction):
        deduction.deduce(view(lines), Effort.NORMAL)
    assert deduction.conflict(view(lines)) == tuple(range(FIRST, FIRST + len(lines)))
    assert deduction.why(view(lines), 0, None) is None
    assert deduction.seen(view(lines)).mystery


@pytest.mark.parametrize("seed", range(6))
def test_every_settled_card_has_a_reason_whose_lines_prove_it(seed):
    deal, turns = oracle.random_hand(seed, 4, 10 + 14 * (seed % 3))
    mine = view(oracle.wearing(deal, NAMES[1 + seed // 3 : 4]) + turns)
    knowledge = deduction.deduce(mine, Effort.NORMAL)
    for seat, known in ((None, knowledge.mystery), (1, knowledge.players[1])):
        for card in {*DECK[seed::5], BY_CODE[deal[NAMES[seat or 0]]]}:
            reason = deduction.why(mine, card, seat)
            assert (reason is None) == (0 < known.get(card, 0) < 1)
            if reason:
                alone = deduction.deduce(mine.trusting_only(reason.lines), Effort.POSSIBLE)
                assert (alone.players[seat] if seat else alone.mystery).get(card) == known.get(card)


def test_a_reason_shows_its_working():
    mine = view(["Bob wears 7H", "Cy wears 3S", "Dee wears KS", "Ann asks higher than Bob / Cy: yes"])
    reason = deduction.why(mine, BY_CODE["2D"], None)
    assert (say(reason.claim), reason.kind) == ("2♦ is not your card.", "chain")
    assert [say(point.text) for point in reason.points] == [
        "Bob’s card is 7♥ and Cy’s card is 3♠.",
        "If your card were 2♦, the answer to your question would have been no: "
        "2 is not higher than 7 ÷ 3 = 2 1/3.",
    ]
    assert deduction.why(mine, BY_CODE["KS"], None).kind == "seen"


def test_what_gives_no_evidence():
    worn = ["Bob wears 7H", "Cy wears 3S", "Dee wears KS"]
    idle = [
        "Bob guesses 2D: wrong",
        "Cy asks higher than Ann: ?",
        'Ann asks "odd?": yes',
        "Bob crosses off 4D",
    ]
    idle += ["? Ann asks same suit as Bob: yes", "? Ann guesses 2D: right", "Dee passes", "note: hello"]
    assert len(deduction.deduce(view(worn + idle), Effort.QUICK).mystery) == 49


def test_the_notebook_level_shows_no_inference():
    mine = view(["Bob wears 7H", "Ann asks same suit as Bob: yes", "Ann crosses off 2H 3H"])
    assert set(DECK) - deduction.seen(mine).mystery.keys() == {BY_CODE[card] for card in ("7H", "2H", "3H")}
    assert deduction.chance(mine, [BY_CODE["4H"]]) == (0.1, True)
    assert deduction.chance(mine, [BY_CODE["2H"]]) == (0, True)


@pytest.mark.parametrize("seed", range(30))
def test_diving_agrees_with_brute_force(seed, monkeypatch):
    monkeypatch.setattr(depth_first, "MOST_ROWS", 5)
    rng = Random(seed)
    deck = rng.sample(CARDS, 7)
    _, lines = oracle.random_hand(seed, 5, 12, deck=deck)
    at = rng.choice([at for at, line in enumerate(lines) if " asks " in line])
    start, said = lines[at].split(": ")
    slipped = [*lines[:at], f"{start}: {'no' if said == 'yes' else 'yes'}", *lines[at + 1 :]]
    guesses = [f"{name} guesses {card}: wrong" for name in NAMES[:5] for card in CARDS if card not in deck]
    for log in (lines, slipped):
        fits = bool(oracle.deals(log, 5, deck=deck))
        try:
            evidence = gather(view(log + guesses, 5, None))
        except Contradiction:
            assert not fits
            continue
        assert depth_first.DepthFirstSearch(evidence, [*evidence.open]).fits(inf) == fits
        assert (
            depth_first.DepthFirstSearch(evidence, [*evidence.open], suits_alone=True).fits(inf) or not fits
        )
