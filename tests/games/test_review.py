"""The review of a hand, on its own and as pages."""

import re
from dataclasses import replace
from random import Random

import pytest
from support import ROOT
from support.any_game import TABLES, battered, played
from support.mystery_games import random_game, text_of
from support.visitor import Visitor

from companion.cards import codes
from companion.games import game_named
from companion.games import review as reviewing
from companion.games.knowledge import Effort
from companion.games.mystery_hand.entries import AskAll, Holds, Shows
from companion.games.mystery_hand.moves import ToTurnUp
from companion.games.records import read_record, view_of, write_record
from companion.games.review import Review
from companion.games.review.text import exported, summary
from companion.record import Header, Record
from companion.tables.evening import standing_of
from companion.wording import say

# Ann holds the spades and Bob the hearts. Each has most of one more suit, and A♦ K♦ A♣ K♣ are hidden.
MIDDLE = "23456789TJQ"
DEAL = (
    "Ann holds " + " ".join([*(f"{rank}S" for rank in f"A{MIDDLE}K"), *(f"{rank}D" for rank in MIDDLE)]),
    "Bob holds " + " ".join([*(f"{rank}H" for rank in f"A{MIDDLE}K"), *(f"{rank}C" for rank in MIDDLE)]),
)
TURNS = (
    "Ann asks Bob for set A: AH",
    "Bob seeks 2S: Ann",
    "Ann seeks AH: Bob",
    "Bob seeks 3S: Ann",
    "Ann asks Bob for set K: KH",
    "Bob seeks 4S: Ann",
    "Ann declares AD KD AC KC: right",
)


def mine(record, seat=0):
    return Record(replace(record.header, me=seat), record.lines)


def duel(*lines):
    return Review(mine(read_record(text_of("2", *lines))))


def test_candidates_are_counted_until_the_hand_is_won():
    review = duel(*DEAL, *TURNS)
    ann, bob = map(review.trail, review.seats)
    assert [count for _, count in ann.counts] == [28, 27, 27, 27, 27, 4, 4]
    assert [count for _, count in bob.counts] == [28, 28, 27, 27, 26, 26, 25]
    assert say(summary(review, ann)) == "You could have known after turn 5."
    assert say(summary(review, bob)) == "Bob could not have known, with 25 cards still possible."


def test_a_wasted_turn_is_the_least_useful():
    (_, most), (title, least) = duel(*DEAL, *TURNS).extremes(0)
    assert (say(title), least.step, least.before, least.after) == ("least useful", 3, 27, 27)
    assert least.rating < most.rating
    assert most.step != len(TURNS)


