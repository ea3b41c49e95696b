"""Deck Head with a deck for each player, against brute force. Small decks make two alike cards common."""

import json
from math import inf
from random import Random

import pytest
from support import POSITIONS
from support import deck_head_oracle as oracle
from support.any_game import computer_moves, dealt, header_of
from support.deck_head_oracle import CARDS, FIRST, NAMES
from support.keypad_walk import Walk
from support.visitor import Visitor

from companion.cards import BY_CODE, DECK, cards_in, code
from companion.errors import Contradiction, Illegal, Unreadable
from companion.games.deck_head import GAME, coach
from companion.games.deck_head.deduction import depth_first, odds
from companion.games.deck_head.deduction.evidence import gather
from companion.games.deck_head.deduction.rivals import candidates
from companion.games.deck_head.entries import Shows, Wears
from companion.games.knowledge import Effort
from companion.games.records import read_record
from companion.games.report import report
from companion.games.review import Review
from companion.log.marks import Claim, grade_marks
from companion.printing.hand_so_far import Marks, hand_so_far
from companion.printing.order import Order
from companion.printing.pages import Document
from companion.web.print import studio
from companion.wording import say

SAMPLES = POSITIONS / "separate-decks"
ANSWERS = [json.loads(row) for row in (SAMPLES / "answers.jsonl").read_text().splitlines()]
SEVEN = BY_CODE["7H"]
deduction = GAME.deduction


def view(lines, players=4, me=0):
    return oracle.view(lines, players, me, "numbers, separate-decks")


def hand(seed, players, turns, size=5):
    """A few cards, a deal in which each player draws from a copy of them, and truthful turns."""
    deck = Random(seed).sample(CARDS, size)
    return deck, *oracle.random_hand(seed, players, turns, deck=deck, separate=True)


def in_public(lines, players, deck):
    """The public view, with wrong guesses that hold everybody to the deck, and every deal that fits."""
    wrong = [f"{name} guesses {c}: wrong" for name in NAMES[:players] for c in CARDS if c not in deck]
    return view(lines + wrong, players, None), oracle.deals(lines, players, deck=deck, separate=True)


def slipped(lines, at):
    start, said = lines[at].split(": ")
    return [*lines[:at], f"{start}: {'no' if said == 'yes' else 'yes'}", *lines[at + 1 :]]


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_sample_positions(answer):
    found = report(read_record((SAMPLES / answer["file"]).read_bytes()))
    assert found["exact"] and found["mystery"] == pytest.approx(answer["mystery"], abs=1e-8)


def test_my_odds_with_every_other_card_in_sight_or_all_but_one():
    for seed in range(40):
        players = 3 + seed % 8
        _, deal, turns = hand(seed, players, seed % 20)
        lines = oracle.wearing(deal, NAMES[1 + (seed % 5 == 0) : players]) + turns
        fitting = oracle.deals(lines, players, separate=True)
        known = deduction.deduce(view(lines, players), Effort.QUICK)
        assert known.mystery == pytest.approx(oracle.odds(fitting, ["Ann"]))
        assert known.players[1] == pytest.approx(oracle.odds(fitting, ["Bob"]))


@pytest.mark.parametrize("seed", range(18))
def test_in_public_a_card_on_two_heads_counts_once(seed):
    players = 3 + seed % 3
    deck, _, lines = hand(seed, players, seed)
    public, fitting = in_public(lines, players, deck)
    known, worn = deduction.deduce(public, Effort.NORMAL), oracle.odds(fitting, NAMES[:players])
    assert known.precision == "exact" and known.mystery == pytest.approx(worn)
    assert set(known.certain) == {card for card in worn if worn[card] == 1}
    assert known.solved == (len({frozenset(deal.values()) for deal in fitting}) == 1)
    for seat, found in known.players.items():
        assert found == pytest.approx(oracle.odds(fitting, [NAMES[seat]]))
    cards = max((set(deal.values()) for deal in fitting), key=len)
    if len(cards) == known.size:
        share = sum(set(deal.values()) == cards for deal in fitting) / len(fitting)
        assert deduction.chance(public, [BY_CODE[card] for card in cards]) == (pytest.approx(share), True)


