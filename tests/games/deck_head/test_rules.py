"""Deck Head's rules, keypad, referee and coach."""

from random import Random

import pytest
from support import deck_head_oracle as oracle
from support.deck_head_oracle import FIRST, NAMES, view
from support.keypad_walk import Walk

from companion.cards import BY_CODE
from companion.errors import Illegal
from companion.games.deck_head import GAME
from companion.games.deck_head.deduction import rivals
from companion.games.deck_head.entries import Asks, Guesses
from companion.games.deck_head.moves import Ask, Guess
from companion.games.knowledge import Effort
from companion.games.records import read_entry, read_move, view_of
from companion.record import Header, Record
from companion.wording import say

WORN = ["Ann wears 9D", "Bob wears 7H", "Cy wears 3S", "Dee wears KS"]
rules, keypads, coach = GAME.rules, GAME.keypad, GAME.coach


@pytest.mark.parametrize(
    ("draft", "hint"),
    [
        ("P2 asks higher than P4 − P3", "No: 7 is not higher than 13 − 3 = 10."),
        ("P3 asks same colour as P4", "Yes: black against black."),
        ("P2 asks higher than P1", "Cy or Dee may answer."),
        ("P1 asks between P2 and P3", "Dee may answer."),
        ("P2 guesses 7H", "Right: Bob’s card is 7♥."),
        ("P1 guesses 9D", ""),
        ("P2 asks higher than ( P3", ""),
        ("P2 asks higher than 3", ""),
        ("P2 wears 7H", ""),
        (
            "P2 asks higher than P3 + 13",
            "The answer must be able to depend on every card in it, and Bob’s cannot matter.",
        ),
    ],
)
def test_hints(draft, hint):
    assert say(keypads.hint(view(WORN), draft) or "") == hint


def test_my_card_and_what_others_cross_off_never_reach_my_view():
    turns = ["Bob asks higher than Cy: yes", "Cy guesses 2D: wrong"]
    one = view(["Ann wears 9D", *WORN[1:], *turns, "Bob crosses off 9S 9H"])
    assert one == view(["Ann wears 4C", *WORN[1:], *turns, "Bob crosses off 4S"])
    rules.check(one, read_entry(GAME, one.header, "Bob wears 9D"))


@pytest.mark.parametrize(
    ("before", "text", "cause"),
    [
        ([], "Cy wears 7H", "7♥ is already Bob’s card"),
        ([], "Ann wears 2C", "cannot see your own"),
        ([], "Bob shows 7H", "until somebody has guessed right"),
        ([], "Bob crosses off 2C", "only for yourself"),
        ([], "note: he has the 7 of Hearts", "names Bob’s card"),
        ([], 'Cy asks "near ks?": no', "names Dee’s card"),
        (["Bob guesses 7H: right"], "Cy passes", "The hand is over"),
    ],
)
def test_refusals_in_play(before, text, cause):
    mine = view(WORN + before)
    with pytest.raises(Illegal, match=cause):
        rules.check(mine, read_entry(GAME, mine.header, text))


def test_turns_the_timer_and_the_next_deal():
    lines = ["Ann passes", "? Bob asks same suit as Cy: no", "note: hm", "Dee guesses 2C: wrong"]
    standing = rules.standing(view(lines, options="timer-30"))
    notes = {number: say(note) for number, note in standing.notes.items()}
    assert (standing.turn, standing.timer, notes) == (0, 30, {FIRST + 3: "It was Cy’s turn."})
    won = rules.standing(view([*lines, "Cy guesses 3S: right"], options="timer-30"))
    assert (won.turn, won.winners, won.timer, won.next_dealer) == (None, (2,), None, 0)


def test_what_rivals_know_is_what_their_own_views_prove():
    for seed in range(20):
        deal, turns = oracle.random_hand(seed, 5, 12)
        lines = oracle.wearing(deal, deal) + turns
        for seat, (mask,) in rivals.candidates(view(lines, 5), [BY_CODE[deal["Ann"]]]).items():
            theirs = oracle.deals([line for line in lines if line != lines[seat]], 5)
            assert mask == sum(1 << card for card in oracle.odds(theirs, [NAMES[seat]]))


