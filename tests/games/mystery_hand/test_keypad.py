"""What the taps of Mystery Hand's keypad send, and how many they are."""

from random import Random
from statistics import mean

import pytest
from support.any_game import between_computers
from support.keypad_walk import Walk, as_sent
from support.mystery_games import TABLES, random_game, table, view
from support.mystery_taps import taps_for, walked_turns

from companion.cards import BY_CODE, code
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Ask, Passes, Reveal, Shows, TurnsUp
from companion.games.records import read_entry, view_of
from companion.record import seat_word

HAND = "Ann holds AS 2S 3S 4S 5H 6H 7H 9D TD JC QC KC"
SNEAKY = "Ann holds AS 2S 3S 4S 5H 6H 7H 9D TD JC JK JK"
TWENTY_TWO = "Ann holds AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AH 2H 3H 4H 5H 6H 7H 8H 9H"
BOB_OUT = "Bob declares 2C 5D 9H KD: wrong"
KIND = "4 of a kind"


def walk(log, actor=None):
    """The keypad at the start of a turn, with any cards that it asks for put off."""
    taps = Walk.on(log)
    while "Later" in taps.labels:
        taps.tap("Later")
    return taps.turn_of(actor or taps.actor)


@pytest.mark.parametrize(
    ("spec", "lines", "actor", "taps", "sent"),
    [
        ("4", [HAND], "P2", "P3|♦|4–7|2", "P2 asks P3 for 4D-7D: 2"),
        ("4", [HAND], "P2", "P4|Back|P3|♣|♦|5–8|Back|4–7|2", "P2 asks P3 for 4D-7D: 2"),
        ("4", [HAND], "P2", f"P3|{KIND}|10|I missed it", "P2 asks P3 for set T: ?"),
        ("4", [HAND], "P2", "P3|5–8|4–7|♦|2", "P2 asks P3 for 4D-7D: 2"),
        ("4", [HAND], "P2", f"P3|4–7|{KIND}|♦|4–7|2", "P2 asks P3 for 4D-7D: 2"),
        ("4", [HAND], "P2", "For one card|K|♠|P4", "P2 seeks KS: P4"),
        ("4", [HAND], "P2", "For one card|♠|K|P4", "P2 seeks KS: P4"),
        ("4", [HAND], "P2", "Everyone|♣|One card|K|P1", "P2 seeks KC: P1"),
        ("4", [HAND], "P1", "For one card|♠|K|Nobody", "P1 seeks KS: nobody"),
        ("4", [HAND], "P2", "P1|♥|4–7|3", "P2 asks P1 for 4H-7H: 5H 6H 7H"),
        ("4", [HAND], "P2", f"P1|{KIND}|8|0", "P2 asks P1 for set 8: 0"),
        ("4", [HAND], "P2", "P1|♥|4–7|2|4H|5H", "P2 asks P1 for 4H-7H: 4H 5H"),
        ("4", [], "P2", "P1|♥|J–A|1|AH", "P2 asks P1 for JH-AH: AH"),
        ("4", [HAND], "P1", "P2|♦|4–7|2|6D|4D", "P1 asks P2 for 4D-7D: 4D 6D"),
        ("4", [HAND], "P1", "P2|♦|4–7|4", "P1 asks P2 for 4D-7D: 4D 5D 6D 7D"),
        ("4", [HAND], "P1", "P2|♦|4–7|2|I did not see which", "P1 asks P2 for 4D-7D: 2"),
        ("4", [HAND], "P1", "P2|♦|9–Q|1|9D", "P1 asks P2 for 9D-QD: 9D"),
        ("4", [HAND], "P3", "Everyone|♦|9–Q|1|0", "P3 asks everyone for 9D-QD: P1 2, P4 1"),
        ("4", [HAND], "P3", "Everyone|♦|9–Q|I missed it|0", "P3 asks everyone for 9D-QD: P1 2, P4 ?"),
        ("4", [HAND], "P3", "Everyone|♦|9–Q|2|Back|0|1", "P3 asks everyone for 9D-QD: P1 2, P2 1"),
        ("4", [HAND], "P1", "Everyone|♦|9–Q|The rest had none", "P1 asks everyone for 9D-QD: nobody"),
        (
            "4",
            [HAND, "Ann declares 2C 5D 9H KD: wrong"],
            "P3",
            "Everyone|♦|9–Q|0|0",
            "P3 asks everyone for 9D-QD: nobody",
        ),
        ("4", [HAND], "P2", "Declares|2C|5D|9H|KD|Wrong", "P2 declares 2C 5D 9H KD: wrong"),
        ("4", [HAND], "P2", "More|Mystery hand|2C|5D|9H|KD|Save", "mystery: 2C 5D 9H KD"),
        ("4 sneak", [SNEAKY], "P2", f"P1|{KIND}|5|2", "P2 asks P1 for set 5: 5H JK"),
        ("4 sneak", [SNEAKY], "P2", f"P1|{KIND}|8|2", "P2 asks P1 for set 8: JK JK"),
        ("4 sneak", [SNEAKY], "P2", f"P3|{KIND}|8|6", "P2 asks P3 for set 8: 6"),
        ("4 sneak", [], "P1", f"P3|{KIND}|8|2|JK|8D", "P1 asks P3 for set 8: 8D JK"),
        ("4 sneak", [SNEAKY, "Ann seeks 8D: Bob"], "P2", "More|Face-up cards|8C|9C|Save", "face up: 8C 9C"),
        ("2 two-blind", [TWENTY_TWO], "P2", f"P1|{KIND}|5|2", "P2 asks P1 for set 5: 5S 5H"),
        ("2 two-blind", [TWENTY_TWO], "P1", f"P2|{KIND}|5|1|5D", "P1 asks P2 for set 5: 5D"),
        ("2 two-blind", [TWENTY_TWO], "P2", "Declares|AC|2C|3C|4C|Save", "P2 turns up AC 2C 3C 4C"),
        (
            "2 two-blind",
            [TWENTY_TWO, "Ann turns up AC 2C 3C 4C"],
            None,
            "Declare|AD|2D|3D|4D|Right",
            "P1 declares AD 2D 3D 4D: right",
        ),
        (
            "4 +declare-after-request",
            ["Ann seeks 8D: Bob"],
            None,
            "Declares|P1|AD|2D|3D|4D|Right",
            "P1 declares AD 2D 3D 4D: right",
        ),
    ],
)
def test_taps(spec, lines, actor, taps, sent):
    log = view(spec, *lines)
    unnamed = log.header.unnamed()
    *_, spelled_out = GAME.notation.spell_out([*log.entries, read_entry(GAME, unnamed, sent)])
    (line,) = walk(log, actor).tap(*taps.split("|")).lines
    assert read_entry(GAME, unnamed, line) == spelled_out


