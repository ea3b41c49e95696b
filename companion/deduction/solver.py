"""Finding deals one at a time, or proving that there is none, where counting them all would cost too much.

No one method is quick on everything. A SAT solver is good at tangles of small facts and very slow at
pigeonholes, so it gets a budget; matching and weights take the pigeonholes; splitting on a card ends any tie.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from companion.cards import cards_in
from companion.deduction.board import Board, Bound, Places, unsettled
from companion.deduction.matching import fill

_CONFLICTS = 1000
_STRIDE = 64


class _Stalled(Exception):
    pass


def _literals(pile: int, cards: int) -> list[int]:
    return [pile * _STRIDE + card + 1 for card in cards_in(cards)]


class _Solver:
    def __init__(self, board: Board, sat: Any) -> None:
        self.sat = sat
        loose = unsettled(board.may)
        self.settled = [cards & ~loose for cards in board.may]
        self.choices = [
            (pile, card) for pile, cards in enumerate(board.may) for card in cards_in(cards & loose)
        ]
        self.numbers = [{} for _ in board.may]
        homes: dict[int, list[int]] = {}
        for number, (pile, card) in enumerate(self.choices, 1):
            self.numbers[pile][card] = number
            homes.setdefault(card, []).append(number)
        for numbers in homes.values():
            sat.add_clause(numbers)
            sat.add_atmost(numbers, 1)
        for pile, cards, least, most in board.all_bounds():
            numbers = self.literals(pile, cards)
            if most < len(numbers):
                sat.add_atmost(numbers, most)
            if least:
                sat.add_atmost([-number for number in numbers], len(numbers) - least)

    def literals(self, pile: int, cards: int) -> list[int]:
        return [self.numbers[pile][card] for card in cards_in(cards)]

    def deal(self, assumed: Sequence[int] = ()) -> Places | None:
        self.sat.conf_budget(_CONFLICTS)
        found = self.sat.solve_limited(assumed)
        if found is None:
            raise _Stalled
        if not found:
            return None
        deal = list(self.settled)
        for number in self.sat.get_model():
            if number > 0:
                pile, card = self.choices[number - 1]
                deal[pile] |= 1 << card
        return deal


@contextmanager
def _solver(board: Board) -> Iterator[_Solver]:
    from pysat.solvers import Minicard

    with Minicard() as sat:
        yield _Solver(board, sat)


def _matched(board: Board) -> Places:
    """A deal that fills the bins, whatever it does to the other facts."""
    loose = unsettled(board.may)
    deal = [cards & ~loose for cards in board.may]
    for (pile, _, _), cards in zip(board.bins, fill(board.bins) or (), strict=True):
        deal[pile] |= cards
    return deal


def _broken(bounds: Sequence[Bound], deal: Places) -> list[Bound]:
    return [each for each in bounds if not each[2] <= (deal[each[0]] & each[1]).bit_count() <= each[3]]


def find_deal(board: Board | None) -> Places | None:
    if board is None:
        return None
    deal = _matched(board)
    broken = _broken(board.bounds, deal)
    if not broken:
        return deal
    with _solver(board) as solver:
        solver.sat.set_phases([n if deal[p] >> c & 1 else -n for n, (p, c) in enumerate(solver.choices, 1)])
        try:
            return solver.deal()
        except _Stalled:
            pass
    from companion.deduction.weights import outweighed

    if outweighed(board):
        return None
    pile, cards, _, _ = min(broken, key=lambda bound: bound[1].bit_count())
    card = cards & -cards
    return find_deal(board.assuming((pile, card, 1, 1))) or find_deal(board.assuming((pile, card, 0, 0)))


def possible_places(board: Board, seen: Places | None = None) -> Places | None:
    """Just the places that some deal uses, or None if none fits. Those `seen` are known to be among them."""
    classes = board.classes()
    found = list(seen or find_deal(board) or ())
    if not found:
        return None

    def note(deal: Places) -> None:
        for pile, held in enumerate(deal):
            if new := held & ~found[pile]:
                found[pile] |= sum(cards for cards in classes if cards & new)

    first, found = found, [cards & ~unsettled(board.may) for cards in board.may]
    note(first)
    may = list(board.may)
    hard = []
    with _solver(board) as solver:
        for pile in range(len(may)):
            for cards in classes:
                if cards & may[pile] & ~found[pile]:
                    try:
                        deal = solver.deal(solver.literals(pile, cards & -cards))
                    except _Stalled:
                        deal = find_deal(
                            board.assuming(
                                (pile, cards & -cards, 1, 1),
                                *((p, board.may[p] ^ may[p], 0, 0) for p in range(len(may))),
                            )
                        )
                    if deal:
                        note(deal)
                    else:
                        may[pile] ^= cards
                        for number in solver.literals(pile, cards):
                            solver.sat.add_clause([-number])
    return found
