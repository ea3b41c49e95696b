from dataclasses import replace
from random import Random

import numpy as np
import pytest
from support.wheelbarrow_hands import DEAL, cards, played, typed

from companion.errors import Illegal
from companion.games.knowledge import Effort
from companion.games.records import read_entry, read_move, view_of
from companion.games.wheelbarrow import GAME, coach
from companion.games.wheelbarrow.coach import easy_player, equity
from companion.games.wheelbarrow.coach.likely_deals import draw_deals
from companion.games.wheelbarrow.coach.rollout import SWAPS, Deals
from companion.games.wheelbarrow.entries import Keep, Peek, Puncture, PutBack, Swap
from companion.games.wheelbarrow.moves import SealedPeek
from companion.games.wheelbarrow.rules.ranking import best_five
from companion.games.wheelbarrow.rules.seen_cards import SeenCards
from companion.record import Header, Record
from companion.wording import say


def test_it_takes_the_card_that_makes_a_straight_flush():
    view = typed("Ann holds QH TH 3C; wheelbarrow: JH 9H 8H 4C 2S")
    best, _, third = moves = coach.advise(view)
    line, why = GAME.notation.write_move(best.move, view.header), say(best.why)
    assert line.startswith("Ann swaps 3C for") and "straight flush" in why
    assert "%" not in why and "±" in say(best.figures) and "assumes" in say(best.figures)
    assert third.aside and "\n" not in say(third.why)
    assert all(word in say(third.whole_reason) for word in ("\nLook at the mystery card: ", "\nPuncture: "))
    assert [move.worth for move in moves] == sorted((move.worth for move in moves), reverse=True)
    assert coach.weigh(view, read_entry(GAME, view.header, line)) == best.worth
    equity.shares_by_move.cache_clear()
    assert coach.advise(view) == moves


@pytest.mark.parametrize(
    ("hand", "centre", "best"),
    [("5H 6H QC", "7H", "Ann swaps QC for the mystery"), ("5H 6H 7H", "QC", "Ann peeks")],
)
def test_after_a_peek_it_weighs_keeping_the_card(hand, centre, best):
    turns = f"Bob peeks; Ann punctures; Bob peeks; Ann peeks: {centre}"
    view = typed(f"Ann holds {hand}; wheelbarrow: KS JD 9H 2H 2S; {turns}", rules="dealer: Ann")
    assert GAME.notation.write_move(coach.advise(view)[0].move, view.header) == best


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
        seen = SeenCards(game.hands, game.face_up)
        seen.follow(easy_player.greedy(1, seen, Random(0)))
        swapped = best_five(deals.hands[1, :, at].tolist(), deals.shared[:5, at].tolist())
        assert swapped.value == best_five(seen.hands[1], seen.face_up).value


RULES = [((), ("stake-3",)), (("betting",), ()), (("betting",), ("ante-1", "bet-before-reveal"))]


@pytest.mark.slow(keep=4)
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
        assert read_move(GAME, header, GAME.notation.write_move(move, header)) == move
        record = record.extended(referee.answer(record, move))
    assert standing.winners and GAME.deduction.fits(record)
    assert bool(standing.balances) == bool(options) and sum(standing.balances.values()) == 0


@pytest.mark.parametrize("move", ["P2 punctures", "mystery: JH", "P1 swaps for the mystery", "P1 bets"])
def test_the_referee_refuses_what_is_not_a_legal_move(move):
    header = typed("").header
    referee = GAME.referee(header, 0)
    with pytest.raises(Illegal):
        referee.answer(Record(header).extended(referee.opening()), read_move(GAME, header.unnamed(), move))


def dealt():
    header = typed("", me="").header
    referee = GAME.referee(header, 0)
    return referee, Record(header).extended(referee.opening())


def test_the_referee_takes_every_move_advised_after_a_look():
    deal = "Ann holds 5H 6H 7H; wheelbarrow: KS JD 9H 2H 2S"
    view = typed(f"{deal}; Bob peeks; Ann punctures; Bob peeks; Ann peeks: QC", rules="dealer: Ann")
    assert coach.advise(view)[0].move == PutBack(0)
    referee, record = dealt()
    record = record.extended(referee.answer(record, Peek(0)))
    assert referee.answer(record, PutBack(0)) == [PutBack(0)]
    assert all(referee.answer(record, each.move) for each in coach.advise(view_of(record, 0)))


def test_a_sealed_peek_keeps_only_the_cards_that_it_names():
    referee, record = dealt()
    centre, (gives, other, _) = referee.centre, referee.hands[0].cards
    assert referee.answer(record, SealedPeek(0, ((centre, gives),))) == [Keep(0, gives, centre)]
    assert referee.answer(record, SealedPeek(0, ((other, gives),))) == [Peek(0, centre)]


def test_the_showdown_waits_for_a_last_look_unless_it_is_sealed():
    referee, record = dealt()
    record = record.extended([Puncture(0), Puncture(1), Puncture(0)])
    for move, over in ((Peek(1), False), (SealedPeek(1, ()), True)):
        assert bool(GAME.rules.standing(record.extended(referee.answer(record, move))).winners) == over


def test_a_player_cannot_say_what_the_mystery_card_is():
    header = typed("").header
    assert read_move(GAME, header, "Ann peeks: JH") == Peek(0)
    assert read_move(GAME, header, "Ann swaps 9H for the mystery: JH") == Keep(0, *cards("9H"))
