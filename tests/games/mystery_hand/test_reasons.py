"""Reasons: that they are sound, that the cited lines suffice, and how they read."""

from itertools import permutations
from random import Random

import pytest
from support import POSITIONS
from support.mystery_games import TABLES, carelessly, random_game, view

from companion.cards import BY_CODE, DECK, mask_of
from companion.deduction import cases, reasons
from companion.deduction.constraints import Constraint, Puzzle
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction import reasons as explaining
from companion.games.records import read_record, view_of
from companion.wording import say

HAND = "Ann holds AS 2S 3S 4S 5H 6H 7H 9D TD JC QC KC"
SIZES = (2, 2, 1, 2)
DEALS = {
    tuple(mask_of(card for card in range(7) if piles[card] == pile) for pile in range(4))
    for piles in permutations((0, 0, 1, 1, 2, 3, 3))
}


def test_chains_on_a_small_deck_agree_with_every_deal():
    rng, proved, refuted = Random(5), 0, 0
    for _ in range(120):
        counts = []
        for line in range(1, rng.randint(3, 8)):
            cards = rng.sample(range(7), rng.randint(2, 4))
            least = rng.choice((0, 1, 1, 1, 2))
            counts.append(
                Constraint(rng.choice((0, 1, 3)), mask_of(cards), least, least + (rng.random() < 0.3), line)
            )
        puzzle = Puzzle(SIZES, tuple(counts))
        deals = [
            deal
            for deal in DEALS
            if all(
                constraint.least <= (deal[constraint.pile] & constraint.cards).bit_count() <= constraint.most
                for constraint in counts
            )
        ]
        if reasons.refutation(puzzle):
            assert not deals
            refuted += 1
        for _ in range(8 if deals else 0):
            pile, card, inside = rng.randrange(4), rng.randrange(7), rng.random() < 0.3
            if chain := reasons.chain_for(puzzle, pile, card, inside):
                assert all(deal[pile] >> card & 1 == inside for deal in deals)
                proved += bool(chain.links)
    assert proved > 30
    assert refuted > 20


def settled(log):
    knowledge = GAME.deduction.deduce(log, Effort.POSSIBLE)
    places = {None: knowledge.mystery, **knowledge.players}
    return {(card, seat): odds.get(card, 0) for seat, odds in places.items() for card in DECK}


@pytest.mark.parametrize("spec", TABLES)
def test_the_cited_lines_alone_prove_the_claim(spec):
    rng = Random(spec)
    record, _ = random_game(spec, 7, turns=25, rash=0.03)
    log = view_of(carelessly(record, rng), 0)
    odds, seen = settled(log), GAME.deduction.seen(log)
    unseen = [(card, seat) for card, seat in odds if card in (seen.players.get(seat) or seen.mystery)]
    deduced = [cell for cell in unseen if odds[cell] in (0, 1)]
    for cell in rng.sample(deduced, min(10, len(deduced))) + rng.sample(list(odds), 4):
        reason = GAME.deduction.why(log, *cell)
        assert (reason is not None) == (odds[cell] in (0, 1))
        if reason:
            assert settled(log.trusting_only(reason.lines))[cell] == odds[cell], reason
            assert (" not " in say(reason.claim)) == (odds[cell] == 0)


@pytest.mark.parametrize(
    ("spec", "lines", "card", "kind", "points"),
    [
        ("4", [HAND], "AS", "seen", [("It is one of the cards that you were dealt.", (5,))]),
        ("4", ["Bob seeks 8D: Cy"], "8D", "seen", [("Bob asked everyone for 8♦: Cy showed it.", (5,))]),
        (
            "4",
            [HAND, "Bob asks Cy for 4H-7H: 1"],
            "4H",
            "chain",
            [
                (
                    "Cy showed one of 4♥–7♥. You hold 5♥, 6♥ and 7♥. "
                    "There is only one way to make up the number: Cy holds 4♥.",
                    (5, 6),
                )
            ],
        ),
        (
            "4",
            ["Bob seeks 8D: nobody"],
            "8D",
            "chain",
            [
                (
                    "Nobody showed 8♦ when it was asked for. Bob asked for 8♦, and so cannot hold it. "
                    "That leaves one place: 8♦ is in the mystery hand.",
                    (5,),
                )
            ],
        ),
        (
            "4",
            ["Bob asks everyone for set 8: Cy 3, Dee 1"],
            "8D",
            "chain",
            [
                (
                    "Cy showed three of the 8s, Dee one. Together those counts take up all of "
                    "8♠, 8♥, 8♦ and 8♣, so 8♦ is not in the mystery hand.",
                    (5,),
                )
            ],
        ),
    ],
)
def test_how_a_reason_reads(spec, lines, card, kind, points):
    reason = GAME.deduction.why(view(spec, *lines), BY_CODE[card], None)
    assert (reason.kind, [(say(point.text), point.lines) for point in reason.points]) == (kind, points)