def test_a_name_answers_whom_and_leaves_the_asker_as_they_are():
    taps = walk(view("4", HAND), "P2")
    assert taps.screen["sentence"] == "P2 asks [whom?]" and "P2" not in taps.labels
    assert taps.tap("P3").screen["sentence"] == "P2 asks P3 for [which cards?]"
    assert taps.tap("♦", "4–7").screen["lit"] == ["4D", "5D", "6D", "7D"]


@pytest.mark.parametrize("spec", ["3", "4", "8", "4 sneak +jokers-for-everyone"])
def test_the_digits_are_in_one_place_whoever_asks_whom(spec):
    found = set()
    for actor, whom in (("P2", "P3"), ("P2", "P1"), ("P1", "P2"), ("P2", "Everyone"), ("P1", "Everyone")):
        rows = walk(view(spec), actor).tap(whom, "♦", "4–7").screen["rows"]
        found.add((len(rows), *(key["label"] for key in rows[1]["keys"])))
    assert len(found) == 1


def test_a_count_that_reaches_four_saves_nothing_until_everyone_has_answered():
    taps = walk(view("4", HAND), "P3").tap("Everyone", "♦", "9–Q", "2")
    assert not taps.lines
    assert (
        taps.tap("1").screen["said"] == "That makes 5 cards, and there are only 4. Count again, or go back."
    )
    assert taps.tap("0").lines == ["P3 asks everyone for 9D-QD: P1 2, P4 2"]


def test_a_thirteenth_card_says_what_to_do():
    taps = Walk.on(view("4")).tap(*HAND.split()[2:], "8C")
    assert taps.screen["said"] == "That is 12 already. Tap a gold card to take it back."
    assert taps.tap("KC", "8C", "Save").sent.endswith("QC 8C")


def test_the_deal_is_asked_for_first_and_can_wait():
    taps = Walk.on(view("7"))
    assert taps.screen["sentence"] == "Tap your 6 cards"
    assert taps.tap("Later").screen["sentence"] == "Tap the 6 face-up cards"
    assert taps.tap("Later").step == "turn"
    assert taps.tap("More", "My hand").screen["sentence"] == "Tap your 6 cards"
    assert Walk.on(view("2 two-seen", TWENTY_TWO)).screen["sentence"] == "Tap the four that you set aside"
    assert Walk.on(view("7", "Bob seeks 8D: Cy")).screen["sentence"] == "Tap your 6 cards"


def test_an_exposed_hand_is_asked_for_with_the_cards_already_seen():
    taps = Walk.on(view("4", HAND, "Ann seeks 8D: Bob", BOB_OUT))
    assert taps.picked == ["8D"]
    assert [key["style"] for key in taps.keys if key["label"] == "AS"] == ["card unlikely"]
    assert "P2" not in taps.tap("Later").labels and "P2’s hand" in taps.tap("More").labels


def test_entering_a_request_again_keeps_who_was_out_and_goes_back_to_its_start():
    log = view("4", "Cy asks everyone for set 5: Ann 1, Dee ?, Bob out")
    opened = lambda: Walk.on(log.first(0), GAME.keypad.reopen(log.first(0), log.entries[0]), changing=True)  # noqa: E731
    assert opened().tap("I missed it", "2").sent == "P3 asks everyone for set 5: P1 2, P4 ?, P2 out"
    assert opened().tap("Back", "Back", "P4", "♦", "4–7", "1").sent == "P3 asks P4 for 4D-7D: 1"


