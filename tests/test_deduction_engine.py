"""The engine against brute force, on decks small enough to try every deal."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from random import Random

import pytest

from companion.cards import cards_in, mask_of
from companion.deduction import certainty, counting
from companion.deduction.board import simple_places
from companion.deduction.facts import Fact, Puzzle
from companion.errors import Contradiction

Deal = tuple[int, ...]
SIZES = [(3, 3, 2), (2, 2, 2, 2), (3, 2, 2, 1), (4, 4, 2), (2, 2, 1, 1, 1), (3, 3, 3), (5, 0, 4)]


@cache
def every_deal(sizes: tuple[int, ...]) -> list[Deal]:
    def dealt(cards: int, sizes: tuple[int, ...]) -> Iterator[Deal]:
        if not sizes:
            yield ()
            return
        for hand in map(mask_of, combinations(cards_in(cards), sizes[0])):
            yield from ((hand, *rest) for rest in dealt(cards ^ hand, sizes[1:]))

    return list(dealt((1 << sum(sizes)) - 1, sizes))


def fitting(puzzle: Puzzle) -> list[Deal]:
    deals = every_deal(puzzle.sizes)
    for pile, cards, least, most, *_ in puzzle.facts:
        deals = [deal for deal in deals if least <= (deal[pile] & cards).bit_count() <= most]
    return deals


def random_puzzle(rng: Random) -> Puzzle:
    """Facts of every shape about one deal, a few of them false."""
    sizes = rng.choice(SIZES)
    truth = rng.choice(every_deal(sizes))
    facts = []
    for line in range(1, rng.randint(1, 9)):
        cards = mask_of(rng.sample(range(sum(sizes)), rng.randint(1, 5)))
        for pile in rng.sample(range(len(sizes)), rng.choice((1, 1, 2))):
            held, most = (truth[pile] & cards).bit_count(), cards.bit_count()
            held += rng.choice((-1, 1)) if rng.random() < 0.06 else 0
            spans = [(held, held)] * 3 + [(0, held), (held, 9), (0, most - 1), (1, most), (held, held + 1)]
            facts.append(Fact(pile, cards, *rng.choice(spans), line))
    return Puzzle(sizes, tuple(facts))


@cache
def cases(number: int = 500) -> list[tuple[Puzzle, list[Deal]]]:
    puzzles = (random_puzzle(Random(seed)) for seed in range(number))
    return [(puzzle, fitting(puzzle)) for puzzle in puzzles]


def true_odds(deals: list[Deal]) -> list[dict[int, float]]:
    odds = []
    for hands in zip(*deals, strict=True):
        tally: Counter[int] = Counter()
        for hand, times in Counter(hands).items():
            tally.update(dict.fromkeys(cards_in(hand), times))
        odds.append({card: times / len(deals) for card, times in tally.items()})
    return odds


def certain(odds: dict[int, float]) -> set[int]:
    return {key for key, value in odds.items() if value == 1}


def true_hands(deals: list[Deal], most: int) -> dict[int, float]:
    hands = Counter(deal[0] for deal in deals)
    return {hand: times / len(deals) for hand, times in hands.items()} if len(hands) <= most else {}


def test_odds_and_hands_are_those_of_every_deal() -> None:
    assert 50 < sum(not deals for _, deals in cases()) < 250
    for puzzle, deals in cases():
        if not deals:
            with pytest.raises(Contradiction):
                counting.solve(puzzle)
            continue
        solution = counting.solve(puzzle, most_hands=12)
        assert solution.exact
        for found, wanted in zip(
            [*solution.odds, solution.hands], [*true_odds(deals), true_hands(deals, 12)], strict=True
        ):
            assert found == pytest.approx(wanted, abs=1e-12)
            assert certain(found) == certain(wanted)


def test_places_are_sound_and_complete() -> None:
    missed = 0
    for puzzle, deals in cases():
        assert certainty.fits(puzzle) == bool(deals)
        if not deals:
            with pytest.raises(Contradiction):
                certainty.places(puzzle)
            continue
        wanted = [mask_of(odds) for odds in true_odds(deals)]
        assert list(certainty.places(puzzle)) == wanted
        simple = simple_places(puzzle)
        assert simple and not any(true & ~kept for true, kept in zip(wanted, simple, strict=True))
        missed += list(simple) != wanted
    assert missed > 30


def test_an_estimate_still_lists_just_what_is_possible() -> None:
    estimates = 0
    for puzzle, deals in cases():
        if not deals:
            with pytest.raises(Contradiction):
                counting.solve(puzzle, counting.Budget(0, 1))
            continue
        solution = counting.solve(puzzle, counting.Budget(0, 1), most_hands=12)
        estimates += not solution.exact
        for found, wanted in zip(
            [*solution.odds, solution.hands], [*true_odds(deals), true_hands(deals, 12)], strict=True
        ):
            assert found.keys() == wanted.keys()
            assert certain(found) == certain(wanted)
            assert all(0 < value <= 1 for value in found.values())
    assert estimates > 100


def test_chance_of_a_whole_hand() -> None:
    rng = Random(1)
    for puzzle, deals in cases():
        if deals:
            hand = rng.choice(rng.choice((deals, every_deal(puzzle.sizes))))[0]
            wanted = sum(deal[0] == hand for deal in deals) / len(deals)
            found, exact = counting.chance(puzzle, 0, hand)
            assert exact and found == pytest.approx(wanted, abs=1e-12)
            assert (found == 0, found == 1) == (wanted == 0, wanted == 1)


def test_drawn_deals_fit_and_are_uniform() -> None:
    for puzzle, deals in cases()[:200]:
        if len(deals) > 1:
            rows = counting.deals(puzzle, 2000)
            bits = [1 << card for card in range(rows.shape[1])]
            hands = [((rows == pile) @ bits).tolist() for pile in range(len(puzzle.sizes))]
            drawn = Counter(zip(*hands, strict=True))
            assert drawn.keys() <= set(deals)
            due = len(rows) / len(deals)
            chi_square = sum((drawn[deal] - due) ** 2 / due for deal in deals)
            assert chi_square < len(deals) + 6 * (2 * len(deals)) ** 0.5


def test_a_refutation_is_enough_and_minimal() -> None:
    rng = Random(2)
    for puzzle, _ in cases():
        assumed = (Fact(0, 1 << rng.randrange(sum(puzzle.sizes)), 1, 1, 0),) * rng.randrange(2)

        def fits(lines: set[int], puzzle: Puzzle = puzzle, assumed: tuple[Fact, ...] = assumed) -> bool:
            kept = (fact for fact in puzzle.facts if fact.line in lines)
            return bool(fitting(Puzzle(puzzle.sizes, (*assumed, *kept))))

        lines = certainty.refutation(puzzle, assumed)
        if lines is None:
            assert fits({fact.line for fact in puzzle.facts})
        else:
            assert not fits(set(lines))
            assert all(fits(set(lines) - {line}) for line in lines)