def test_a_crowded_table_is_explained_in_one_step():
    record = read_record((POSITIONS / "standard/8p-crowded-0-3.txt").read_bytes())
    [point] = GAME.deduction.why(view_of(record, 0), BY_CODE["3C"], None).points
    assert say(point.text).startswith("Bob, Cy and Dee hold 18 cards between them.")


LATE = [("6p", "5C", 5, True), ("6p-sneak", "4H", 2, False), ("7p-jokers-for-everyone", "5C", 2, True)]


def late(name):
    record = read_record((POSITIONS / "late" / f"{name}.txt").read_bytes())
    return view_of(record, record.header.me)


@pytest.mark.slow(keep=1)
@pytest.mark.teaching
@pytest.mark.parametrize(("name", "card", "seat", "inside"), LATE)
def test_what_no_chain_proves_is_told_case_by_case(name, card, seat, inside):
    log, cell = late(name), (BY_CODE[card], seat)
    reason = GAME.deduction.why(log, *cell)
    opening, *headings = (say(each.text) for each in reason.points if each.opens_case or not each.lines)
    assert opening.startswith("Suppose") and (" not " in opening) == inside
    first, second = (text for text in headings if text.startswith("Case"))
    assert second == first.replace("1 of", "2 of").replace("holds", "does not hold")
    assert settled(log.trusting_only(reason.lines))[cell] == inside


@pytest.mark.slow(keep=1)
@pytest.mark.teaching
@pytest.mark.parametrize(("name", "card", "seat", "inside"), LATE)
def test_the_steps_before_the_cases_need_no_case(name, card, seat, inside):
    supposed = Constraint(seat, 1 << BY_CODE[card], 1 - inside, 1 - inside, 0, cases.SUPPOSED)
    puzzle = constraints.puzzle(late(name))
    split = cases.by_cases(Puzzle(puzzle.sizes, (supposed, *puzzle.constraints)), constraints.BOTH_JOKERS)
    assert len(split) == 2
    for case in split:
        tainted = set(case.supposed)
        for link in case.chain.links:
            if tainted & set(link.inference.argument.sources(link.inference.given)):
                tainted.add(link.inference)
            assert case.rests_on_it(link) == (link.inference in tainted)


def test_cases_on_a_small_deck_cover_every_deal_once(monkeypatch):
    """Chains are cut short, so that cases are needed, and cases within cases."""
    monkeypatch.setattr(cases, "_STEPS_IN_A_CASE", 2)
    rng, sizes = Random(2), set()

    def fits(deal, given):
        return all(
            constraint.least <= (deal[constraint.pile] & constraint.cards).bit_count() <= constraint.most
            for constraint in given
        )

    for _ in range(150):
        counts = [
            Constraint(rng.choice((0, 1, 3)), mask_of(rng.sample(range(7), 3)), 1, 1, line)
            for line in range(1, 8)
        ]
        if found := cases.by_cases(Puzzle(SIZES, tuple(counts))):
            assert not any(fits(deal, counts) for deal in DEALS)
            assert all(sum(fits(deal, case.supposed) for case in found) == 1 for deal in DEALS)
            sizes.add(len(found))
    assert 2 in sizes and max(sizes) > 2


@pytest.mark.parametrize("narrated", [True, False])
def test_without_a_chain_the_reason_is_a_minimal_set_of_lines(monkeypatch, narrated):
    monkeypatch.setattr(explaining, "chain_for", lambda *_: None)
    if not narrated:
        monkeypatch.setattr(explaining, "refutation", lambda _: None)
        monkeypatch.setattr(explaining, "by_cases", lambda *_: None)
    log = view("4", HAND, "Bob seeks 8D: Cy", "Cy asks Dee for 4H-7H: 1")
    reason = GAME.deduction.why(log, BY_CODE["4H"], None)
    assert (reason.kind, reason.lines) == ("otherwise", (5, 7))
    assert say(reason.points[0].text) == "Suppose that 4♥ were in the mystery hand."
    assert ("Too few cards" in say(reason.points[-1].text)) == narrated


def test_a_log_that_no_deal_fits_proves_nothing():
    assert GAME.deduction.why(view("4", HAND, "Bob asks Cy for 4H-7H: 2"), BY_CODE["4H"], None) is None
