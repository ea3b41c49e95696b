"""Deck Head at a table: verdicts in doubt, missed answers, the timer, and a closed hand."""

from random import Random

import pytest
from support.deck_head_oracle import NAMES
from support.keypad_walk import Walk, reachable
from support.visitor import seated

from companion.errors import Refused
from companion.games.deck_head import GAME
from companion.games.keypad import Start
from companion.games.records import read_entry, read_record, view_of
from companion.record import Header, Record
from companion.wording import say

WORN = "Bob wears 7H; Cy wears 3S"


def view(entries):
    text = f"game: deck-head; players: Ann, Bob, Cy, Dee; options: timer-30; {entries}"
    return view_of(read_record(text.replace(";", "\n")), 0)


def turn(entries, actor):
    return Walk(GAME.keypad.build(view(entries), False), Start("turn", {"actor": actor}))


@pytest.mark.parametrize(
    ("actor", "card", "verdict", "questioned"),
    [
        ("P2", "8H", "Right", True),
        ("P2", "7H", "Wrong", True),
        ("P2", "7H", "Right", False),
        ("P2", "8H", "Wrong", False),
        ("P4", "7H", "Right", True),
        ("P4", "2C", "Right", False),
        ("P1", "3S", "Right", True),
        ("P1", "2C", "Right", True),
        ("P1", "5D", "Right", True),
        ("P1", "9D", "Right", False),
    ],
)
def test_a_verdict_that_this_phone_can_see_is_false_is_questioned(actor, card, verdict, questioned):
    walk = turn(f"{WORN}; Ann guesses 2C: wrong; Ann crosses off 5D", actor).tap("Guess", card, verdict)
    assert (walk.sent is None) == questioned
    if questioned:
        walk.tap(f"It was {verdict.lower()}")
    assert walk.sent == f"{actor} guesses {card}: {verdict.lower()}"


@pytest.mark.parametrize(
    "taps",
    [
        ("Same colour", "P2"),
        ("Same value", "P2", "or…", "P3"),
        ("Higher than", "P2"),
        ("Equal to", "P2", "−", "P3"),
        ("Between", "P2", "P3"),
        ("More…", "Other question"),
    ],
)
def test_the_answer_to_any_question_can_be_missed(taps):
    assert turn(WORN, "P1").tap(*taps, "I missed the answer").sent.endswith(": ?")


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("players", [3, 6, 10])
def test_after_any_taps_with_no_connection_the_keypad_is_where_the_server_would_put_it(players):
    def shown(walk):
        keys = [(walk.fill(key.label), walk.fill(key.note)) for key in walk.keys]
        return walk.name, walk.fill(walk.step.prompt), keys, walk.step.pick and walk.cards

    endings = 0
    for seed in range(8):
        rng = Random(seed)
        log = view_of(Record(Header("deck-head", tuple(NAMES[:players]), seed % players)), seed % 3)
        keypad, start = GAME.keypad.build(log, False), None
        reachable(keypad, keypad.start.step, onward=True)
        for _ in range(60):
            walk = Walk(keypad, start)
            try:
                entry = read_entry(GAME, log.header.unnamed(), walk.at_random(rng) or "")
                GAME.rules.check(log, entry)
            except Refused:
                continue
            log, start = log.extended([entry]), walk.next
            online = GAME.keypad.build(log, False)
            assert shown(Walk(keypad, start)) == shown(Walk(online))
            for name in online.carries:
                assert set(start.values[name].split()) == set(online.start.values[name].split())
        endings += start.step == "over"
    assert endings


def test_the_timer_waits_for_the_cards_and_starts_again_only_with_a_turn():
    def clock(entries):
        standing = GAME.rules.standing(view(entries))
        return standing.timer and standing.timed_turn

    dealt = f"{WORN}; Dee wears KS"
    assert clock(WORN) is None
    assert clock(dealt) == clock(f"{dealt}; note: tea; Ann crosses off 2S") == 0
    assert clock(f"{dealt}; Ann passes") == clock(f"{WORN}; Ann passes") == 1


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("equal to Bob - Ann", "equal to Bob’s minus yours"),
        ("higher than Ann + Bob", "higher than yours plus Bob’s"),
        ("lower than Dee / Bob", "lower than Dee’s divided by Bob’s"),
    ],
)
def test_a_sum_is_said_in_words(question, said):
    asked = view(f"Cy asks {question}: no")
    assert say(GAME.text.tell(asked.entries[0], asked.header)) == f"Cy asked if theirs is {said}: no."


def test_a_closed_hand_shows_my_card(app):
    ann, bob = seated(app, 2, game="deck-head")
    bob.log("P1 wears 9D")
    ann.log("P2 guesses 7H: right")

    def heads():
        return ann.board().text.split("dh-heads")[1].split("</ul>")[0].lower()

    assert "nine of diamonds" not in heads() and ann.board().facts["keypad"]["start"]["step"] == "shows-0"
    for player in (ann, bob):
        player.post("close")
    assert "nine of diamonds" in heads() and ann.board().facts["keypad"]["start"]["step"] == "over"
