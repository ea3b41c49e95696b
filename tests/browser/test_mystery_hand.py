"""Whole games of Mystery Hand, logged on a phone by taps alone."""

import pytest
from support.mystery_games import table
from support.sitting import Sitting

from companion.cards import GROUPS, JOKER, SETS, code
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Ask, Seek
from companion.games.mystery_hand.moves import ToAsk
from companion.games.mystery_hand.referee import Referee
from companion.games.records import view_of


def test_four_players(server, new_phone):
    sitting = Sitting(new_phone(server), "4")
    sitting.log(sitting.telling_request())
    sitting.log(Ask(1, 2, SETS[4], None))
    assert sitting.shown() == set(map(code, sitting.possible()))
    sitting.phone.check_screen()
    sitting.play_to_the_end()
    sitting.phone.check_screen()


def test_seven_players_with_a_wrong_declaration(server, new_phone):
    sitting = Sitting(new_phone(server, dark=True), "7")
    while sitting.turn != 3:
        sitting.log(sitting.telling_request())
    sitting.declare(sitting.referee.piles[0][:4])
    assert sitting.phone.page.locator("#keypad .players .key:enabled").count() == 5
    sitting.phone.check_screen()
    for _ in range(7):  # Once round the table, past the player who is out.
        sitting.log(sitting.telling_request())
    assert sitting.shown() == set(map(code, sitting.possible()))


def test_the_sneak(server, new_phone):
    seed = next(
        seed
        for seed in range(99)
        if [JOKER in pile for pile in Referee(table("3 sneak"), seed).piles[:2]] == [True, True]
    )
    sitting = Sitting(new_phone(server), "3 sneak", seed)
    for seat, asked in ((0, 1), (1, 0)):
        group = next(
            group for group in SETS if len(set(group.cards) & set(sitting.referee.piles[asked])) == 1
        )
        faces = (*set(group.cards) & set(sitting.referee.piles[asked]), JOKER)
        sitting.log(Ask(seat, asked, group, 2, faces))
    sitting.play_to_the_end(tapping=False)


@pytest.mark.parametrize("form", ["two-seen", "two-chosen", "two-blind"])
def test_two_players(server, new_phone, form):
    sitting = Sitting(new_phone(server), f"2 {form}")
    sitting.phone.choose("odds")
    assert ("picked at random" in sitting.phone.text("#stage")) == (form == "two-chosen")
    if form == "two-seen":
        return sitting.play_to_the_end(tapping=False)
    if form == "two-chosen":  # From here on it is played as the seen form is.
        sitting.log(sitting.telling_request())
        assert sitting.shown() == set(map(code, sitting.possible()))
        return
    # Eight cards stay unseen until Ann turns up her own four.
    while sitting.turn != 0 or len(sitting.possible()) > 8:
        sitting.send(sitting.telling_request())
    sitting.catch_up()
    assert sitting.shown() == {code(card) for pile in sitting.referee.piles[2:] for card in pile}
    sitting.declare(sitting.truth)
    assert sitting.phone.text("#ending h2") == "You win."
    sitting.phone.tab("grid")
    assert sitting.phone.grid("certain") == set(map(code, sitting.truth))


def test_a_wrong_count_from_turn_3_is_found_and_repaired_at_turn_20(server, new_phone):
    sitting = Sitting(new_phone(server), "4")
    phone, piles = sitting.phone, sitting.referee.piles
    group = next(group for group in SETS if len(set(group.cards) & set(piles[3])) == 1)
    [card] = set(group.cards) & set(piles[3])
    for turn in range(1, 20):
        if turn == 3:
            assert sitting.turn == 2
            sitting.send(Ask(2, 3, group, 0))
            continue
        harmless = (
            entry
            for entry in (sitting.referee.answer(sitting.record, move)[0] for move in quiet_moves(sitting))
            if entry.count < 4 and GAME.deduction.fits(view_of(sitting.record.extended([entry]), 0))
        )
        sitting.send(next(harmless))
    sitting.catch_up()
    assert sitting.turn == 3 and not phone.page.locator("#conflict").count()
    phone.actor("P2")
    sitting.log(Seek(1, card, 3))
    assert phone.text("#conflict").startswith("No deal fits")
    assert sitting.shown() >= set(map(code, sitting.truth))
    phone.check_screen()
    phone.tap("#conflict .repair:has-text('Turn 3: if Dee’s count was 1')")
    phone.settled()
    assert not phone.page.locator("#conflict").count()
    sitting.record = sitting.record.replacing(7, Ask(2, 3, group, 1))
    assert sitting.shown() == set(map(code, sitting.possible()))


def quiet_moves(sitting):
    """Requests for runs, put to the player on the asker's left."""
    seat = sitting.turn
    for group in sitting.rng.sample(GROUPS[len(SETS) :], 44):
        if not set(group.cards) <= set(sitting.referee.piles[seat]):
            yield ToAsk(seat, (seat + 1) % 4, group)
