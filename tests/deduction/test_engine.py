"""The engine against brute force, on decks small enough to try every deal."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations
from random import Random

import pytest

from companion.cards import cards_in, mask_of
from companion.deduction import certainty, counting, layers, running_counts, sat
from companion.deduction.constraints import Constraint, Puzzle
from companion.deduction.reduction import reduced_from, simple_places
from companion.deduction.weights import outweighed
from companion.errors import Contradiction, OverBudget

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
    for pile, cards, least, most, *_ in puzzle.constraints:
        deals = [deal for deal in deals if least <= (deal[pile] & cards).bit_count() <= most]
    return deals


def random_puzzle(rng: Random) -> Puzzle:
    """Constraints of every shape about one deal, a few of them false."""
    sizes = rng.choice(SIZES)
    truth = rng.choice(every_deal(sizes))
    constraints = []
    for line in range(1, rng.randint(1, 9)):
        cards = mask_of(rng.sample(range(sum(sizes)), rng.randint(1, 5)))
        for pile in rng.sample(range(len(sizes)), rng.choice((1, 1, 2))):
            held, most = (truth[pile] & cards).bit_count(), cards.bit_count()
            held += rng.choice((-1, 1)) if rng.random() < 0.06 else 0
            spans = [(held, held)] * 3 + [(0, held), (held, 9), (0, most - 1), (1, most), (held, held + 1)]
            constraints.append(Constraint(pile, cards, *rng.choice(spans), line))
    return Puzzle(sizes, tuple(constraints))


def padded_puzzle(rng: Random) -> Puzzle:
    """Answers to which the last two cards may be added, as jokers are."""
    sizes = rng.choice(SIZES)
    truth, plain = rng.choice(every_deal(sizes)), sum(sizes) - 2
    jokers = 3 << plain
    constraints = []
    for line in range(1, rng.randint(5, 9)):
        pile, cards = rng.randrange(len(sizes)), mask_of(rng.sample(range(plain), 3))
        shown = (truth[pile] & cards).bit_count() + (rng.random() < 0.3)
        constraints += [
            Constraint(pile, cards, 0, shown, line),
            Constraint(pile, cards | jokers, shown, 6, line),
        ]
    return Puzzle(sizes, tuple(constraints))


@cache
def cases() -> list[tuple[Puzzle, list[Deal]]]:
    puzzles = ((random_puzzle if seed % 4 else padded_puzzle)(Random(seed)) for seed in range(400))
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


@pytest.fixture(params=["as usual", "long states"])
def states(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> None:
    """Small puzzles made to take the paths of large ones: many words, every layer merged and packed."""
    if request.param == "long states":
        monkeypatch.setattr(running_counts, "_USABLE_BITS", 7)
        monkeypatch.setattr(layers, "_FEW_STATES", 0)
        monkeypatch.setattr(layers, "_MANY_EDGES", 0)
        monkeypatch.setattr(layers, "_FEW_TRIES", 0)
        monkeypatch.setattr(counting, "_FIRST_TRY_WORK", 0)


@pytest.fixture(params=["as usual", "stalling"])
def search(request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch) -> None:
    def stall(*_: object) -> None:
        raise sat.Stalled

    if request.param == "stalling":
        monkeypatch.setattr(sat.Sat, "deal", stall)
        monkeypatch.setattr("companion.deduction.weights.outweighed", partial(outweighed, rounds=20))


@pytest.mark.slow(keep=1)
@pytest.mark.usefixtures("states")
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


@pytest.mark.usefixtures("search")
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
    for puzzle, deals in cases()[:200]:
        if not deals:
            with pytest.raises(Contradiction):
                counting.solve(puzzle, counting.Limits(0, 1))
            continue
        solution = counting.solve(puzzle, counting.Limits(0, 1), most_hands=12)
        estimates += not solution.exact
        for found, wanted in zip(
            [*solution.odds, solution.hands], [*true_odds(deals), true_hands(deals, 12)], strict=True
        ):
            assert found.keys() == wanted.keys()
            assert certain(found) == certain(wanted)
            assert all(0 < value <= 1 for value in found.values())
    assert estimates > 60


def test_chance_of_a_whole_hand() -> None:
    rng = Random(1)
    for puzzle, deals in cases():
        if deals:
            hand = rng.choice(rng.choice((deals, every_deal(puzzle.sizes))))[0]
            wanted = sum(deal[0] == hand for deal in deals) / len(deals)
            found, exact = counting.chance(puzzle, 0, hand)
            assert exact and found == pytest.approx(wanted, abs=1e-12)
            assert (found == 0, found == 1) == (wanted == 0, wanted == 1)


@pytest.mark.usefixtures("states")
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
        assumed = (Constraint(0, 1 << rng.randrange(sum(puzzle.sizes)), 1, 1, 0),) * rng.randrange(2)

        def fits(lines: set[int], puzzle: Puzzle = puzzle, assumed: tuple[Constraint, ...] = assumed) -> bool:
            kept = (constraint for constraint in puzzle.constraints if constraint.line in lines)
            return bool(fitting(Puzzle(puzzle.sizes, (*assumed, *kept))))

        lines = certainty.refutation(puzzle, assumed)
        if lines is None:
            assert fits({constraint.line for constraint in puzzle.constraints})
        else:
            assert not fits(set(lines))
            assert all(fits(set(lines) - {line}) for line in lines)


def test_a_budget_without_estimates_is_refused() -> None:
    with pytest.raises(OverBudget):
        counting.solve(Puzzle((3, 3, 2), (Constraint(0, 0b111, 1, 2, 1),)), counting.Limits(0))


def test_weights_never_refute_what_fits() -> None:
    for puzzle, deals in cases()[:120]:
        reduced = reduced_from(puzzle)
        if deals and reduced and reduced.bins:
            assert not outweighed(reduced, 60)


def test_a_pigeonhole_of_upper_limits() -> None:
    """Five hands with at most one of each seven cards leave two of each, or twelve, for the sixth."""
    sevens = [0x7F << 7 * index for index in range(6)]
    constraints = [Constraint(pile, cards, 0, 1, 1 + pile) for pile in range(5) for cards in sevens]
    spare = 0x3F << 42
    puzzle = Puzzle((7, 7, 7, 7, 7, 13), tuple(constraints))
    assert certainty.places(puzzle) == [sum(sevens) | spare] * 6
    greedy = Constraint(5, spare, 2, 6, 0)
    reduced = reduced_from(Puzzle(puzzle.sizes, (*constraints, greedy)))
    assert reduced and outweighed(reduced)
    assert certainty.refutation(puzzle, [greedy]) == (1, 2, 3, 4, 5)
