import json
from collections import defaultdict
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from support import POSITIONS
from support.wheelbarrow_hands import DEAL, cards, played, typed

from companion.cards import code
from companion.errors import Contradiction
from companion.games.knowledge import Effort
from companion.games.records import read_record, view_of
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.entries import (
    Barrow,
    Holds,
    Keep,
    Mystery,
    Peek,
    Play,
    Shows,
    Swap,
    cards_named,
)
from companion.record import Record
from companion.wording import say

SAMPLES = POSITIONS / "wheelbarrow"
ANSWERS = [json.loads(line) for line in (SAMPLES / "answers.jsonl").read_text().splitlines()]
deduction = GAME.deduction


def deduce(view):
    return deduction.deduce(view, Effort.NORMAL)


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda answer: answer["file"])
def test_sample_positions(answer):
    record = read_record((SAMPLES / answer["file"]).read_bytes())
    view = view_of(record, record.header.me)
    assert [code(card) for card in deduce(view).mystery] == answer["possible"]
    winners = [record.header.players[seat] for seat in GAME.rules.standing(view).winners]
    assert winners == answer.get("winners", [])


CENTRE, FACE_UP = (12,), tuple(range(13, 18))


def hand(seat):
    return tuple(range(3 * seat, 3 * seat + 3))


def brute_force(view):
    """Every way to move 18 physical cards about, with every way to write the names seen on them.

    A world is which card lies in each slot, and what is written on each. Returns the odds for the centre
    and then for each hand, or None.
    """

    def see(worlds, card, slots):
        for (lying, names), weight in worlds:
            for slot in slots:
                held = lying[slot]
                if names[held] == card or (names[held] is None and card not in names):
                    yield (lying, (*names[:held], card, *names[held + 1 :])), weight

    def trade(worlds, seat, slots, gives=None, takes=None, odds=1):
        for ((lying, names), weight), mine, theirs in product(worlds, hand(seat), slots):
            if gives in (None, names[lying[mine]]) and takes in (None, names[lying[theirs]]):
                after = list(lying)
                after[mine], after[theirs] = after[theirs], after[mine]
                yield (tuple(after), names), weight * odds

    def merged(worlds):
        """Slots of one place are alike, and so are unnamed cards, so number the cards afresh."""
        totals = defaultdict(int)
        for (lying, names), weight in worlds:
            places = (*map(hand, range(4)), CENTRE, FACE_UP)
            faces = (sorted((names[lying[slot]] for slot in place), key=str) for place in places)
            totals[tuple(range(18)), tuple(face for place in faces for face in place)] += weight
        return list(totals.items())

    worlds = [((tuple(range(18)), (None,) * 18), Fraction(1))]
    for line, following in zip(view.lines, [*view.entries[1:], None], strict=True):
        entry, sights = line.entry, []
        if line.doubted:
            begins = isinstance(entry, Peek) and isinstance(following, Keep) and following.seat == entry.seat
            if isinstance(entry, Play) and not begins:
                swaps = trade(worlds, entry.seat, FACE_UP, odds=Fraction(1, 15))
                worlds = merged([*worlds, *swaps, *trade(worlds, entry.seat, CENTRE, odds=Fraction(1, 3))])
            continue
        if isinstance(entry, Holds | Shows | Barrow):
            sights = [
                (card, FACE_UP if isinstance(entry, Barrow) else hand(entry.seat)) for card in entry.cards
            ]
        elif isinstance(entry, Peek | Mystery):
            sights = [(entry.card, CENTRE)]
        elif isinstance(entry, Swap | Keep):
            source = FACE_UP if isinstance(entry, Swap) else CENTRE
            sights = [(entry.gives, hand(entry.seat)), (entry.takes, source)]
        for card, slots in sights:
            worlds = worlds if card is None else merged(see(worlds, card, slots))
        if isinstance(entry, Swap | Keep):
            worlds = merged(trade(worlds, entry.seat, source, entry.gives, entry.takes))
    if not worlds:
        return None
    total, found = sum(weight for _, weight in worlds), []
    unnamed = set(range(52)).difference(worlds[0][0][1])
    for slots in (CENTRE, *map(hand, view.header.seats)):
        odds = defaultdict(int)
        for ((_, names), weight), slot in product(worlds, slots):
            odds[names[slot]] += weight / total
        if blank := odds.pop(None, 0):
            odds |= dict.fromkeys(unnamed, blank / len(unnamed))
        found.append({card: float(chance) for card, chance in odds.items()})
    return found