@pytest.mark.parametrize("seed", range(10))
def test_the_solver_and_the_depth_first_search_agree_with_brute_force(seed, monkeypatch):
    monkeypatch.setitem(odds.ROWS, Effort.POSSIBLE, 0)
    deck, _, lines = hand(seed, 5, 4 + seed, size=4)
    public, fitting = in_public(lines, 5, deck)
    known = deduction.deduce(public, Effort.POSSIBLE)
    for seat, found in known.players.items():
        assert found.keys() == oracle.odds(fitting, [NAMES[seat]]).keys()
    assert set(known.certain) == {card for card, p in oracle.odds(fitting, NAMES[:5]).items() if p == 1}
    for at in [at for at, line in enumerate(lines) if " asks " in line][:3]:
        public, fitting = in_public(slipped(lines, at), 5, deck)
        try:
            evidence = gather(public)
        except Contradiction:
            assert not fitting
        else:
            search = evidence.open and depth_first.DepthFirstSearch(evidence, [*evidence.open])
            assert (not search or search.fits(inf)) == bool(fitting)


def test_estimates_count_a_card_on_two_heads_once(monkeypatch):
    public = view([f"{name} asks same value as Ann: yes" for name in NAMES[1:5]], 5, None)
    monkeypatch.setitem(odds.ROWS, Effort.NORMAL, 10)
    monkeypatch.setattr(odds, "SAMPLED_ROWS", (2000,))
    monkeypatch.setattr(odds, "ENOUGH_DEALS", 500)
    rough = deduction.deduce(public, Effort.NORMAL)
    assert rough.precision == "estimate"
    assert rough.mystery == pytest.approx(dict.fromkeys(DECK, (1 - 0.75**5) / 13), abs=0.005)


def test_a_card_in_sight_is_ruled_out_only_by_an_answer_or_a_guess():
    worn = ["Bob wears 7H", "Cy wears 7H", "Dee wears 3S"]
    assert len(deduction.seen(view(worn)).mystery) == 52
    assert deduction.why(view(worn), SEVEN, None) is None
    reason = deduction.why(view([*worn, "Ann asks higher than Bob: yes"]), SEVEN, None)
    assert say(reason.points[-1].text).endswith("would have been no: 7 is not higher than 7.")
    alike = view([*worn, "Ann asks same value as Bob: yes", "Ann asks same suit as Cy: yes"])
    assert say(deduction.why(alike, SEVEN, None).claim) == "7♥ is your card."
    assert coach.advise(alike)[0].move.card == SEVEN


@pytest.mark.parametrize("seed", range(6))
def test_brute_force_bears_out_each_reason_from_its_own_lines(seed):
    deck, deal, turns = hand(seed, 3, 8 + 6 * seed)
    lines = oracle.wearing(deal, NAMES[1:3]) + turns
    truth = oracle.odds(oracle.deals(lines, 3, separate=True), ["Ann"])
    for card in map(BY_CODE.get, deck):
        reason = deduction.why(view(lines, 3), card, None)
        assert (reason is None) == (0 < truth.get(card, 0) < 1)
        if reason:
            cited = [lines[number - FIRST] for number in reason.lines]
            assert oracle.odds(oracle.deals(cited, 3, separate=True), ["Ann"]).get(card) == truth.get(card)


def test_a_slip_is_in_the_conflict_and_a_repair_may_put_a_card_on_two_heads():
    lines = ["Bob wears 7H", "Cy wears 7D", "Bob asks same suit as Cy: yes", "Bob guesses 7D: wrong"]
    wrong = view(lines)
    assert deduction.conflict(wrong) == (FIRST, FIRST + 1, FIRST + 2)
    repairs = (entry for entry, _ in deduction.alternatives(wrong, wrong.lines[1].entry))
    assert Wears(2, SEVEN) in [each for each in repairs if deduction.fits(wrong.replacing(FIRST + 1, each))]


@pytest.mark.parametrize("seed", range(6))
def test_a_rival_may_take_a_card_in_sight_for_theirs(seed):
    _, deal, turns = hand(seed, 4, seed * 2)
    (mask,) = candidates(view(oracle.wearing(deal, NAMES[1:4]) + turns), [BY_CODE[deal["Ann"]]])[1]
    fitting = oracle.deals(oracle.wearing(deal, ["Ann", "Cy", "Dee"]) + turns, 4, separate=True)
    assert set(cards_in(mask)) == oracle.odds(fitting, ["Bob"]).keys()


def test_a_second_seven_of_hearts_can_be_entered_only_with_separate_decks():
    separate, shared = view(["Bob wears 7H"]), oracle.view(["Bob wears 7H"])
    assert Walk.on(separate).tap("7H").sent == "P3 wears 7H"
    assert "only one" in Walk.on(shared).tap("7H").screen["said"]
    GAME.rules.check(separate, Wears(2, SEVEN))
    GAME.rules.check(view(["Bob guesses 7H: right"]), Shows(0, SEVEN))
    with pytest.raises(Illegal, match="only one"):
        GAME.rules.check(shared, Wears(2, SEVEN))


