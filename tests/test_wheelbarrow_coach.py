from dataclasses import replace
from random import Random

import numpy as np
import pytest
from wheelbarrow_hands import DEAL, cards, played, typed

from companion.errors import Refused
from companion.games.knowledge import Effort
from companion.games.records import read_entry, view_of
from companion.games.wheelbarrow import GAME, coach, equity
from companion.games.wheelbarrow.entries import Puncture, Swap
from companion.games.wheelbarrow.guessing import draw_deals
from companion.games.wheelbarrow.ranking import best_five
from companion.games.wheelbarrow.rollout import SWAPS, Deals
from companion.games.wheelbarrow.sight import Sight
from companion.record import Header, Record


def test_it_takes_the_card_that_makes_a_straight_flush():
    view = typed("Ann holds QH TH 3C; wheelbarrow: JH 9H 8H 4C 2S")
    best, _, third = moves = coach.advise(view)
    assert best.entry.startswith("Ann swaps 3C for") and "straight flush" in best.why
    assert "±" in best.why and "assumes" in best.why
    assert all(word in third.why for word in ("\nLook at the mystery card: ", "\nPuncture: "))
    assert [move.worth for move in moves] == sorted((move.worth for move in moves), reverse=True)
    assert coach.weigh(view, read_entry(GAME, view.header, best.entry)) == best.worth
    equity.shares_by_move.cache_clear()
    assert coach.advise(view) == moves


@pytest.mark.parametrize(
    ("hand", "centre", "best"),
    [("5H 6H QC", "7H", "Ann swaps QC for the mystery"), ("5H 6H 7H", "QC", "Ann peeks")],
)
def test_after_a_peek_it_weighs_keeping_the_card(hand, centre, best):
    turns = f"Bob peeks; Ann punctures; Bob peeks; Ann peeks: {centre}"
    view = typed(f"Ann holds {hand}; wheelbarrow: KS JD 9H 2H 2S; {turns}", rules="dealer: Ann")
    assert coach.advise(view)[0].entry == best


@pytest.mark.parametrize(
    "entries", ["wheelbarrow: KS KD 8H 4C 2S", f"{DEAL}; Ann folds", DEAL + "; Ann punctures; Bob peeks" * 2]
)
def test_there_is_no_advice_without_cards_or_a_turn(entries):
    assert coach.advise(typed(entries)) == []


def test_a_share_is_within_its_error_of_an_independent_count():
    """Bob only looks, so his hand is any three of the unseen cards."""
    view = typed(f"{DEAL}; Bob peeks; Ann punctures; Bob peeks", rules="dealer: Ann")
    shares = equity.shares_by_move(view, 0)
    rng, unseen = Random(0), [card for card in range(52) if card not in cards("QH TH 9H KS KD 8H 4C 2S")]
    for move, hand, face_up in [
        (Puncture(0), "QH TH 9H", "KS KD 8H 4C 2S"),
        (Swap(0, *cards("9H KS")), "QH TH KS", "9H KD 8H 4C 2S"),
    ]:
        won = 0
        for _ in range(800):
            centre, *bob = rng.sample(unseen, 4)
            mine, his = (best_five(held, [*cards(face_up), centre]).value for held in (cards(hand), bob))
            won += (mine > his) + (mine == his) / 2
        assert shares[move].mean == pytest.approx(won / 800, abs=shares[move].error + 0.035)


def test_drawn_deals_have_the_deduced_odds_when_no_swap_is_a_tell():
    view = typed(f"{DEAL}; Ann peeks: JH; Bob swaps for the mystery; Ann peeks; Bob swaps for the mystery")
    deals = draw_deals(view, cards("QH TH 9H"), cards("KS KD 8H 4C 2S"), 4000)
    drawn = np.bincount(deals.shared[-1], minlength=52) / 4000
    odds = GAME.deduction.deduce(view, Effort.NORMAL).mystery
    assert set(np.flatnonzero(drawn)) == set(odds)
    assert all(abs(drawn[card] - chance) < 0.025 for card, chance in odds.items())


def test_a_player_who_takes_a_king_is_likelier_to_hold_the_others():
    view = typed(f"{DEAL}; Ann punctures; Bob swaps 3D for 4C")
    bob = draw_deals(view, cards("QH TH 9H"), cards("KS KD 8H 3D 2S"), 2000).hands[1]
    assert (bob == cards("4H")).any(0).mean() > 2 * (bob == cards("6H")).any(0).mean()


def test_the_rollouts_swap_as_well_as_the_plain_greedy_player():
    games = [played(seed, 2, 0) for seed in range(60)]
    hands = np.array([game.hands for game in games]).transpose(1, 2, 0)
    shared = np.array([[*game.face_up, game.centre] for game in games]).T
    deals = Deals(hands, shared, np.zeros((len(SWAPS), len(games)), np.int32))
    deals.swap_greedily(1)
    for at, game in enumerate(games):
        table = Sight(game.hands, game.face_up)
        table.follow(coach.greedy(1, table, Random(0)))
        swapped = best_five(deals.hands[1, :, at].tolist(), deals.shared[:5, at].tolist())
        assert swapped.value == best_five(table.hands[1], table.face_up).value


RULES = [((), ("stake-3",)), (("betting",), ()), (("betting",), ("ante-1", "bet-before-reveal"))]


@pytest.mark.parametrize("seed", range(24))
def test_computers_play_a_legal_hand_to_its_end(seed):
    variants, options = map(frozenset, RULES[seed % 3])
    header = Header(
        "wheelbarrow", ("A", "B", "C", "D")[: 2 + seed // 3 % 3], seed % 2, None, variants, options
    )
    referee, rng = GAME.referee(header, seed), Random(seed)
    record = Record(header).extended(referee.opening())
    while (standing := GAME.rules.standing(record)).turn is not None:
        view = view_of(record, standing.turn)
        assert replace(GAME.rules.standing(view), status="") == replace(standing, status="")
        move = coach.play(view, seed < 9 and standing.turn == 0, rng)
        record = record.extended(referee.answer(record, move))
    assert standing.winners and GAME.deduction.fits(record)
    assert bool(standing.balances) == bool(options) and sum(standing.balances.values()) == 0


@pytest.mark.parametrize("move", ["P2 punctures", "mystery: JH", "P1 swaps for the mystery", "P1 bets"])
def test_the_referee_refuses_what_is_not_a_legal_move(move):
    header = typed("").header
    referee = GAME.referee(header, 0)
    with pytest.raises(Refused):
        referee.answer(Record(header).extended(referee.opening()), move)
