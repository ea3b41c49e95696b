"""What the taps of Mystery Hand's keypad send, and how many they are."""

import pytest
from support.keypad_walk import Walk, reachable
from support.mystery_games import TABLES, random_game, view

from companion.cards import BY_CODE
from companion.games.keypad import Start
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.records import read_entry, view_of
from companion.record import Record
from companion.wording import say

HAND = "Ann holds AS 2S 3S 4S 5H 6H 7H 9D TD JC QC KC"
SNEAKY = "Ann holds AS 2S 3S 4S 5H 6H 7H 9D TD JC JK JK"
TWENTY_TWO = "Ann holds AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AH 2H 3H 4H 5H 6H 7H 8H 9H"
BOB_OUT = "Bob declares 2C 5D 9H KD: wrong"


def walk(log, actor=None, practice=False):
    keypad = GAME.keypad.build(log, practice)
    return Walk(keypad, actor and Start(keypad.turn, {"actor": actor}))


@pytest.mark.parametrize(
    ("spec", "lines", "actor", "taps", "sent"),
    [
        ("4", [HAND], "P2", "P3|♦|4–7|2", "P2 asks P3 for 4D-7D: 2"),
        ("4", [HAND], "P2", "P3|Set|10|?", "P2 asks P3 for set T: ?"),
        ("4", [HAND], "P2", "Seek|♠|K|P4", "P2 seeks KS: P4"),
        ("4", [HAND], "P2", "Seek|♣|K|P1", "P2 seeks KC: P1"),
        ("4", [HAND], "P1", "Seek|♠|K|Nobody", "P1 seeks KS: nobody"),
        ("4", [HAND], "P2", "P1|♥|4–7|Show 5H 6H 7H", "P2 asks P1 for 4H-7H: 5H 6H 7H"),
        ("4", [HAND], "P2", "P1|Set|8|I have none", "P2 asks P1 for set 8: 0"),
        ("4", [HAND], "P2", "P1|♥|4–7|Something else|4H|5H|Save", "P2 asks P1 for 4H-7H: 4H 5H"),
        ("4", [], "P2", "P1|♥|J–A|AH|Save", "P2 asks P1 for JH-AH: AH"),
        ("4", [HAND], "P1", "P2|♦|4–7|6D|4D|Save", "P1 asks P2 for 4D-7D: 4D 6D"),
        ("4", [HAND], "P1", "P2|♦|4–7|4D|5D|6D|7D", "P1 asks P2 for 4D-7D: 4D 5D 6D 7D"),
        ("4", [HAND], "P1", "P2|♦|4–7|None", "P1 asks P2 for 4D-7D: 0"),
        ("4", [HAND], "P3", "Everyone|♦|9–Q|P4|P4|Save", "P3 asks everyone for 9D-QD: P1 2, P4 2"),
        ("4", [HAND], "P1", "Everyone|♦|9–Q|Save", "P1 asks everyone for 9D-QD: nobody"),
        (
            "4",
            [HAND, "Ann declares 2C 5D 9H KD: wrong"],
            "P3",
            "Everyone|♦|9–Q|Save",
            "P3 asks everyone for 9D-QD: nobody",
        ),
        ("4", [HAND], "P2", "Declare|2C|5D|9H|KD|Wrong", "P2 declares 2C 5D 9H KD: wrong"),
        ("4", [HAND], "P2", "More|Mystery hand|2C|5D|9H|KD|Save", "mystery: 2C 5D 9H KD"),
        ("4 sneak", [SNEAKY], "P2", "P1|Set|5|+ a joker", "P2 asks P1 for set 5: 5H JK"),
        ("4 sneak", [SNEAKY], "P2", "P1|Set|8|+ both jokers", "P2 asks P1 for set 8: JK JK"),
        ("4 sneak", [SNEAKY], "P2", "P3|Set|8|6", "P2 asks P3 for set 8: 6"),
        ("4 sneak", [], "P1", "P3|Set|8|JK|8D|Save", "P1 asks P3 for set 8: 8D JK"),
        ("4 sneak", [SNEAKY, "Ann seeks 8D: Bob"], "P2", "More|Face-up cards|8C|9C|Save", "face up: 8C 9C"),
        ("2 two-blind", [TWENTY_TWO], "P2", "Set|5|Show 5S 5H", "P2 asks P1 for set 5: 5S 5H"),
        ("2 two-blind", [TWENTY_TWO], "P1", "Set|5|5D|Save", "P1 asks P2 for set 5: 5D"),
        ("2 two-blind", [TWENTY_TWO], "P2", "Declare|AC|2C|3C|4C|Save", "P2 turns up AC 2C 3C 4C"),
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
            "P1 declares|AD|2D|3D|4D|Right",
            "P1 declares AD 2D 3D 4D: right",
        ),
    ],
)
def test_taps(spec, lines, actor, taps, sent):
    log = view(spec, *lines)
    unnamed = log.header.unnamed()
    assert read_entry(GAME, unnamed, walk(log, actor).tap(*taps.split("|")).sent) == read_entry(
        GAME, unnamed, sent
    )