def test_the_players_tab_counts_what_each_rival_has_left():
    mine = view([*WORN, "Bob asks higher than Ann: no"])
    known = GAME.deduction.deduce(mine, Effort.QUICK)
    told = [[say(each) for each in GAME.telling.about_player(mine, known, seat)] for seat in range(3)]
    assert told == [[], ["has 26–49 cards to choose from"], ["has 49 cards to choose from"]]


@pytest.mark.parametrize("players", [3, 4, 7, 10])
def test_computers_play_truthful_games_to_the_end(players):
    options = frozenset({"numbers", "inclusive-between"} if players % 2 else ())
    header = Header("deck-head", tuple(NAMES[:players]), 0, options=options)
    referee, rng = GAME.referee(header, players), Random(players)
    record = Record(header).extended(referee.opening())
    deal = {NAMES[entry.seat]: oracle.CARDS[entry.card] for entry in record.entries}
    while (turn := rules.standing(record).turn) is not None:
        move = coach.play(view_of(record, turn), turn % 2 == 0, rng)
        entries = referee.answer(record, move)
        assert oracle.holds(GAME.notation.write(entries[0], header), deal, bool(options))
        record = record.extended(entries)
        if len(entries) == 1:
            with pytest.raises(Illegal, match="turn"):
                referee.answer(record, move)
    assert GAME.deduction.deduce(view_of(record, None), Effort.QUICK).solved


def logged(move):
    return (
        Asks(move.seat, move.question, None)
        if isinstance(move, Ask)
        else Guesses(move.seat, move.card, False)
    )


def test_advice_is_three_legal_moves_that_open_the_keypad():
    for seed in range(24):
        players = 3 + seed % 4
        deal, turns = oracle.random_hand(seed, players, 2 * seed)
        mine = view(oracle.wearing(deal, NAMES[1 + (seed % 5 == 0) : players]) + turns, players)
        moves = coach.advise(mine)
        assert len({move.move for move in moves}) == 3
        assert [move.worth for move in moves] == pytest.approx(sorted((m.worth for m in moves), reverse=True))
        for move in moves:
            assert coach.weigh(mine, logged(move.move)) == move.worth
            sends = [key["send"] for key in Walk.on(mine, move.start, practice=True).keys if "send" in key]
            assert [read_move(GAME, mine.header.unnamed(), text) for text in sends] == [move.move]


def test_there_is_no_advice_once_the_hand_is_won():
    assert not coach.advise(view([*WORN, "Bob guesses 7H: right"]))
    assert coach.advise(view([*WORN, "? Bob guesses 7H: right"]))


def test_the_coach_prefers_the_question_that_gives_nothing_away():
    mine = view([*WORN, "Cy asks same colour as Dee: yes"], options="none")
    best = coach.advise(mine)[0]
    quiet, loud = (
        read_entry(GAME, mine.header, f"Ann asks same colour as {name}: ?") for name in ("Cy", "Bob")
    )
    assert best.worth >= coach.weigh(mine, quiet) > coach.weigh(mine, loud)
    assert "learns nothing" in say(best.why)


def test_the_coach_guesses_when_sure_and_when_a_rival_is():
    mine = [*WORN, "Ann asks same suit as Bob or Cy: no", "Ann asks same colour as Bob: yes"]
    assert isinstance(coach.advise(view(mine))[0].move, Ask)
    rival = ["Dee asks same suit as Cy: yes", "Dee asks equal to Cy + 10: yes"]
    hurried = coach.advise(view(mine + rival))[0]
    assert isinstance(hurried.move, Guess) and hurried.move.seat == 0
    assert "is down to about 1" in say(hurried.why)
    sure = coach.advise(view([*mine, "Ann asks equal to Bob + 2: yes"]))[0]
    assert (sure.move, sure.worth) == (Guess(0, BY_CODE["9D"]), 1)
