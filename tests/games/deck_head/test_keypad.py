"""Deck Head's keypad, as phones run it, and the timer and the heads beside it."""

import json
from random import Random

import pytest
from support import deck_head_oracle as oracle
from support.deck_head_oracle import NAMES
from support.keypad_walk import Walk, as_sent
from support.visitor import seated

from companion.cards import BY_CODE
from companion.errors import Unreadable
from companion.games.deck_head import GAME
from companion.games.deck_head.telling import in_open_words
from companion.games.records import read_entry, read_record, view_of
from companion.record import Header, Record
from companion.wording import say

WORN = "Bob wears 7H; Cy wears 3S"
DEALT = f"{WORN}; Dee wears KS"


def view(entries):
    text = f"game: deck-head; players: Ann, Bob, Cy, Dee; options: timer-30; {entries}"
    return view_of(read_record(text.replace(";", "\n")), 0)


def turn(entries, actor, **table):
    return Walk.on(view(entries), {"step": "turn", "actor": actor}, **table)


@pytest.mark.parametrize(
    ("actor", "card", "verdict", "questioned"),
    [
        ("P2", "8H", "Right", True),
        ("P2", "7H", "Wrong", True),
        ("P2", "7H", "Right", False),
        ("P2", "8H", "Wrong", False),
        ("P4", "7H", "Right", True),
        ("P4", "2C", "Right", False),
        ("P4", "AS", "Right", False),
        ("P1", "3S", "Right", True),
        ("P1", "2C", "Right", True),
        ("P1", "5D", "Right", True),
        ("P1", "AS", "Right", True),
        ("P1", "AS", "Wrong", False),
        ("P1", "9D", "Right", False),
    ],
)
def test_a_verdict_that_this_phone_knows_to_be_false_is_questioned(actor, card, verdict, questioned):
    still_open = sorted(set(oracle.CARDS) - {"AS"})
    walk = turn(f"{WORN}; Ann guesses 2C: wrong; Ann crosses off 5D", actor, open=still_open)
    assert (walk.tap("Guess", card, verdict).sent is None) == questioned
    if questioned:
        walk.tap(f"It was {verdict.lower()}")
    assert walk.sent == f"{actor} guesses {card}: {verdict.lower()}"


@pytest.mark.parametrize(
    ("taps", "said", "line"),
    [
        ("Same colour,P2", "same colour as P2", "same colour as Bob"),
        ("Same value,P2", "same value as P2", "equal to Bob"),
        ("Same value,P2,or,P3", "same value as P2 or P3", "same value as Bob or Cy"),
        ("Same suit,P2,and,P3", "same suit as P2 and P3", "same suit as Bob and Cy"),
        ("Same value,P2,−,P3", "same value as P2 − P3", "equal to Bob - Cy"),
        ("Lower than,P2,÷,(,P3,+,P4,)", "lower than P2 ÷ (P3 + P4)", "lower than Bob / (Cy + Dee)"),
        ("Higher than,Number,10,−,P2", "higher than 10 − P2", "higher than 10 - Bob"),
        ("Between,P2,P3", "between P2 and P3", "between Bob and Cy"),
    ],
)
@pytest.mark.parametrize(("key", "answer"), [("Yes", "yes"), ("I missed it", "?")])
def test_a_question_is_tapped_as_it_is_spoken_and_reopens_the_same(taps, said, line, key, answer):
    mine = oracle.view([], 5)
    walk = Walk.on(mine).tap("Later").turn_of("P1").tap(*taps.split(","))
    assert walk.screen["sentence"] == f"P1 asks: {said}"
    entry = read_entry(GAME, mine.header.unnamed(), walk.tap(key).sent)
    assert entry == read_entry(GAME, mine.header, f"Ann asks {line}: {answer}")
    assert Walk.on(mine, GAME.keypad.reopen(mine, entry), changing=True).tap(key).sent == walk.sent


def test_a_question_that_is_not_whole_says_what_it_lacks():
    walk = Walk.on(oracle.view([], 5)).tap("Later", "Higher than", "(", "Number", "3", "Yes")
    assert "bracket" in walk.screen["said"]
    assert "name another player" in walk.tap(")", "Yes").screen["said"] and not walk.sent
    assert "four players" in Walk.on(oracle.view([], 3)).tap("Later", "Between").screen["said"]


def test_every_other_entry_reopens_with_what_it_held():
    mine = view(f"""{DEALT}; Bob asks "is it ""odd""?": ?; note: hm; Ann crosses off 2S 5D; Cy passes""")
    taps = [["7H"], ["3S"], ["KS"], ["I missed it"], ["Save"], ["Cross off"], ["More", "Turn passed"]]
    for at, (entry, keys) in enumerate(zip(mine.entries, taps, strict=True)):
        walk = Walk.on(mine.first(at), GAME.keypad.reopen(mine.first(at), entry), changing=True)
        assert read_entry(GAME, mine.header.unnamed(), walk.tap(*keys).sent) == entry