def test_the_deal_is_asked_for_first_and_can_wait():
    taps = walk(view("7"))
    assert [taps.name, taps.tap("Later").name, taps.tap("Later").name] == ["hand", "face-up", "turn"]
    assert walk(view("2 two-seen", TWENTY_TWO)).name == "aside"
    assert walk(view("7", "Ann seeks 8D: Bob")).tap("More", "My hand").name == "hand"


def test_an_exposed_hand_is_offered_with_the_cards_already_seen():
    taps = walk(view("4", HAND, "Ann seeks 8D: Bob", BOB_OUT))
    assert "P2" not in [say(key.label) for key in taps.keys]
    assert taps.tap("P2’s hand").picked == ["8D"]
    assert "AS" not in taps.cards


def test_entering_a_request_again_keeps_who_was_out():
    log = view("4", "Cy asks everyone for set 5: Ann 1, Dee ?, Bob out")
    again = Walk(GAME.keypad.build(log.first(0), False), GAME.keypad.reopen(log.first(0), log.entries[0]))
    assert again.tap("P1", "Save").sent == "P3 asks everyone for set 5: P1 2, P4 ?, P2 out"


def test_only_the_asker_is_invited_to_add_faces():
    invited = [view("4", "Bob asks Cy for set 5: 2", seat=seat) for seat in range(4)]
    assert [bool(GAME.keypad.lacking(log, log.entries[0])) for log in invited] == [
        False,
        True,
        False,
        False,
    ]


def test_practice_offers_only_legal_requests():
    log = view("4", HAND)
    assert "A–4" not in [say(key.label) for key in walk(log, practice=True).tap("P2", "♠").keys]
    assert "5" not in [say(key.label) for key in walk(log, practice=True).tap("Seek", "♥").keys]
    assert walk(log, practice=True).tap("P2", "♥", "A–4").sent == "P1 asks P2 for AH-4H"


@pytest.mark.parametrize("spec", [*TABLES, "8 sneak +declare-after-request"])
def test_every_step_is_reached_and_a_turn_begins_in_three_rows(spec):
    record, _ = random_game(spec, 3, turns=60, rash=0.3)
    whole = view_of(record, 0)
    late = Record(whole.header, whole.lines[-3:])
    defined, reached = set(), set()
    for log in [late, *(whole.first(count) for count in range(len(whole.lines) + 1))]:
        keypad = GAME.keypad.build(log, False)
        defined |= set(keypad.steps)
        reached |= reachable(keypad, keypad.start.step, keypad.turn)
        turn = Walk(keypad, Start(keypad.turn))
        assert (
            sum(turn.step.columns if "full" in key.style else 1 + ("wide" in key.style) for key in turn.keys)
            <= 3 * turn.step.columns
        )
    assert defined - reached <= ({"shows"} if "two-" in spec else set())


def test_the_panel_holds_no_deduction_unless_it_is_given_some():
    log = view("4", "Ann seeks 8D: nobody")
    assert GAME.keypad.panel(log, None)["found"] == ()
    assert GAME.keypad.panel(log, GAME.deduction.deduce(log, Effort.POSSIBLE))["found"] == (BY_CODE["8D"],)
