"""Every variant and option against the rules themselves, replayed on each deal."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from support.mystery_games import (
    TABLES,
    carelessly,
    could_happen,
    play_on,
    random_game,
    table,
    true_fact,
    with_distinct_jokers,
)

from companion.cards import DECK, GROUPS, JOKER, SETS, mask_of
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import Ask
from companion.games.mystery_hand.referee import Referee
from companion.games.records import read_record, view_of, write_record
from companion.record import Record


def shuffled_a_little(piles, rng):
    deal = [list(pile) for pile in piles]
    for _ in range(rng.randint(1, 2)):
        one, other = rng.sample(deal, 2)
        here, there = (
            len(one) - 1 if rng.random() < 0.3 else rng.randrange(len(one)),
            rng.randrange(len(other)),
        )
        one[here], other[there] = other[there], one[here]
    return deal


@pytest.mark.parametrize("spec", TABLES)
def test_the_constraints_allow_just_the_deals_that_the_rules_do(spec):
    verdicts = Counter()
    for seed in range(8):
        rng = Random(seed)
        record, referee = random_game(spec, seed, turns=rng.randint(2, 14), rash=0.1)
        truth = with_distinct_jokers(referee.piles)
        assert could_happen(record, truth)
        log = view_of(read_record(write_record(carelessly(record, rng))), rng.choice([None, 0, 1]))
        known = constraints.puzzle(log).constraints
        for deal in [truth, *(shuffled_a_little(truth, rng) for _ in range(40))]:
            masks = [mask_of(pile) for pile in deal]
            allowed = all(
                constraint.least <= (masks[constraint.pile] & constraint.cards).bit_count() <= constraint.most
                for constraint in known
            )
            assert allowed == could_happen(log, deal)
            verdicts[allowed] += 1
    assert min(verdicts[True], verdicts[False]) > 8


def late_position(spec, seed):
    """A game in which I have seen every card of the others, but for two or three ranks and the jokers."""
    header, rng = table(spec), Random(seed)
    sizes, players = constraints.sizes(header), len(header.players)
    ranks = rng.sample(range(3, 7), 3 if "two-" in spec else 2)
    unseen = [card for rank in ranks for card in SETS[rank].cards]
    rng.shuffle(unseen)
    hidden = 8 if "two-" in spec else 4
    rest = [card for card in DECK if card not in unseen[:hidden]] + [JOKER] * (sum(sizes) - 52)
    rng.shuffle(rest)
    referee = Referee(header, seed)
    order = rest[: sum(sizes[:players])] + unseen[:hidden] + rest[sum(sizes[:players]) :]
    referee.piles = [tuple(sorted(order.pop(0) for _ in range(size))) for size in sizes]
    shown = []
    for seat in header.seats[1:]:
        for group in SETS:
            faces = tuple(card for card in referee.piles[seat] if card in group.cards)
            if faces and faces[0] not in unseen:
                shown.append(Ask(0, seat, group, len(faces), faces))
    opening = Record(header).extended([*referee.opening(), *shown])
    groups = [group for group in GROUPS if group.mask & mask_of(unseen)]
    record = play_on(opening, referee, rng, rng.randint(2, 7), groups, rash=0.15)
    later = carelessly(Record(header, record.lines[len(opening.lines) :]), rng)
    stated = [true_fact(header, referee.piles, seat, rng, unseen) for seat in (0, 1) * (seed % 3)]
    return view_of(Record(header, opening.lines + later.lines).extended(stated), 0), referee.piles, unseen


def pins(entry, unseen):
    return isinstance(entry, Ask) and not entry.group.mask & mask_of(unseen)


def deals_of(cards, rooms):
    if not rooms:
        yield []
        return
    for pile in combinations(cards, rooms[0]):
        for others in deals_of([card for card in cards if card not in pile], rooms[1:]):
            yield [list(pile), *others]


def check_clues(clues, hands):
    """Each clue is true, exact and as small as can be, and none is missing, given every possible hand."""

    def fewest(cards):
        return min(len(hand & set(cards)) for hand in hands)

    doubtful = frozenset.union(*hands) - frozenset.intersection(*hands)
    for clue in clues:
        assert set(clue.cards) <= doubtful and fewest(clue.cards) == clue.least > 0
        assert all(fewest(part) < clue.least for part in combinations(clue.cards, len(clue.cards) - 1))
    for group in GROUPS:
        cards = doubtful & set(group.cards)
        assert max((clue.least for clue in clues if set(clue.cards) <= cards), default=0) == fewest(cards)


@pytest.mark.slow(keep=6)
@pytest.mark.parametrize("spec", [spec for spec in TABLES if not spec.startswith("7 sneak")])
def test_late_positions_match_a_count_of_every_deal(spec):
    log, piles, unseen = late_position(spec, TABLES.index(spec))
    piles = with_distinct_jokers(piles)
    players = len(log.header.players)
    moving = [
        [card for card in pile if (card in unseen or card >= JOKER) and index != 0]
        for index, pile in enumerate(piles)
    ]
    # Most deals fail here, without a replay of the answers that they all agree with.
    recent = Record(log.header, tuple(line for line in log.lines if not pins(line.entry, unseen)))
    counts, total = [Counter() for _ in piles], 0
    sought, hands = 3 if "two-" in spec else players, set()
    for dealt in deals_of([card for pile in moving for card in pile], [len(pile) for pile in moving]):
        deal = [[*set(pile) - set(old), *new] for pile, old, new in zip(piles, moving, dealt, strict=True)]
        if could_happen(recent, deal) and could_happen(log, deal):
            total += 1
            hands.add(frozenset(deal[sought]))
            for count, pile in zip(counts, deal, strict=True):
                count.update(card for card in pile if card < JOKER)
    knowledge = GAME.deduction.deduce(log, Effort.EXACT)
    found = {sought: knowledge.mystery, **knowledge.players}
    for pile, odds in found.items():
        assert odds == pytest.approx({card: ways / total for card, ways in counts[pile].items()})
    for known in (knowledge, GAME.deduction.deduce(log, Effort.POSSIBLE)):
        check_clues(GAME.telling.clues(log, known), hands)