def test_the_keypad_asks_for_the_others_cards_and_only_offers_mine_at_the_end():
    walk = Walk.on(view("Ann passes"))
    assert (walk.step, walk.actor) == ("wears", "P2")
    assert walk.tap("7H", "Later", "More", "Add a player’s card", "3S").sent == "P3 wears 3S"
    assert walk.turn_of("P1").tap("More", "Other question", "Yes").step == "cross"
    assert walk.tap("None", "Guess", "7H", "Right").screen["resting"]
    assert walk.tap("Look at your card, and add it", "9D").sent == "P1 shows 9D"
    assert walk.labels == ["Add a player’s card"] and walk.screen["resting"]


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("options", [(), ("numbers", "separate-decks")])
@pytest.mark.parametrize("players", [3, 6, 10])
def test_after_any_taps_with_no_connection_the_keypad_is_where_the_server_would_put_it(players, options):
    endings = 0
    for seed in range(6):
        rng = Random(seed)
        header = Header("deck-head", tuple(NAMES[:players]), seed % players, options=frozenset(options))
        log = view_of(Record(header), seed % 3)
        walk = Walk.on(log)
        for _ in range(60):
            if not (line := walk.at_random(rng)):
                if walk.position["over"]:
                    break
                walk = Walk.on(log)  # The taps went round in circles.
                continue
            try:
                entry = read_entry(GAME, header.unnamed(), line)
            except Unreadable as error:
                # Only the server works out whether every card of a sum can matter.
                assert "cannot matter" in say(error.fault), line
                walk = Walk.on(log)
                continue
            GAME.rules.check(log, entry)
            log = log.extended([entry])
            here, there = walk.position, as_sent(GAME.keypad.position(log))
            assert here | {"struck": sorted(set(here["struck"]))} == there | {
                "struck": sorted(set(there["struck"]))
            }
        endings += walk.position["over"]
    assert endings


@pytest.mark.parametrize(
    ("old", "taps", "line"),
    [
        ({"step": "wears-3"}, "KS", "P4 wears KS"),
        ({"step": "same", "question": "same suit as P1 or"}, "P3,No", "P2 asks same suit as P1 or P3: no"),
        ({"step": "sum-answer", "question": "equal to P1 − P3"}, "Yes", "P2 asks equal to P1 − P3: yes"),
        ({"step": "between-too", "question": "between P1 and"}, "P3,No", "P2 asks between P1 and P3: no"),
        ({"step": "seems-wrong", "card": "8H"}, "Wrong", "P2 guesses 8H: wrong"),
        ({"step": "other", "typed": "odd?"}, "Yes", 'P2 asks "odd?": yes'),
        ({"step": "cross", "picked": [0, 14]}, "Cross off", "P1 crosses off AS 2H"),
    ],
)
def test_a_released_phones_draft_is_carried_on(old, taps, line):
    last = {"step": old["step"], "values": {"actor": "P2", **old}, "picked": old.get("picked", [])}
    trail = [{"step": "turn", "values": {"actor": "P2"}}, last | {"text": old.get("typed", "")}]
    draft = {"hand": 1, "seat": 0, "after": "", "pad": {"steps": {}}, "trail": trail}
    assert Walk.on(view(WORN), kept={"draft:1": json.dumps(draft)}).tap(*taps.split(",")).sent == line


def test_the_open_words_are_true_and_follow_from_my_card_and_what_was_said():
    """Everybody sees my card and hears the turns, so words that follow from those give nothing away."""
    spoken = set()
    for seed in range(40):
        deal, turns = oracle.random_hand(seed, 3, 3)
        rng, others = Random(seed), [card for card in oracle.CARDS if card != deal["Ann"]]
        drawn = (deal | dict(zip(NAMES[1:3], rng.sample(others, 2), strict=True)) for _ in range(150))
        alike = [deal, *(each for each in drawn if all(oracle.holds(line, each) for line in turns))][:6]
        views = (oracle.view(oracle.wearing(each, NAMES[1:3]) + turns, 3) for each in alike)
        told = {say(in_open_words(each) or "") for each in views}
        (words,) = told
        rank, suit = divmod(BY_CODE[deal["Ann"]], 13)[::-1]
        value = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][rank]
        colour, name = (
            "red" if suit in (1, 2) else "black",
            ("a spade", "a heart", "a diamond", "a club")[suit],
        )
        assert words in ("", colour, name, value, f"{colour}, and {value}", value + "♠♥♦♣"[suit])
        spoken.add(words)
    assert len(spoken) > 3


def test_the_timer_waits_for_the_cards_and_starts_again_only_with_a_turn():
    def clock(entries):
        standing = GAME.rules.standing(view(entries))
        return standing.timer and standing.timed_turn

    assert clock(WORN) is None
    assert clock(DEALT) == clock(f"{DEALT}; note: tea; Ann crosses off 2S") == 0
    assert clock(f"{DEALT}; Ann passes") == clock(f"{WORN}; Ann passes") == 1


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

    def missing():
        return ann.board().facts["position"]["missing"]

    assert "P1" in missing()
    for player in (ann, bob):
        player.post("close")
    assert "P1" not in missing()
    assert "nine of diamonds" in ann.board().text.split('id="slots"')[1].split('id="stage"')[0].lower()
