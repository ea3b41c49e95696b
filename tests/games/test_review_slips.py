"""A review never presents as proved what the true cards contradict, whether or not it finds the slip."""

from dataclasses import replace
from random import Random

import pytest
from support import ROOT
from support.any_game import between_computers, dealt, header_of

from companion.games.knowledge import Effort
from companion.games.mending.audit import audit
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import AskAll, Holds, Shows
from companion.games.records import read_record, view_of
from companion.games.review import Review, slips
from companion.games.review.text import exported, who_knew_first
from companion.record import Record
from companion.wording import say

SAMPLE = read_record((ROOT / "tests/positions/review-false-proof.txt").read_text("utf-8"))


def false_proofs(review, truth):
    """Each seat and step at which the review would star a false card, or rule out a true one."""
    found = []
    for seat in review.seats:
        for step in range(review.horizon + 1):
            if review.count(seat, step):
                known = GAME.deduction.deduce(review.view(seat, step), Effort.POSSIBLE)
                if not set(known.certain) <= set(truth) <= set(known.mystery):
                    found.append((seat, step))
    return found


def test_a_slip_that_cannot_be_pinned_down_proves_nothing():
    review = Review(SAMPLE)
    assert [slip.turn for slip in review.slips] == [15, 20]
    assert false_proofs(review, SAMPLE.entries[-1].cards) == []
    assert say(who_knew_first(review)) == "The log has a slip, so it cannot show who could have known first."
    assert not any(words in exported(review) for words in ("known after", "not have known", "sure win"))


def test_the_true_cards_have_the_last_word_when_the_search_for_the_slip_runs_out(monkeypatch):
    monkeypatch.setattr(slips, "AUDIT_WORK", 0)
    review = Review(SAMPLE)
    assert review.slips == [] and review.knew(0) is None
    assert false_proofs(review, SAMPLE.entries[-1].cards) == []
    assert "has a slip" in say(who_knew_first(review))


def with_a_wrong_count(record, rng):
    """One count is out by one. Where it can, it misleads the first seat, and no one line gives it away."""
    spoilt = []
    for line in record.lines:
        if isinstance(entry := line.entry, AskAll):
            for seat, count in entry.counts:
                for wrong in (count - 1, count + 1)[: 1 + (entry.total < 4)]:
                    counts = {**dict(entry.counts), seat: wrong}.items()
                    changed = replace(entry, counts=tuple(pair for pair in counts if pair[1]))
                    spoilt.append(record.replacing(line.number, changed))
    rng.shuffle(spoilt)

    def misleads(each):
        view, fits = view_of(each, 0), GAME.deduction.fits
        return fits(view.first(len(view.lines) - 1)) and not fits(view) and not audit(GAME, view)

    return next(filter(misleads, spoilt), spoilt[0])


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("seed", range(8))
def test_no_review_of_a_hand_with_one_wrong_count_states_a_false_proof(seed):
    header = header_of(f"mystery-hand {('4', '3', '5', '4 sneak')[seed % 4]}")
    true, piles = between_computers(header, seed, 200), dealt(header, seed).referee.piles
    truth = piles[len(header.players)]
    spoilt, honest = with_a_wrong_count(true, Random(seed)), Review(true)
    one_phone = view_of(spoilt, 0)
    shown = [Shows(each.seat, each.cards) for each in true.entries if isinstance(each, Holds)]
    every_phone = Record(one_phone.header, spoilt.lines)
    for record in (one_phone, one_phone.extended(shown[1:2]), every_phone):
        review = Review(record)
        assert false_proofs(review, truth) == []
        if review.slips:
            hands = (cards for _, cards in review.cards[1 : 1 + len(header.players)])
            assert all(set(cards) <= {*pile, None} for cards, pile in zip(hands, piles, strict=False))
        # Once a slip is noticed, nobody is said to have known sooner than they really could.
        for seat in review.seats if review.slips else ():
            if (step := review.knew(seat)) is not None:
                assert honest.knew(seat) is not None and step >= honest.knew(seat)


def test_a_lucky_ruling_is_not_something_that_could_have_been_known():
    four, mine = "2C 5D 9D KD", "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"
    hand = f"game: mystery-hand\nplayers: Ann, Bob, Cy, Dee\nme: Ann\nAnn holds {mine}"
    review = Review(read_record(f"{hand}\nruled in: {four}\nAnn seeks KS: Bob\nBob declares {four}: right"))
    assert review.seats == [0] and review.knew(0) is None