def random_view(seed, doubts):
    rng, players = Random(seed), 2 + seed % 3
    ended = seed % 4 == 0
    game = played(seed, players, None if ended else rng.randint(1, 2 * players), showdown=ended)
    view = view_of(game.record, rng.choice([None, *range(players)]))
    numbers = [line.number for line in view.lines]
    return game, view.doubting(rng.sample(numbers, min(doubts, len(numbers))))


@pytest.mark.parametrize(("doubts", "games"), [(0, 150), (1, 60), (2, 25), (4, 6)])
def test_odds_equal_those_of_brute_force(doubts, games):
    for seed in range(games):
        _, view = random_view(seed, doubts)
        knowledge = deduce(view)
        assert [knowledge.mystery, *knowledge.players.values()] == brute_force(view), seed


def test_odds_equal_those_of_real_shuffles():
    """Bob keeps the jack that I saw and Cy keeps what Bob left. Then Bob swaps again, and Cy gives a 5♦."""
    hidden = "Bob swaps for the mystery; Cy swaps for the mystery; Ann punctures; Bob swaps for the mystery"
    view = typed(f"{DEAL}; Ann peeks: JH; {hidden}; Cy swaps 5D for KS", "Ann, Bob, Cy")
    five, jack = cards("5D JH")
    rng, pack = Random(0), [card for card in range(52) if card not in cards("QH TH 9H KS KD 8H 4C 2S JH")]
    centres = []
    for _ in range(60_000):
        dealt, centre = rng.sample(pack, 6), jack
        bob, cy = dealt[:3], dealt[3:]
        for held in (bob, cy, bob):
            slot = rng.randrange(3)
            held[slot], centre = centre, held[slot]
        if five in cy:
            centres.append(centre)
    odds = deduce(view).mystery
    assert set(centres) == set(odds)
    assert all(centres.count(card) / len(centres) == pytest.approx(odds[card], abs=0.02) for card in odds)


def test_what_is_seen_later_settles_an_earlier_swap():
    opening = f"{DEAL}; Ann punctures; Bob swaps 5D for KS; Ann punctures; Bob swaps for the mystery"
    [king] = cards("KS")
    before = deduce(typed(opening))
    assert (before.mystery[king], before.players[1][king]) == (1 / 3, 2 / 3)
    assert deduce(typed(f"{opening}; mystery: 3C")).players[1][king] == 1
    assert deduce(typed(f"{opening}; Bob shows 3C 3D 3H")).mystery == {king: 1}


def test_a_turn_that_was_passed_over_may_have_been_anything():
    [jack] = cards("JH")
    skipped = f"{DEAL}; Ann peeks: JH; Cy punctures"
    assert (
        0.6 < deduce(typed(skipped, "Ann, Bob, Cy")).mystery[jack] < 2 / 3
    )  # The gap may be a round longer.
    assert deduce(typed(f"{skipped}; Ann punctures", "Ann, Bob, Cy")).mystery[jack] == 2 / 3
    out_of_order = f"{skipped}; Bob punctures; Ann punctures; Bob punctures; Cy punctures"
    assert deduce(typed(out_of_order, "Ann, Bob, Cy")).mystery == {jack: 1}
    assert deduce(typed(f"{DEAL}; Bob folds; Ann peeks: JH; Cy punctures", "Ann, Bob, Cy")).mystery == {
        jack: 1
    }


def test_the_deal_may_be_entered_late_or_never():
    late = typed("Ann punctures; Bob swaps 5D for KS; Ann swaps 9H for 5D; Ann holds QH TH 9H")
    assert set(deduce(late).players[0]) == set(cards("QH TH 5D"))
    assert len(deduce(typed("", me="")).mystery) == 52


