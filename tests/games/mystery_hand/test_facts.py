"""Facts: how they read, who sees them, and what they prove."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from support.keypad_walk import Walk
from support.mystery_games import (
    TABLES,
    could_happen,
    random_game,
    text_of,
    true_fact,
    view,
    with_distinct_jokers,
)
from support.seen_by import all_seen
from support.visitor import seated

from companion.cards import BY_CODE, DECK, codes, mask_of
from companion.errors import Unreadable
from companion.games.knowledge import Effort
from companion.games.mending.search import mend
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction import constraints
from companion.games.records import read_entry, read_record, view_of, write_record
from companion.games.review import Review
from companion.record import Record
from companion.wording import say


def with_facts(spec, count, turns=4):
    """A whole record, in which the first two seats have each written so many true facts, and its deal."""
    rng = Random(spec)
    record, referee = random_game(spec, 5, turns)
    written = [true_fact(record.header, referee.piles, seat, rng) for seat in (0, 1) for _ in range(count)]
    return Record(replace(record.header, me=0), record.extended(written).lines), referee.piles


def lines(record):
    return [GAME.notation.write(entry, replace(record.header.unnamed(), me=None)) for entry in record.entries]


@pytest.mark.parametrize("spec", TABLES)
def test_facts_read_back_take_no_turn_and_stay_with_their_writer(spec):
    record, _ = with_facts(spec, 12)
    assert read_record(write_record(record)).entries == record.entries
    before = GAME.rules.standing(record.first(len(record.lines) - 24))
    assert GAME.rules.standing(record) == before
    for seat in (None, *record.header.seats):
        assert lines(view_of(record, seat)) == all_seen(lines(record), record.header, seat)


@pytest.mark.parametrize("spec", TABLES)
def test_facts_allow_just_the_deals_that_they_are_true_of(spec):
    rng, verdicts = Random(spec), Counter()
    record, piles = with_facts(spec, 12, turns=0)
    # Both seats' facts are there, as in a review.
    log = Record(replace(record.header, me=rng.randrange(2)), record.lines[-24:])
    known = constraints.puzzle(log).constraints
    for _ in range(120):
        deal = with_distinct_jokers(piles)
        one, other = rng.sample(deal, 2)
        here, there = rng.randrange(len(one)), rng.randrange(len(other))
        one[here], other[there] = other[there], one[here]
        allowed = all(f.least <= (mask_of(deal[f.pile]) & f.cards).bit_count() <= f.most for f in known)
        assert allowed == could_happen(log, deal)
        verdicts[allowed] += 1
    assert min(verdicts[True], verdicts[False]) > 3


@pytest.mark.parametrize("spec", ["3", "5", "4 sneak", "2 two-seen", "2 two-blind"])
def test_a_reason_from_facts_is_proved_by_the_lines_that_it_cites(spec):
    log = view_of(with_facts(spec, 40, turns=0)[0], 0)

    def odds(view, card):
        return GAME.deduction.deduce(view, Effort.POSSIBLE).players[1].get(card, 0)

    reasons = {card: reason for card in DECK[::2] if (reason := GAME.deduction.why(log, card, 1))}
    assert any(reason.kind == "chain" for reason in reasons.values())
    for card, reason in reasons.items():
        assert odds(log.trusting_only(reason.lines), card) == odds(log, card) != 0.5
        assert not any("showed" in say(point.text) or "laid" in say(point.text) for point in reason.points)


def test_how_a_reason_from_facts_reads():
    log = view("4", "me: Ann", "Bob has 2 of 4D-7D", "Bob lacks 4D", "Cy has 5D")
    [point] = GAME.deduction.why(log, BY_CODE["6D"], 1).points
    assert say(point.text).startswith("Bob holds at least two of 4♦–7♦.") and point.lines == (6, 7, 8)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Bob has 5 of 4D-7D", "5 of these 4"),
        ("Bob has at least 3 of 8S TH", "3 of these 2"),
        ("ruled in: AS 2S 3S 4S 5S", "has 4 cards"),
        (f"Bob has {codes(DECK[:13])}", "has 12 cards"),
        (f"ruled out: {codes(DECK[:49])}", "too few"),
        ("Bob has JK", "joker"),
        ("Bob has 2 of 4D-8D", "not a run"),
        ("Bob has at least 4D", "a number"),
        ("Bob lacks", "a card"),
        ("Ann knows Bob seeks KS: Cy", "a fact"),
    ],
)
def test_a_fact_that_cannot_be_is_refused(line, cause):
    with pytest.raises(Unreadable, match=f"line 6.*{cause}"):
        read_record(text_of("4 sneak", "me: Ann", line))


def test_a_fact_needs_a_writer():
    with pytest.raises(Unreadable, match="who knows it"):
        read_record(text_of("4", "Bob has 4D"))


def test_a_wrong_fact_is_in_the_conflict_and_has_a_repair():
    log = view("4", "me: Ann", "Cy has 5S 5H", "Dee has 5D", "Bob lacks 9C", "Bob has 2 of set 5")
    mending = mend(GAME, log)
    assert mending.conflict == (6, 7, 9)
    clauses = {say(repair.clause) for repair in mending.repairs}
    assert {"Bob has 1 of the 5s", "5♠ does not belong in this entry"} <= clauses


def test_the_coach_uses_facts():
    [best, *_] = GAME.coach.advise(view("4", "me: Ann", "ruled in: 2C 5D 9H KD"))
    assert set(best.move.cards) == {BY_CODE[code] for code in ("2C", "5D", "9H", "KD")}


def test_a_false_fact_troubles_only_its_writer_in_the_review():
    record, referee = random_game("4", 1, 3)
    false = read_entry(GAME, record.header, f"Ann knows Bob has {codes(referee.piles[0][:1])}")
    review = Review(Record(replace(record.header, me=1), record.extended([false]).lines))
    assert [review.trail(seat).clash for seat in range(4)] == [4, None, None, None]
    assert review.turns[-1] == 3 and review.cards[0][1] == referee.piles[4]


@pytest.mark.parametrize(
    ("taps", "line"),
    [
        ("P2|Has|4D|6D|Save", "P2 has 4D 6D"),
        ("P3|Lacks|5S|Save", "P3 lacks 5S"),
        ("P2|Exactly|4D|5D|6D|7D|How many?|2", "P2 has 2 of 4D-7D"),
        ("P2|At least|8S|TH|How many?|1", "P2 has at least 1 of 8S TH"),
    ],
)
def test_the_keypad_enters_a_fact(taps, line):
    log = view("4")
    sent = Walk.on(log).tap("Later", "More", "Something I know", *taps.split("|")).sent
    assert read_entry(GAME, log.header.unnamed(), sent) == read_entry(GAME, log.header.unnamed(), line)


def test_at_a_table_nobody_else_learns_of_a_fact(app):
    ann, bob = seated(app, 2)
    before = bob.board().facts["stamp"]
    assert "Cy has 2 of 4♦–7♦." in ann.log("P1 knows P3 has 2 of 4D-7D", "P1 knows P3 has 2 of 4D-7D").words
    assert bob.board().facts["stamp"] == before and bob.record() == []
    assert ann.record()[0] == "Cy has 2 of 4D-7D"
    assert bob.write("add", text="P1 knows P3 has 4D").status == 422
