"""All-ins, side pots and mucking; rulings; and results that wait for a log to be mended."""

import json
from dataclasses import replace
from random import Random

import pytest
from support import ROOT
from support.keypad_walk import Walk
from support.page_text import reply_texts
from support.poker_table import PokerTable
from support.pseudo_language import CODE, assert_no_english, offer_to_requests
from support.tour import NAMES
from support.visitor import Visitor, seated
from support.wheelbarrow_hands import DEAL, typed
from support.wheelbarrow_taps import enter

from companion.errors import Illegal
from companion.games.mending.search import mend
from companion.games.records import read_entry, read_record, view_of, write_record
from companion.games.report import report
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.entries import ALL_IN, Bet, Mucks
from companion.record import Header, Record
from companion.wording import say

POSITIONS = ROOT / "tests" / "positions" / "pots"
BARROW = "wheelbarrow: KS KD 8H 4C 2S"
TURNS = "Ann punctures; Bob punctures; Cy punctures"
TO_THE_SHOWDOWN = f"{BARROW}; {TURNS}; {TURNS}; mystery: JH"
SHORT = "Ann bets 10; Bob is all in for 4; Cy calls"
rules = GAME.rules


def betting(entries, me="Ann"):
    return typed(entries, "Ann, Bob, Cy", me, "variants: betting; options: ante-1")


def balances(entries):
    return list(rules.standing(betting(entries)).balances.values())


@pytest.mark.parametrize("line", (POSITIONS / "answers.jsonl").read_text("utf-8").splitlines())
def test_the_sample_positions(line):
    answer = json.loads(line)
    record = read_record((POSITIONS / answer["file"]).read_text("utf-8"))
    assert report(record)["balances"] == answer["balances"]


@pytest.mark.slow
def test_seeded_hands_pay_as_real_chips_do():
    most_pots = 0
    for seed in range(400):
        table = PokerTable(seed)
        found = report(read_record("\n".join(table.header + table.lines)))
        assert found["balances"] == table.balances(), seed
        assert sum(found["balances"].values()) == 0
        most_pots = max(most_pots, sum(len(rivals) > 1 for rivals, _ in table.pots()))
    assert most_pots == 3


def test_the_keypad_asks_each_player_in_turn_and_takes_every_bet():
    for seed in range(25):
        table = PokerTable(seed)
        record = read_record("\n".join(table.header + table.lines))
        for count, entry in enumerate(record.entries):
            before = record.first(count)
            rules.check(before, entry)
            if not isinstance(entry, Bet | Mucks):
                continue
            walk = Walk.on(before, kept={"put-off:1": '["hand"]'})
            enter(walk, GAME.notation.write(entry, record.header.unnamed()), "")
            assert read_entry(GAME, record.header.unnamed(), walk.sent) == entry


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("Ann bets 50; winner: Ann", [2, -1, -1]),
        ("Ann bets 50; winner: Bob", [-1, 2, -1]),
        ("Ann bets 50; Bob calls; winner: Ann", [52, -51, -1]),
        ("Ann bets 5; Bob raises to 50; winner: Bob", [-6, 7, -1]),
        ("Ann bets 50; winner: Ann; mystery: JH; Ann shows QH TH 9H", [2, -1, -1]),
        ("Ann bets 50; betting done; winner: Ann", [102, -51, -51]),
        (f"{SHORT}; winner: Cy", [-11, -5, 16]),
        (f"{SHORT}; winner: Bob", [-5, 10, -5]),
        (f"{SHORT}; winner: Bob, then Cy", [-11, 10, 1]),
        (f"{SHORT}; winners: Ann, Bob", [9, 2, -11]),
        (
            f"{SHORT}; {TO_THE_SHOWDOWN}; Ann shows KH KC 5D; Bob shows 3D 6H 7S; Cy shows 6C 9D QS;"
            "winner: Bob",
            [1, 10, -11],
        ),
    ],
)
def test_a_ruling_pays_only_what_was_matched(entries, expected):
    assert balances(entries) == expected


@pytest.mark.parametrize(
    ("bets", "conflict"),
    [
        ("Ann bets 10; Bob raises to 6; Cy calls", (1, 2)),
        ("Ann bets 2; Bob raises to 20; Cy raises to 9", (2, 3)),
        ("Ann is all in for 10; Bob raises to 6", (1, 2)),
        ("Ann checks; Bob calls", (1, 2)),
        ("Ann checks; Bob raises to 6", (1, 2)),
        ("Ann bets 2; Bob checks", (1, 2)),
        ("Ann bets 2; Bob bets 5", (1, 2)),
        ("Ann bets 2; Bob calls; Cy calls; Ann calls", (1, 2, 3, 4)),
        ("Ann bets 2; Bob folds; Cy raises to 6; Ann calls; Bob calls", (2, 5)),
        ("Ann is all in for 2; Bob raises to 6; Cy calls; Ann calls", (1, 4)),
        ("Ann bets 8; Bob raises to 20; Cy calls; Ann is all in for 5", (1, 4)),
    ],
)
def test_bets_that_cannot_all_be_true_are_a_conflict_and_pay_nobody(bets, conflict):
    view = betting(bets)
    assert GAME.deduction.conflict(view) == mend(GAME, view).conflict == conflict
    assert all(GAME.deduction.fits(view.doubting({number})) for number in conflict)
    assert conflict[-1] in rules.standing(view).notes
    with pytest.raises(Illegal):
        rules.check(view.first(conflict[-1] - 1), view.entries[conflict[-1] - 1])
    ended = betting(f"{bets}; Bob folds; Cy folds")
    assert rules.standing(ended).winners == ()
    for settled in (ended.doubting({conflict[0]}), betting(f"{bets}; winner: Ann")):
        assert (rules.standing(settled).winners, rules.standing(settled).balances) == ((0,), {})


