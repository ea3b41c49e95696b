"""What the taps of Mystery Hand's keypad send, and how many they are."""

from statistics import mean

import pytest
from support.any_game import between_computers
from support.keypad_walk import Walk, reachable
from support.mystery_games import TABLES, random_game, table, view
from support.mystery_taps import taps_for, walked_turns

from companion.cards import BY_CODE, code
from companion.games.keypad import Start
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Ask, Declare, Passes, Reveal, Shows, TurnsUp
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.mystery_hand.text import four_of
from companion.games.records import read_entry, view_of
from companion.record import Record, seat_word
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
        ("4", [HAND], "P2", "♦|4–7|P3 2", "P2 asks P3 for 4D-7D: 2"),
        ("4", [HAND], "P2", "Set|10|P3 ?", "P2 asks P3 for set T: ?"),
        ("4", [HAND], "P2", "Seek|♠|K|P4", "P2 seeks KS: P4"),
        ("4", [HAND], "P2", "Seek|♣|K|P1", "P2 seeks KC: P1"),
        ("4", [HAND], "P1", "Seek|♠|K|Nobody", "P1 seeks KS: nobody"),
        ("4", [HAND], "P2", "♥|4–7|P1 Show 5H 6H 7H", "P2 asks P1 for 4H-7H: 5H 6H 7H"),
        ("4", [HAND], "P2", "Set|8|P1 I have none", "P2 asks P1 for set 8: 0"),
        ("4", [HAND], "P2", "♥|4–7|P1 Something else|4H|5H|Save", "P2 asks P1 for 4H-7H: 4H 5H"),
        ("4", [], "P2", "♥|J–A|P1 Pick cards|AH|Save", "P2 asks P1 for JH-AH: AH"),
        ("4", [HAND], "P1", "♦|4–7|P2 2|6D|4D", "P1 asks P2 for 4D-7D: 4D 6D"),
        ("4", [HAND], "P1", "♦|4–7|P2 2|Enter only a count", "P1 asks P2 for 4D-7D: 2"),
        ("4", [HAND], "P1", "♦|9–Q|P2 1|9D", "P1 asks P2 for 9D-QD: 9D"),
        ("4", [HAND], "P3", "Everyone ♦|9–Q|P1 2|P2 0|P4 1", "P3 asks everyone for 9D-QD: P1 2, P4 1"),
        ("4", [HAND], "P3", "Everyone ♦|9–Q|P1 1|P4 ?|Save", "P3 asks everyone for 9D-QD: P1 1, P4 ?"),
        ("4", [HAND], "P1", "♦|4–7|P2 0", "P1 asks P2 for 4D-7D: 0"),
        ("4", [HAND], "P3", "Everyone ♦|9–Q|P4 2", "P3 asks everyone for 9D-QD: P1 2, P4 2"),
        ("4", [HAND], "P1", "Everyone ♦|9–Q|Save", "P1 asks everyone for 9D-QD: nobody"),
        (
            "4",
            [HAND, "Ann declares 2C 5D 9H KD: wrong"],
            "P3",
            "Everyone ♦|9–Q|Save",
            "P3 asks everyone for 9D-QD: nobody",
        ),
        ("4", [HAND], "P2", "Declare|2C|5D|9H|KD|Wrong", "P2 declares 2C 5D 9H KD: wrong"),
        ("4", [HAND], "P2", "More|Mystery hand|2C|5D|9H|KD|Save", "mystery: 2C 5D 9H KD"),
        ("4 sneak", [SNEAKY], "P2", "Set|5|P1 + a joker", "P2 asks P1 for set 5: 5H JK"),
        ("4 sneak", [SNEAKY], "P2", "Set|8|P1 + both jokers", "P2 asks P1 for set 8: JK JK"),
        ("4 sneak", [SNEAKY], "P2", "Set|8|P3 6", "P2 asks P3 for set 8: 6"),
        ("4 sneak", [], "P1", "Set|8|P3 2|JK|8D", "P1 asks P3 for set 8: 8D JK"),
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
    *_, spelled_out = GAME.notation.spell_out([*log.entries, read_entry(GAME, unnamed, sent)])
    assert read_entry(GAME, unnamed, walk(log, actor).tap(*taps.split("|")).sent) == spelled_out


def test_the_deal_is_asked_for_first_and_can_wait():
    taps = walk(view("7"))
    assert [taps.name, taps.tap("Later").name, taps.tap("Later").name] == ["hand", "face-up", "turn"]
    assert walk(view("2 two-seen", TWENTY_TWO)).name == "aside"
    assert walk(view("7", "Ann seeks 8D: Bob")).tap("More", "My hand").name == "hand"


def test_an_exposed_hand_is_offered_with_the_cards_already_seen():
    taps = walk(view("4", HAND, "Ann seeks 8D: Bob", BOB_OUT))
    assert "P2" not in {key.seat for key in walk(view("4", HAND, BOB_OUT)).tap("Set", "5").keys}
    assert taps.tap("P2’s hand").picked == ["8D"]
    assert "AS" in taps.cards and "AS" in taps.fill(taps.step.pick.doubtful)


def test_entering_a_request_again_keeps_who_was_out():
    log = view("4", "Cy asks everyone for set 5: Ann 1, Dee ?, Bob out")
    again = Walk(GAME.keypad.build(log.first(0), False), GAME.keypad.reopen(log.first(0), log.entries[0]))
    assert again.tap("P1 2", "Save").sent == "P3 asks everyone for set 5: P1 2, P4 ?, P2 out"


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
    assert "A–4" not in [say(key.label) for key in walk(log, practice=True).tap("♠").keys]
    assert "5" not in [say(key.label) for key in walk(log, practice=True).tap("Seek", "♥").keys]
    assert walk(log, practice=True).tap("♥", "A–4", "P2").sent == "P1 asks P2 for AH-4H"


