"""Clues, slots and what is said of an entry or a player, against known answers and the true deal."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from support.mystery_games import TABLES, carelessly, random_game, true_fact, view

from companion.cards import BY_CODE, DECK, GROUPS, code, label
from companion.deduction import counting
from companion.errors import OutOfWork
from companion.games.knowledge import Clue, Effort, Knowledge
from companion.games.mystery_hand import GAME
from companion.games.records import read_record, view_of
from companion.games.slots import fill_slots
from companion.tables import deduction_cache
from companion.wording import say

POSITIONS = Path(__file__).parents[2] / "positions" / "clues"
ANSWERS = [json.loads(line) for line in (POSITIONS / "answers.jsonl").read_text().splitlines()]
MINE = "Ann holds AS 2S 3S 4S AH 2H 3H 5H AD 2D AC 2C"


def known(log, effort=Effort.NORMAL):
    return GAME.with_clues(log, GAME.deduction.deduce(log, effort))


def position(name):
    record = read_record((POSITIONS / name).read_text())
    return view_of(record, record.header.me)


def clue(cards, least=1):
    return Clue(tuple(BY_CODE[card] for card in cards.split()), least)


def as_json(found):
    return [{"cards": [code(card) for card in each.cards], "least": each.least} for each in found]


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_the_sample_positions(answer):
    log = position(answer["file"])
    for effort in (Effort.NORMAL, Effort.POSSIBLE):
        knowledge = known(log, effort)
        slots = fill_slots(knowledge)
        assert as_json(knowledge.clues) == answer["clues"]
        assert (len(slots.found), 4 - slots.blank) == (answer["found"], answer["slots"])
    for each in knowledge.clues:
        reason = GAME.telling.why_clue(log, each)
        assert say(reason.claim) == f"{say(each.label)} is in the mystery hand."
        assert GAME.telling.why_clue(log.trusting_only(reason.lines), each)
        assert GAME.telling.why_clue(log, Clue(each.cards, each.least + 1)) is None


def test_clues_are_exact_when_the_odds_are_estimates(monkeypatch):
    log = position("4p-sneak-0-20.txt")
    exact = known(log).clues
    monkeypatch.setattr(counting, "NORMAL", counting.Limits(10, 3))
    estimated = known(log)
    assert estimated.precision == "estimate" and estimated.clues == exact != ()


def test_pages_get_clues_and_keep_the_grid_if_only_they_overrun(monkeypatch):
    assert deduction_cache.deduce_quickly(position("3p-0-20.txt")).knowledge.clues == (clue("7C 8C"),)

    def overrun(*_):
        raise OutOfWork

    monkeypatch.setattr(type(GAME), "with_clues", overrun)
    log = view("3", "Ann asks everyone for 9C-QC: Bob 1, Cy 1", "Ann knows Ann lacks 9C TC JC QC")
    assert not deduction_cache.deduce_quickly(log).finished
    conclusion = deduction_cache.deduce_fully(log)
    assert conclusion.knowledge.clues == () and not conclusion.cut_short


def test_a_clue_of_two_fills_two_slots_and_has_a_reason():
    log = view("4", MINE, "Ann asks everyone for 4S-7S: Bob 1")
    found = clue("5S 6S 7S", 2)
    assert fill_slots(known(log)) == ((), (found,), 2, ())
    reason = GAME.telling.why_clue(log, found)
    assert say(reason.claim) == "Two of 5♠ 6♠ 7♠ are in the mystery hand."
    assert reason.lines == (5, 6)


def test_the_slots_take_the_clues_that_fill_most_and_list_those_that_add_something():
    middle, low, high, wide = clue("4S 5S"), clue("2S 3S 4S"), clue("5S 5H 5D"), clue("2S 3S 4S 5S")
    slots = fill_slots(Knowledge({BY_CODE["KD"]: 1.0}, 4, clues=(middle, low, high, wide)))
    assert slots == ((BY_CODE["KD"],), (low, high), 1, (middle,))


@pytest.mark.parametrize(
    ("spec", "lines", "said"),
    [
        ("4", ["Bob asks Cy for set 4: 0"], "Cy has no 4s."),
        ("4", ["Bob asks Cy for set K: 0"], "Cy has no kings."),
        ("4", ["Bob asks Cy for 3H-6H: 1"], "Cy has one of 4♥ and 6♥."),
        ("4", ["Bob asks Cy for 2H-5H: 1"], "Cy has 4♥."),
        ("4", ["Bob asks everyone for 2D-5D: Ann 1"], "Cy and Dee have none of 2♦–5♦."),
        ("4", ["Ann seeks KS: nobody"], "K♠ is in the mystery hand."),
        ("4", ["Ann asks everyone for 3H-6H: Bob 1"], "4♥ or 6♥ is in the mystery hand."),
        ("4", ["Bob asks Cy for set 9: ?"], "Nothing new is proved."),
        ("4", ["? Bob asks Ann for set 9: 0"], "Nothing new is proved."),
        ("4", ["Bob asks Cy for set 9: 1"] * 2, "Cy has one of the 9s. You knew that already."),
        ("4", ["Bob asks Ann for set 5: 5H"], "Bob knows that you have 5♥."),
        ("4", ["Bob declares 9S 9H 9D KC: wrong"], "At least one of those four is wrong."),
        ("4 sneak", ["Bob asks Cy for set 9: 1"], "Cy has at most one of the 9s."),
        ("4 sneak", ["Bob asks Cy for set 9: 3"], "Cy has one to three of the 9s."),
        ("4 keep-em-guessing", ["Bob seeks KS: nobody"], "Cy and Dee do not have K♠."),
    ],
)
def test_what_was_learned(spec, lines, said):
    log = view(spec, MINE, *lines)
    assert say(GAME.telling.learned(log, known(log.first(len(lines))), known(log))) == said


def test_open_counts_are_net_of_what_is_known_and_of_each_other():
    asked = ("3H-6H: 1", "4H-7H: 2", "5H-8H: 2", "set 9: 2", "set 9: 2", "set K: 0")
    log = view(
        "4", MINE, *(f"Bob asks Cy for {each}" for each in asked), "Ann knows Cy has at least 1 of 9S 9H 9D"
    )
    told = [[*map(say, GAME.telling.about_player(log, known(log), seat))] for seat in range(3)]
    assert told == [[], [], ["one of 4♥ and 6♥", "one of 6♥ and 8♥", "two of the 9s"]]


def test_the_turns_that_bear_on_a_card():
    turns = ("Bob asks Cy for set 9: 1", "Cy asks Bob for set 8: 1", "? Dee asks Cy for 8S-JS: 1")
    log = view("4", MINE, *turns, "Bob seeks 9S: ?", "Ann knows Dee lacks 9S")
    assert GAME.telling.bearing_on(log, BY_CODE["9S"]) == (6, 9, 10)


CARD = {say(label(card)): card for card in DECK}
GROUP = {say(group.label): set(group.cards) for group in GROUPS}
NUMBER = {"none": 0, "one": 1, "two": 2, "three": 3, "four": 4}


def cards_of(words):
    return GROUP.get(words) or {CARD[word] for word in re.findall(r"\w+[♠♥♦♣]", words)}


def holds(phrase, pile):
    """Whether a pile has what an English phrase says that it has."""
    if phrase.startswith("no "):
        return not GROUP[f"the {phrase[3:]}"] & pile
    limit, of, cards = phrase.rpartition(" of ")
    assert cards_of(cards), phrase
    held = len(cards_of(cards) & pile)
    if not of:
        return held >= (1 if " or " in phrase else len(cards_of(cards)))
    numbers = [NUMBER[word] for word in limit.split() if word in NUMBER]
    return ("at most" in limit or held >= numbers[0]) and ("at least" in limit or held <= numbers[-1])


def is_true(sentence, log, piles):
    """Whether an English sentence is true of the deal. One that is not understood is not."""
    header = log.header
    seats = {name: seat for seat, name in enumerate(header.players)} | {"you": header.me, "You": header.me}
    sided = any(variant.startswith("two-") for variant in header.variants)
    hidden = piles[3 - (header.me or 0) if sided else len(header.players)]
    if found := re.fullmatch(r"(.+) (?:is|are) in \S+ mystery hand", sentence):
        return holds(re.sub("^(Two|Three)", lambda word: f"at least {word[0].lower()}", found[1]), hidden)
    if found := re.fullmatch(r"(?:That rules|Together, the counts rule) out (.+)", sentence):
        return found[1].endswith(" cards") or not cards_of(found[1]) & hidden
    if found := re.fullmatch(
        r"(?:.+ knows that )?(.+?) (?:each )?(does not |do not )?ha(?:s|ve) (.+)", sentence
    ):
        who = re.split(", | and ", found[1])
        return all(holds(found[3], piles[seats[name]]) != bool(found[2]) for name in who)
    if sentence == "At least one of those four is wrong":
        return set(log.entries[-1].cards) != hidden
    return sentence in ("Nothing new is proved", "You knew that already")


@pytest.mark.slow(keep=6)
@pytest.mark.parametrize("spec", TABLES)
def test_all_that_is_said_is_true_of_the_deal(spec):
    rng = Random(spec)
    record, referee = random_game(spec, TABLES.index(spec), turns=18, rash=0.04)
    facts = [true_fact(record.header, referee.piles, 0, rng) for _ in range(3)]
    whole = view_of(carelessly(record, rng).extended(facts), 0)
    piles, before = [set(pile) for pile in referee.piles], known(whole.first(0))
    for length in range(1, len(whole.lines) + 1):
        log = whole.first(length)
        after = known(log)
        sentences = say(GAME.telling.learned(log, before, after))[:-1].split(". ")
        assert len(sentences) <= 2 and all(is_true(each, log, piles) for each in sentences), sentences
        for seat in log.header.seats:
            assert all(holds(say(each), piles[seat]) for each in GAME.telling.about_player(log, after, seat))
        before = after
    assert all(say(point.text) for each in after.clues for point in GAME.telling.why_clue(log, each).points)
