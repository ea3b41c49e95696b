"""How much work a job may do. Inner loops `charge` for theirs, and that raises once too much is spent.

Work is counted and never timed, so a log gets the same answer on every machine, with threads or without.
A unit is about a microsecond on a laptop. Outside any budget, as on the command line, work is free.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import inf
from threading import Lock
from typing import TypeVar

from companion.errors import OutOfWork

T = TypeVar("T")

SECOND = 1_000_000
SHARE_OF_A_TEST = 1 / 3
"""The share of the remaining work that one test may use, so that a hard one leaves some for the rest."""
_SMALLEST_TEST = 10_000

Meter = Callable[[float], None]
"""A function that is told of all work as it is done. It may keep the job waiting, or raise to cancel it."""


@dataclass
class Budget:
    """The work that one block of code may do, and what it has done so far."""

    most: float
    outer: "Budget | None" = None
    meter: Meter | None = None
    spent: float = 0
    cut_short: bool = False
    """Whether some search within it was given up, so that "none was found" proves nothing."""


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def _budgets() -> Iterator[Budget]:
    """The present budget, and each that it lies within."""
    budget = _current.get()
    while budget:
        yield budget
        budget = budget.outer


def _left() -> float:
    return min((budget.most - budget.spent for budget in _budgets()), default=inf)


def charge(work: float) -> None:
    """Count work against every open budget, and raise OutOfWork if any is overspent."""
    budget, overspent = _current.get(), False
    while budget:
        budget.spent += work
        if budget.meter:
            budget.meter(work)
        overspent |= budget.spent > budget.most
        budget = budget.outer
    if overspent:
        raise OutOfWork


def look_up() -> None:
    """Let a waiting tap go first, in work that is bounded and so not charged, but is slow on a phone."""
    for budget in _budgets():
        if budget.meter:
            budget.meter(0)


def give_up() -> None:
    """Note that a search stopped undecided, so that nothing which rests on it is claimed as proved."""
    for budget in _budgets():
        budget.cut_short = True


@contextmanager
def limited(most: float = inf, meter: Meter | None = None) -> Iterator[Budget]:
    """Give the block a budget of its own. Its work also counts against the budgets around it."""
    budget = Budget(most, _current.get(), meter)
    token = _current.set(budget)
    try:
        yield budget
    finally:
        _current.reset(token)


@contextmanager
def attempt(most: float) -> Iterator[Budget]:
    """Give the block a budget whose running out only ends the block, and leaves it `cut_short`."""
    with limited(most) as budget:
        try:
            yield budget
        except OutOfWork:
            give_up()


def proved(test: Callable[[T], bool], case: T) -> bool:
    """Whether a test holds of a case. It is False too if the test takes more than its share of the work."""
    share = _left() * SHARE_OF_A_TEST
    if share < _SMALLEST_TEST:
        give_up()
        return False
    with attempt(share):
        return test(case)
    return False


class OneAtATime:
    """A lock for metered work. Its holder may have been made to wait, so those behind it must give way."""

    def __init__(self) -> None:
        self._lock = Lock()

    def __enter__(self) -> None:
        while not self._lock.acquire(timeout=0.02):
            for budget in _budgets():
                if budget.meter:
                    budget.meter(SECOND / 4)

    def __exit__(self, *_: object) -> None:
        self._lock.release()
