"""Conflicts, repairs, what holds meanwhile, and the audit."""

import json
from dataclasses import replace
from random import Random

import pytest
from support import POSITIONS
from support.mystery_games import random_game, view

from companion.cards import BY_CODE
from companion.games.knowledge import Effort
from companion.games.mending.audit import audit
from companion.games.mending.search import mend
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import Ask, Reveal, Shows
from companion.games.records import read_record, view_of
from companion.wording import say

SLIPS = POSITIONS / "slips"
HAND = "Ann holds AS 2S 3S 4S 5H 6H 7H 9D TD JC QC KC"
fits = GAME.deduction.fits


@pytest.mark.parametrize("answer", [*map(json.loads, (SLIPS / "answers.jsonl").read_text().splitlines())])
def test_the_sample_slips_are_found_and_repaired(answer):
    log = view_of(read_record((SLIPS / answer["file"]).read_bytes()), 0)
    mending = mend(GAME, log)
    assert answer["slip"] in mending.conflict
    assert answer["slip"] in [repair.number for repair in mending.repairs]
    for repair in mending.repairs:
        knowledge = GAME.deduction.deduce(repair.made_in(log), Effort.POSSIBLE)
        assert set(knowledge.mystery) <= set(mending.holds.mystery)
        assert set(mending.holds.certain) <= set(knowledge.certain)
    assert len(mending.holds.mystery) < 35


def test_what_the_conflict_does_not_touch_still_holds():
    log = view(
        "4", "Ann seeks 8D: nobody", "Bob seeks 2C: Cy", "Cy seeks 3C: Dee", "Dee asks Cy for set 2: 0"
    )
    mending = mend(GAME, log)
    assert mending.conflict == (6, 8)
    assert (mending.repairs[0].number, say(mending.repairs[0].clause)) == (8, "Cy’s count was 1")
    assert mending.holds.certain == (BY_CODE["8D"],)
    assert mending.holds.holder(BY_CODE["3C"]) == 3
    assert BY_CODE["2C"] in mending.holds.mystery


def test_a_wrong_card_in_my_hand_can_be_the_repair():
    log = view("4", HAND, "Bob seeks 9H: Ann", "Cy seeks 9D: Dee")
    assert [say(repair.clause) for repair in mend(GAME, log).repairs] == ["9♦ was really 9♥"]


def miscounted(spec, seed, slips):
    """A view with wrong counts, each of which clashes with the true entries by itself."""
    record, referee = random_game(spec, seed, turns=40)
    true = log = view_of(record, 0)
    numbers = []
    for line in Random(seed).sample(true.lines, len(true.lines)):
        if isinstance(line.entry, Ask) and not line.entry.faces and len(numbers) < slips:
            wrong = replace(line.entry, count=(line.entry.count + 2) % 5)
            numbers.append(line.number)
            slipped = log.replacing(line.number, wrong)
            if any(fits(slipped.doubting(set(numbers) - {number})) for number in numbers):
                numbers.pop()
            else:
                log = slipped
    assert len(numbers) == slips
    return log, sorted(numbers), referee.piles


@pytest.mark.parametrize(("spec", "slips"), [("3", 2), ("4", 2), ("5 sneak", 2), ("6", 2), ("4", 3)])
def test_several_slips_do_not_rule_out_the_truth(spec, slips):
    log, _, piles = miscounted(spec, 11, slips)
    holds = mend(GAME, log).holds
    assert set(holds.certain) <= set(piles[constraints.target(log.header)]) <= set(holds.mystery)
    assert len(holds.mystery) < 52


def test_the_audit_points_to_each_false_answer_and_to_no_true_one():
    log, numbers, piles = miscounted("4", 11, 2)
    log = log.extended([Reveal(piles[4]), *(Shows(seat, piles[seat]) for seat in (1, 2, 3))])
    findings = audit(GAME, log)
    assert [finding.number for finding in findings] == numbers
    for finding in findings:
        log = log.replacing(finding.number, finding.repair.entry)
    assert fits(log)
    assert audit(GAME, log) == ()


def test_a_right_declaration_is_the_reveal():
    [finding] = audit(GAME, view("4", "Ann seeks 2C: Bob", "Bob declares 2C 5D 9H KD: right"))
    assert (finding.number, say(finding.repair.clause)) == (5, "nobody showed 2♣")


def test_revealed_cards_that_clash_are_reported_first():
    findings = audit(GAME, view("4", HAND, "Ann seeks 2C: Bob", "mystery: AS 5D 9H KD"))
    assert [(finding.number, finding.repair) for finding in findings] == [(5, None), (7, None)]


def test_a_fact_after_a_right_declaration_does_not_hide_the_reveal():
    log = view("4", "Ann seeks 2C: Bob", "Bob declares 2C 5D 9H KD: right", "Ann knows Cy has 4D")
    assert [finding.number for finding in audit(GAME, log)] == [5]


@pytest.mark.parametrize("corrected", [False, True])
def test_answers_from_a_mistaken_hand_rule_out_no_true_card(corrected):
    """Ann took J♣ for her 10♣. It is in the mystery hand, and 10♣ is nowhere else."""
    filled = ["Bob asks Ann for set J: JC", "Cy seeks JC: Ann", "Dee asks everyone for 8C-JC: Ann 1, Bob 2"]
    rest = [] if corrected else ["Ann seeks TC: nobody", "Bob declares JC 5D 9H KD: right"]
    holds = mend(GAME, view("4", HAND.replace("JC", "TC") if corrected else HAND, *filled, *rest)).holds
    assert BY_CODE["JC"] in holds.mystery and BY_CODE["TC"] not in holds.certain
    assert holds.holder(BY_CODE["JC"]) is None