@pytest.mark.parametrize("spec", [*TABLES, "8 sneak +declare-after-request"])
def test_every_step_is_reached_and_a_turn_begins_in_three_rows(spec):
    record, _ = random_game(spec, 3, turns=60, rash=0.3)
    whole = view_of(record, 0)
    late = Record(whole.header, whole.lines[-3:])
    defined, reached = set(), set()
    for log in [late, *(whole.first(count) for count in range(len(whole.lines) + 1))]:
        keypad = GAME.keypad.build(log, False)
        defined |= set(keypad.steps)
        from_outside = {"about", "pass", keypad.if_closed} & set(keypad.steps)
        reached |= reachable(keypad, keypad.start.step, keypad.turn, *from_outside, onward=True)
        assert len(Walk(keypad, Start(keypad.turn)).keys) <= 15
    assert defined - reached <= ({"shows", "after-shows", "left"} if "two-" in spec else set())


@pytest.mark.parametrize(
    ("practice", "taps", "sent"),
    [
        (False, "2D–5D|P3 0", "P1 asks P3 for 2D-5D: 0"),
        (False, "the 2s|Everyone|P2 3|P3 0|P4 0", "P1 asks everyone for set 2: P2 3"),
        (False, "Seek|P4", "P1 seeks 2D: P4"),
        (True, "AD–4D|P2", "P1 asks P2 for AD-4D"),
        (True, "AD–4D|Everyone", "P1 asks everyone for AD-4D"),
    ],
)
def test_asking_about_a_card_offers_just_the_requests_that_take_it_in(practice, taps, sent):
    about = Walk(GAME.keypad.build(view("4", HAND), practice), Start("about", {"card": "2D", "suit": "D"}))
    assert [about.fill(key.label) for key in about.keys] == ["AD–4D", "2D–5D", "the 2s", "Seek"]
    assert about.tap(*taps.split("|")).sent == sent


def test_a_turn_takes_four_taps_on_average_and_three_between_other_players():
    turns = [turn for seed in range(6) for turn in walked_turns(between_computers(table("4"), seed, 200))]
    assert mean(walk.taps for _, walk in turns) <= 4
    others = (walk for entry, walk in turns if isinstance(entry, Ask) and 0 not in (entry.seat, entry.asked))
    assert {walk.taps for walk in others} == {3}


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("spec", TABLES)
def test_a_whole_hand_is_logged_on_the_keypad_that_the_server_sent_before_the_deal(spec):
    for seed in range(3):
        whole = view_of(random_game(spec, seed, turns=40, rash=0.08)[0], 0)
        keypad = GAME.keypad.build(whole.first(0), False)
        start, unnamed = keypad.start, whole.header.unnamed()
        for index, entry in enumerate(whole.entries):
            before, play = whole.first(index), replay(whole.first(index + 1))
            taps = Walk(keypad, start)
            if isinstance(entry, Reveal | Passes):
                continue
            if isinstance(entry, Shows):
                taps.tap(f"{seat_word(entry.seat)}’s hand", *map(code, entry.cards), "Save")
            elif isinstance(entry, TurnsUp):
                first = "Declare" if taps.name == "turn" else say(four_of(seat_word(entry.seat)))
                taps.tap(first, *map(code, entry.cards), "Save")
            else:
                labels = taps_for(entry, before)
                if isinstance(entry, Declare) and entry.seat != replay(before).turn:
                    labels[0] = f"{seat_word(entry.seat)} declares"
                taps.tap(*labels)
            sent = read_entry(GAME, unnamed, taps.sent)
            assert sent == entry
            start = taps.next
            assert (start.step == "ended") == play.over
            if not play.over:
                assert start.values["actor"] == seat_word(play.turn)
                assert start.values["playing"].split() == [seat_word(seat) for seat in play.playing]


@pytest.mark.parametrize(
    ("spec", "lines", "taps", "actor"),
    [
        ("4", [], "Set|8|P3 4", "P2"),
        ("4", [], "Everyone Set|8|P3 1|P4 3", "P2"),
        ("4", [], "Set|8|P3 ?", "P3"),
        ("4", ["Bob asks Cy for set 8: 4"], "Set|8|P3 4", "P3"),
        ("4", ["Bob asks Dee for set 8: 0"], "Set|8|P3 4", "P2"),
        ("4", ["Bob asks everyone for set 8: Cy 4"], "Everyone Set|8|P3 4", "P3"),
        ("4", ["Cy declares 2C 5D 9H KD: wrong"], "Set|8|P4 3", "P4"),
        ("4 +extra-turn-only-for-everyone", [], "Set|8|P3 4", "P3"),
    ],
)
def test_four_cards_shown_keep_the_turn_before_the_server_says_so(spec, lines, taps, actor):
    assert walk(view(spec, HAND, *lines), "P2").tap(*taps.split("|")).next.values["actor"] == actor


def test_the_same_request_twice_unsent_earns_one_extra_turn():
    first = walk(view("4", HAND), "P2").tap("♦", "4–7", "P3 4")
    assert Walk(first.keypad, first.next).tap("♦", "4–7", "P3 4").next.values["actor"] == "P3"


def test_the_panel_holds_no_deduction_unless_it_is_given_some():
    log = view("4", "Ann seeks 8D: nobody")
    assert GAME.keypad.panel(log, None)["found"] == ()
    assert GAME.keypad.panel(log, GAME.deduction.deduce(log, Effort.POSSIBLE))["found"] == (BY_CODE["8D"],)
