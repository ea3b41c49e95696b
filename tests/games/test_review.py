"""The review of a hand, on its own and as pages."""

import re
from dataclasses import replace
from random import Random

import pytest
from support import ROOT
from support.any_game import TABLES, battered, between_computers, dealt, header_of, played
from support.mystery_games import random_game, text_of
from support.visitor import Visitor

from companion.cards import GROUPS, codes
from companion.games import game_named
from companion.games import review as reviewing
from companion.games.knowledge import Effort
from companion.games.mystery_hand.entries import AskAll, Declare, Holds, Knows, Seek, Shows
from companion.games.mystery_hand.moves import ToAsk, ToTurnUp
from companion.games.protocol import Advice
from companion.games.records import read_record, view_of, write_record
from companion.games.review import Review
from companion.games.review.text import exported, judged, story, summary, who_knew_first
from companion.games.review.verdicts import Verdict
from companion.record import Header, Record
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


def told(review, seat=0):
    return [(say(title), verdict.step, say(remark)) for title, verdict, remark in story(review, seat)]


def test_the_story_tells_who_knew_first_my_best_move_and_the_win_that_i_passed_up():
    review = duel(*DEAL, *TURNS[:-1], "Ann seeks 2H: Bob", "Bob seeks 5S: Ann", TURNS[-1])
    assert say(who_knew_first(review)) == "You could have known first, after turn 5."
    assert told(review) == [
        ("Your best move", 5, "That solved it."),
        ("One thing you missed", 7, "There was a sure win: “Declare A♦ K♦ A♣ K♣.”"),
    ]


@pytest.mark.parametrize(
    ("lines", "sentence"),
    [
        ((*DEAL, *TURNS[:2]), "Nobody could have been sure of the answer."),
        ((DEAL[0], *TURNS[:2]), "You could not have been sure of the answer."),
        (TURNS[1:2], "Without the players’ cards, the log cannot show who could have known first."),
    ],
)
def test_nothing_is_said_of_players_whose_cards_are_not_known(lines, sentence):
    assert say(who_knew_first(duel(*lines))) == sentence


@pytest.mark.parametrize("seed", range(4))
def test_who_knew_first_is_whoever_is_first_solved_turn_by_turn(seed):
    record = between_computers(header_of("mystery-hand 3"), seed, 200)
    deduce = game_named("mystery-hand").deduction.deduce
    for turn in range(len(record.lines)):
        views = (view_of(record.first(3 + turn), seat) for seat in range(3))
        if seats := [view.header.me for view in views if deduce(view, Effort.POSSIBLE).solved]:
            break
    assert Review(record).first_to_know() == (turn, seats)


def test_the_move_that_solved_the_hand_is_the_best_and_is_not_held_against_a_gamble():
    review = Review(mine(between_computers(header_of("mystery-hand 4"), 3, 200), 3))
    step = review.knew(3)
    gamble, playing_on, _ = review.game.coach.advise(review.view(3, step - 1))
    assert gamble.gamble and 0 < gamble.worth - playing_on.worth < 0.02
    verdict = review.verdict(3, step)
    assert verdict.worth < 0.25 and verdict.choice == playing_on and not verdict.missed
    assert told(review, 3)[0] == ("Your best move", step, "That solved it.")


@pytest.mark.parametrize(
    ("made", "best", "words"),
    [
        (0.52, 0.53, "as good"),
        (0.97, 0.985, "as good"),
        (0.5, 0.54, "close"),
        (0.95, 0.99, "close"),
        (0.5, 0.7, "better"),
    ],
)
def test_a_close_choice_does_not_read_as_a_blunder(made, best, words):
    verdict = Verdict(1, made, Advice(None, "Ask", "", None, best))
    assert words in say(judged(verdict)) and verdict.missed == (words == "better")


def test_a_wrong_declaration_that_leaves_one_answer_solves_nothing():
    record, referee = random_game("3", 1, 0)
    truth, decoy = referee.piles[3], referee.piles[1][0]
    facts = [Knows(0, 1, referee.piles[1][1:], "all", 0), Knows(0, 2, referee.piles[2], "all", 0)]
    facts += [Seek(seat, card, None) for seat, card in zip((1, 2, 1), truth, strict=False)]
    review = Review(mine(record.extended([*facts, Declare(0, tuple(sorted((*truth[:3], decoy))), False)])))
    assert review.knew(0) == 6 and review.first_to_know() is None
    assert "Your best move" not in [title for title, _, _ in told(review)]


@pytest.mark.parametrize(("move", "knew"), [("punctures", True), ("swaps for the mystery", False)])
def test_a_centre_card_that_was_swapped_after_my_look_was_not_known(move, knew):
    deal = "game: wheelbarrow\nplayers: Ann, Bob\nme: Ann\nAnn holds QH TH 3C\nwheelbarrow: KS KD 9H 8H 2S"
    turns = f"Ann peeks: JH\nBob punctures\nAnn punctures\nBob {move}"
    review = Review(read_record(f"{deal}\n{turns}\nmystery: {'JH' if knew else '4D'}"))
    assert review.knew(0) == (1 if knew else None)


def test_in_the_blind_form_knowing_the_eight_is_knowing():
    header = header_of("mystery-hand 2 two-blind")
    game, record, referee = dealt(header, 2)
    sure, turn, late = None, 0, 2
    # P1 seeks nothing new, and P2 follows the coach but lets two certain wins go by.
    while (seat := game.rules.standing(record).turn) is not None:
        view = view_of(record, seat)
        idle = ToAsk(seat, 1 - seat, next(g for g in GROUPS if not set(g.cards) <= set(referee.piles[seat])))
        best = game.coach.advise(view)[0] if seat else None
        certain = best is not None and best.worth == 1
        if certain and sure is None:
            sure = turn - 1
        move = best.move if best and not (certain and late) else idle
        late -= bool(certain and late)
        record, turn = record.extended(referee.answer(record, move)), turn + 1
    review = Review(mine(record, 1))
    assert say(summary(review, review.trail(1))) == f"You could have known after turn {sure}."
    assert (review.winners, review.turns_late(1)) == ((1,), 2)


def test_a_long_hand_is_charted_coarsely_but_the_proof_is_placed_exactly(monkeypatch):
    monkeypatch.setattr(reviewing, "MAX_CHARTED", 2)
    trail = duel(*DEAL, *TURNS).trail(0)
    assert ([step for step, _ in trail.counts], trail.knew) == ([0, 3, 6], 5)


def test_cards_entered_late_count_from_the_deal():
    assert duel(*TURNS[:3], *DEAL, *TURNS[3:]).trail(0) == duel(*DEAL, *TURNS).trail(0)


def test_a_clash_that_the_known_cards_do_not_settle_is_named_and_left_out():
    review = duel(DEAL[0], TURNS[0], TURNS[1], "Ann seeks AH: nobody", TURNS[3])
    assert [(slip.turn, slip.certain) for slip in review.slips if slip.turn] == [(1, False), (3, False)]
    assert (
        say(summary(review, review.trail(0)))
        == "Without the turns in doubt, the log cannot show what you knew."
    )
    assert review.verdicts(0) == []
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


PARTS = ("", "/first", "/chart", "/moves", "/step", "/export")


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
    assert 'id="moves"' in reader.patiently("/moves")[0]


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
    assert review.horizon + 1 not in [each.step for each in review.verdicts(0) if each.missed]


def test_a_bold_win_is_no_miss():
    review = duel(*DEAL, *TURNS[:4], TURNS[-1])
    assert review.verdicts(0)[-1].worth < 0.01
    assert told(review)[0] == ("Your best move", 5, "That won the hand.")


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
