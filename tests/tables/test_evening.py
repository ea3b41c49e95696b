"""Ending a hand, closing it and going on to the next."""

import pytest
from support.sample_hand import BOBS_HAND, CY_WINS, HAND, NAMES, TURN
from support.visitor import Visitor, seated


def test_next_hand_keeps_seats_and_rules_and_the_winner_deals(app):
    ann, bob = seated(app, 2, choice="sneak", level="notebook")
    assert ann.post("next", hand=1).status == 422
    ann.log(HAND, CY_WINS)
    ann.post("next", hand=1)
    bob.post("next", hand=1)
    export = bob.get("export").text
    assert "dealer: Cy" in export and "variants: sneak" in export and bob.record() == []
    assert bob.board().facts["hand"] == 2 and "Notebook" in bob.get("table").words
    assert "Ann 1 0 Bob 1 0 Cy 1 1" in bob.get("table").words
    assert len(ann.record(hand=1)) == 2


def test_a_win_shows_the_cards_the_score_and_the_next_dealer(ann):
    words = ann.log(CY_WINS, playing=1).words.replace("\ufe0e", "")
    assert "Cy wins. 9♠5♦K♦2♣" in words and "Ann 0 Bob 0 Cy 1 Dee 0 Next hand: Cy deals" in words


def test_revealing_the_mystery_hand_ends_it(ann):
    words = ann.log(TURN, "mystery: 2C 5D 9S KD", playing=1).words
    assert "Nobody won" in words and "Next hand" in words and "Look for a wrong answer" in words
    assert ann.post("next").status == 303 and "dealer: Dee" in ann.get("export", hand=2).text


@pytest.mark.parametrize("game", ["mystery-hand", "deck-head", "wheelbarrow"])
def test_an_abandoned_hand_says_so_and_does_not_move_the_deal(app, game):
    ann, bob = seated(app, 2, game=game, dealer=2)
    ann.post("next", abandon="")
    assert "dealer: Cy" in bob.get("export").text
    words = bob.board("result", hand=1).words
    assert "Hand 1 was abandoned." in words and "Present hand" in words
    assert "Abandoned" in bob.get("table").words


def test_somebody_sitting_out_can_neither_abandon_nor_change_the_hand(app):
    ann, bob = seated(app, 2)
    ann.post("setup", name=["Ann", "Cy", "Dee"])
    assert bob.post("next", abandon="").status == bob.post("setup", name=NAMES).status == 422
    assert "Abandon this hand" not in bob.get("table").words


def test_the_table_page_leads_with_the_score_and_who_pays_whom(app):
    ann = Visitor(app).start(NAMES[:3], "wheelbarrow", **{"amount-stake": 5})
    for winner in ("P1", "P1", "P2"):
        ann.log(f"winner: {winner}")
        ann.post("next")
    page = ann.get("table")
    assert page.all("<h2>([^<]+)")[0] == "Score" and "To settle up Cy pays 15 to Ann. Correct" in page.words


def test_a_late_write_lands_in_its_own_hand(app):
    ann = Visitor(app).start()
    ann.log(CY_WINS)
    ann.post("next", hand=1)
    assert ann.write("add", hand=1, text=HAND).facts["hand"] == 2
    assert (len(ann.record(hand=1)), ann.record()) == (2, [])


def test_players_and_the_game_change_between_hands(app):
    ann, bob = seated(app, 2)
    ann.log(TURN)
    change = {"game": "deck-head", "name": ["Cy", "Eve", "Ann"]}
    assert "still being played" in ann.post("setup", **change).words
    ann.log(CY_WINS)
    assert ann.post("setup", **change).status == 303
    assert (ann.board().facts["seat"], ann.board().facts["game"].split()[0]) == (2, "deck-head")
    assert bob.board().facts["seat"] is None
    assert bob.write("add", text="P1 wears QH").status == 422
    assert "Eve 0 0" in ann.get("table").words


def test_only_the_host_overrules_a_result(app):
    ann, bob = seated(app, 2, game="wheelbarrow")
    assert "Only the host" in bob.write("add", text="winner: P2").text
    ann.log("winner: P3")
    assert "Only the host" in bob.write("delete", target=bob.entry_ids()[0]).text


def test_a_hand_can_be_abandoned_without_a_second_phone_and_stays_sealed(app):
    ann, bob = seated(app, 2)
    ann.log(TURN)
    assert ann.post("next", abandon="").status == 303
    assert "Ann abandoned hand 1" in bob.board().words and bob.record() == []
    assert len(ann.record(hand=1)) == 1 and ann.get("export", hand=1, whole=1).status == 403


def test_setting_up_after_a_hand_won_by_a_ruling_keeps_that_hand(app):
    ann = Visitor(app).start(game="wheelbarrow")
    ann.log("winner: P2")
    ann.post("setup", game="wheelbarrow", name=NAMES[:3])
    assert ann.board().facts["hand"] == 2 and "Bob 1 1" in ann.get("table").words


def test_a_set_up_form_from_an_earlier_hand_clears_nothing(app):
    ann, bob = seated(app, 2)
    ann.log(CY_WINS)
    ann.post("next")
    ann.log(HAND)
    assert bob.post("setup", hand=1, name=NAMES[:3]).status == 422
    assert len(ann.record()) == 1


def test_a_correction_that_crosses_the_win_deals_no_new_hand(ann):
    ann.log(CY_WINS)
    assert "ended meanwhile" in ann.post("setup", name=NAMES[::-1], correcting="").words
    assert ann.board().facts["hand"] == 1


def test_correcting_a_name_in_the_set_up_keeps_the_seat_and_its_cards(app):
    ann = Visitor(app).start(["Anm", *NAMES[1:]])
    ann.log(HAND)
    ann.post("setup", name=NAMES)
    assert ann.record() == [HAND.replace("P1", "Ann")]


def test_a_right_declaration_opens_nothing_and_closing_takes_two_phones(app):
    ann, bob = seated(app, 2)
    bob.log(BOBS_HAND)
    ann.log("P1 declares 2D 8D 9S KD: right")
    for step in (
        lambda: None,
        lambda: ann.post("close"),
        lambda: ann.post("close"),
        lambda: ann.post("next"),
    ):
        step()
        assert ann.get("export", hand=1, whole=1).status == ann.get("review", hand=1).status == 403
    bob.post("close", hand=1, keep="")
    bob.post("close", hand=1)
    assert ann.get("export", hand=1, whole=1).status == 403
    ann.post("close", hand=1)
    ann.post("close", hand=1, keep="")
    assert ann.record(hand=1, whole=1)[0] == BOBS_HAND.replace("P2", "Bob")


def test_leaving_a_player_out_of_the_next_hand_does_not_open_the_last(app):
    ann, bob = seated(app, 2)
    bob.log(BOBS_HAND)
    ann.log("P1 declares 2D 8D 9S KD: right")
    assert ann.post("setup", name=["Ann", "Cy", "Dee"]).status == 303
    ann.post("close", hand=1)
    assert ann.get("export", hand=1, whole=1).status == 403
