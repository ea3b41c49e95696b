"""The coach of Mystery Hand, and its computer players."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, pairwise
from math import log
from random import Random

import numpy as np
import pytest
from support.keypad_walk import Walk
from support.mystery_games import TABLES, carelessly, random_game, table, view

from companion.cards import BY_CODE, GROUPS, SETS, cards_in, code, codes, mask_of
from companion.deduction import certainty, counting
from companion.deduction.reduction import simple_places, unsettled
from companion.errors import Contradiction, Refused
from companion.games import report
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME, coach
from companion.games.mystery_hand.coach import duel, easy_player
from companion.games.mystery_hand.coach.forecast import Sample
from companion.games.mystery_hand.coach.race import Race
from companion.games.mystery_hand.coach.rivals import Rivals
from companion.games.mystery_hand.coach.turns_to_win import quickness
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import Ask, AskAll, Declare, Holds, Seek
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToDeclare, ToPass, ToSeek
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.records import view_of
from companion.record import Record
from companion.wording import say


def opened(spec, seed=0):
    referee = GAME.referee(table(spec), seed)
    return Record(table(spec)).extended(referee.opening()), referee


def to_move(record):
    return view_of(record, replay(record).turn)


def written(advice, seen):
    return GAME.notation.write_move(advice.move, seen.header).replace('"', "")


def unnamed(record):
    return Record(record.header.unnamed(), record.lines)


@pytest.mark.parametrize("spec", TABLES)
def test_three_different_moves_in_order_of_the_worth_that_the_review_gives_them(spec):
    record, referee = random_game(spec, 1, 9, rash=0.04)
    record = unnamed(record if not replay(record).over else record.first(len(referee.opening())))
    seen = to_move(record)
    advice = coach.advise(seen)
    assert len({move.move for move in advice}) == 3
    assert [move.worth for move in advice] == sorted((move.worth for move in advice), reverse=True)
    [entry, *_] = referee.answer(record, advice[-1].move)
    assert coach.weigh(seen, entry) == pytest.approx(advice[-1].worth)
    assert coach.play(seen, True, Random(0)) == advice[0].move


@pytest.mark.parametrize("spec", TABLES[::2])
def test_easy_players_finish_the_hand_and_never_declare_wrongly(spec):
    (record, referee), rng = opened(spec), Random(0)
    while not replay(record).over:
        record = record.extended(referee.answer(record, coach.play(to_move(record), False, rng)))
        assert len(record.lines) < 200
    assert [entry.right for entry in record.entries if isinstance(entry, Declare)] == [True]


def having_seen(spec, unseen=()):
    """Ann has asked everybody for every set, but for those of some ranks."""
    record, referee = opened(spec)
    asks = [
        Ask(0, seat, group, len(faces), faces)
        for seat in record.header.seats[1:]
        for rank, group in enumerate(SETS)
        if rank not in unseen and group.mask & ~mask_of(referee.piles[0])
        for faces in [tuple(card for card in referee.piles[seat] if card in group.cards)]
    ]
    return record.extended(asks), referee


@pytest.mark.parametrize("spec", ["4", "5 sneak", "2 two-seen"])
def test_a_proved_hand_is_declared(spec):
    record, referee = having_seen(spec)
    seen = view_of(record, 0)
    best = coach.advise(seen)[0]
    assert (written(best, seen), best.worth) == (
        f"Ann declares {codes(referee.piles[constraints.target(seen.header)])}",
        1,
    )


def test_in_the_blind_form_my_four_are_turned_up_first():
    record, referee = having_seen("2 two-blind")
    record = unnamed(record).extended([Ask(1, 0, GROUPS[0], None)])
    for expected in ("P1 turns up", f"P1 declares {codes(referee.piles[3])}"):
        seen = view_of(record, 0)
        best = coach.advise(seen)[0]
        assert (written(best, seen), best.worth) == (expected, 1)
        practice = Walk.on(seen, best.start, practice=True)
        assert practice.tap(*practice.labels).sent == expected
        assert Walk.on(seen, best.start).step in ("pile", "verdict")
        record = record.extended(referee.answer(record, best.move))
    assert replay(record).winner == 0


ANN = [card for card in range(52) if card // 13 in (0, 2) and code(card) not in ("AD", "KD")]
BOB = [card for card in range(52) if card // 13 in (1, 3) and code(card) not in ("AC", "KC")]


def two_left(bob_knows, spec="2", *more):
    """Ann has all but the last card, which is K♥ or K♣. She has used up the runs that could earn a turn."""
    lines = [f"Ann holds {codes(ANN)}", "Ann asks Bob for set K: 1"]
    for group in SETS[:12]:
        lines.append(f"Ann asks Bob for {group.code}: {codes(set(BOB) & set(group.cards))}")
    lines += ["Ann seeks KD: nobody", *(f"Ann asks Bob for {run}: ?" for run in ("TC-KC", "TH-KH", "JH-AH"))]
    for group in SETS[: 13 * bob_knows]:
        lines.append(f"Bob asks Ann for {group.code}: {codes(set(ANN) & set(group.cards))}")
    return view(spec, *lines, *more)


def test_an_even_gamble_is_taken_only_when_a_rival_is_about_to_win():
    hurried, calm = (coach.advise(two_left(bob_knows)) for bob_knows in (True, False))
    assert written(hurried[0], two_left(True)) in ("Ann declares KH AD KD AC", "Ann declares AD KD AC KC")
    assert hurried[0].worth == pytest.approx(0.5, abs=0.05)
    assert "gamble is better" in say(hurried[0].why)
    assert "Bob may know the answer" in say(hurried[0].why)
    assert not isinstance(calm[0].move, ToDeclare)
    assert ["better to ask" in say(each.why) for each in calm if isinstance(each.move, ToDeclare)] == [True]


@pytest.mark.teaching
@pytest.mark.parametrize(("bob_knows", "order"), [(True, [ToDeclare, ToPass]), (False, [ToPass, ToDeclare])])
def test_straight_after_my_request_i_can_only_declare_or_pass(bob_knows, order):
    seen = two_left(bob_knows, "2 +declare-after-request", "Ann asks Bob for set K: 1")
    assert [type(each.move) for each in coach.advise(seen)] == order
    # The command ranks a whole turn, in which a request comes free before any gamble.
    assert report.advice(seen)["moves"][0]["entry"].startswith(("Ann asks", "Ann seeks"))


@pytest.mark.teaching
def test_a_pass_at_a_real_table_moves_the_coach_on(ann):
    ann.start(choice="declare-after-request")
    ann.log("P1 holds AS 2S 3S 4S 5H 6H 7H 9D TD JC QC KC", "P1 asks P2 for set 8: 0")
    assert "Do not declare yet" in ann.get("advice").words
    ann.log("P1 passes")
    assert ann.get("advice").words.startswith("If it were your turn: Ask")


@pytest.mark.teaching
def test_a_request_that_clears_less_says_why_it_ranks_higher():
    def figure(pattern, advice):
        found = re.search(pattern, say(advice.figures))
        return int(found[1]) if found else 0

    leads = Counter()
    for seed in range(16):
        advised = coach.advise(to_move(random_game("4", seed, 2 * seed)[0]))
        asks = [each for each in advised if not isinstance(each.move, ToDeclare)]
        assert not any("%" in say(each.why) for each in asks)
        if say(advised[0].why).startswith("Best because it is likelier to earn another turn"):
            assert asks[0] is max(asks, key=lambda each: figure(r"going again is \w+ (\d+)%", each))
        for above, below in pairwise(asks):
            clears, again = (
                figure(pattern, above) - figure(pattern, below)
                for pattern in (r"tell you about (\d+)%", r"going again is \w+ (\d+)%")
            )
            lead = say(below.why).partition(".")[0]
            assert clears >= 0 or "tells you less" not in lead
            assert again >= 0 or "end your turn" not in lead
            if clears < -1:
                assert lead.startswith("Lower because")
                assert above is not advised[0] or not say(above.why).startswith("Best because it tells you")
                leads[lead] += 1
    assert leads["Lower because it is likelier to end your turn"] > 2


@pytest.mark.parametrize(
    ("cards", "unseen", "blind"), [(7, 2, False), (8, 4, False), (6, 3, True), (9, 5, True)]
)
def test_the_duels_chances_match_an_enumeration(cards, unseen, blind):
    """The first `left` cards stay open. In the blind form I also see which four of the eight are mine."""
    found = range(cards, cards + (8 if blind else 4) - unseen)
    deals = [
        (frozenset(aside), frozenset(mine))
        for aside in combinations(range(cards), unseen)
        for mine in (combinations((*aside, *found), 4) if blind else [()])
    ]
    for left, (sure, right) in enumerate(zip(*duel.chances(cards, unseen, blind), strict=True)):
        shown = [(aside - set(range(left)), mine, aside) for aside, mine in deals]
        fits = Counter(seen for seen, _ in {(seen, aside) for seen, _, aside in shown})
        assert sure == pytest.approx(sum(fits[seen] == 1 for seen, _, _ in shown) / len(deals))
        assert right == pytest.approx(len({(seen, mine) for seen, mine, _ in shown}) / len(deals))


def test_the_duels_plans_match_a_full_search_of_three_requests():
    rng, missed = Random(0), 0
    for _ in range(20):
        cards = mask_of(rng.sample(range(52), 20))
        pieces = {group.mask & cards for group in GROUPS}
        fewest = min((cards & ~(a | b | c)).bit_count() for a, b, c in combinations(pieces, 3))
        planned = duel.left_open(cards, np.array([*pieces]))[:, 2].min()
        assert planned >= fewest
        missed += planned > fewest
    assert missed <= 1


def test_in_a_duel_the_gamble_waits_until_the_opponent_is_done():
    record, referee = having_seen("2 two-seen", unseen=range(6, 13))
    for group in SETS:
        seen = view_of(record, 0)
        done = GAME.deduction.deduce(view_of(record, 1), Effort.POSSIBLE).solved
        assert isinstance(coach.advise(seen)[0].move, ToDeclare) <= done
        faces = tuple(card for card in referee.piles[0] if card in group.cards)
        record = record.extended([Ask(1, 0, group, len(faces), faces)])
    rank = referee.piles[3][0] % 13
    nearly, _ = having_seen("2 two-seen", unseen=[rank])
    asked = [entry for entry in record.entries if isinstance(entry, Ask) and entry.seat == 1]
    assert not isinstance(coach.advise(view_of(nearly, 0))[0].move, ToDeclare)
    assert isinstance(coach.advise(view_of(nearly.extended(asked), 0))[0].move, ToDeclare)


def test_a_request_that_can_tell_nothing_is_not_advised_for_its_extra_turn():
    seen = view("2", f"Ann holds {codes(ANN)}", "Ann asks Bob for 2H-5H: 2H 3H 4H 5H")
    seen = seen.extended([Ask(0, 1, GROUPS[27], 4, GROUPS[27].cards)])
    assert GROUPS[27].code == "4H-7H"
    idle = Ask(0, 1, GROUPS[26], None)
    assert coach.weigh(seen, idle) < coach.advise(seen)[0].worth


def test_the_forecast_matches_an_enumeration():
    known = [group for group in SETS if group.code[-1] not in "AKQJ"]
    shown = (f"Ann asks Bob for {each.code}: {codes(set(BOB) & set(each.cards))}" for each in known)
    seen = view("2", f"Ann holds {codes(ANN)}", *shown)
    loose = [card for card in range(52) if card % 13 in (0, 10, 11, 12) and card not in ANN]
    worlds = [set(hand) for hand in combinations(loose, 4)]
    requests = [ToAsk(0, 1, SETS[0]), ToAskAll(0, SETS[0]), ToSeek(0, BY_CODE["KC"])]
    answers = [
        lambda hand: frozenset(hand & set(SETS[0].cards)),
        lambda hand: len(hand & set(SETS[0].cards)),
        lambda hand: BY_CODE["KC"] in hand,
    ]

    def doubt_left(answer):
        batches = defaultdict(list)
        for hand in worlds:
            batches[answer(hand)].append(hand)
        odds = [
            (len(b), sum(card in hand for hand in b) / len(b)) for b in batches.values() for card in loose
        ]
        return -sum(n * (p * log(p) + (1 - p) * log(1 - p)) for n, p in odds if 0 < p < 1) / len(worlds)

    sample = Sample(counting.deals(constraints.puzzle(seen), 6000), [2], np.ones(52))
    cast = sample.forecast(requests, replay(seen))
    assert cast.mean(cast.doubt) == pytest.approx([doubt_left(each) for each in answers], abs=0.04)


def test_the_chance_of_going_again_follows_the_rules():
    run = GROUPS[26]
    hand = f"Ann holds {codes(ANN)}"

    def again(spec, *lines):
        seen = view(spec, hand, *lines)
        return Race(seen, replay(seen), 0).requests(ToAsk(0, 1, run))[-1].again

    # All four must be among Bob's 24 of the 28 unseen cards.
    assert again("2") == pytest.approx(24 * 23 * 22 * 21 / (28 * 27 * 26 * 25), abs=0.04)
    assert again("2 +extra-turn-only-for-everyone") == 0
    assert again("2", f"Ann asks Bob for {run.code}: {codes(run.cards)}") == 0


@pytest.mark.parametrize("spec", ["3", "5", "6 keep-em-guessing", "2 two-seen"])
def test_given_the_true_deal_a_rivals_sheet_is_that_of_the_easy_player(spec):
    record, referee = random_game(spec, 3, 25)
    deal = np.zeros((1, 52), np.int8)
    for pile, cards in enumerate(referee.piles):
        deal[0, list(cards)] = pile

    def doubtful(record):
        views = (view_of(record, seat) for seat in record.header.seats[1:])
        sheets = ((easy_player.sheet(each), constraints.target(each.header)) for each in views)
        return [(may[target] & unsettled(may)).bit_count() for may, target in sheets]

    rivals = Rivals(view_of(record, 0), replay(record), 0, deal)
    assert rivals.doubtful()[:, 0].tolist() == doubtful(record)
    if "two" not in spec:
        for group in GROUPS[::9]:
            counts = [(seat, len(set(referee.piles[seat]) & set(group.cards))) for seat in rivals.seats]
            asked = AskAll(0, group, tuple(pair for pair in counts if pair[1]))
            assert rivals.doubtful_after([asked.move])[0, :, 0].tolist() == doubtful(record.extended([asked]))


def test_the_easy_players_sheet_is_sound_and_uses_remainders():
    stronger = 0
    for seed in range(6):
        seen = view_of(random_game("4", seed, 30)[0], 1)
        sheet, puzzle = easy_player.sheet(seen), constraints.puzzle(seen)
        for least, own, most in zip(certainty.places(puzzle), sheet, simple_places(puzzle), strict=True):
            assert set(cards_in(least)) <= set(cards_in(own)) <= set(cards_in(most))
            stronger += own != most
    assert stronger


@pytest.mark.parametrize("spec", ["3", "7 sneak +jokers-for-everyone", "2 two-blind"])
def test_advice_survives_a_careless_log_and_ignores_line_numbers(spec):
    seen = view_of(carelessly(random_game(spec, 2, 14)[0], Random(1)), 0)
    moved = Record(seen.header, tuple(replace(line, number=line.number + 7) for line in seen.lines))
    assert len(coach.advise(seen)) == 3
    assert coach.advise(moved) == coach.advise(seen)


def test_before_my_cards_are_entered_no_single_card_is_advised():
    assert [isinstance(each.move, ToAsk | ToAskAll) for each in coach.advise(view("4"))] == [True] * 3


def test_a_hand_that_is_proved_is_declared_although_my_cards_are_not_entered():
    seen = view("2 two-blind", "Bob turns up AS 2S 3S 4S")
    assert coach.wants(seen) is None
    assert coach.advise(seen)[0].worth == 1


def test_the_coach_hurries_against_rivals_who_keep_earning_turns():
    def quickness_after(asker, answer):
        lines = (f"{asker} asks everyone for set {rank}: Cy {answer}" for rank in "234567")
        return quickness(view("4", *lines), 0)

    assert quickness_after("Bob", 3) < quickness_after("Ann", 4) == 0.5 < quickness_after("Bob", 4)


def test_a_seat_with_no_move_gets_no_advice():
    assert coach.advise(view("3", "Ann declares AS 2S 3S 4S: wrong")) == []
    assert coach.advise(view("3", "Bob declares AS 2S 3S 4S: right")) == []
    assert coach.weigh(view("3"), Holds(0, ())) is None
    assert coach.weigh(view("3"), Seek(1, 0, None)) is None
    with pytest.raises(Refused, match="one player"):
        coach.advise(view("3", seat=None))


def test_a_contradiction_stops_advice_but_not_the_computer():
    seen = view("3", "Bob seeks AS: Cy", "Cy seeks AS: Bob")
    with pytest.raises(Contradiction):
        coach.advise(seen)
    assert all(isinstance(coach.play(seen, strong, Random(0)), ToDeclare) for strong in (True, False))