def test_a_changed_bet_holds_the_score_until_it_is_mended(app):
    ann = Visitor(app).open_record(
        "game: wheelbarrow\nplayers: Ann, Bob\nme: Ann\nvariants: betting\noptions: ante-1\n"
        "Ann bets 2\nBob raises to 6\nAnn folds"
    )
    assert "Won by Bob" in ann.get("table").words
    board = ann.write("edit", target=ann.entry_ids()[0], text="P1 bets 10")
    assert "No result until the log is fixed." in board.words
    assert "These 2 cannot all be true" in ann.board().words
    assert "Won by" not in ann.get("table").words
    ann.write("edit", target=ann.entry_ids()[1], text="P2 raises to 16")
    assert "The pot of 22 goes to Bob. An unmatched bet of 6 goes back to Bob." in ann.board().words


@pytest.mark.parametrize("turns", ["Bob swaps 5D for KS", "Bob punctures; Bob punctures; Bob punctures"])
def test_cards_or_turns_that_cannot_be_hold_the_result(turns):
    hand = f"{BARROW}; {turns}; mystery: JH; Ann shows QH TH 9H; Bob shows 3C 3D 3S"
    standing = rules.standing(typed(hand, me="", rules="options: stake-5"))
    assert (standing.winners, standing.balances, standing.turn) == ((), {}, None)
    overruled = typed(f"{hand}; winner: Bob", me="", rules="options: stake-5")
    assert rules.standing(overruled).balances == {0: -5, 1: 5}


def test_a_result_held_by_my_own_cards_tells_the_others_nothing(app):
    pages = []
    for dealt in ("QH TH 9H", "QH TH 9C"):
        ann, bob = seated(app, 2, names=("Ann", "Bob"), game="wheelbarrow")
        ann.log(f"P1 holds {dealt}", BARROW, *["P1 punctures", "P2 punctures"] * 2, "mystery: JH")
        ann.log("P1 shows QH TH 9H", "P2 shows 3C 3D 3S")
        pages.append([(each.board().words, "Won by Ann" in each.get("table").words) for each in (ann, bob)])
    (true_ann, true_bob), (slipped_ann, slipped_bob) = pages
    assert true_bob == slipped_bob
    assert true_ann[1] and not slipped_ann[1] and "No result until" in slipped_ann[0]


def test_score_only_shows_the_pot_and_the_winning_hand(app):
    ann = Visitor(app).start(("Ann", "Bob"), "wheelbarrow", level="score", **{"amount-stake": 5})
    assert "Pot 10" in ann.log("P1 holds QH TH 9H", BARROW).words
    words = ann.log("mystery: JH", "P1 shows QH TH 9H", "P2 shows 3C 3D 3S").words
    assert "The winning hand is a straight flush, queen high. The pot of 10 goes to you." in words
    assert ann.get("chances").status == 403


def test_a_hand_is_mucked_only_at_the_showdown():
    with pytest.raises(Illegal, match="Before that, fold"):
        rules.check(betting(BARROW), Mucks(1))


def test_the_coach_never_raises_a_player_who_is_all_in():
    view = typed(f"{DEAL}; Ann checks; Bob is all in for 4", rules="variants: betting; options: ante-1")
    assert {say(each.title) for each in GAME.coach.advise(view)} == {"Call", "Fold"}


def test_a_side_pot_counts_towards_my_chances():
    """Bob's four kings take the main pot of 15, and my full house the side pot of 192."""
    hand = f"Ann holds JS JD 8C; Ann bets 100; Bob is all in for 4; Cy calls; {TO_THE_SHOWDOWN}"
    view = betting(f"{hand}; Bob shows KH KC 5D; Cy shows 6C 9D QS")
    assert say(GAME.chances(view)) == f"Your chances: about {192 / 207:.0%}"


@pytest.mark.parametrize("seed", range(4))
def test_in_practice_a_player_who_is_all_in_still_takes_both_turns(seed):
    header = Header("wheelbarrow", ("A", "B", "C"), 2, None, frozenset({"betting"}), frozenset({"ante-1"}))
    referee, rng = GAME.referee(header, seed), Random(seed)
    record = Record(header).extended(referee.opening())
    record, mine = record.extended(referee.answer(record, Bet(0, ALL_IN, 3))), 0
    while (standing := rules.standing(record)).turn is not None:
        mine += standing.turn == 0
        move = GAME.coach.play(view_of(record, standing.turn), False, rng)
        record = record.extended(referee.answer(record, move))
    assert mine == 2 and -4 <= standing.balances[0] <= 8 and sum(standing.balances.values()) == 0


@pytest.mark.parametrize(
    "entries",
    [
        f"{SHORT}; {BARROW}",
        f"{SHORT}; {TO_THE_SHOWDOWN}; Ann mucks; Bob shows QH TH 9H; Cy shows 6C 9D QS",
        f"{SHORT}; {BARROW}; Ann bets 5; winner: Bob, then Cy",
        "Ann bets 10; Bob raises to 6; Cy folds; Ann folds",
    ],
)
def test_no_english_escapes_the_catalogue(app, monkeypatch, entries):
    offer_to_requests(monkeypatch)
    view = betting(f"Ann holds AS AD 7C; {entries}")
    record = Record(replace(view.header, players=NAMES[:3]), view.lines)
    phone = Visitor(app, CODE).open_record(write_record(record))
    replies = (phone.board(), phone.board("log"), phone.get("chances"))
    assert_no_english([(entries, text) for reply in replies for text in reply_texts(reply)], ())