def test_doubt_only_enlarges_and_never_loses_the_truth():
    for seed in range(60):
        game, view = random_view(seed, 0)
        rng, before = Random(seed), deduce(view)
        for line in rng.sample(view.lines, len(view.lines))[: 3 if seed % 10 else None]:
            view = view.doubting({line.number})
            after, seen = deduce(view), deduction.seen(view)
            assert game.centre in before.mystery.keys() & after.mystery.keys()
            assert before.mystery.keys() <= after.mystery.keys() <= seen.mystery.keys()
            assert sum(after.mystery.values()) == pytest.approx(1)
            for seat, held in enumerate(game.hands):
                assert set(held) <= before.players[seat].keys() <= after.players[seat].keys()
                assert after.players[seat].keys() <= seen.players[seat].keys()
            before = after


def test_a_slip_gives_a_minimal_conflict_and_a_repair():
    conflicts = 0
    for seed in range(60):
        rng = Random(seed)
        view = view_of(played(seed, 2 + seed % 3, showdown=True).record, 0)
        slip = rng.choice([line for line in view.lines if cards_named(line.entry)])
        wrong = view.replacing(slip.number, rng.choice(deduction.alternatives(view, slip.entry))[0])
        if deduction.fits(wrong):
            continue
        conflicts += 1
        with pytest.raises(Contradiction):
            deduce(wrong)
        found = set(deduction.conflict(wrong))
        assert not deduction.fits(wrong.trusting_only(found))
        assert all(deduction.fits(wrong.trusting_only(found - {number})) for number in found)
    assert conflicts > 25


def test_a_card_that_is_not_face_up_is_mended_from_those_that_are():
    view = typed(f"{DEAL}; Ann punctures; Bob swaps 5D for KH")
    assert {2, 4} < set(deduction.conflict(view))
    slip = view.lines[3]
    repairs = deduction.alternatives(view, slip.entry)
    assert "Bob took K♠" in [
        say(clause) for entry, clause in repairs if deduction.fits(view.replacing(4, entry))
    ]


@pytest.mark.parametrize(
    ("entries", "conflict"),
    [
        ("Ann holds QH TH 9H; wheelbarrow: QH KD 8H 4C 2S", (1, 2)),
        ("Ann punctures; Bob peeks; Ann peeks; Bob punctures; Ann punctures", (1, 3, 5)),
        ("Ann punctures; Bob folds; Bob punctures", (2, 3)),
        ("mystery: JH; Ann punctures; mystery: JD", (1, 3)),
    ],
)
def test_conflicts(entries, conflict):
    view = typed(entries)
    assert not deduction.fits(view)
    assert deduction.conflict(view) == conflict


def test_the_lines_that_a_reason_cites_prove_it():
    reasons = 0
    for seed in range(40):
        game, view = random_view(seed, seed % 2)
        knowledge, rng = deduce(view), Random(seed)
        for card in (game.centre, rng.choice(game.face_up), rng.choice(game.hands[1]), rng.randrange(52)):
            seat = rng.choice([None, 1])
            odds = (knowledge.mystery if seat is None else knowledge.players[seat]).get(card, 0)
            reason = deduction.why(view, card, seat)
            assert (reason is None) == (0 < odds < 1)
            if reason:
                reasons += 1
                cited = deduce(view.trusting_only(reason.lines))
                assert (cited.mystery if seat is None else cited.players[seat]).get(card, 0) == odds
                assert (" is not " in say(reason.claim)) == (odds == 0)
    assert reasons > 40


def test_a_reason_tells_the_story_of_the_card():
    view = typed(f"{DEAL}; Ann peeks: JH; Bob swaps for the mystery")
    reason = deduction.why(view, *cards("JH"), 1)
    assert (say(reason.claim), reason.kind, reason.lines) == ("J♥ is in Bob’s hand.", "chain", (3, 4))
    assert say(reason.points[0].text) == "You looked at the mystery card: J♥."
    assert deduction.seen(view).holder(*cards("JH")) is None


def test_a_very_long_log_of_doubts_is_still_answered():
    view = typed(DEAL + "; ? Ann punctures; ? Bob peeks" * 900 + "; mystery: 3C")
    assert deduction.chance(view, cards("3C")) == (1, True)
    assert deduction.chance(Record(view.header), cards("3C")) == (1 / 52, True)