def test_five_cards_can_share_a_value():
    lines = ["Ann asks same value as Bob and Cy and Dee and Eve: yes"]
    assert deduction.fits(view(lines, 6))
    with pytest.raises(Unreadable, match="Only four"):
        oracle.view(lines, 6)


@pytest.mark.parametrize(("spec", "cards"), [("4", "8H TS KH 3C"), ("4 +separate-decks", "4H 8S 8D 4S")])
def test_a_seed_always_deals_the_same_cards(spec, cards):
    opening = dealt(header_of(f"deck-head {spec}"), 7).record.entries
    assert " ".join(code(entry.card) for entry in opening) == cards


@pytest.mark.parametrize("strong", [False, True])
def test_a_practice_hand_with_two_cards_alike_is_won_and_reviewed(strong):
    header = header_of("deck-head 3 +separate-decks")
    deals = ((seed, [entry.card for entry in dealt(header, seed).record.entries]) for seed in range(200))
    seed, cards = next((seed, cards) for seed, cards in deals if len(set(cards)) == 2)
    *_, (_, record) = computer_moves(header, seed, strong)
    review = Review(record)
    assert len(review.winners) == 1 and not review.slips
    assert [pile for _, pile in review.cards] == [(card,) for card in cards]
    assert [review.count(seat, 0) for seat in header.seats] == [(52, False)] * 3


def test_the_sheet_names_both_wearers_and_never_says_to_cross_off_their_card():
    mine = view(["Bob wears 7H", "Cy wears 7H", "Dee wears 3S"])
    so_far = hand_so_far(mine, deduction.deduce(mine, Effort.NORMAL), Marks())
    assert so_far.known.held_by(1) == so_far.known.held_by(2) == [SEVEN]
    assert not so_far.known.ruled_out
    pack, usual = (Document(Order(each.header, kind="pack")).html() for each in (mine, oracle.view([])))
    for words in ("Cross off the cards that you can see", "is not yours", "deal one card to each"):
        assert words in usual and words not in pack


def test_a_card_in_sight_can_be_guessed_right_crossed_off_and_told_as_mine():
    lines = ["Bob wears 7H", "Cy wears 7H", "Dee wears 3S"]
    assert Walk.on(view(lines)).tap("Guess", "7H", "Right").sent == "P1 guesses 7H: right"
    assert Walk.on(view(lines)).tap("More", "Cross off cards", "7H", "Cross off").sent == "P1 crosses off 7H"
    mine = view([*lines, "Ann asks same suit as Bob: yes", "Ann asks same value as Bob and Cy: yes"])
    before, after = (deduction.deduce(each, Effort.NORMAL) for each in (mine.first(4), mine))
    assert say(GAME.telling.in_words(mine.first(4), before)) == "a heart"
    assert say(GAME.telling.in_words(mine, after)) == say(GAME.keypad.panel(mine, None)["open_words"]) == "7♥"
    assert say(GAME.telling.learned(mine, before, after)) == "7♥ is your card."


def test_a_pencilled_holder_does_not_say_that_the_card_is_not_mine():
    mine = view(["Bob wears 7H", "Cy wears 4S", "Dee wears 3S", "Ann asks same colour as Bob: no"])
    marking = grade_marks({SEVEN: "P2"}, deduction.deduce(mine, Effort.NORMAL), deduction.seen(mine), 0)
    assert Claim(SEVEN, None, False) in marking.unfound


@pytest.mark.parametrize(("options", "crossed"), [("separate-decks", set()), ("none", {SEVEN})])
def test_the_sheet_crosses_off_a_pencilled_holders_card_only_with_one_deck(
    app, monkeypatch, options, crossed
):
    pencils = []
    monkeypatch.setattr(studio, "hand_so_far", lambda *given: pencils.append(given[2]) or hand_so_far(*given))
    ann = Visitor(app).open_record(f"game: deck-head\nplayers: Ann, Bob, Cy\nme: Ann\noptions: {options}")
    ann.write("mark", target="7H", text="P2")
    ann.get("sheet", format="html")
    assert [(pencil.ruled_out, pencil.holders) for pencil in pencils] == [(crossed, {SEVEN: 1})]