def test_only_the_asker_is_invited_to_add_faces():
    invited = [view("4", "Bob asks Cy for set 5: 2", seat=seat) for seat in range(4)]
    assert [bool(GAME.keypad.lacking(log, log.entries[0])) for log in invited] == [
        False,
        True,
        False,
        False,
    ]


def test_practice_says_why_a_request_is_not_allowed():
    taps = Walk.on(view("4", HAND), practice=True)
    assert taps.tap("P2", "♠", "A–4").screen["said"] == "You hold AS 2S 3S 4S, so you may not ask for that."
    assert "5" not in taps.tap("Back", "For one card", "♥").labels
    assert taps.tap("Back", "P2", "♥", "A–4").lines == ["P1 asks P2 for AH-4H"]
    assert not taps.labels


def test_a_request_to_one_player_takes_four_taps_and_a_turn_about_five():
    turns = [turn for seed in range(6) for turn in walked_turns(between_computers(table("4"), seed, 200))]
    assert mean(walk.taps for _, walk in turns) <= 5
    others = (walk for entry, walk in turns if isinstance(entry, Ask) and entry.seat != 0)
    assert {walk.taps for walk in others} == {4}


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("spec", TABLES)
def test_a_whole_hand_is_logged_with_no_server_and_the_keypad_agrees_with_the_rules(spec):
    for seed in range(2):
        whole = view_of(random_game(spec, seed, turns=40, rash=0.08)[0], 0)
        taps, unnamed = Walk.on(whole.first(0)), whole.header.unnamed()
        for index, entry in enumerate(whole.entries):
            if isinstance(entry, Reveal | Passes):
                taps = Walk.on(whole.first(index + 1))
                continue
            if isinstance(entry, Shows | TurnsUp):
                way_in = f"{seat_word(entry.seat)}’s {'hand' if isinstance(entry, Shows) else 'four'}"
                taps.tap(*{"pile": [], "turn": ["Declares"], "ended": [way_in]}[taps.step])
                taps.tap(*[seat_word(entry.seat)] * (taps.step == "who-declares"))
                taps.tap(*taps.picked).tap(*map(code, entry.cards), "Save")
            else:
                taps.tap(*["Later"] * (taps.screen["place"].get("line", "").endswith("shows")))
                taps.tap(*taps_for(entry, whole.first(index)))
            assert read_entry(GAME, unnamed, taps.sent) == entry
            truth = as_sent(GAME.keypad.position(whole.first(index + 1)))
            position = taps.position
            assert position["over"] == truth["over"]
            if not truth["over"]:
                for name in ("turn", "playing", "deciding", "bound"):
                    assert position[name] == truth[name]
                assert sorted(position["asked"]) == truth["asked"]


@pytest.mark.parametrize("spec", ["3", "8 sneak +declare-after-request", "2 two-blind"])
def test_every_screen_but_the_deck_has_three_rows_at_most(spec):
    rng = Random(spec)
    taps = walk(view(spec))
    for _ in range(400):
        spans = [
            3 if "whole" in (style := row.get("style", "")) else 1 + ("tall" in style)
            for row in taps.screen["rows"]
        ]
        assert sum(spans) <= 3
        taps = taps.tap(rng.choice(taps.labels)) if taps.labels else walk(view(spec))


@pytest.mark.parametrize(
    ("spec", "lines", "taps", "actor"),
    [
        ("4", [], f"P3|{KIND}|8|4", "P2"),
        ("4", [], f"Everyone|{KIND}|8|1|3", "P2"),
        ("4", [], f"P3|{KIND}|8|I missed it", "P3"),
        ("4", ["Bob asks Cy for set 8: 4"], f"P3|{KIND}|8|4", "P3"),
        ("4", ["Bob asks Dee for set 8: 0"], f"P3|{KIND}|8|4", "P2"),
        ("4", ["Bob asks everyone for set 8: Cy 4"], f"Everyone|{KIND}|8|4|0", "P3"),
        ("4", ["Cy declares 2C 5D 9H KD: wrong"], f"P4|{KIND}|8|3", "P4"),
        ("4 +extra-turn-only-for-everyone", [], f"P3|{KIND}|8|4", "P3"),
        ("4", [], "P3|♦|4–7|4|P3|♦|4–7|4", "P3"),
    ],
)
def test_four_cards_shown_keep_the_turn_before_the_server_says_so(spec, lines, taps, actor):
    assert walk(view(spec, HAND, *lines), "P2").tap(*taps.split("|")).actor == actor


def test_the_panel_holds_no_deduction_unless_it_is_given_some():
    log = view("4", "Ann seeks 8D: nobody")
    assert GAME.keypad.panel(log, None)["found"] == ()
    assert GAME.keypad.panel(log, GAME.deduction.deduce(log, Effort.POSSIBLE))["found"] == (BY_CODE["8D"],)
