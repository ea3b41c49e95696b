"""The coach of Deck Head: when it guesses, and the reasons that it gives."""

import re
from itertools import islice

import pytest
from support import deck_head_oracle as oracle
from support.any_game import computer_moves, dealt, header_of

from companion.cards import DECK, cards_in
from companion.games.deck_head import GAME, coach
from companion.games.deck_head.coach import question_menu
from companion.games.deck_head.coach.pace import alike
from companion.games.deck_head.coach.race import Race
from companion.games.deck_head.moves import Ask, Guess
from companion.games.records import view_of
from companion.wording import say

pytestmark = pytest.mark.teaching


@pytest.mark.parametrize("other", [0, 19, 51])
def test_the_cards_that_no_question_tells_apart(other):
    def answers(card):
        red = card // 13 in (1, 2)
        higher, lower = card % 13 > other % 13, card % 13 < other % 13
        return red == (other // 13 in (1, 2)), card // 13 == other // 13, higher, lower

    for card in DECK:
        like = [each for each in DECK if answers(each) == answers(card)]
        assert list(cards_in(alike(other, False)[card])) == like
        assert list(cards_in(alike(other, True)[card])) == [each for each in like if each % 13 == card % 13]


@pytest.mark.slow
def test_three_coached_players_do_not_go_on_guessing_while_a_question_would_halve_their_cards():
    header, chances = header_of("deck-head 3"), 0
    for seed in range(60):
        before, running = dealt(header, seed).record, [0, 0, 0]
        for move, after in computer_moves(header, seed, strong=True):
            race = Race(view_of(before, move.seat))
            size, questions = len(race.odds), question_menu.usual(header, [*race.visible])
            could = size >= 12 and any(0.4 <= race.yes(each).bit_count() / size <= 0.6 for each in questions)
            running[move.seat] = running[move.seat] + 1 if could and isinstance(move, Guess) else 0
            assert running[move.seat] <= 3, seed
            before, chances = after, chances + could
    assert chances > 100


def test_a_guess_from_many_cards_says_whom_a_question_would_help():
    header, explained = header_of("deck-head 3"), 0
    for seed in range(25):
        for _, record in islice(computer_moves(header, seed), 2, 9):
            if (seat := GAME.rules.standing(record).turn) is None:
                break
            view = view_of(record, seat)
            race, best = Race(view), coach.advise(view)[0]
            if helped := re.match(r"Best because asking would help P(\d) too", say(best.why)):
                rival = int(helped[1]) - 1
                telling = (each for each in question_menu.usual(header, [rival]) if race.splits(each))
                assert isinstance(best.move, Guess)
                assert any(race.sizes_after(each)[rival] != race.sizes[rival] for each in telling)
                explained += len(race.odds) >= 12
    assert explained > 5


def test_a_guess_from_many_cards_says_when_the_questions_have_run_out():
    lines = ["Bob wears AH", "Cy wears KD", "Ann asks same colour as Bob: no"]
    lines += ["Ann asks higher than Bob: yes", "Ann asks lower than Cy: yes"]
    why = say(coach.advise(oracle.view(lines, 3, options="timer-30"))[0].why)
    assert "With three players they soon run out. With 22 cards left" in why
    assert isinstance(coach.advise(oracle.view(lines, 3, options="numbers"))[0].move, Ask)


def test_a_question_that_narrows_less_says_why_it_comes_first():
    explained = 0
    for seed in range(25):
        for _, record in islice(computer_moves(header_of("deck-head 4"), seed), 2, 8, 2):
            if (seat := GAME.rules.standing(record).turn) is None:
                break
            view = view_of(record, seat)
            race, (best, *rest) = Race(view), coach.advise(view)
            size = len(race.odds)
            uneven = {
                each.move: abs(size - 2 * race.yes(each.move.question).bit_count())
                for each in (best, *rest)
                if isinstance(each.move, Ask)
            }
            if best.move in uneven and uneven[best.move] > min(uneven.values()):
                lead = say(best.why).partition(".")[0]
                assert lead.startswith("Best because") and "narrows" not in lead
                explained += lead == "Best because it helps your rivals less"
    assert explained > 5
