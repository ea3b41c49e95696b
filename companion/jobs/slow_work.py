"""Slow work takes turns, so that one table never stalls another.

Two jobs run at a time. As a job charges its budget, it gives way to any table whose jobs have had less, and
stops if it is no longer wanted. So a short job is done almost at once, however many long ones are under way.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Condition

from companion.errors import Superseded
from companion.jobs.budget import SECOND, Budget, limited

AT_ONCE = 2
MOST_JOBS = 12
"""The most jobs that may be running or waiting. Each ties up a thread, and some memory."""
JOB_WORK = 8 * SECOND
TURN_WORK = SECOND // 40
"""How much a job does before it checks whether another should run, or whether it is still wanted."""
_LOOK_UP_SECONDS = 0.2


class Busy(Exception):
    """Too much slow work is under way. Asking again shortly will do."""


@dataclass(frozen=True)
class Purpose:
    """Which table and which request a job is for, and how to tell that it is no longer wanted."""

    table: str = ""
    asker: Hashable = None
    question: Hashable = None
    """Another question from the same asker supersedes this one."""
    check: Callable[[], None] = lambda: None
    """A function that raises if the answer is no longer wanted."""


@dataclass(eq=False)
class _Job:
    """A job in the queue, with the work that it has had and any reason for it to stop."""

    purpose: Purpose
    had: float = 0
    unreported: float = 0
    running: bool = False
    stop: Exception | None = None


current_purpose: ContextVar[Purpose | None] = ContextVar("purpose", default=None)
_in_a_job: ContextVar[bool] = ContextVar("in a job", default=False)
_jobs: list[_Job] = []
_changed = Condition()


def _admit(job: _Job) -> None:
    """Queue a job, and stop any that it supersedes.

    If the queue is full, a job of the table with the most is stopped; or else this raises Busy.
    """
    new = job.purpose
    for other in _jobs:
        old = other.purpose
        if (old.table, old.asker) == (new.table, new.asker) and old.question != new.question:
            other.stop = Superseded()
    staying = [other for other in _jobs if not other.stop]
    if len(staying) >= MOST_JOBS:
        # A table that has filled the queue makes room for one that has not.
        counts = Counter(other.purpose.table for other in staying)
        greediest = max(reversed(staying), key=lambda other: counts[other.purpose.table])
        if counts[greediest.purpose.table] <= counts[new.table] + 1:
            raise Busy
        greediest.stop = Busy()
    _jobs.append(job)
    _changed.notify_all()


def _is_next(job: _Job) -> bool:
    """Whether this job may run now: the tables whose jobs have had least work go first."""
    waiting = [other for other in _jobs if not (other.running or other.stop)]

    def had(one: _Job) -> tuple[float, float]:
        return sum(other.had for other in _jobs if other.purpose.table == one.purpose.table), one.had

    free = AT_ONCE - sum(other.running for other in _jobs)
    return job in sorted(waiting, key=had)[:free]


def _await_turn(job: _Job) -> None:
    """Give way to other jobs, and return once it is this one's turn again."""
    while True:
        job.purpose.check()
        with _changed:
            if job.running:
                job.running = False
                _changed.notify_all()
            job.running = _changed.wait_for(lambda: bool(job.stop) or _is_next(job), _LOOK_UP_SECONDS)
            if job.stop:
                job.running = False
                raise job.stop
            if job.running:
                return


@contextmanager
def slow_work(most: float = JOB_WORK) -> Iterator[Budget]:
    """Run the block as a job that takes turns with the others, within a budget.

    Raises Busy, OutOfWork, Superseded, or whatever the purpose's check does.
    """
    if _in_a_job.get():
        with limited(most) as budget:
            yield budget
        return
    job = _Job(current_purpose.get() or Purpose())

    def meter(work: float) -> None:
        job.unreported += work
        if job.unreported >= TURN_WORK:
            job.had, job.unreported = job.had + job.unreported, 0
            _await_turn(job)

    with _changed:
        _admit(job)
    token = _in_a_job.set(True)
    try:
        _await_turn(job)
        with limited(most, meter) as budget:
            yield budget
    finally:
        _in_a_job.reset(token)
        with _changed:
            _jobs.remove(job)
            _changed.notify_all()