def test_a_long_hand_is_charted_coarsely_but_the_proof_is_placed_exactly(monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_CHARTED", 2)
    trail = duel(*DEAL, *TURNS).trail(0)
    assert ([step for step, _ in trail.counts], trail.knew) == ([0, 3, 6], 5)


def test_cards_entered_late_count_from_the_deal():
    assert duel(*TURNS[:3], *DEAL, *TURNS[3:]).trail(0) == duel(*DEAL, *TURNS).trail(0)


def test_a_clash_that_the_known_cards_do_not_settle_is_named_and_ends_the_trail():
    review = duel(DEAL[0], TURNS[0], TURNS[1], "Ann seeks AH: nobody", TURNS[3])
    assert [(slip.turn, slip.certain) for slip in review.slips if slip.turn] == [(1, False), (3, False)]
    assert say(summary(review, review.trail(0))) == "You had a log that no deal fits after turn 3."
    assert [verdict.step for verdict in review.verdicts(0)] == [1, 3]
    assert read_record(exported(review)).entries == review.logged.entries


@pytest.mark.parametrize("spec", ["4", "5 sneak"])
def test_seats_without_phones_are_recalled_from_the_hands_shown(spec):
    record, _ = random_game(spec, 1, 12)
    whole = Review(mine(record))
    alone = view_of(record, 0)
    assert Review(alone).seats == [0]
    shown = [Shows(entry.seat, entry.cards) for entry in record.entries if isinstance(entry, Holds)]
    recalled = Review(alone.extended(shown))
    assert recalled.seats == whole.seats
    for seat in whole.seats:
        assert set(recalled.view(seat, 12).entries) == set(whole.view(seat, 12).entries)


@pytest.mark.parametrize("spec", [spec for spec in TABLES if int(spec.split()[1]) < 4])
def test_every_game_is_reviewed_and_its_export_reads_back(spec, monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_WEIGHED", 2)
    game, record, referee = played(spec)
    review = Review(mine(record))
    assert review.seats == [*record.header.seats]
    for seat in review.seats:
        step, count = review.trail(seat).counts[-1]
        view = view_of(record.first(len(referee.opening()) + step), seat)
        assert not game.rules.standing(view).winners
        assert count == len(game.deduction.deduce(view, Effort.POSSIBLE).mystery)
    assert all(cards for _, cards in review.cards)
    assert read_record(exported(review)).entries == record.entries


@pytest.mark.parametrize(
    "spec", ["mystery-hand 3", "mystery-hand 2 two-blind", "deck-head 3", "wheelbarrow 4"]
)
def test_a_log_with_lines_lost_repeated_and_doubted_is_still_reviewed(spec, monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_WEIGHED", 2)
    for seed in range(3):
        record = battered(played(spec).record, Random(seed))
        assert len(read_record(exported(Review(mine(record)))).lines) == len(record.lines)


def test_everybodys_cards_are_the_deal():
    record, referee = random_game("5", 2, 3)
    cards = {say(title, capital=True): cards for title, cards in Review(mine(record)).cards}
    assert [cards[name] for name in ("You", "Bob", "Cy", "Dee", "Eve", "Hidden", "Face up")] == referee.piles


class Reader(Visitor):
    """A phone that has imported a record."""

    def __init__(self, app, record):
        super().__init__(app)
        self.open_record(write_record(record))

    def review(self, part=""):
        return self.get(f"review{part}")

    def patiently(self, part):
        """The finished fragment, and how many requests it took."""
        for requests in range(1, 50):
            text = self.review(part).text
            if f"review{part}?" not in text:
                return text, requests
        raise AssertionError(f"{part} never finished.")


PARTS = ("", "/chart", "/moves", "/step", "/export")


def test_no_part_opens_before_the_hand_is_closed_or_to_a_stranger(app):
    reader = Reader(app, duel(*DEAL, *TURNS).logged)
    assert {reader.review(part).status for part in PARTS} == {403}
    reader.post("close")
    assert {reader.review(part).status for part in PARTS} == {200}
    assert {Visitor(app).get(reader.url(f"review{part}")).status for part in PARTS} == {403}


def test_slow_parts_come_in_pieces_and_names_stay_text(app):
    record, referee = random_game("3", 4, 12)
    reader = Reader(app, Record(replace(record.header, players=("Ann", "<i>Bob", "Cy"), me=0), record.lines))
    reader.post("close")
    (chart, pieces), (moves, more) = reader.patiently("/chart"), reader.patiently("/moves")
    assert min(pieces, more) > 1
    pages = reader.review().text + chart + moves + reader.review("/step?seat=1&step=2").text
    assert "&lt;i&gt;Bob" in pages
    assert "<i>Bob" not in pages
    assert " style=" not in pages
    assert codes(referee.piles[1]) in reader.review("/export").text


def test_odd_steps_and_seats(app):
    reader = Reader(app, view_of(random_game("3", 4, 5)[0], 0))
    reader.post("close")
    assert 'max="5" value="5"' in reader.review("/step?step=99").text
    assert 'max="5" value="0"' in reader.review("/step?step=x&by=-1").text
    assert [reader.review(f"/step?seat={seat}").status for seat in (0, 1, 9, -1)] == [200, 422, 422, 422]


@pytest.mark.parametrize("lines", [(), TURNS[1:2], (*DEAL, "Ann asks Bob for set 5: 5S", *TURNS)])
def test_empty_cardless_and_contradictory_hands_have_a_review(app, lines):
    reader = Reader(app, duel(*lines).logged)
    reader.post("close")
    assert {reader.review(part).status for part in (*PARTS, "/step?step=3")} == {200}
    assert "Export the review" in reader.patiently("/moves")[0]


@pytest.mark.parametrize("key", ["deck-head", "wheelbarrow"])
def test_a_seat_recalled_from_one_phones_log_saw_what_it_really_saw(key):
    game, recalled = game_named(key), 0
    for seed in range(25):
        header = Header(key, ("P1", "P2", "P3"), 2)
        referee, rng = game.referee(header, seed), Random(seed)
        record = Record(header).extended(referee.opening())
        while (seat := game.rules.standing(record).turn) is not None:
            record = record.extended(
                referee.answer(record, game.coach.play(view_of(record, seat), False, rng))
            )
        whole, alone = Review(mine(record)), Review(view_of(record, 0))
        for seat in set(alone.seats) - {0}:
            recalled += 1
            steps = len(whole.steps)
            assert set(alone.view(seat, steps).entries) == set(whole.view(seat, steps).entries)
    assert recalled >= 10


def test_one_wrong_count_is_named_and_costs_no_seat(monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_WEIGHED", 3)
    review = Review(read_record((ROOT / "tests/positions/review-one-slip.txt").read_text("utf-8")))
    assert review.seats == [0, 1, 2, 3]
    hands = {
        entry.seat: set(entry.cards) for entry in review.logged.entries if isinstance(entry, Holds | Shows)
    }
    false = [
        entry
        for entry in review.logged.entries
        if isinstance(entry, AskAll)
        and any(len(hands[seat] & set(entry.group.cards)) != count for seat, count in entry.counts)
    ]
    assert [slip.entry for slip in review.slips] == false != []
    assert [trail.clash for trail in map(review.trail, review.seats)] == [None] * 4
    assert ("least useful", review.horizon + 1) not in [(say(name), v.step) for name, v in review.extremes(0)]


def test_a_bold_win_is_not_the_least_useful_move():
    review = duel(*DEAL, *TURNS[:4], TURNS[-1])
    assert review.verdicts(0)[-1].worth < 0.01
    assert 5 not in [verdict.step for _, verdict in review.extremes(0)]


def test_a_false_fact_is_a_slip_and_a_true_one_takes_no_turn():
    review = duel(*DEAL, TURNS[0], "Ann knows Bob has 2H", "Ann knows Bob has AD", *TURNS[1:])
    assert [slip.turn for slip in review.slips] == [None]
    assert say(summary(review, review.trail(0))) == "You could have known after turn 5."
    assert review.turns_late(0) == 0


def test_turning_up_in_the_blind_form_is_nothing_that_the_other_could_have_known():
    record, referee = random_game("2 two-blind", 1, 2)
    record = record.extended(referee.answer(record, ToTurnUp(0)))
    review = Review(mine(record))
    assert [review.trail(seat).knew for seat in review.seats] == [None, None]


def test_part_of_a_hand_is_drawn_as_a_part():
    cards = {say(title): cards for title, cards in duel(DEAL[0], TURNS[0]).cards}
    assert (len(cards["Bob"]), cards["Bob"].count(None)) == (24, 23)
    assert "Bob: A♥, and 23 not known" in exported(duel(DEAL[0], TURNS[0]))


def test_at_a_rivals_seat_nobody_is_you_outside_the_coachs_words(app):
    reader = Reader(app, mine(played("deck-head 3").record))
    reader.post("close")
    for step in range(9):
        reply = reader.review(f"/step?seat=1&step={step}")
        told = re.sub("“.*?”", "", reply.text.split("</fieldset>")[1])
        assert not re.search(r"(?i)\byour?s?\b", told)


def progress(visitor):
    kept = ""
    for _ in range(50):
        reply = visitor.post("/progress", kept=kept, rate=1)
        kept = reply.all(r'data-kept="([^"]*)"')[0]
        if 'id="rating"' not in reply.text:
            return reply.words, kept
    raise AssertionError("The rating never finished.")


def test_progress_counts_wins_good_moves_and_late_turns(app, monkeypatch):
    # Ann can prove it after her third turn, and wastes two more before she declares.
    dawdling = ("Ann seeks 2H: Bob", "Bob seeks 5S: Ann", "Ann seeks 3H: Bob", "Bob seeks 6S: Ann")
    reader = Reader(app, duel(*DEAL, *TURNS[:-1], *dawdling, TURNS[-1]).logged)
    reader.post("close")
    reader.open_record(write_record(duel(*DEAL, TURNS[0], "Bob declares AD KD AC KC: right").logged))
    reader.post("close")
    reader.start()
    words, kept = progress(reader)
    assert "Bob 2 1" in words and "on average: 2.0" in words and re.search(r"won [1-3] of 6 2\b", words)
    monkeypatch.setattr(Review, "verdicts", None)
    assert reader.post("/progress", kept=f"junk;{kept}", rate=1).words == words
    assert "Finish a hand" in progress(Visitor(app))[0]


def test_progress_reads_the_hands_of_a_version_1_backup(app, monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_WEIGHED", 1)
    me = Visitor(app)
    me.post("/import", text=(ROOT / "tests/formats/backup-1.json").read_text("utf-8"))
    tables = app.extensions["companion"].store.latest(50)
    ended = [hand for table in tables for hand in table.hands if standing_of(table, hand).ended]
    assert len(re.findall(r": (?:won|lost)\b", progress(me)[0])) == len(ended) > 0
